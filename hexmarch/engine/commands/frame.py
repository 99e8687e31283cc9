"""Setting the frame of the picture for Roll20's grid."""

import re

from hexmarch.engine.commands.arguments import ANY_HEX
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands, optional
from hexmarch.engine.commands.words import Words
from hexmarch.engine.events.world import FrameSet
from hexmarch.engine.frame_news import frame_in_words
from hexmarch.engine.grid_frame import LONGEST_SIDE, USUAL_SIDE, GridFrame, frame_about
from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Play
from hexmarch.engine.refusals import Impossible, NotUnderstood

commands = Commands("The map")

_SHORTEST_SIDE = 3


def _read_size(words: Words, _: AnyPosition) -> tuple[int, int]:
    word = words.take()
    match = re.fullmatch(r"([0-9]{1,9})[x×]([0-9]{1,9})", word.casefold())
    if match is None:
        raise NotUnderstood(f'"{word[:40]}" is not a size. Give columns and rows, as in 30x20.')
    columns, rows = int(match[1]), int(match[2])
    if min(columns, rows) < _SHORTEST_SIDE or max(columns, rows) > LONGEST_SIDE:
        raise Impossible(f"A frame is from {_SHORTEST_SIDE} to {LONGEST_SIDE} hexes each way, not {word}.")
    return columns, rows


_SIZE = Arg("COLUMNSxROWS", _read_size, lambda _: [f"{USUAL_SIDE}x{USUAL_SIDE}"])


@commands.add("frame", _SIZE, optional(ANY_HEX))
def frame(play: Play, size: tuple[int, int], corner: Hex | None) -> None:
    """Set how many hexes the picture for Roll20's grid shows: around the party, or from this top-left hex."""
    play.emit(FrameSet(GridFrame(corner, *size) if corner else frame_about(play.party.at, play.world.layout, *size)))
    play.note("Map", f"The grid picture is {frame_in_words(play.state)}.")
