"""What becomes of a Verdigras day when a party splits, or two become one."""

from collections.abc import Collection

from msgspec.structs import replace

from hexmarch.engine import supplies
from hexmarch.engine.events.journey import Progressed, WeatherShared
from hexmarch.engine.party import Party
from hexmarch.engine.procedures.base import SplitDay
from hexmarch.engine.procedures.verdigras import closing_steps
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


def how_far(day: Day) -> tuple[int, ...]:
    return day.night is not None, day.stage, day.arrived, len(day.walked)


def catch_up(play: VerdigrasPlay) -> None:
    """What they have found is theirs, but a march that they will not make tires nobody."""
    if play.progress.stage is DayStage.ACTIONS:
        exhaustion, _ = closing_steps.owed(play)
        closing_steps.land(play, levels_landed=exhaustion, provisions_landed=0)
    if play.progress.arrived:
        supplies.feed(play)


def join(play: VerdigrasPlay, theirs: Day, ahead: Party[Day]) -> None:
    """The day goes on from whichever party is further through it, so that nobody marches twice."""
    ours = play.progress
    if ahead.weather and ahead.name != play.party.name:
        play.emit(WeatherShared(ahead.weather))
    joined = replace(
        ahead.progress,
        roles=ours.roles or theirs.roles,
        rota=ours.rota or theirs.rota,
        proposed=ours.proposed,
        relieved=ours.relieved,
    )
    play.emit(Progressed(joined))


def take_in(play: VerdigrasPlay, theirs: Day) -> None:
    ours = play.progress
    play.proceed(proposed=(*ours.proposed, *theirs.proposed), relieved=(*ours.relieved, *theirs.relieved))
    if ours.night:  # The newcomers have missed the meal.
        supplies.tell_rations(play, supplies.eat(play, again=False))
