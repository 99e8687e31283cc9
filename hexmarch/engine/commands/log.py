"""Writing in the log, mending it, rolling dice into it, and going back through it."""

import re

from hexmarch.engine.chance import Stream
from hexmarch.engine.commands.arguments import LINE, TEXT, read_number, text
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands, keyword, many
from hexmarch.engine.commands.words import Words
from hexmarch.engine.dice import parse_dice
from hexmarch.engine.events.campaign import LineMended
from hexmarch.engine.facts import DiceRolled
from hexmarch.engine.log import AS_TYPED, Voice
from hexmarch.engine.play import Play, Rewind
from hexmarch.engine.text import listed

commands = Commands("The log")

_RUN = re.compile(r"\s*([0-9]+) ?(?:-|–|to) ?([0-9]+),?(?!\S)")


@commands.add("note", TEXT)
def note(play: Play, text: str) -> None:
    """Log a line for the GM only."""
    play.note("Note", text)


@commands.add("tell", TEXT)
def tell(play: Play, text: str) -> None:
    """Log a line for the players."""
    play.tell("Story", text, story=AS_TYPED)


def _read_run(words: Words, position: AnyPosition) -> range:
    run = _RUN.match(words.text, words.offset)
    if run:
        words.offset = run.end()
    ends = run.groups() if run else [words.take().removesuffix(",")]
    numbers = [read_number(end, "LINE", 1, position.state.lines) for end in ends]
    return range(min(numbers), max(numbers) + 1)


@commands.add("strike", many(Arg("LINE[-LINE]", _read_run)))
def strike(play: Play, runs: list[range]) -> None:
    """Take lines, such as 61-64, out of the log and of every export; the game is not changed."""
    lines = sorted({line for run in runs for line in run})
    for line in lines:
        play.strike(line)
    which = listed(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in dict.fromkeys(runs))
    play.note("Mended", f"Lines {which} are struck out." if len(lines) > 1 else f"Line {which} is struck out.")


@commands.add("amend", LINE, TEXT)
def amend(play: Play, line: int, text: str) -> None:
    """Reword a log line. It stays as secret or as public as it was."""
    play.emit(LineMended(line, text))
    play.note("Mended", f"Line {line} is reworded.")


def _rolled(play: Play, dice: str, stream: Stream) -> DiceRolled:
    roll = parse_dice(dice).roll(play.die(stream))
    return DiceRolled(roll.working, roll.total)


@commands.add("roll", text("DICE"))
def roll(play: Play, dice: str) -> None:
    """Roll dice in the open, written as in Roll20."""
    play.tell("Roll", _rolled(play, dice, Stream.ROLL), Voice.CHECK)


@commands.add("gmroll", text("DICE"))
def gmroll(play: Play, dice: str) -> None:
    """Roll dice in secret."""
    play.note("Roll", _rolled(play, dice, Stream.SECRET))


@commands.add("undo", keyword("to", LINE), changes_nothing=True)
def undo(play: Play, line: int | None) -> None:
    """Take back the last command, or all that came after a log line."""
    play.rewind = Rewind(-1) if line is None else Rewind(line=line)


@commands.add("redo", changes_nothing=True)
def redo(play: Play) -> None:
    """Put back what was undone, with the same rolls."""
    play.rewind = Rewind(1)
