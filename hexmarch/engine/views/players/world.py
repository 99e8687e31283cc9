"""The map as the players know it."""

from functools import partial

from msgspec.structs import replace

from hexmarch.engine.calendar import Calendar
from hexmarch.engine.hexes import Hex
from hexmarch.engine.picture import MapPicture
from hexmarch.engine.rules import Rules
from hexmarch.engine.terrain_labels import own_word
from hexmarch.engine.views.drawn_hex import DrawnHex, SiteMark, drawn_hex
from hexmarch.engine.views.lazy import LazyMap
from hexmarch.engine.world import Fog, Place, Road, Site, World

_UNKNOWN = Place()


class KnownWorld(World, frozen=True):
    """It has no edge, since the map's extent is a secret: whatever the players have not seen is an unrated hex."""

    def get(self, hex: Hex) -> Place:
        return super().get(hex) or _UNKNOWN

    def is_known(self, hex: Hex, site: Site) -> bool:
        return True


def known_world(world: World, rules: Rules) -> KnownWorld:
    """Each hex is let through as it is asked for, so a key press does not pay for all the fog."""
    fog = LazyMap(lambda: sorted(world.fog), partial(_fog, world))
    places = LazyMap(lambda: sorted({*world.fog, *(hex for hex, _ in world.discovered)}), partial(_place, world, rules))
    return KnownWorld(
        layout=world.layout,
        imported=places,
        fog=fog,
        searched=world.searched,
        lettered=world.lettered,
        frame=world.frame,
        picture=_picture(world),
        calendar=_calendar(world.calendar),
    )


def known_hex(world: World, rules: Rules, hex: Hex) -> DrawnHex | None:
    """One hex of a known world. None alike for a hidden hex and for one off the map."""
    if hex not in world.imported:
        return None
    if world.fog_at(hex) is Fog.HIDDEN:
        sites = tuple(SiteMark(site.name, site.kind, True, site.text) for site in world.known_sites(hex))
        return DrawnHex(None, "Unknown", Fog.HIDDEN, sites=sites)
    return drawn_hex(world, rules, hex)


def has_seen_terrain(world: World, terrain: str) -> bool:
    """The party's surroundings are the likeliest to be asked about, and those were the last to be seen."""
    latest_first = reversed(list(world.fog))
    return any((place := world.get(hex)) and place.terrain == terrain and _fog(world, hex) for hex in latest_first)


def _calendar(calendar: Calendar) -> Calendar:
    """Without the seasons, which name decks that they may not have met."""
    return Calendar(
        months=tuple(replace(month, season="") for month in calendar.months),
        weekdays=calendar.weekdays,
        moons=calendar.moons,
        before_play=calendar.before_play,
        first_weekday=calendar.first_weekday,
    )


def _picture(world: World) -> MapPicture | None:
    theirs = world.second_picture or world.picture
    return theirs if theirs and theirs.for_players else None


def _fog(world: World, hex: Hex) -> Fog | None:
    fog = world.fog_at(hex)
    return fog if fog is not Fog.HIDDEN and world.get(hex) else None


def _place(world: World, rules: Rules, hex: Hex) -> Place | None:
    if _fog(world, hex):
        return _seen_place(world, rules, hex)
    heard_of = _sites(world, hex)
    return Place(sites=heard_of) if heard_of else None


def _sites(world: World, hex: Hex) -> tuple[Site, ...]:
    """By name, because their order in the key would hint at their tiers."""
    known = sorted(world.known_sites(hex), key=lambda site: site.name)
    return tuple(Site(site.name, kind=site.kind, text=world.site_text_told(hex, site)) for site in known)


def _seen_place(world: World, rules: Rules, hex: Hex) -> Place:
    place = world.get(hex) or _UNKNOWN
    # A road or a river drawn into the fog would tell what lies there.
    around = []
    if place.river or place.road is not Road.NONE:
        around = [other for other in world.layout.neighbours(hex) if world.fog_at(other) is not Fog.HIDDEN]
    terrain = rules.terrains.get(place.terrain or "")
    return Place(
        terrain=place.terrain,
        label=own_word(place.label, terrain) if terrain else "",
        road=place.road,
        road_to=tuple(other for other in around if world.way_between(hex, other) is not Road.NONE),
        river=place.river,
        river_to=tuple(other for other in around if world.river_between(hex, other)),
        sites=_sites(world, hex),
        players=world.text_told(hex),
    )
