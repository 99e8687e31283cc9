"""Which commands may be given while the players watch, and trying them on what the players know."""

from collections.abc import Sequence
from functools import cache

from hexmarch.engine.commands import cards, roster, stock
from hexmarch.engine.commands.decide import commands_of, decide, open_line
from hexmarch.engine.play import Answer, Position, Unrated
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.views.players.game import public_side

_ONE_BY_ONE = ("tell", "roll", "stay", "pace", "day", "date", "rule", "help")
_SHARED = {*stock.commands, *roster.commands, *cards.commands, *_ONE_BY_ONE}
REWINDS = ("undo", "redo")


class Declined(Refusal):
    """It cannot be done, or its refusal cannot be explained, without showing a secret."""


@cache
def open_commands(procedure: Procedure) -> list[str]:
    shared = {*_SHARED, *REWINDS, *stock.commands_for(procedure.sheet), *roster.commands_for(procedure.sheet)}
    # A game's own command is not let through just for having a shared one's name.
    allowed = {*shared.difference(procedure.commands), *public_side(procedure).commands}
    return [name for name in commands_of(procedure) if name in allowed]


def rehearse(known: Position, commands: Sequence[str]) -> Sequence[Answer]:
    """Answer look-ups, and refuse what the players could refuse themselves. No word of either can hold a secret."""
    procedure = known.procedure
    for command in commands:
        words, name, _ = open_line(known, command)
        closed = name in commands_of(procedure) and name not in open_commands(procedure)
        # A line's number counts the secret lines.
        if closed or (words and name in (*REWINDS, *public_side(procedure).bare_commands)):
            raise Declined
    try:
        return decide(known, commands).answers
    except Unrated:  # A step into the unknown, which only the GM's map can decide.
        return ()
