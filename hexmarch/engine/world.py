"""What every party shares: the map, how much of it the players know, and the weather deck."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from msgspec import Struct

from hexmarch.engine.calendar import NO_CALENDAR, Calendar
from hexmarch.engine.deck import Deck, Weather
from hexmarch.engine.grid_frame import GridFrame
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.picture import MapPicture
from hexmarch.engine.timers import Timers

MAX_HEXES = 250_000


class Fog(StrEnum):
    HIDDEN = "hidden"
    SEEN = "seen"
    EXPLORED = "explored"

    @property
    def shown(self) -> str:
        """On screen, where exploring is also the name of an action."""
        return "entered" if self is Fog.EXPLORED else self.value


class Tier(StrEnum):
    OBVIOUS = "obvious"
    HIDDEN = "hidden"
    SECRET = "secret"


class SiteKind(StrEnum):
    SITE = "site"
    SETTLEMENT = "settlement"
    INN = "inn"


class Road(StrEnum):
    NONE = "no"
    ROAD = "yes"
    TRAIL = "trail"


class Site(Struct, frozen=True, omit_defaults=True, gc=False):
    """Its name is unique within its hex."""

    name: str
    tier: Tier = Tier.OBVIOUS
    kind: SiteKind = SiteKind.SITE
    text: str = ""  # Told to the players when they find it.


class Place(Struct, frozen=True, omit_defaults=True, gc=False):
    """The GM's key for one hex."""

    terrain: str | None = None  # An id from the rule pack; None until the GM rates it.
    label: str = ""  # The terrain as the GM's own file named it.
    road: Road = Road.NONE
    road_to: tuple[Hex, ...] | None = None  # The course, where the map gives one.
    river: bool = False
    river_to: tuple[Hex, ...] | None = None
    danger: int = 0
    region: str = ""
    sites: tuple[Site, ...] = ()
    players: str = ""  # Read out once the hex is explored.
    notes: str = ""  # Never leaves the GM.

    def sites_of(self, *kinds: SiteKind) -> list[Site]:
        return [site for site in self.sites if site.kind in kinds]


class Untold(Struct, frozen=True):
    """What the players learn only on next entering a hex: what a file has brought, or a scout could not make out."""

    sites: frozenset[str] = frozenset()
    heard: str = ""  # The text that they have meanwhile.
    site_texts: Mapping[str, str] = {}  # Likewise, of sites that they know of, by name.


class Chart(Struct, frozen=True):
    """A map as a file gives it, in the file's own order."""

    places: dict[Hex, Place]
    layout: Layout | None = None  # None when the file does not say.
    fog: dict[Hex, Fog] = {}
    discovered: frozenset[tuple[Hex, str]] = frozenset()
    name: str = ""
    untold: dict[Hex, Untold] = {}
    stamp: str = ""  # Our own export says when it was made, so that what has changed in it can be told.
    file: str = ""
    site_columns: frozenset[tuple[Tier, SiteKind]] | None = None  # Of a spreadsheet: those that it has.
    lettered: bool = False  # Whether it names its hexes as in B1.


Said = Mapping[str, Mapping[Hex, Place]]
"""What each imported file last said of each hex, so that only what has changed in it is applied."""


class World(Struct, frozen=True):
    """What was imported is shared between states and saved once; the rest is what play has changed."""

    layout: Layout = Layout.FLAT_EVEN
    imported: Mapping[Hex, Place] = {}
    edited: Mapping[Hex, Place] = {}
    fog: Mapping[Hex, Fog] = {}
    discovered: frozenset[tuple[Hex, str]] = frozenset()
    covered: Mapping[Hex, int] = {}  # The DC to follow the party's tracks through a hex.
    ratings: Mapping[str, str] = {}  # The terrain that the GM has said a label means, by the label in lower case.
    said: Said = {}
    untold: Mapping[Hex, Untold] = {}
    fogged_again: frozenset[Hex] = frozenset()  # By a ruling, which no file overrides.
    layout_is_the_gms: bool = False  # Likewise.
    deck: Deck = Deck()
    sky: Mapping[int, Weather] = {}  # By day: the card that the first party to get there drew.
    searched: frozenset[Hex] = frozenset()
    lettered: bool = False
    frame: GridFrame | None = None  # Of the picture for Roll20's grid. None until a party is put on the map.
    picture: MapPicture | None = None
    second_picture: MapPicture | None = None  # Made for the players, who are then never shown the first.
    timers: Timers = ()  # Each falls due for the first party to reach its day.
    last_timer: int = 0  # The highest number that any timer has had, a party's too.
    calendar: Calendar = NO_CALENDAR
    calendar_season: str = ""  # The last that the calendar brought. The GM may have ruled another since.

    def name_of(self, hex: Hex) -> str:
        """As the GM's own key has it."""
        return (self.lettered and hex.lettered) or str(hex)

    def get(self, hex: Hex) -> Place | None:
        return self.edited.get(hex) or self.imported.get(hex)

    def hexes(self) -> Iterator[Hex]:
        yield from self.imported
        yield from (hex for hex in self.edited if hex not in self.imported)

    def places(self) -> dict[Hex, Place]:
        return {**self.imported, **self.edited}

    def fog_at(self, hex: Hex) -> Fog:
        return self.fog.get(hex, Fog.HIDDEN)

    def is_known(self, hex: Hex, site: Site) -> bool:
        in_plain_sight = site.tier is Tier.OBVIOUS and self.fog_at(hex) is Fog.EXPLORED
        withheld = hex in self.untold and site.name in self.untold[hex].sites
        return (in_plain_sight and not withheld) or (hex, site.name) in self.discovered

    def text_told(self, hex: Hex) -> str:
        """As much of a hex's text for players as they have been given."""
        place = self.get(hex)
        if place is None or self.fog_at(hex) is not Fog.EXPLORED:
            return ""
        return self.untold[hex].heard if hex in self.untold else place.players

    def site_text_told(self, hex: Hex, site: Site) -> str:
        if not self.is_known(hex, site):
            return ""
        return self.untold[hex].site_texts.get(site.name, site.text) if hex in self.untold else site.text

    def is_fogged_again(self, hex: Hex) -> bool:
        return hex in self.fogged_again or self.fog.get(hex) is Fog.HIDDEN

    def known_sites(self, hex: Hex, kind: SiteKind | None = None) -> list[Site]:
        sites = (self.get(hex) or Place()).sites
        return [site for site in sites if kind in (None, site.kind) and self.is_known(hex, site)]

    def has_known_town(self, hex: Hex) -> bool:
        return bool(self.known_sites(hex, SiteKind.SETTLEMENT))

    def unknown_sites(self, hex: Hex, tier: Tier) -> list[Site]:
        place = self.get(hex) or Place()
        return [site for site in place.sites if site.tier is tier and not self.is_known(hex, site)]

    def way_between(self, start: Hex, end: Hex) -> Road:
        """What joins two touching hexes: a road only if both have one, a trail if either has no better."""
        here, there = self.get(start), self.get(end)
        if here is None or there is None or Road.NONE in (here.road, there.road):
            return Road.NONE
        if not _joined(start, here.road_to, end, there.road_to):
            return Road.NONE
        return Road.TRAIL if Road.TRAIL in (here.road, there.road) else Road.ROAD

    def river_between(self, start: Hex, end: Hex) -> bool:
        here, there = self.get(start), self.get(end)
        if here is None or there is None:
            return False
        return here.river and there.river and _joined(start, here.river_to, end, there.river_to)


def _joined(start: Hex, out: tuple[Hex, ...] | None, end: Hex, back: tuple[Hex, ...] | None) -> bool:
    """Neighbours are joined unless the map gives their course."""
    return (out is None and back is None) or end in (out or ()) or start in (back or ())
