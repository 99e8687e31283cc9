"""One table: its rows with their odds, its name and its dice."""

from functools import partial

from hexmarch.engine import tables
from hexmarch.engine.commands.words import quote
from hexmarch.engine.prep_edits import known_as
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.engine.rules import Outcome, Table, TableRow
from hexmarch.engine.table_choice import where_used
from hexmarch.engine.table_dice import coverage, parse_range
from hexmarch.engine.text import percent
from tui.dialogs.form import Field, Values
from tui.play.prep.section import Desk, Section
from tui.play.prep.table_uses import UsesEditor, where_in_words
from tui.shortcuts import Shortcut
from widgets.listing import Item, Listed
from widgets.spans import Span

DICE_HINT = "2d6, d20, d% or d66; empty to weigh the rows"
_SAME = "same"
_AUTO = "auto"
_KINDS = {
    _AUTO: "a threat, unless it says that nothing happens",
    Outcome.THREAT: "a threat",
    Outcome.BOON: "a boon",
    Outcome.SITE: "a site",
    Outcome.QUIET: "quiet: nothing happens",
}
_ONE_LINE = 52  # A longer text gets a box.


def dice_word(dice: str) -> str:
    return dice or "weights"


class TableRows(Section):
    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__(desk)
        self._names = [name]  # Every one that it has had here, since undo may bring one back.

    @property
    def is_gone(self) -> bool:
        return not any(name in self.desk.position.rules.tables for name in self._names)

    @property
    def _name(self) -> str:
        return next(name for name in self._names if name in self.desk.position.rules.tables)

    @property
    def _table(self) -> Table:
        return self.desk.position.rules.tables[self._name]

    def contents(self) -> Listed:
        position, table, name = self.desk.position, self._table, self._name
        head = [
            [
                Span(f"{name},", "strong"),
                Span(f"rolled on {table.dice}." if table.dice else "drawn by weight."),
                Span("Used for:"),
                where_in_words(position, name, where_used(position)[name]),
            ],
            *([Span(f"Mind: {flaw}.", "warn")] for flaw in tables.flaws(table)),
        ]
        if not table.is_the_gms:
            head.append([Span("This is our filler. A change makes it your own copy.", "warn")])
        items = [_item(table, row, odds) for row, odds in zip(table.rows, tables.odds(table), strict=True)]
        headings = ["Roll" if table.dice else "Weight", "Odds", "Told", "Your text"]
        return Listed(head, headings, items, "It has no rows yet.")

    def shortcuts(self) -> list[Shortcut]:
        table = quote(self._name)
        shortcuts = [
            Shortcut("a n", "Add a row", self._add),
            Shortcut("w", "Where", UsesEditor(self.desk, self._name).ask),
            Shortcut("r d", "Name and dice", self._rename),
        ]
        if self._table.rows:
            remove = partial(self.desk.run, f"remove-row {table} {self.index + 1}")
            shortcuts[:1] = [Shortcut("enter", "Edit", self._edit), shortcuts[0], Shortcut("delete", "Remove", remove)]
        position = self.desk.position
        if self._name in position.state.own.tables and known_as(self._name, position.beneath.tables):
            shortcuts.append(Shortcut("o", "Back to the original", partial(self.desk.run, f"reset-table {table}")))
        return shortcuts

    def _rename(self) -> None:
        name, dice = self._name, self._table.dice

        def save(values: Values) -> None:
            commands = []
            if values["dice"] != dice:
                commands.append(f"table-dice {quote(name)} {dice_word(values['dice'])}")
            if values["name"] != name:
                commands.append(f"rename-table {quote(name)} {quote(values['name'])}")
            self.desk.run(*commands)
            self._names.insert(0, " ".join(values["name"].split()))

        fields = [Field("name", "Name", name), Field("dice", "Dice", dice, hint=DICE_HINT)]
        self.desk.fill_in("Name and dice", fields, save)

    def _edit(self) -> None:
        table, row = self._table, self._table.rows[self.index]
        which, told = f"{quote(self._name)} {self.index + 1}", tables.told_of(table, row)
        before = {
            "text": row.text,
            "players": _SAME if told == row.text else told,
            "roll": str(row.roll if table.dice else row.weight),
            "kind": row.kind or _AUTO,
        }

        def save(values: Values) -> None:
            _check(values)
            changed = [key for key, value in before.items() if values[key] != value.strip()]
            self.desk.run(*(f"row-{key} {which} {values[key] or 'none'}" for key in changed))

        self.desk.fill_in(f"{self._name}, row {self.index + 1}", _fields(table, before), save)

    def _add(self) -> None:
        table, name = self._table, quote(self._name)

        def save(values: Values) -> None:
            _check(values)
            index = _place_for(table, values["roll"])
            commands = [f"add-row {name} {quote(values['roll'])} {values['text']}"]
            if values["players"] or table.players:
                commands.append(f"row-players {name} {index + 1} {values['players'] or 'none'}")
            if values["kind"] != _AUTO:
                commands.append(f"row-kind {name} {index + 1} {values['kind']}")
            self.desk.run(*commands)
            self.index = index

        gaps = coverage(tables.dice_of(table), tables.ranges(table)).gaps if table.dice else [range(1, 2)]
        blank = {"text": "", "players": "", "roll": str(gaps[0].start) if gaps else "", "kind": _AUTO}
        self.desk.fill_in(f"{self._name}, a new row", _fields(table, blank), save)


def _item(table: Table, row: TableRow, odds: float) -> Item:
    text, told = tables.as_prose(row.text), tables.as_prose(tables.told_of(table, row))
    if tables.only_table(row.text) and told == text:
        how_much, hear = "", Span("The row drawn from that table says what the players hear.", "faint")
    elif not told:
        how_much, hear = "", Span("The players hear nothing of this row.", "faint")
    elif told == text:
        how_much, hear = "all", Span("The players hear all of it.", "good")
    else:
        how_much, hear = "part", Span(f"The players hear: {told}", "good")
    cells = [
        Span(str(row.roll) if table.dice else f"×{row.weight}", "cool"),
        Span(percent(odds), "faint" if odds else "warn"),
        Span(how_much, "good"),
        Span(text),
    ]
    return Item(cells, [[hear], [Span(f"({row.kind})" if row.kind else "", "faint"), Span(text, "secret")]])


def _fields(table: Table, values: Values) -> list[Field]:
    roll = ("Roll", "7, 3-5 or 10+") if table.dice else ("Weight", "3 comes up three times as often as 1")
    text, players = values["text"], values["players"]
    return [
        Field("text", "Your text", text, hint="as in 2d4 wolves", prose=len(text) > _ONE_LINE),
        Field(
            "players",
            "The players hear",
            players,
            hint=f'nothing; write their part, or "{_SAME}"',
            prose=len(players) > _ONE_LINE,
        ),
        Field("roll", roll[0], values["roll"], hint=roll[1]),
        Field("kind", "It is", values["kind"], {str(kind): words for kind, words in _KINDS.items()}),
    ]


def _check(values: Values) -> None:
    if not values["text"]:
        raise NotUnderstood('A row needs your text. For a quiet one, write "Nothing".')
    if not values["roll"]:
        raise NotUnderstood("Say how it comes up: fill in its roll or its weight.")


def _place_for(table: Table, roll: str) -> int:
    """Where `add-row` puts a row."""
    span = parse_range(roll, tables.dice_of(table)) if table.dice else None
    later = (index for index, other in enumerate(tables.ranges(table)) if span and other.start > span.start)
    return next(later, len(table.rows))
