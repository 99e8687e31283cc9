"""What happens to the map, its fog and the weather deck."""

from collections.abc import Mapping

from msgspec import field
from msgspec.structs import replace

from hexmarch.engine.deck import Deck, Weather
from hexmarch.engine.events.event import Event
from hexmarch.engine.grid_frame import GridFrame
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.picture import MapPicture
from hexmarch.engine.state import State
from hexmarch.engine.world import Fog, Place, Said, Untold

_DAYS_KEPT = 30  # Of weather that every party has passed, in case a ruling puts one back.


class MapLaid(Event, frozen=True, tag="MapLaid"):
    places: Mapping[Hex, Place]
    said: Said = field(default_factory=dict)
    source: str = ""  # The file that gave the places, if they are just as it said.

    def apply(self, state: State) -> State:
        said = {self.source: self.places} if self.source else self.said
        return state.with_world(imported=self.places, said=said, edited={})


class MapPatched(Event, frozen=True, tag="MapPatched"):
    """Only the hexes that a file has changed. Edits that stand in them follow, as events of their own."""

    places: Mapping[Hex, Place]
    source: str
    said: Mapping[Hex, Place]  # The file's new rows...
    agreed: tuple[Hex, ...]  # ...but for those that are just as the map has them.
    formerly: str = ""  # The file's source last time, if its name or its columns have changed.

    def apply(self, state: State) -> State:
        world = state.world
        imported = {**world.imported, **self.places}
        agreed = {hex: imported[hex] for hex in self.agreed if hex in imported}
        said = dict(world.said)
        said[self.source] = {**said.pop(self.formerly or self.source, {}), **agreed, **self.said}
        edited = {hex: place for hex, place in world.edited.items() if hex not in self.places}
        return state.with_world(imported=imported, said=said, edited=edited)


class LabelRated(Event, frozen=True, tag="LabelRated"):
    """For every hex that has this label, in lower case, and for the maps to come."""

    label: str
    terrain: str

    def apply(self, state: State) -> State:
        world = state.world
        # Or every row of a key that names no terrain would be given this one.
        ratings = {**world.ratings, self.label: self.terrain} if self.label else world.ratings
        return state.with_world(ratings=ratings, imported=self._rated(world.imported), edited=self._rated(world.edited))

    def _rated(self, places: Mapping[Hex, Place]) -> dict[Hex, Place]:
        labelled = {place for place in places.values() if place.label.casefold() == self.label}
        rated = {place: replace(place, terrain=self.terrain) for place in labelled}
        return {hex: rated.get(place, place) for hex, place in places.items()}


class LayoutSet(Event, frozen=True, tag="LayoutSet"):
    layout: Layout
    by_the_gm: bool = False

    def apply(self, state: State) -> State:
        state = replace(state, others=tuple(replace(party, heading=None) for party in state.others))
        return state.with_world(layout=self.layout, layout_is_the_gms=self.by_the_gm).with_party(heading=None)


class PictureSet(Event, frozen=True, tag="PictureSet"):
    picture: MapPicture
    second: bool = False

    def apply(self, state: State) -> State:
        return state.with_world(second_picture=self.picture) if self.second else state.with_world(picture=self.picture)


class FrameSet(Event, frozen=True, tag="FrameSet"):
    frame: GridFrame

    def apply(self, state: State) -> State:
        return state.with_world(frame=self.frame)


class HexEdited(Event, frozen=True, tag="HexEdited"):
    hex: Hex
    place: Place

    def apply(self, state: State) -> State:
        return state.with_world(edited={**state.world.edited, self.hex: self.place})


class FogSet(Event, frozen=True, tag="FogSet"):
    hexes: tuple[Hex, ...]
    fog: Fog

    def apply(self, state: State) -> State:
        world, fog = state.world, dict.fromkeys(self.hexes, self.fog)
        untold = {hex: untold for hex, untold in world.untold.items() if hex not in fog}
        if self.fog is Fog.SEEN:  # A site may be known from afar, and its text is no nearer being told.
            untold |= {
                hex: Untold(site_texts=was.site_texts)
                for hex, was in world.untold.items()
                if hex in fog and was.site_texts
            }
        searched = world.searched if self.fog is Fog.EXPLORED else world.searched.difference(fog)
        return state.with_world(fog={**world.fog, **fog}, untold=untold, searched=searched)


class HexSearched(Event, frozen=True, tag="HexSearched"):
    hex: Hex

    def apply(self, state: State) -> State:
        return state.with_world(searched=state.world.searched | {self.hex})


class HexesLettered(Event, frozen=True, tag="HexesLettered"):
    def apply(self, state: State) -> State:
        return state.with_world(lettered=True)


class FoggedAgain(Event, frozen=True, tag="FoggedAgain"):
    hexes: frozenset[Hex]

    def apply(self, state: State) -> State:
        return state.with_world(fogged_again=state.world.fogged_again | self.hexes)


class Withheld(Event, frozen=True, tag="Withheld"):
    untold: Mapping[Hex, Untold]

    def apply(self, state: State) -> State:
        return state.with_world(untold={**state.world.untold, **self.untold})


class SiteTextsTold(Event, frozen=True, tag="SiteTextsTold"):
    """Those that had been withheld."""

    hex: Hex
    sites: frozenset[str]

    def apply(self, state: State) -> State:
        world, was = state.world, state.world.untold[self.hex]
        rest = {name: heard for name, heard in was.site_texts.items() if name not in self.sites}
        untold = {**world.untold, self.hex: replace(was, site_texts=rest)}
        if not rest and world.fog_at(self.hex) is not Fog.EXPLORED:
            del untold[self.hex]
        return state.with_world(untold=untold)


class SitesDiscovered(Event, frozen=True, tag="SitesDiscovered"):
    sites: frozenset[tuple[Hex, str]]

    def apply(self, state: State) -> State:
        return state.with_world(discovered=state.world.discovered | self.sites)


class SitesForgotten(Event, frozen=True, tag="SitesForgotten"):
    sites: frozenset[tuple[Hex, str]]

    def apply(self, state: State) -> State:
        return state.with_world(discovered=state.world.discovered - self.sites)


class TracksCovered(Event, frozen=True, tag="TracksCovered"):
    hexes: tuple[Hex, ...]
    dc: int

    def apply(self, state: State) -> State:
        return state.with_world(covered={**state.world.covered, **dict.fromkeys(self.hexes, self.dc)})


class CardDrawn(Event, frozen=True, tag="CardDrawn"):
    card: str
    modifier: int

    def apply(self, state: State) -> State:
        party, weather = state.party, Weather(self.card, self.modifier)
        days = [one.day for one in state.parties]
        sky = {day: was for day, was in state.world.sky.items() if min(days) - _DAYS_KEPT <= day <= max(days)}
        redraws_the_record = party.drew_weather and party.weather == sky.get(party.day)
        if party.day not in sky or redraws_the_record:
            sky[party.day] = weather
        deck = replace(state.world.deck.discarding_face_up().without(self.card), face_up=self.card)
        return state.with_world(deck=deck, sky=sky).with_party(weather=weather, drew_weather=True)


class DeckStacked(Event, frozen=True, tag="DeckStacked"):
    deck: Deck

    def apply(self, state: State) -> State:
        return state.with_world(deck=self.deck)
