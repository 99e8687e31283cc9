"""Step 1: choosing the turn's action. Until the hazard is rolled, choosing again replaces it."""

from collections.abc import Sequence
from itertools import pairwise

from hexmarch.engine import travel
from hexmarch.engine.commands.arguments import KNOWN_SITE_HERE, STEP, text
from hexmarch.engine.commands.grammar import Commands, many, optional
from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.dae import arithmetic, ending
from hexmarch.engine.procedures.dae.turn import DaePlay, TurnAction, TurnStage
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.text import clean_line

commands = Commands("Dae Empire")


def _choose(play: DaePlay, action: TurnAction, path: Sequence[Hex] = ()) -> None:
    turn = play.progress
    zooming_in = action is TurnAction.ENTER and turn.met
    if turn.stage is TurnStage.END:
        if not zooming_in:
            play.against_rules(f"Turn {turn.number} is not over yet. Close it with: end")
        ending.end(play)
    elif turn.stage is TurnStage.RESOLVE and not zooming_in:
        play.against_rules(f"The hazard has been rolled, so this turn's action ({turn.action}) stands. Next: resolve")
    turn = play.progress
    if action is TurnAction.MOVE and turn.action is not TurnAction.MOVE:
        _check_may_march(play)
    play.proceed(stage=max(turn.stage, TurnStage.HAZARD), action=action, path=tuple(path), met=zooming_in)


def _check_may_march(play: DaePlay) -> None:
    if play.progress.rest_owed:
        play.against_rules("A day of rest is owed: a date with a camp, sleep and no march. To pass one: stay 1")
    elif arithmetic.march_is_forced(play):
        marches = play.rules.clock.marches
        play.against_rules(f"The day's {marches} marches are spent. A forced march leaves a rest day owed.")


@commands.add("move", many(STEP))
def move(play: DaePlay, path: list[Hex]) -> None:
    """Step 1: propose a path; the turn goes as far along it as the party's miles allow."""
    for start, end in pairwise((play.party.at, *path)):
        travel.check_step(play, start, end)
    _choose(play, TurnAction.MOVE, path)


@commands.add("clear-path")
def clear_path(play: DaePlay) -> None:
    """Step 1: take back the path, until the hazard is rolled."""
    if play.progress.stage is not TurnStage.HAZARD or not play.progress.path:
        raise Impossible("No path is being laid. To take back a march: undo")
    play.proceed(stage=TurnStage.DECIDE, action=None, path=())


@commands.add("explore")
def explore(play: DaePlay) -> None:
    """Step 1: search this hex for hidden features."""
    _choose(play, TurnAction.EXPLORE)


@commands.add("forage")
def forage(play: DaePlay) -> None:
    """Step 1: look for food."""
    play.terrain_id(play.party.at)
    _choose(play, TurnAction.FORAGE)


@commands.add("enter", optional(KNOWN_SITE_HERE))
def enter(play: DaePlay, site: str | None) -> None:
    """Step 1: zoom in on a location or an encounter. Where they know several sites, SITE says which."""
    _choose(play, TurnAction.ENTER)
    play.proceed(site=site or "", place_name="")


@commands.add("name-place", text("NAME"))
def name_place(play: DaePlay, name: str) -> None:
    """Step 1: say what the players call the location that they are entering, if it is not a site on the map."""
    if play.progress.action is not TurnAction.ENTER or play.progress.stage is TurnStage.END:
        raise Impossible("The party is not entering a location. First: enter")
    play.proceed(place_name=clean_line(name))


@commands.add("camp")
def camp(play: DaePlay) -> None:
    """Step 1: make camp; every character and animal takes a food and a water."""
    _choose(play, TurnAction.CAMP)


@commands.add("sleep")
def sleep(play: DaePlay) -> None:
    """Step 1: sleep, with a watch set."""
    _choose(play, TurnAction.SLEEP)
