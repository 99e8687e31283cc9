"""What becomes of a Dae Empire day when a party splits, or two become one."""

from msgspec.structs import replace

from hexmarch.engine import supplies
from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.procedures.base import SplitDay
from hexmarch.engine.procedures.dae.turn import DaePlay, DaePosition, Turn, TurnAction, TurnStage
from hexmarch.engine.roster import Interval


def split(position: DaePosition) -> SplitDay:
    """Those who leave have had the day's turns so far. They choose this one anew, unless it has been resolved."""
    turn = position.progress
    leaving = Turn(spent=turn.spent, bank=turn.bank, asleep=turn.asleep, rest_owed=turn.rest_owed)
    if turn.stage is TurnStage.END:
        leaving = replace(leaving, stage=turn.stage, action=turn.action, length=turn.length, outcome=turn.outcome)
    return SplitDay(turn, leaving, is_under_way=True)


def how_far(turn: Turn) -> tuple[int, ...]:
    return turn.number, turn.stage, turn.taken(TurnAction.MOVE)


def catch_up(play: DaePlay, ahead: Turn) -> None:
    """The party that is earlier in the day waits for the other, and its torches burn meanwhile."""
    supplies.use_up(play, Interval.TURN, ahead.number - play.progress.number)


def join(play: DaePlay, theirs: Turn, ahead: Turn) -> None:
    """The day has had as many marches as either party has made."""
    ours, spent = play.progress, list(ahead.spent)
    missing = max(ours.taken(TurnAction.MOVE), theirs.taken(TurnAction.MOVE)) - ahead.taken(TurnAction.MOVE)
    unmarched = [at for at, action in enumerate(spent) if action is not TurnAction.MOVE]
    # A turn of camp or sleep is the last to be written over, since the day's end looks for those.
    for at in sorted(unmarched, key=lambda at: spent[at] in (TurnAction.CAMP, TurnAction.SLEEP))[:missing]:
        spent[at] = TurnAction.MOVE
    rest_owed = ours.rest_owed or theirs.rest_owed
    play.emit(Progressed(replace(ahead, spent=tuple(spent), rest_owed=rest_owed, weather_told=ours.weather_told)))


def take_in(play: DaePlay) -> None:
    if play.progress.taken(TurnAction.CAMP):  # The newcomers have missed the meal.
        supplies.tell_rations(play, supplies.eat(play, again=False))
