"""Step 4: the end of the turn, and of the day."""

from hexmarch.engine import falling_due, supplies, travel
from hexmarch.engine.commands.grammar import Commands
from hexmarch.engine.counting import set_count
from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.log import Story
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.dae import arithmetic, hazards, resolving
from hexmarch.engine.procedures.dae.turn import DaePlay, Turn, TurnAction, TurnStage
from hexmarch.engine.procedures.sheet_parts import FATIGUE
from hexmarch.engine.roster import Interval
from hexmarch.engine.text import counted, listed

commands = Commands("Dae Empire")


@commands.add("end")
def end(play: DaePlay) -> None:
    """Step 4: end the turn. After a stop on the way, the rest of the move is forfeit."""
    hazards.check_decided(play)
    if play.progress.stage < TurnStage.END:
        if _needs_a_die(play):
            play.against_rules(f"This turn's {play.progress.action} needs its die first: resolve [N]")
        _resolve_unrolled(play)
        while play.progress.waylaid:  # The GM has not been shown this pause, so cannot have chosen to stop at it.
            resolving.walk_on(play)
    turn = play.progress
    if turn.paused and turn.path:
        if turn.waylaid:
            said, deed = "They go no further.", in_turn(play, "go no further", "give up the march")
        else:
            said, deed = (
                "They stop here to look around.",
                in_turn(play, "stop to look around", "halt for a closer look"),
            )
        play.tell("Travel", said, story=Story(deed=deed))
    play.emit(Progressed(_next(turn)))
    for _ in range(turn.length):
        play.proceed(spent=(*play.progress.spent, turn.action))
        supplies.use_up(play, Interval.TURN)
        if len(play.progress.spent) >= play.rules.clock.turns:
            _flag_shortfalls(play)
            travel.end_date(play)
        else:
            falling_due.at_turn(play)


def _needs_a_die(play: DaePlay) -> bool:
    return play.progress.action is TurnAction.FORAGE or bool(arithmetic.lost_in_6(play))


def _resolve_unrolled(play: DaePlay) -> None:
    """The app never rolls behind the GM's back: with no die, a march keeps its way and a forage finds nothing."""
    hazards.pass_over(play)
    if play.progress.action is TurnAction.FORAGE:
        play.note("Skipped", "The forage roll: skipped.")
        play.proceed(stage=TurnStage.END, outcome="skipped")
        return
    if _needs_a_die(play):
        play.note("Skipped", "The lost die: skipped.")
        play.proceed(ruled_odds=0)
    resolving.resolve(play, [])


def _next(turn: Turn) -> Turn:
    return Turn(
        spent=turn.spent,
        bank=turn.bank,
        asleep=turn.action is TurnAction.SLEEP,
        rest_owed=turn.rest_owed,
        weather_told=turn.weather_told,
    )


def _flag_shortfalls(play: DaePlay) -> None:
    spent, needed = play.progress.spent, play.rules.clock.sleeps
    missed = [] if TurnAction.CAMP in spent else ["no camp"]
    if (slept := spent.count(TurnAction.SLEEP)) < needed:
        missed.append(f"{counted(slept, 'turn')} of sleep, not {needed}")
    if missed:
        _tell_of_rest(play, f"The day ends with {listed(missed)}")


def _tell_of_rest(play: DaePlay, said: str) -> None:
    play.tell("Rest", f"{said}.", story=Story("", small_print=f"{said}.", aside=said))


def ease_fatigue(play: DaePlay) -> None:
    """The text has neither fatigue nor a long rest, so this is as much our filler as the hazard that tires them."""
    for member in play.party.present:
        if tired := FATIGUE.of(member):
            set_count(play, member, FATIGUE, tired - 1, "rest")


def turn_over(play: DaePlay) -> None:
    turn, clock = play.progress, play.rules.clock
    if len(turn.spent) < clock.turns:  # The date is passing in a stay, which has its camp and its sleep.
        restful = TurnAction.MOVE not in turn.spent
    else:
        restful = arithmetic.can_be_rest_day(clock, turn.spent)
    rested = turn.rest_owed and restful
    if rested:
        _tell_of_rest(play, "A day without marching pays off the rest that was owed")
    play.emit(Progressed(Turn(bank=turn.bank, asleep=turn.asleep, rest_owed=turn.rest_owed and not rested)))


@commands.add("skip")
def skip(play: DaePlay) -> None:
    """Skip the current step: the hazard check, or the die that would resolve the turn."""
    hazards.check_decided(play)
    if play.progress.stage is TurnStage.HAZARD:
        hazards.pass_over(play)
    elif play.progress.stage is TurnStage.RESOLVE:
        _resolve_unrolled(play)
    else:
        end(play)
