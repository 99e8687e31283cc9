"""The timers as the GM reads them."""

from msgspec.structs import replace

from hexmarch.engine import falling_due
from hexmarch.engine.calendar import DayDetail
from hexmarch.engine.play import Position
from hexmarch.engine.text import counted
from hexmarch.engine.timers import Timer, in_order
from hexmarch.engine.views.checklist import Offer


def all_timers(position: Position) -> list[Timer]:
    """The party's and the world's, in the order in which they fall due."""
    today = position.party.day
    events = (replace(event, day=event.next_after(today) or event.day) for event in position.world.timers)
    return sorted([*position.party.timers, *events], key=in_order)


def time_left(position: Position, timer: Timer) -> str:
    days = timer.day - position.party.day
    if timer.turn and (turns_in_a_day := position.procedure.turns_in_a_day(position)):
        return counted(days * turns_in_a_day + timer.turn - falling_due.turn_now(position), "turn")
    return counted(days, "day")


def when_in_full(position: Position, timer: Timer) -> str:
    """As in "Day 8 · Tuesday 12 March (in 7 days, and every 7 days)"."""
    day = position.world.calendar.name_of(timer.day, DayDetail.WEEKDAY)
    if timer.turn:
        return f"{day}, turn {timer.turn} (in {time_left(position, timer)})"
    if timer.day > position.party.day:
        away = f"in {time_left(position, timer)}"
    else:
        away = "today" if timer.day == position.party.day else "past, for this party"
    return f"{day} ({away}, and every {counted(timer.every, 'day')})" if timer.every else f"{day} ({away})"


def timers_to_end(position: Position) -> tuple[Offer, ...]:
    return tuple(
        Offer(timer.text, (f"end-timer {timer.number}",), detail=f"{time_left(position, timer)} left")
        for timer in position.party.timers
    )
