"""What becomes of a Dae Empire day when a party splits, or two become one."""

from msgspec.structs import replace

from hexmarch.engine import supplies
from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.procedures.base import SplitDay
from hexmarch.engine.procedures.dae.turn import DaePlay, DaePosition, Turn, TurnAction, TurnStage


def split(position: DaePosition) -> SplitDay:
    """Those who leave have had the day's turns so far. They choose this one anew, unless it has been resolved."""
    turn = position.progress
    leaving = Turn(spent=turn.spent, bank=turn.bank, asleep=turn.asleep, rest_owed=turn.rest_owed)
    if turn.stage is TurnStage.END:
        leaving = replace(leaving, stage=turn.stage, action=turn.action, length=turn.length, outcome=turn.outcome)
    return SplitDay(turn, leaving, is_under_way=True)


def join(play: DaePlay, theirs: Turn) -> None:
    """The party that is earlier in the day waits for the other."""
    ours = play.progress
    further = max(ours, theirs, key=lambda turn: (turn.number, turn.stage, turn.taken(TurnAction.MOVE)))
    rest_owed = ours.rest_owed or theirs.rest_owed
    play.emit(Progressed(replace(further, rest_owed=rest_owed, weather_told=ours.weather_told)))
    if further.taken(TurnAction.CAMP):  # The newcomers have missed the meal.
        supplies.tell_rations(play, supplies.eat(play, again=False))
