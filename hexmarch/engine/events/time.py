"""What happens to the timers and the calendar."""

from msgspec.structs import replace

from hexmarch.engine.calendar import Calendar
from hexmarch.engine.events.event import Event
from hexmarch.engine.state import State
from hexmarch.engine.timers import Interruption, Timer, together, without


class TimerSet(Event, frozen=True, tag="TimerSet"):
    """It takes the place of any that has its number."""

    timer: Timer
    of_the_world: bool = False  # If not, it is the party's.

    def apply(self, state: State) -> State:
        state = TimerRemoved(self.timer.number).apply(state)
        state = state.with_world(last_timer=max(state.world.last_timer, self.timer.number))
        if self.of_the_world:
            return state.with_world(timers=together(state.world.timers, [self.timer]))
        return state.with_party(timers=together(state.party.timers, [self.timer]))


class TimerRemoved(Event, frozen=True, tag="TimerRemoved"):
    number: int

    def apply(self, state: State) -> State:
        state = state.with_world(timers=without(state.world.timers, self.number))
        return state.with_party(timers=without(state.party.timers, self.number))


class TimersShifted(Event, frozen=True, tag="TimersShifted"):
    """All of the party's own."""

    days: int

    def apply(self, state: State) -> State:
        return state.with_party(timers=tuple(replace(one, day=one.day + self.days) for one in state.party.timers))


class FellDue(Event, frozen=True, tag="FellDue"):
    """It waits for the GM to see it. One that recurs waits only once."""

    timer: Timer

    def apply(self, state: State) -> State:
        return state.with_party(due=(*without(state.party.due, self.timer.number), self.timer))


class DueSeen(Event, frozen=True, tag="DueSeen"):
    number: int

    def apply(self, state: State) -> State:
        return state.with_party(due=without(state.party.due, self.number))


class Interrupted(Event, frozen=True, tag="Interrupted"):
    interruption: Interruption | None

    def apply(self, state: State) -> State:
        return state.with_party(interruption=self.interruption)


class CalendarSet(Event, frozen=True, tag="CalendarSet"):
    calendar: Calendar

    def apply(self, state: State) -> State:
        return state.with_world(calendar=self.calendar)


class SeasonReached(Event, frozen=True, tag="SeasonReached"):
    season: str

    def apply(self, state: State) -> State:
        return state.with_world(calendar_season=self.season)
