"""Timers fall due as the party's clock reaches them. Nothing here tells the players anything."""

from heapq import nsmallest
from itertools import takewhile

from msgspec.structs import replace

from hexmarch.engine.events.time import FellDue, Interrupted, TimerRemoved, TimerSet, TimersShifted
from hexmarch.engine.play import Play, Position
from hexmarch.engine.text import counted
from hexmarch.engine.timers import Timer, count_up_to, in_order

TOPIC = "Timer"


def coming(position: Position, most: int) -> list[Timer]:
    """The next few that this party will come to, each with the day on which it will."""
    today, events = position.party.day, position.world.timers
    behind = count_up_to(events, today)  # Those that wait for a party that is further back.
    again = [replace(event, day=day) for event in events[:behind] if (day := event.next_after(today))]
    return nsmallest(most, [*position.party.timers[:most], *again, *events[behind : behind + most]], key=in_order)


def turn_now(position: Position) -> int:
    time = position.procedure.time_of_day(position)
    return time.turn if time else 1


def at_turn(play: Play) -> None:
    """For a game to call as each turn of the day begins."""
    _fall_in_order(play, _partys_up_to(play, turn_now(play)))


def before_dawn(play: Play) -> None:
    """A date that passes in a stay has no turns, so those that are counted in turns fall due at its end."""
    if play.party.interruption:
        play.emit(Interrupted(None))
    _fall_in_order(play, list(play.party.timers[: count_up_to(play.party.timers, play.party.day)]))


def after_day(play: Play, before: int) -> None:
    """The party was on an earlier day, and has come to this one."""
    today, events = play.party.day, play.world.timers
    reached = [
        replace(event, day=day)
        for event in events[: count_up_to(events, today)]
        if (day := event.next_after(before)) is not None and day <= today
    ]
    _fall_in_order(play, [*_partys_up_to(play, turn_now(play)), *reached])


def after_renumbering(play: Play, before: int) -> None:
    """What the day has jumped over falls due. Setting it back makes no torch burn longer."""
    if play.party.day > before:
        after_day(play, before)
    elif play.party.timers:
        play.emit(TimersShifted(play.party.day - before))


def _partys_up_to(position: Position, turn: int) -> list[Timer]:
    now = position.party.day, turn
    return list(takewhile(lambda timer: (timer.day, timer.turn) <= now, position.party.timers))


def _fall_in_order(play: Play, timers: list[Timer]) -> None:
    for timer in sorted(timers, key=in_order):
        fall(play, timer)


def fall(play: Play, timer: Timer) -> None:
    """`timer.day` is the day on which it does. In the app it then waits to be seen; a script goes on."""
    today = play.party.day
    kept = next((event for event in play.world.timers if event.number == timer.number), timer)
    if again := kept.having_fallen(timer.day, max(today, timer.day)):
        play.emit(TimerSet(again, of_the_world=True))
    else:
        play.emit(TimerRemoved(timer.number))
    play.note(TOPIC, f"{_when_it_fell(timer, today)}: {timer.text}")
    if play.attended:
        play.emit(FellDue(Timer(timer.number, timer.text, timer.day)))


def _when_it_fell(timer: Timer, today: int) -> str:
    if timer.day >= today:
        return "Falls due"
    if timer.every and (repeats := (today - timer.day) // timer.every):
        return f"Fell due on day {timer.day}, and {counted(repeats, 'time')} since"
    return f"Fell due on day {timer.day}"


def may_halt(play: Play) -> bool:
    """A script has nobody to stop for, and to stop while the players watch would tell them that there is a reason."""
    return play.attended and not play.watched


def dawns_until_next(position: Position) -> int | None:
    """How many dates must end before something has fallen due."""
    dawns = [timer.day + 1 if timer.turn > 1 else timer.day for timer in coming(position, 1)]
    return max(1, dawns[0] - position.party.day) if dawns else None
