"""Random tables: ranged or weighted, with dice and other tables inside their text."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from hexmarch.engine.chance import Die
from hexmarch.engine.rules import Table, TableRow
from hexmarch.engine.table_dice import (
    TableDice,
    coverage,
    odds_by_row,
    one_die,
    parse_range,
    range_text,
    table_dice,
    ways_by_row,
)
from hexmarch.engine.text import listed

INSERT = re.compile(r"\{\s*(?:table\s*:\s*(?P<table>[^{}]*?)|(?P<dice>[^{}]*?))\s*\}")
_MOST_LISTED = 12


def dice_of(table: Table) -> TableDice:
    """A weighted table is one die with a side for each unit of weight."""
    return table_dice(table.dice) if table.dice else one_die(sum(row.weight for row in table.rows) or 1)


@lru_cache(maxsize=64)
def ranges(table: Table) -> Sequence[range]:
    """The totals that give each row: none, if its roll cannot be read."""
    if table.dice:
        dice = dice_of(table)
        return [parse_range(str(row.roll), dice) or range(0) for row in table.rows]
    edges = accumulate((row.weight for row in table.rows), initial=1)
    return [range(start, stop) for start, stop in pairwise(edges)]


def ways_to_roll(table: Table) -> list[int]:
    """Each row's weight, counting the ways that the dice can make it."""
    return ways_by_row(dice_of(table), ranges(table)) if table.dice else [row.weight for row in table.rows]


def odds(table: Table) -> list[float]:
    """Each row's chance, from 0 to 1."""
    if table.dice:
        return odds_by_row(dice_of(table), ranges(table))
    weights = ways_to_roll(table)
    whole = sum(weights)
    return [weight / whole for weight in weights]


def flaws(table: Table) -> list[str]:
    """Its gaps, its overlaps and the rolls that its dice cannot make, each in a few words."""
    if not table.dice:
        return []
    dice, spans = dice_of(table), ranges(table)
    low, high = dice.totals[0], dice.totals[-1]
    reach = f"{dice.name} runs from {low} to {high}"
    gaps, overlaps = coverage(dice, spans)
    found = []
    if strays := [span for span in spans if span and (span[0] < low or span[-1] > high)]:
        found.append(f"{reach}, so it cannot roll {_some(strays)}")
    if gaps:
        found.append(f"no row covers {_some(gaps)}; {reach}")
    if overlaps:
        found.append(f"more than one row covers {_some(overlaps)}")
    return found


def _some(spans: Sequence[range]) -> str:
    return listed(map(range_text, spans[:_MOST_LISTED]))


def roll_on(table: Table, die: Die) -> int:
    return dice_of(table).roll(die)


def rows_at(table: Table, total: int) -> list[TableRow]:
    """None in a gap, and several in an overlap, where the first is used."""
    return [row for row, span in zip(table.rows, ranges(table), strict=True) if total in span]


def inserts(table: Table) -> list[re.Match[str]]:
    """The dice and the tables in both parts of every row."""
    parts = (part for row in table.rows for part in (row.text, row.players) if isinstance(part, str))
    return [insert for part in parts for insert in INSERT.finditer(part)]


@lru_cache(maxsize=512)
def named_in_braces(table: Table) -> Sequence[str]:
    return [insert["table"] for insert in inserts(table) if insert["table"]]


def bare(text: str) -> str:
    """A row and a table's name are the same if this is."""
    return text.casefold().strip(" .")


@lru_cache(maxsize=512)
def bare_texts(table: Table) -> frozenset[str]:
    return frozenset(bare(row.text) for row in table.rows)


def has_stray_brace(text: str) -> bool:
    """The players would hear a half-written insert as it stands, with the name of its table."""
    return re.search("[{}]", INSERT.sub("", text)) is not None


def told_of(table: Table, row: TableRow) -> str:
    """Its players' part, before anything is rolled."""
    if isinstance(row.players, str):
        return row.players
    # A row that only leads to another table gives nothing away: the row drawn there decides what is told.
    by_default = table.players or only_table(row.text) is not None
    return row.text if (by_default if row.players is None else row.players) else ""


def only_table(text: str) -> str | None:
    """The table that a text names, if it says nothing else."""
    found = list(INSERT.finditer(text))
    if len(found) != 1 or any(character.isalnum() for character in INSERT.sub("", text)):
        return None
    return found[0]["table"]


def with_tables_named(text: str, name_for: Callable[[str], str]) -> str:
    return INSERT.sub(lambda insert: f"{{table:{name_for(insert['table'])}}}" if insert["table"] else insert[0], text)


def as_prose(text: str, for_a_table: str = "({})") -> str:
    """A row as the GM reads it before anything is rolled."""
    return INSERT.sub(lambda insert: insert["dice"] or for_a_table.format(insert["table"]), text)
