"""Telling the GM how to set up the Roll20 page for the grid picture."""

from hexmarch.engine.events.world import FrameSet
from hexmarch.engine.grid_frame import LONGEST_SIDE, GridFrame, frame_about
from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Play
from hexmarch.engine.state import State
from hexmarch.engine.text import counted


def frame_of(state: State) -> GridFrame:
    """As it is drawn."""
    world = state.world
    return (world.frame or frame_about(state.party.at, world.layout)).aligned(world.layout)


def frame_in_words(state: State) -> str:
    frame, world = frame_of(state), state.world
    wide, high = frame.page(world.layout)
    hexes = f"{frame.columns}×{frame.rows} hexes from {world.name_of(frame.corner)}"
    return f"{hexes}, for a Roll20 page of {wide} × {high} units"


def tell_of_leaving(play: Play, before: State) -> None:
    """If the command has taken the party out of the frame."""
    after = play.state
    if before.party.at == after.party.at or before.party.name != after.party.name:
        return
    if any(isinstance(event, FrameSet) for event in play.events[play.command_start :]):
        return
    was, now = frame_of(before), frame_of(after)
    if now != was:
        advice = f"Resize the page before you put the next picture on it{_token_moves(was.corner, now.corner)}."
        play.note("Map", f"The grid picture has grown to {frame_in_words(after)}. {advice}")
    elif was.holds(before.party.at) and not now.holds(after.party.at):
        limit = f"which cannot grow past {LONGEST_SIDE} hexes"
        play.note("Map", f"The party has left the grid picture, {limit}. For a new page here, give: frame 20x20")


def _token_moves(was: Hex, now: Hex) -> str:
    steps = {"right": was.col - now.col, "down": was.row - now.row}
    moves = " and ".join(f"{counted(count, 'hex')} {way}" for way, count in steps.items() if count)
    return f", and move its tokens {moves}" if moves else ""
