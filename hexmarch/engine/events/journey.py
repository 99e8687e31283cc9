"""What happens to the party in play: where it is, what day it is, and what it meets."""

from collections.abc import Mapping
from typing import Generic

from msgspec.structs import replace

from hexmarch.engine.deck import Weather
from hexmarch.engine.events.event import Event
from hexmarch.engine.grid_frame import frame_about
from hexmarch.engine.hexes import Hex
from hexmarch.engine.party import Encounter, FiredRow, P
from hexmarch.engine.state import State

_REMEMBERED = 12  # Of the latest encounters.


def _framing(state: State, hex: Hex) -> State:
    """The grid picture's frame begins around the start, and grows when a party steps out of it."""
    frame, layout = state.world.frame, state.world.layout
    if frame is None:
        return state.with_world(frame=frame_about(hex, layout))
    if frame.holds(hex) or not frame.aligned(layout).holds(state.party.at):
        return state
    return state.with_world(frame=frame.grown_to(hex, layout))


class Moved(Event, frozen=True, tag="Moved"):
    hex: Hex

    def apply(self, state: State) -> State:
        return _framing(state, self.hex).with_party(
            trail=(*state.party.trail, self.hex), heading=state.world.layout.direction(state.party.at, self.hex)
        )


class Placed(Event, frozen=True, tag="Placed"):
    hex: Hex

    def apply(self, state: State) -> State:
        return _framing(state, self.hex).with_party(trail=(self.hex,))


class HomeSet(Event, frozen=True, tag="HomeSet"):
    hex: Hex

    def apply(self, state: State) -> State:
        return state.with_party(home=self.hex)


class RouteSet(Event, frozen=True, tag="RouteSet"):
    goal: Hex | None
    route: tuple[Hex, ...] = ()

    def apply(self, state: State) -> State:
        return state.with_party(goal=self.goal, route=self.route)


class PaceSet(Event, frozen=True, tag="PaceSet"):
    always: int
    today: int

    def apply(self, state: State) -> State:
        return state.with_party(pace=self.always, pace_today=self.today)


class WeatherShared(Event, frozen=True, tag="WeatherShared"):
    """Another party drew it, so the deck is not touched."""

    weather: Weather

    def apply(self, state: State) -> State:
        return state.with_party(weather=self.weather, drew_weather=False)


class DateEnded(Event, frozen=True, tag="DateEnded"):
    """`days_without` holds the new counts of everyone who was present."""

    days_without: Mapping[str, Mapping[str, int]]

    def apply(self, state: State) -> State:
        members = tuple(
            replace(
                member,
                had_today=frozenset(),
                served_last=False,
                days_without=self.days_without.get(member.name, member.days_without),
            )
            for member in state.party.members
        )
        if state.drew_the_face_up_card:
            state = state.with_world(deck=state.world.deck.discarding_face_up())
        return state.with_party(
            members=members,
            weather=None,
            drew_weather=False,
            day=state.party.day + 1,
            date=state.party.date + 1,
            trail=(state.party.at,),
            pace_today=0,
            amended=frozenset(),
            line_ids=frozenset(),
        )


class DaySet(Event, frozen=True, tag="DaySet"):
    day: int

    def apply(self, state: State) -> State:
        party = state.party
        if not state.has_split:  # The days are only being renumbered, so the old numbers say nothing of the weather.
            state = state.with_world(sky={self.day: party.weather} if party.weather else {})
        return state.with_party(day=self.day, numberings=party.numberings | {self.day - party.date})


class EncounterHeld(Event, frozen=True, tag="EncounterHeld"):
    encounter: Encounter | None

    def apply(self, state: State) -> State:
        lately = state.party.lately
        if self.encounter:
            lately = tuple(dict.fromkeys((self.encounter.text, *lately)))[:_REMEMBERED]
        return state.with_party(pending=self.encounter, lately=lately)


class RowKept(Event, frozen=True, tag="RowKept"):
    fired: FiredRow

    def apply(self, state: State) -> State:
        return state.with_party(fired=self.fired)


class Progressed(Event, Generic[P], frozen=True, tag="Progressed"):
    progress: P

    def apply(self, state: State) -> State:
        return state.with_party(progress=self.progress)
