"""The goal, and the route to it that Enter follows."""

from hexmarch.engine.events.campaign import SettingChanged
from hexmarch.engine.events.journey import Moved, PaceSet, Placed, RouteSet
from hexmarch.engine.events.parties import MembersSent, Merged
from hexmarch.engine.events.roster import MemberChanged, RosterSet
from hexmarch.engine.events.world import HexEdited, LabelRated, LayoutSet, MapPatched
from hexmarch.engine.hexes import Hex
from hexmarch.engine.paths import quickest
from hexmarch.engine.play import Play, Position

# Each of these can change which way is the best.
_UPSETS = {
    HexEdited,
    MapPatched,
    LabelRated,
    LayoutSet,
    PaceSet,
    SettingChanged,
    MemberChanged,
    RosterSet,
    MembersSent,
    Merged,
}


def best_route(position: Position, goal: Hex) -> list[Hex] | None:
    """The hexes after the party's, beginning with any that it has already set out for."""
    state, procedure = position.state, position.procedure
    start = procedure.route_start(position)
    walk = [state.party.at, *start.hexes]
    if goal in walk:
        return walk[1 : walk.index(goal) + 1]
    onward = quickest(state.world.layout, walk[-1], goal, procedure.costs(position), start.tally)
    return None if onward is None else [*start.hexes, *onward]


def route_to(position: Position, goal: Hex) -> list[Hex] | None:
    """The route that Enter would follow: the one in hand, if it leads there and the party is not leaving it."""
    state = position.state
    if goal == state.party.goal and state.party.route and all(map(position.may_enter, state.party.route)):
        begun = position.procedure.route_start(position).hexes
        if all(ours == theirs for ours, theirs in zip(state.party.route, begun, strict=False)):
            return list(state.party.route)
    return best_route(position, goal)


def aim_at(play: Play, goal: Hex) -> None:
    play.emit(RouteSet(goal, tuple(best_route(play, goal) or ())))


def keep_route(play: Play) -> None:
    """Tick off the hexes walked, and plan again only when the party has left the route or something has upset it."""
    state = play.state
    if state.party.goal is None:
        return
    happened = {type(event) for event in play.events}
    moved = happened & {Moved, Placed}
    if moved and state.party.goal in state.party.trail[:-1] and not state.party.route:
        play.emit(RouteSet(None))  # It was reached, and the party has gone on.
    elif happened & _UPSETS or (moved and state.party.at not in state.party.route):
        aim_at(play, state.party.goal)
    elif moved:
        play.emit(RouteSet(state.party.goal, state.party.route[state.party.route.index(state.party.at) + 1 :]))
