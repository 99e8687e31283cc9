"""What the minimap is to show, for the GM or as the players know it."""

from functools import partial

from hexmarch.engine.hexes import Hex
from hexmarch.engine.views.drawn_hex import drawn_hex
from hexmarch.engine.views.party_marks import letters_by_hex, other_parties
from hexmarch.engine.views.players.world import known_hex
from tui.actions import Context
from tui.play.mode import Mode
from tui.play.view_state import ViewState
from widgets.minimap.scene import DANGER, Scene

_NEARBY = range(-12, 13)


def scene_of(view: ViewState, mode: Mode) -> Scene:
    state, rules, checklist = view.position.state, view.position.rules, view.checklist
    painting = view.brush is not None
    keys = mode.direction_keys() if view.mode is Context.DAY or painting else {}
    moves = keys if painting else checklist.prompt.moves
    return Scene(
        state.world.layout,
        partial(known_hex if view.players else drawn_hex, state.world, rules),
        for_players=bool(view.players),
        party=state.party.at,
        others=letters_by_hex(other_parties(state)),
        trail=state.party.trail,
        path=checklist.path,
        reach=checklist.reach,
        route=state.party.route,
        goal=state.party.goal,
        keys={hex: key for hex, key in keys.items() if hex in moves},
        marks={**_dangers(view), **(checklist.marks if view.mode is Context.DAY else {})},
        lettered=state.world.lettered,
    )


def _dangers(view: ViewState) -> dict[Hex, str]:
    """Around the cursor, where danger can matter: in a game with a hazard die, or while it is being painted."""
    if not (view.checklist.faces or view.mode is Context.EDIT):
        return {}
    world, (col, row) = view.position.world, view.cursor
    near = (Hex(col + across, row + down) for across in _NEARBY for down in _NEARBY)
    return {hex: DANGER * place.danger for hex in near if (place := world.get(hex)) and place.danger}
