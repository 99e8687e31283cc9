"""What is known of one hex."""

from hexmarch.engine.hexes import Hex
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.terrain_labels import with_rating
from hexmarch.engine.text import listed
from hexmarch.engine.views.drawn_hex import DrawnHex
from hexmarch.engine.views.export import GmView, View
from hexmarch.engine.world import Fog, Place, Road, SiteKind
from hexmarch.handouts.document import Block, Document, Grid, Style, Text, paragraphs

_HOW_KNOWN = {Fog.EXPLORED: "Explored", Fog.SEEN: "Seen from afar", Fog.HIDDEN: "Not yet seen"}


def whereabouts(view: View, hex: Hex) -> str:
    """A hex's number, with the best name that the players have for it."""
    name = landmark(view, hex)
    return f"{name} ({hex})" if name else str(hex)


def landmark(view: View, hex: Hex) -> str:
    sight = view.hexes.get(hex)
    if sight is None:
        return ""
    known = sorted((site.kind is not SiteKind.SETTLEMENT, site.name) for site in sight.sites if site.known)
    return known[0][1] if known else sight.terrain if sight.look else ""


def hex_sheet(view: View, hex: Hex) -> Document:
    sight = view.hexes.get(hex)
    if sight is None:
        raise Impossible(
            f"{hex} is not on the map. Choose another hex."
            if isinstance(view, GmView)
            else "The players know nothing of that hex. Choose one that they have seen."
        )
    blocks: list[Block] = [Text(landmark(view, hex) or sight.terrain, Style.HEADING)]
    how_known = "Searched" if sight.searched else _HOW_KNOWN[sight.fog]
    blocks.append(Text(f"{how_known} · {view.campaign}", Style.CAPTION))
    blocks += paragraphs(sight.text, Style.QUOTE)
    blocks += [Text(text, lead=f"{lead}:") for lead, text in _facts(view, hex, sight) if text]
    for site in sight.sites:
        if site.known and site.text:
            blocks += [Text(site.name, Style.HEADING), *paragraphs(site.text, Style.QUOTE)]
    if isinstance(view, GmView):
        blocks += _key(view.key[hex], sight)
    # Only the number, so that the Mod finds the same handout after a discovery.
    return Document.of(view, f"Hex {hex}", blocks)


def _facts(view: View, hex: Hex, sight: DrawnHex) -> list[tuple[str, str]]:
    sites = (
        site.name if site.kind is SiteKind.SITE else f"{site.name} ({site.kind})" for site in sight.sites if site.known
    )
    days = dict.fromkeys(str(chapter.day) for chapter in view.log if any(hex in move for move in chapter.moves))
    return [
        ("Terrain", _terrain(view, hex, sight)),
        ("Places", listed(sites)),
        ("Trail" if sight.road is Road.TRAIL else "Road", _course(sight.road is not Road.NONE, [*dict(sight.ways)])),
        ("River", _course(sight.river, list(sight.flows))),
        ("The party was here", f"{'days' if len(days) > 1 else 'day'} {listed(days)}" if days else ""),
    ]


def _terrain(view: View, hex: Hex, sight: DrawnHex) -> str:
    """The players have the GM's word for it, and none of ours."""
    name, going = sight.terrain, view.terrain_effects.get(sight.rated_as, "")
    if isinstance(view, GmView) and (rating := view.terrains.get(view.key[hex].terrain or "")):
        name, going = with_rating(name, rating.name), going + rating.source.caveat
    return f"{name}, {going}" if going else name


def _course(present: bool, onward: list[Hex]) -> str:
    if onward:
        return f"runs to {listed(map(str, sorted(onward)))}"
    return "one runs through this hex" if present else ""


def _key(place: Place, sight: DrawnHex) -> list[Block]:
    known = {site.name for site in sight.sites if site.known}
    label = place.label if place.label.casefold() != sight.terrain.casefold() else ""
    facts = [("Region", place.region), ("Danger", str(place.danger or "")), ("Mapped as", label)]
    blocks: list[Block] = [Text(text, Style.SECRET, f"{lead}:") for lead, text in facts if text]
    blocks += paragraphs(place.notes, Style.SECRET)
    untold = (site for site in place.sites if site.text and site.name not in known)
    blocks += [Text(" ".join(site.text.split()), Style.SECRET, f"{site.name}:") for site in untold]
    if place.sites:
        rows = [(site.name, site.kind, site.tier, "yes" if site.name in known else "no") for site in place.sites]
        blocks.append(Grid([("Site", "Kind", "Tier", "Found"), *rows]))
    return [Text("The key", Style.HEADING), *blocks] if blocks else []
