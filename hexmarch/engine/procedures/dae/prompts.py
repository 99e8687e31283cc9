"""What each key does at each step of a Dae Empire turn."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from hexmarch.engine.commands.words import quote
from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.dae import arithmetic, exploring, hazard_encounter, hazards, locations
from hexmarch.engine.procedures.dae.rules import Effect
from hexmarch.engine.procedures.dae.turn import DaePosition, TurnAction, TurnStage
from hexmarch.engine.roster import FOOD
from hexmarch.engine.text import counted
from hexmarch.engine.views.checklist import Call, Offer, OpenCheck, Prompt
from hexmarch.engine.views.coming import timers_to_end
from hexmarch.engine.views.common_prompts import moves_from, pause_for_encounter, run, standing_offers, unhinted
from hexmarch.engine.world import Road, Tier

_FARTHEST_PROPOSAL = 40


def prompt(position: DaePosition) -> Prompt:
    turn = position.progress
    asked = {
        TurnStage.DECIDE: _deciding,
        TurnStage.HAZARD: _hazard,
        TurnStage.RESOLVE: _resolving,
        TurnStage.END: _ending,
    }[turn.stage](position)
    is_over = turn.stage is TurnStage.END and not turn.waylaid
    standing = standing_offers(
        position,
        at_leisure=turn.stage is TurnStage.DECIDE or (is_over and turn.action is TurnAction.MOVE),
        looking_round=is_over and turn.action in (TurnAction.EXPLORE, TurnAction.ENTER),
    )
    asked = replace(asked, offers={**standing, **_side_offers(position), **asked.offers})
    return pause_for_encounter(position, asked, "accept") if hazard_encounter.is_due(position) else asked


def _side_offers(position: DaePosition) -> dict[str, Offer]:
    turn, suggested, present = position.progress, hazards.suggests(position), position.party.present
    offers = {}
    if suggested is Effect.WEATHER:
        offers["accept"] = run("Draw new weather", "weather")
    elif suggested is Effect.FATIGUE:
        offers["accept"] = run("Mark fatigue", "fatigue all +1")
    elif suggested is Effect.EXPIRY and position.party.timers:
        offers["accept"] = Offer("End a timer", choices=timers_to_end(position))
    elif (
        turn.action is TurnAction.EXPLORE
        and turn.stage is TurnStage.END
        and not turn.clue_given
        and position.world.unknown_sites(position.party.at, Tier.SECRET)
    ):
        offers["accept"] = Offer("Give a clue", start="clue ")
    runs_over = turn.action is TurnAction.ENTER and turn.number + turn.length > position.rules.clock.turns
    ran_over = turn.spent[:1] == (TurnAction.ENTER,) and any(member.hungry_days for member in present)
    if (runs_over or ran_over) and any(FOOD not in member.had_today for member in present):
        offers["eat"] = run("Eat", "eat")
    return offers


def _can_zoom_in(position: DaePosition) -> bool:
    return position.progress.met and position.progress.action is not TurnAction.ENTER


def _choices(position: DaePosition, *first: str) -> tuple[dict[str, Offer], dict[Hex, Offer]]:
    offers = {str(one): run(one.capitalize(), *first, one) for one in TurnAction if one is not TurnAction.MOVE}
    if _can_zoom_in(position):
        offers["enter"] = run("Zoom in", "enter")
    elif len(names := locations.within_reach(position)) > 1:
        sites = (run(name, *first, f"enter {quote(name)}") for name in names)
        offers["enter"] = Offer("Enter", choices=(*sites, run("Somewhere else", *first, "enter")))
    return offers, moves_from(position, position.party.at, *first, "move")


def _move(path: Sequence[Hex]) -> str:
    return f"move {' '.join(map(str, path))}"


def _straight_on(position: DaePosition) -> list[Hex]:
    """Keep the heading, or keep to the road that the party came by for as long as it does not fork."""
    state, world = position.state, position.world
    if state.party.heading is None or state.party.goal == state.party.at:
        return []
    heading = world.layout.directions.index(state.party.heading)
    path = [world.layout.neighbours(state.party.at)[heading - 3], state.party.at]
    by_road = world.way_between(*path) is not Road.NONE
    while len(path) <= _FARTHEST_PROPOSAL:
        around = world.layout.neighbours(path[-1])
        roads = [hex for hex in around if world.way_between(path[-1], hex) is not Road.NONE and hex not in path]
        ways = roads if by_road and around[heading] not in roads else [around[heading]]
        if len(ways) != 1 or not position.may_enter(ways[0]) or not position.rating(ways[0]):
            break
        heading = around.index(ways[0])
        path += ways
    return path[2:]


def _open_part(position: DaePosition, path: Sequence[Hex]) -> Sequence[Hex]:
    """A path laid earlier may have been forced, or the map or the rules may have changed under it."""
    layout = position.world.layout
    for count, (start, end) in enumerate(pairwise((position.party.at, *path))):
        if not position.may_enter(end) or layout.direction(start, end) is None:
            return path[:count]
    return path


def _obvious(position: DaePosition) -> Offer | None:
    """March while the day's budget allows it and no rest is owed, then camp, then sleep."""
    turn, clock = position.progress, position.rules.clock
    if turn.rest_owed or not arithmetic.marches_left(clock, turn.spent):
        return run("Sleep", "sleep") if turn.taken(TurnAction.CAMP) else run("Make camp", "camp")
    laid = position.party.route[:_FARTHEST_PROPOSAL] or (turn.bank.path if turn.bank else _straight_on(position))
    path = _open_part(position, laid)
    if not path:
        return None
    reached, left = arithmetic.reach(arithmetic.legs(position, path), arithmetic.miles_in_hand(position, path))
    path = path[: max(1, reached + (left > 0))]
    return run(f"March towards {position.world.name_of(path[-1])}", _move(path))


def _deciding(position: DaePosition) -> Prompt:
    offers, moves = _choices(position)
    if obvious := _obvious(position):
        offers["next"] = obvious
    return Prompt("Lay a path, or choose an action.", offers, moves=moves)


def _waits_for_a_number(position: DaePosition) -> bool:
    action = position.progress.action
    return action is TurnAction.ENTER or (action is TurnAction.FORAGE and position.setting("player_dice") == "typed")


def _hazard(position: DaePosition) -> Prompt:
    turn, count = position.progress, arithmetic.hazard_dice(position)
    offers, moves = _choices(position)
    if not arithmetic.hazard_is_rolled(position):
        return _resolving(position)
    offers = unhinted(offers)  # The action is chosen, though it can still be changed.
    if turn.path:
        moves = moves_from(position, turn.path[-1], _move(turn.path))
        offers["back"] = run("Clear the path", "clear-path")
    both = ("hazard",) if _waits_for_a_number(position) else ("hazard", "resolve")
    offers["next"] = run("Set off" if turn.path else "Roll the hazard", *both)
    if turn.action is TurnAction.FORAGE:
        offers["next"] = replace(offers["next"], before_a_call=("hazard",))
    slot = OpenCheck(
        "hazard",
        "the hazard die" if count == 1 else f"the lowest of {count} hazard dice",
        ("hazard",),
        offers={"skip": run("Skip", "skip")},
    )
    say = "Directions lengthen the path." if turn.path else ""
    return Prompt(say, offers, (slot,), moves, turn.path[-1] if turn.path else None, "Lay the path to")


def _resolving(position: DaePosition) -> Prompt:
    action = position.progress.action
    offers = {"next": run("Resolve", "resolve")} | (
        {"enter": run("Zoom in", "enter")} if _can_zoom_in(position) else {}
    )
    if action is TurnAction.ENTER:
        slot = OpenCheck("resolve", "the hours inside (or 40m, or 14t)", ("resolve",))
        offers = {"next": run("One turn inside", "resolve")}
        if not locations.entered(position):
            offers["enter"] = Offer("Name the place", start="name-place ")
        return Prompt("", offers, (slot,))
    if action is TurnAction.FORAGE:
        slot = OpenCheck(
            "resolve", 'the forage die and the food die, as "1 4"', ("resolve",), Call("Forage", dice="1d6")
        )
        return Prompt("", {} if _waits_for_a_number(position) else offers, (slot,))
    if arithmetic.lost_in_6(position):
        return Prompt(
            "", offers, (OpenCheck("resolve", "the lost die", ("resolve",), offers={"skip": run("Skip", "skip")}),)
        )
    return Prompt("", offers)


def _walk_on(position: DaePosition) -> Offer:
    """A halt to read costs no key, where all that is left of the turn is a step with nothing to decide after it."""
    turn = position.progress
    reached, _ = arithmetic.reach(arithmetic.legs(position, turn.path), turn.miles)
    if turn.reading and reached == 1 and not position.party.pending:
        last = turn.path[0]
        if not position.world.unknown_sites(last, Tier.OBVIOUS):
            return run(f"On to {position.world.name_of(last)}, end the turn", "continue", "end")
    return run("Walk on", "continue")


def _asking_for_finds(position: DaePosition, offers: dict[str, Offer], moves: dict[Hex, Offer]) -> Prompt:
    tell, nothing = Offer("Type it", start="found "), run("Nothing more", f"found {exploring.NOTHING}", "end")
    if position.place(position.party.at).notes:
        return Prompt("What do they find?", offers | {"next": tell, "skip": nothing}, moves=moves)
    offers |= {"next": replace(nothing, label="Nothing, end the turn"), "skip": run("End it in silence", "end")}
    return Prompt("What do they find?", offers, moves=moves)


def _ending(position: DaePosition) -> Prompt:
    """The next turn's choice ends this one on its way."""
    turn = position.progress
    offers, moves = _choices(position, "end")
    if turn.finds_untold:
        return _asking_for_finds(position, unhinted(offers), moves)
    if turn.waylaid:
        offers = unhinted(offers, but="enter")
        offers |= {"next": _walk_on(position), "skip": run("Stop here", "end")}
        return Prompt(f"The march has {counted(turn.miles, 'mile')} in hand.", offers)
    if turn.paused and turn.path:
        offers = unhinted(offers, but="enter")
        offers |= {"next": run("Quick stop, walk on", "continue"), "skip": run("Stop here", "end")}
        return Prompt(f"A point of interest, with {counted(turn.miles, 'mile')} in hand.", offers)
    return Prompt("", offers | {"next": run("End the turn", "end")}, moves=moves)
