"""The map's colours and glyphs, on a dark ground or a light one: in true colour, in 256 colours and in outline."""

from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from rich.style import Style
from textual.color import Color

from hexmarch.engine.world import Fog, SiteKind
from widgets.minimap.pens import ASCII_PENS, PENS, LineStyle
from widgets.minimap.terrains import ART, TerrainStyle

NIGHT, WHITE = "#121212", "#ffffff"


class Depth(Enum):
    TRUE_COLOUR = auto()
    CUBE = auto()
    OUTLINE = auto()


class Ring(Enum):
    PARTY = auto()
    CURSOR = auto()


class Badge(Enum):
    """Each with its ink and its plate, which are the same on any ground."""

    PARTY = NIGHT, "#ffd75f"
    OTHER_PARTY = NIGHT, "#5fffff"
    GOAL = NIGHT, "#ff5fd7"
    ALERT = WHITE, "#d70000"


class Tones(NamedTuple):
    fill: str
    glyph: str
    number: str
    glyph_manner: str = ""  # Such as "bold", which tells hexes apart where colour cannot.
    number_manner: str = ""


class Scheme(NamedTuple):
    """What is drawn straight on the land, and so must suit a dark ground or a light one."""

    text: str
    faint: str
    outline: str
    secret: str  # Whatever only the GM knows.
    party: str
    lines: dict[LineStyle, str]
    basics: dict[str, str]  # Of the 16 colours.


_DARK = Scheme(
    text=WHITE,
    faint="#a8a8a8",
    outline="#666666",
    secret="#ffafff",
    party="#ffd75f",
    lines={
        LineStyle.RIVER: "#5fd7ff",
        LineStyle.TRACK: "#ffd7af",
        LineStyle.ROAD: "#ffd7af",
        LineStyle.ROUTE: "#ff5fd7",
        LineStyle.LATER: "#d0d0d0",
        LineStyle.PATH: WHITE,
        LineStyle.TRAIL: "#ffaf00",
    },
    basics={
        "green": "#55ff55",
        "yellow": "#ffff55",
        "magenta": "#ff55ff",
        "cyan": "#55ffff",
        "red": "#ff5555",
        "blue": "#8787ff",
        "plain": WHITE,
    },
)
_LIGHT = Scheme(
    text="#000000",
    faint="#585858",
    outline="#666666",
    secret="#870087",
    party="#d75f00",
    lines={
        LineStyle.RIVER: "#005fd7",
        LineStyle.TRACK: "#870000",
        LineStyle.ROAD: "#870000",
        LineStyle.ROUTE: "#af00af",
        LineStyle.LATER: "#444444",
        LineStyle.PATH: "#000000",
        LineStyle.TRAIL: "#d70000",
    },
    basics={
        "green": "#008700",
        "yellow": "#af5f00",
        "magenta": "#af00af",
        "cyan": "#008787",
        "red": "#af0000",
        "blue": "#0000af",
        "plain": "#000000",
    },
)
RING_LETTERS = {Ring.PARTY: "#", Ring.CURSOR: "*"}
# As the players know it, and as only the GM does.
_SITES = {SiteKind.SETTLEMENT: "♜♖", SiteKind.INN: "⌂△", SiteKind.SITE: "◆◇"}
_ASCII_SITES = {SiteKind.SETTLEMENT: "Tt", SiteKind.INN: "Ii", SiteKind.SITE: "S$"}
_ENTERED = "bold underline"


class Palette(NamedTuple):
    depth: Depth
    ground: str = NIGHT
    ascii_only: bool = False  # Outlines may still hold a name in any script, unless this is set.
    light: bool = False

    @property
    def outline(self) -> bool:
        return self.depth is Depth.OUTLINE

    @property
    def scheme(self) -> Scheme:
        return _LIGHT if self.light else _DARK

    @property
    def fog(self) -> Tones:
        """A hex that the players know nothing of."""
        fill = self.ground
        if self.depth is Depth.TRUE_COLOUR:
            fill = _mix(self.ground, "#8890a8", 0.16)
        elif self.depth is Depth.CUBE:
            fill = "#eeeeee" if self.light else "#262626"
        return Tones(fill, self.scheme.outline, self.scheme.faint)

    @property
    def flag(self) -> str:
        return "X" if self.outline else "⚑"

    @property
    def footprint(self) -> str:
        return "O" if self.outline else "●"

    @property
    def key(self) -> tuple[str, str]:
        """The ink and the plate of a key that moves the party."""
        return (WHITE, NIGHT) if self.light else (NIGHT, WHITE)

    @property
    def bold(self) -> str:
        """Among 16 colours, bold black is grey."""
        return "" if self.outline and self.light else "bold"

    def ring(self, ring: Ring) -> str:
        if ring is Ring.CURSOR:
            return self.scheme.text
        # Among 16 colours, orange would turn to a yellow that white swallows.
        return self.scheme.basics["red"] if self.outline and self.light else self.scheme.party

    def site_colours(self, known: bool) -> tuple[str, str]:
        return self.scheme.text if known else self.scheme.secret, self.ground

    def tones(self, look: str | None, fog: Fog) -> Tones:
        art = ART.get(look, ART[None])
        if self.outline:
            return _in_outline(self, art, fog)
        return _on_light(self, art, fog) if self.light else _on_dark(self, art, fog)

    def glyph(self, look: str | None) -> str:
        art = ART.get(look, ART[None])
        return art.letter if self.outline else art.glyph

    def pen(self, line: LineStyle) -> str:
        """Without colour, only its waves tell a river from a road."""
        plain = self.ascii_only or (self.outline and line is LineStyle.RIVER)
        return ASCII_PENS[line] if plain else PENS[line]

    def site(self, kind: SiteKind, known: bool) -> str:
        return (_ASCII_SITES if self.ascii_only else _SITES)[kind][not known]


@cache
def style(ink: str, paper: str, manner: str = "") -> Style:
    return Style.parse(f"{manner} {ink} on {paper}")


def _in_outline(palette: Palette, art: TerrainStyle, fog: Fog) -> Tones:
    ink, faint = palette.scheme.basics[art.basic], palette.scheme.faint
    if fog is Fog.HIDDEN:
        return Tones(palette.ground, faint, faint, "italic", "italic")
    if fog is Fog.SEEN:
        return Tones(palette.ground, ink, palette.scheme.text)
    return Tones(palette.ground, ink, ink, number_manner="reverse")


def _on_dark(palette: Palette, art: TerrainStyle, fog: Fog) -> Tones:
    """Glyphs are white where the party has been, black where it has only looked, and coloured in the dark."""
    exact = palette.depth is Depth.TRUE_COLOUR
    if fog is Fog.EXPLORED:
        return Tones(art.colour if exact else art.deep, WHITE, WHITE, "bold", _ENTERED)
    if fog is Fog.SEEN:
        return Tones(_mix(art.colour, "#40444c", 0.22) if exact else art.deep, "#000000", "#eeeeee")
    return Tones(_mix(art.colour, "#1e2026", 0.8) if exact else "#303030", art.middling, "#b2b2b2")


def _on_light(palette: Palette, art: TerrainStyle, fog: Fog) -> Tones:
    """Colour is strong where the party has been, pale where it has looked, and elsewhere in the glyphs alone."""
    exact = palette.depth is Depth.TRUE_COLOUR
    if fog is Fog.EXPLORED:
        return Tones(art.middling, "#000000", "#000000", "bold", _ENTERED)
    if fog is Fog.SEEN:
        return Tones(_mix(art.middling, art.pale, 0.7) if exact else art.pale, "#303030", "#303030")
    return Tones(_mix(art.middling, "#e2e2e6", 0.93) if exact else "#e4e4e4", art.deep, "#4e4e4e")


@cache
def _mix(colour: str, other: str, share: float) -> str:
    return Color.parse(colour).blend(Color.parse(other), share).hex
