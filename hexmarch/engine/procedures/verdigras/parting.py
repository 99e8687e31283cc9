"""What becomes of a Verdigras day when a party splits, or two become one."""

from collections.abc import Collection

from msgspec.structs import replace

from hexmarch.engine import supplies
from hexmarch.engine.events.journey import Progressed, WeatherShared
from hexmarch.engine.party import Party
from hexmarch.engine.procedures.base import SplitDay
from hexmarch.engine.procedures.verdigras.day import Day, DayStage, VerdigrasPlay, VerdigrasPosition


def split(position: VerdigrasPosition, names: Collection[str]) -> SplitDay:
    """Before the first step, those who leave begin a day of their own. After it, they have had the day's march."""
    day = position.progress
    staying = _of_members(day, {member.name for member in position.party.members}.difference(names))
    leaving = _of_members(day, names)
    if not (day.walked or day.arrived or day.night):
        fresh = Day(roles=leaving.roles, rota=leaving.rota, proposed=leaving.proposed, relieved=leaving.relieved)
        return SplitDay(staying, fresh)
    # The lines are in the other party's log, which nothing that this one does may strike.
    leaving = replace(
        leaving,
        plan_line=0,
        weather_line=0,
        weather_told="",
        tired_lines=(),
        provisions_line=0,
        target_was_hidden=False,
        checks={action: replace(check, line=0) for action, check in leaving.checks.items()},
        assists=tuple(replace(duty, line=0) for duty in leaving.assists),
        watches=tuple(replace(watch, line=0) for watch in leaving.watches),
    )
    return SplitDay(staying, leaving, is_under_way=True)


def _of_members(day: Day, names: Collection[str]) -> Day:
    rota = {shift: tuple(name for name in listed if name in names) for shift, listed in day.rota.items()}
    return replace(
        day,
        roles=tuple(duty for duty in day.roles if duty.who in names),
        rota={shift: listed for shift, listed in rota.items() if listed or not day.rota[shift]},
        watches=tuple(watch for watch in day.watches if watch.who in names),
        proposed=tuple(penalty for penalty in day.proposed if penalty.who in names),
        relieved=tuple(penalty for penalty in day.relieved if penalty.who in names),
    )


def join(play: VerdigrasPlay, other: Party[Day]) -> None:
    """The day goes on from whichever party is further through it, so that nobody marches twice."""
    ours, theirs = play.progress, other.progress
    further = max(ours, theirs, key=_how_far)
    if further is theirs and other.weather:
        play.emit(WeatherShared(other.weather))
    joined = replace(
        further,
        roles=ours.roles or theirs.roles,
        rota=ours.rota or theirs.rota,
        proposed=(*ours.proposed, *theirs.proposed),
        relieved=(*ours.relieved, *theirs.relieved),
    )
    play.emit(Progressed(joined))
    if further.night:  # The newcomers have missed the meal.
        supplies.tell_rations(play, supplies.eat(play, again=False))


def _how_far(day: Day) -> tuple[bool, DayStage, bool, int]:
    return day.night is not None, day.stage, day.arrived, len(day.walked)
