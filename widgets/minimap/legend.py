"""The key to the map, for the help screen."""

from collections.abc import Iterable

from rich.text import Text

from hexmarch.engine.views.party_marks import PartyMark
from hexmarch.engine.world import Fog, SiteKind
from widgets.minimap.geometry import LEFT, RIGHT
from widgets.minimap.palette import Badge, Depth, Palette, style
from widgets.minimap.pens import LineStyle
from widgets.minimap.scene import DANGER
from widgets.minimap.terrains import ART

_LINES = {
    LineStyle.ROAD: "Road",
    LineStyle.TRACK: "Trail",
    LineStyle.RIVER: "River",
    LineStyle.TRAIL: "Walked today",
    LineStyle.PATH: "The path ahead",
    LineStyle.LATER: "Beyond this turn",
    LineStyle.ROUTE: "The route to the goal",
}
_IN_COLOUR = Palette(Depth.TRUE_COLOUR)


def legend(palette: Palette = _IN_COLOUR, others: Iterable[PartyMark] = ()) -> list[tuple[Text, str]]:
    """Samples four cells wide, with their meanings. Pass a minimap's `palette` to match what it draws."""

    def sample(text: str, ink: str, paper: str = palette.ground, manner: str = "") -> Text:
        return Text(text.center(4), style(ink, paper, manner))

    def number(fog: Fog) -> Text:
        tones = palette.tones("forest", fog)
        return sample("0101", tones.number, tones.fill, tones.number_manner)

    def land(look: str | None) -> Text:
        tones = palette.tones(look, Fog.EXPLORED)
        return sample(palette.glyph(look) * 2, tones.glyph, tones.fill)

    parties = [(sample(f"@{other.letter}", *Badge.OTHER_PARTY.value), other.name) for other in others]
    if len(parties) > 2:
        parties.append((sample("@3", *Badge.OTHER_PARTY.value), "Three parties on a hex"))
    secrets = "".join(palette.site(kind, known=False) for kind in SiteKind)
    return [
        (sample("@", *Badge.PARTY.value), "The party in play" if parties else "The party"),
        *parties,
        (sample("w", *palette.key), "The key that moves there"),
        (sample("!", *Badge.ALERT.value), "The pending encounter"),
        (sample(DANGER * 2, palette.scheme.text), "Danger, by level"),
        (sample(palette.flag, *Badge.GOAL.value), "The goal"),
        *(
            (sample(palette.pen(line)[LEFT | RIGHT] * 4, palette.scheme.lines[line]), meaning)
            for line, meaning in _LINES.items()
        ),
        *(
            (sample(palette.site(kind, known=True), *palette.site_colours(True)), kind.capitalize())
            for kind in SiteKind
        ),
        (sample(secrets, *palette.site_colours(False)), "Unknown to players"),
        *((number(fog), fog.shown.capitalize()) for fog in reversed(Fog)),
        *((land(look), (look or "unrated").replace("-", " ").capitalize()) for look in ART),
    ]
