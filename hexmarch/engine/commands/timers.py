"""Setting timers, changing them, and seeing those that fall due."""

from msgspec.structs import replace

from hexmarch.engine import falling_due
from hexmarch.engine.calendar import DayDetail
from hexmarch.engine.commands.arguments import TEXT, is_number, text
from hexmarch.engine.commands.days import DAY, WAIT, WHEN, Wait
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands, keyword
from hexmarch.engine.commands.words import Words, quote
from hexmarch.engine.events.journey import RowKept
from hexmarch.engine.events.time import DueSeen, TimerRemoved, TimerSet
from hexmarch.engine.falling_due import TOPIC
from hexmarch.engine.log import AS_TYPED
from hexmarch.engine.party import FiredRow
from hexmarch.engine.play import Answer, Play
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.timers import Timer, together
from hexmarch.engine.views.coming import all_timers, when_in_full

commands = Commands("Time")

_WHAT = text("TEXT")


def _read_timer(words: Words, position: AnyPosition) -> Timer:
    """By its number, or by its text or the start of it."""
    timers = together(position.party.timers, position.world.timers)
    if not timers:
        raise Impossible("No timer is running. Set one with: timer 2 days TEXT")
    if is_number(number := words.peek().removeprefix("#")):
        words.take()
        if found := next((timer for timer in timers if str(timer.number) == number), None):
            return found
        raise Impossible(f"No timer has the number {number}. For the list: timers")
    found = words.take_name("timer", {timer.text: timer for timer in timers})
    if len(alike := [str(one.number) for one in timers if one.text.casefold() == found.text.casefold()]) > 1:
        raise NotUnderstood(f"Several timers say that. Give the number of one: {', '.join(alike[:12])}.")
    return found


_TIMER = Arg("TIMER", _read_timer, lambda position: [quote(timer.text) for timer in all_timers(position)])


def _after(play: Play, timer: Timer, wait: Wait) -> Timer:
    if not wait.turns:
        return replace(timer, day=play.party.day + wait.days, turn=0)
    # Time that has already been spent, as inside a location, is not counted against it.
    spent = falling_due.turn_now(play) - 1 + play.procedure.turns_under_way(play) - 1
    days, turn = divmod(spent + wait.turns, play.procedure.turns_in_a_day(play))
    return replace(timer, day=play.party.day + days, turn=turn + 1)


def _keep(play: Play, timer: Timer, done: str, *, of_the_world: bool) -> None:
    today = play.party.day
    is_ahead_of_another = of_the_world and any(other.day < timer.day for other in play.state.others)
    if timer.day < today and not is_ahead_of_another:
        past = play.world.calendar.name_of(timer.day, DayDetail.WEEKDAY)
        raise Impossible(f"{past} has passed: this is day {today}. Give a later day, or log it with: note TEXT")
    play.emit(TimerSet(timer, of_the_world))
    play.note(TOPIC, f"{done} for {when_in_full(play, timer)}: {timer.text}")
    if timer.day == today and not timer.turn:
        falling_due.fall(play, timer)


def _new(play: Play, text: str) -> Timer:
    return Timer(play.world.last_timer + 1, text, play.party.day)


@commands.add("timer", WAIT, _WHAT)
def set_timer(play: Play, wait: Wait, text: str) -> None:
    """Set a timer for the party in play. TEXT is for your eyes."""
    _keep(play, _after(play, _new(play, text), wait), "Set", of_the_world=False)


@commands.add("on", DAY, _WHAT)
def on_a_day(play: Play, day: int, text: str) -> None:
    """Set an event for a day, by its number or its date. It falls due for the first party to get there."""
    _keep(play, replace(_new(play, text), day=day), "Set", of_the_world=True)


@commands.add("every", replace(WAIT, label="N days"), _WHAT)
def every(play: Play, wait: Wait, text: str) -> None:
    """Set an event that recurs, first in N days."""
    if wait.turns:
        raise Impossible("What recurs is counted in days, since each party has turns of its own. Use: timer")
    _keep(play, replace(_after(play, _new(play, text), wait), every=wait.days), "Set", of_the_world=True)


@commands.add("timers", changes_nothing=True)
def list_timers(play: Play) -> None:
    """List the party's timers and the world's events, with their numbers."""
    rows = [(f"#{timer.number}", f"{timer.text} · {when_in_full(play, timer)}") for timer in all_timers(play)]
    play.answers.append(Answer("Timers", rows or [("None", "Set one with timer, on or every.")]))


@commands.add("move-timer", _TIMER, WHEN)
def move_timer(play: Play, timer: Timer, when: Wait | int) -> None:
    """Move a timer to a day, or to so long from now. One that recurs goes on from there."""
    of_the_world = timer in play.world.timers
    if isinstance(when, int):
        moved = replace(timer, day=when, turn=0)
    elif when.turns and of_the_world:
        raise Impossible("An event of the world falls due at dawn. Give a day, or a number of days.")
    else:
        moved = _after(play, timer, when)
    _keep(play, replace(moved, passed=()), "Set again", of_the_world=of_the_world)


@commands.add("reword-timer", _TIMER, _WHAT)
def reword_timer(play: Play, timer: Timer, text: str) -> None:
    """Change what a timer says."""
    play.emit(TimerSet(replace(timer, text=text), of_the_world=timer in play.world.timers))
    play.note(TOPIC, f"Reworded: {text}")


@commands.add("end-timer", _TIMER)
def end_timer(play: Play, timer: Timer) -> None:
    """Have a timer fall due at once. One that recurs does so in place of its next time."""
    day = timer.next_after(play.party.day) or play.party.day
    falling_due.fall(play, replace(timer, day=day))


@commands.add("cancel-timer", _TIMER)
def cancel_timer(play: Play, timer: Timer) -> None:
    """Take a timer away for good; the players never learn of it."""
    play.emit(TimerRemoved(timer.number))
    play.note(TOPIC, f"Cancelled: {timer.text}")


@commands.add("seen", keyword("as", TEXT))
def seen(play: Play, said: str | None) -> None:
    """Let the day go on after a timer has fallen due. The players are told TEXT, or else nothing."""
    if not play.party.due:
        raise Impossible("Nothing has fallen due and is waiting to be seen. To tell the players something: tell TEXT")
    timer = play.party.due[0]
    play.emit(DueSeen(timer.number))
    if said:
        play.tell("Story", said, story=AS_TYPED)
    else:
        play.emit(RowKept(FiredRow(timer.text, play.state.lines)))
