"""Rolling a table's row: the GM's text and the players' part, with the same dice and draws in both."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.engine import tables
from hexmarch.engine.chance import Die
from hexmarch.engine.dice import parse_dice
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.row_words import counts_those_met, is_quiet, with_number_braced
from hexmarch.engine.rules import Outcome, Rules, Table, TableRow
from hexmarch.engine.table_names import bare_names, table_called

_UNTOLD = "something"  # Stands in the players' sentence for a draw that has no players' part.
_MAX_INSERTS = 500
_MAX_DEPTH = 50
_TOO_MUCH = (
    f"That row draws on over {_MAX_INSERTS} dice and tables, or goes over {_MAX_DEPTH} deep. The rest is unrolled."
)
_NEXT_WORD = re.compile(r"\s*(\w*)")


class Parts(NamedTuple):
    text: str
    players: str  # Empty if the row has nothing for them.


class _Filling(NamedTuple):
    """What one insert in the GM's text came to."""

    next_word: str
    parts: Parts


def parts_of(table: Table, row: TableRow) -> Parts:
    return Parts(row.text, tables.told_of(table, row))


class RowRoller:
    """Rolls one row, and whatever it draws on. What cannot be rolled stays as it is written, for the GM alone."""

    def __init__(self, rules: Rules, die: Die) -> None:
        self._rules = rules
        self._die = die
        self._bare_names = bare_names(rules)
        self._inserts = 0
        self.flaws: list[str] = []  # What the GM should know of the rolls made so far.

    def row_at(self, name: str, total: int, depth: int = 0) -> tuple[Outcome | None, Parts]:
        """A row's kind, if it has one, and its parts. A row that is only a sub-table gives way to its draw."""
        table = self._rules.tables[name]
        rows = tables.rows_at(table, total)
        if not rows:
            return Outcome.QUIET, Parts(f"No row of {name} covers {total}.", "")
        if len(rows) > 1:
            self.flaws.append(f"{len(rows)} rows of {name} cover {total}, and the first was used.")
        row = rows[0]
        if self._bare_names.get(tables.bare(row.text), name) != name:
            row = replace(row, text=f"{{table:{self._bare_names[tables.bare(row.text)]}}}")
        parts, written = parts_of(table, row), tables.only_table(row.text)
        subtable = written and table_called(self._rules, written)
        if not subtable or not self._may_go_on(depth):
            return row.kind or (Outcome.QUIET if is_quiet(row.text) else None), parts
        kind, drawn = self._draw(subtable, depth)
        parts = _filled(parts, lambda insert: drawn if insert["table"] == written else self._roll(insert, depth))
        return kind or row.kind, parts

    def rolled(self, parts: Parts, depth: int = 0) -> Parts:
        """With every die rolled and every table drawn from."""
        told = "" if tables.has_stray_brace(parts.players) else parts.players
        braced = Parts(with_number_braced(parts.text), with_number_braced(told))
        return _filled(braced, lambda insert: self._roll(insert, depth))

    def _draw(self, name: str, depth: int) -> tuple[Outcome | None, Parts]:
        return self.row_at(name, tables.roll_on(self._rules.tables[name], self._die), depth + 1)

    def _roll(self, insert: re.Match[str], depth: int) -> Parts:
        if not self._may_go_on(depth):
            return Parts(tables.as_prose(insert[0]), "")
        if insert["table"] is None:
            try:
                total = parse_dice(insert["dice"]).roll(self._die).total
            except Refusal:
                return Parts(insert[0], "")
            if total < 1 and counts_those_met(insert.string[: insert.start()], insert.string[insert.end() :]):
                total = 1
            return Parts(str(total), str(total))
        name = table_called(self._rules, insert["table"])
        if name is None:
            return Parts(tables.as_prose(insert[0]), "")
        return self.rolled(self._draw(name, depth)[1], depth + 1)

    def _may_go_on(self, depth: int) -> bool:
        self._inserts += 1
        if self._inserts <= _MAX_INSERTS and depth <= _MAX_DEPTH:
            return True
        if _TOO_MUCH not in self.flaws:
            self.flaws.append(_TOO_MUCH)
        return False


def _filled(parts: Parts, fill: Callable[[re.Match[str]], Parts]) -> Parts:
    """Fill each insert of the text, and give its twin in the players' part the same result."""
    fillings: dict[str, list[_Filling]] = {}

    def for_gm(insert: re.Match[str]) -> str:
        filling = _Filling(_word_after(insert), fill(insert))
        fillings.setdefault(_key(insert), []).append(filling)
        return filling.parts.text

    def for_players(insert: re.Match[str]) -> str:
        alike = fillings.get(_key(insert))
        return (_take_twin(alike, insert) if alike else fill(insert)).players

    text = tables.INSERT.sub(for_gm, parts.text)
    if tables.only_table(parts.players) is None:
        return Parts(text, tables.INSERT.sub(lambda insert: for_players(insert) or _UNTOLD, parts.players))
    players = tables.INSERT.sub(for_players, parts.players)
    return Parts(text, "" if players == tables.INSERT.sub("", parts.players) else players)


def _take_twin(alike: list[_Filling], insert: re.Match[str]) -> Parts:
    """Of several, the one before the same word, as in `{d6} pilgrims`, or else the next in order."""
    twin = next((filling for filling in alike if filling.next_word == _word_after(insert)), alike[0])
    if len(alike) > 1:
        alike.remove(twin)
    return twin.parts


def _key(insert: re.Match[str]) -> str:
    if insert["table"] is not None:
        return f"table:{insert['table']}"
    return re.sub(r"\s|\b1(?=d)", "", insert["dice"].casefold())


def _word_after(insert: re.Match[str]) -> str:
    match = _NEXT_WORD.match(insert.string, insert.end())
    return match[1].casefold() if match else ""
