"""One hex as it is drawn."""

from msgspec import Struct

from hexmarch.engine.hexes import Hex
from hexmarch.engine.rules import Rules
from hexmarch.engine.terrain_labels import own_word
from hexmarch.engine.terrain_looks import look_of
from hexmarch.engine.world import Fog, Road, SiteKind, World


class SiteMark(Struct, frozen=True, gc=False):
    name: str
    kind: SiteKind
    known: bool
    text: str = ""


class DrawnHex(Struct, frozen=True, gc=False):
    look: str | None  # Which colour and art to use; None if unrated or unknown.
    terrain: str  # The GM's own word for it, or else our name.
    fog: Fog
    road: Road = Road.NONE
    ways: tuple[tuple[Hex, Road], ...] = ()  # The neighbours that its road or trail runs to.
    river: bool = False
    flows: tuple[Hex, ...] = ()  # The neighbours that its river runs to.
    sites: tuple[SiteMark, ...] = ()
    text: str = ""  # The hex's text for players.
    rated_as: str = ""  # Our name for the terrain.
    searched: bool = False


def drawn_hex(world: World, rules: Rules, hex: Hex) -> DrawnHex | None:
    """All that this world holds of a hex. None if it is off the map."""
    place = world.get(hex)
    if place is None:
        return None
    terrain = rules.terrains.get(place.terrain or "")
    word = own_word(place.label, terrain) if terrain else "Unrated"
    around = world.layout.neighbours(hex) if place.river or place.road is not Road.NONE else []
    ways = ((other, world.way_between(hex, other)) for other in around)
    return DrawnHex(
        look=terrain.looks_like or look_of(word, place.terrain or "") if terrain else None,
        terrain=word,
        fog=world.fog_at(hex),
        road=place.road,
        ways=tuple((other, way) for other, way in ways if way is not Road.NONE),
        river=place.river,
        flows=tuple(other for other in around if world.river_between(hex, other)),
        sites=tuple(SiteMark(site.name, site.kind, world.is_known(hex, site), site.text) for site in place.sites),
        text=place.players,
        rated_as=terrain.name if terrain else "",
        searched=hex in world.searched,
    )
