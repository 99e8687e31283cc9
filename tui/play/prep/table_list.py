"""The list of tables, with where each is used."""

from collections.abc import Sequence

from hexmarch.engine import tables
from hexmarch.engine.commands.words import quote
from hexmarch.engine.prep_edits import known_as
from hexmarch.engine.table_choice import FILLER_SETTING, where_used
from hexmarch.engine.text import counted
from tui.dialogs.form import Field, Values
from tui.play.prep.section import Desk, Section, whose
from tui.play.prep.table_rows import DICE_HINT, TableRows, dice_word
from tui.play.prep.table_uses import UsesEditor, where_in_words
from tui.shortcuts import Shortcut
from widgets.listing import Item, Listed
from widgets.spans import Span


class TableList(Section):
    title = "Tables"

    def __init__(self, desk: Desk, ways_in: Sequence[Shortcut]) -> None:
        super().__init__(desk)
        self._ways_in = ways_in
        self._last_shown: list[str] = []

    @property
    def _names(self) -> list[str]:
        """The GM's first."""
        every = self.desk.position.rules.tables
        return sorted(every, key=lambda name: not every[name].is_the_gms)

    @property
    def _has_filler(self) -> bool:
        return self.desk.position.is_on(FILLER_SETTING)

    def contents(self) -> Listed:
        position = self.desk.position
        self._stay_on_the_chosen_table()
        used, items = where_used(position), []
        for name in self._names:
            table, where = position.rules.tables[name], where_in_words(position, name, used[name])
            flaws = [[Span(f"Mind: {flaw}.", "warn")] for flaw in tables.flaws(table)]
            cells = [
                Span(name, "strong" if table.is_the_gms else "faint"),
                whose(table.source),
                Span(table.dice or "weights", "warn" if flaws else "faint"),
                Span(f"{len(table.rows)}{' !' if flaws else ''}", "warn" if flaws else "faint"),
                where,
            ]
            items.append(Item(cells, [[Span(name, "strong"), Span("is used for:"), where], *flaws]))
        return Listed([[self._summary()]], ["Table", "Whose", "Dice", "Rows", "Used for"], items)

    def _stay_on_the_chosen_table(self) -> None:
        """One of ours moves up the list when it is edited."""
        before, self._last_shown = self._last_shown, self._names
        if self.index < len(before) and before[self.index] in self._last_shown:
            self.index = self._last_shown.index(before[self.index])

    def _summary(self) -> Span:
        own = sum(table.is_the_gms for table in self.desk.position.rules.tables.values())
        yours = f"You have {counted(own, 'table')}." if own else "You have no tables yet: paste one here."
        if self._has_filler:
            return Span(f"{yours} Our filler is used wherever you have none.")
        return Span(f"{yours} Our filler is off.")

    def shortcuts(self) -> list[Shortcut]:
        shortcuts = [
            *self._ways_in,
            Shortcut("n", "New table", self._new),
            Shortcut("f", "Turn filler off" if self._has_filler else "Turn filler on", self._switch_filler),
        ]
        if not self._names:
            return shortcuts
        name = self._names[self.index]
        return [
            Shortcut("enter", "Open", lambda: self.desk.go_into(TableRows(self.desk, name))),
            Shortcut("w", "Where", UsesEditor(self.desk, name).ask),
            *shortcuts,
            Shortcut("delete", "Remove", lambda: self.desk.run(f"remove-table {quote(name)}")),
        ]

    def _switch_filler(self) -> None:
        self.desk.run(f"set {FILLER_SETTING} {'false' if self._has_filler else 'true'}")

    def _new(self) -> None:
        def save(values: Values) -> None:
            self.desk.run(f"new-table {quote(values['name'])} {dice_word(values['dice'])}")
            if name := known_as(values["name"], self._names):
                self._last_shown = self._names
                self.index = self._last_shown.index(name)
                self.desk.go_into(TableRows(self.desk, name))

        name = Field("name", "Name", hint="a terrain's or a region's name puts it there")
        self.desk.fill_in("New table", [name, Field("dice", "Dice", hint=DICE_HINT)], save)
