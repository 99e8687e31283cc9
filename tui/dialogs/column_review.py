"""Saying what a sheet's columns and odd values are, beside its first rows as they will be read."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from hexmarch.engine.glossary import Glossary
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.text import clean_line, joined
from hexmarch.imports.odd_values import OddValue, is_offered
from hexmarch.imports.outlines import Outline, OutlineColumn
from hexmarch.imports.source_file import quoted
from hexmarch.imports.unclear_files import FileKind, Headless
from tui.background import Background
from tui.dialogs.choices import Choice
from tui.dialogs.dialog import Dialog, KeyBar, frame
from tui.dialogs.picker import ChoiceList, Picker
from tui.dialogs.reader import Page
from tui.dialogs.texts import paragraphs, stacked
from tui.shortcuts import Shortcut
from widgets.pane import Pane
from widgets.spans import Span

_MOST_LISTED = 10  # A longer run of numbers is typed, not picked.


def doubts_in(outline: Outline | None, kind: FileKind, key: str) -> str:
    """For the screen on which `key` leads here."""
    if outline is None or not outline.doubts:
        return ""
    return f"Not understood in the {kind}'s file: {outline.doubts}. To explain, press {key}."


class ColumnReview(Dialog):
    DEFAULT_CSS = """
    ColumnReview ChoiceList { max-height: 55%; }
    ColumnReview Page { height: 1fr; margin-top: 1; }
    """

    def __init__(
        self, glossary: Glossary, read: Callable[[Glossary], Outline], done: Callable[[Glossary], object]
    ) -> None:
        """`read` is called after each answer, off the screen's thread."""
        super().__init__()
        self._glossary, self._read, self._done = glossary, read, done
        self._outlines: tuple[Outline, ...] = ()  # Two, while it is not known whether there is a header.
        self._flipped, self._fault = False, ""
        self.list, self.page, self._keys = ChoiceList([]), Page(paragraphs("Reading...")), KeyBar()

    def compose(self) -> ComposeResult:
        self.list.styles.height = 0
        yield frame("What are these columns?", self.list, self.page, self._keys, large=True)

    def on_mount(self) -> None:
        self._reread(self._glossary)

    def shortcuts(self) -> list[Shortcut]:
        shortcuts = [
            Shortcut("up", "Choose", partial(self.list.step, -1)),
            Shortcut("down tab", "Choose", partial(self.list.step, 1)),
        ]
        if choice := self.list.chosen:
            shortcuts.append(Shortcut("enter", "Say what it is", choice.pick))
        if len(self._outlines) > 1:
            title = "It has no headings" if self._outline.has_header else "The first row is headings"
            shortcuts.append(Shortcut("h", title, self._flip))
        if not self._fault:
            shortcuts.append(Shortcut("y", "Done", partial(self.finish, partial(self._done, self._glossary))))
        return [
            *shortcuts,
            Shortcut("pagedown", "", partial(self.page.turn_pages, 1)),
            Shortcut("pageup", "", partial(self.page.turn_pages, -1)),
            Shortcut("escape", "Cancel", self.close),
        ]

    def take_other_click(self, pane: Pane, target: str) -> None:
        if pane is self.list and target:
            self.list.offer(self.list.choices, int(target))
            self.list.choices[int(target)].pick()

    @property
    def _outline(self) -> Outline:
        return self._outlines[-1 if self._flipped else 0]

    def _flip(self) -> None:
        self._flipped = not self._flipped
        self._show()

    def _reread(self, glossary: Glossary) -> None:
        def take(outlines: tuple[Outline, ...], fault: str = "") -> None:
            if glossary is self._glossary:  # Or else a later answer is on its way.
                self._outlines, self._fault = outlines or self._outlines, fault
                self._show()

        def refused(refusal: Refusal) -> None:
            if isinstance(refusal, Headless):
                take(refusal.outlines, refusal.question)
            else:
                take((), str(refusal))

        self._glossary, self._fault = glossary, ""
        Background(self.call_later).run(partial(self._read, glossary), lambda outline: take((outline,)), refused)

    def _show(self) -> None:
        if self._outlines:
            choices = [*map(self._column, self._outline.columns), *map(self._value, self._outline.odd_values)]
            self.list.offer(choices, max(0, min(self.list.index, len(choices) - 1)))
            self.list.styles.height = len(choices)
        if self._fault:
            self.page.show(paragraphs(self._fault, "warn"))
        else:
            rows = paragraphs("\n".join(self._outline.first_rows))
            self.page.show(stacked(paragraphs("The first rows, as they will be read:", "strong"), rows))
        self._keys.offer(self.shortcuts(), Span("The campaign remembers your answers for the next import.", "faint"))

    def _column(self, column: OutlineColumn) -> Choice:
        label = f"{'?' if column.is_unknown else ' '} {column.label} → {column.meaning}"
        return Choice(label, partial(self._ask_about_column, column), " · ".join(column.cells))

    def _value(self, odd: OddValue) -> Choice:
        label = f"{' ' if odd.is_answered else '?'} {quoted(odd.value)} → {odd.taken_as}"
        return Choice(label, partial(self._ask_about_value, odd), f"a value of {odd.column}")

    def _ask_about_column(self, column: OutlineColumn) -> None:
        def choice(name: str, words: str) -> Choice:
            return Choice(words, lambda: self._reread(column.answered(self._glossary, name)))

        title = joined(f"What is {column.label}?", *map(quoted, column.cells[:2]))
        choices = [choice(name, words) for name, words in self._outline.choices.items()]
        self.shell.open(Picker(title, [*choices, choice("", "Do not read it")]))

    def _ask_about_value(self, odd: OddValue) -> None:
        def choice(word: str) -> Choice:
            return Choice(word or "Leave it", lambda: self._reread(odd.answered(self._glossary, word)))

        def typed_in(typed: str) -> list[Choice]:
            number = clean_line(typed).removeprefix("+")
            return [choice(number)] if is_offered(number, odd.offered) else []

        title = f"What does {quoted(odd.value)} mean?"
        if isinstance(odd.offered, range) and len(odd.offered) > _MOST_LISTED:
            hint = f"Type a number from {odd.offered[0]} to {odd.offered[-1]:,}"
            self.shell.open(Picker(title, [choice("")], placeholder=hint, also=typed_in))
        else:
            self.shell.open(Picker(title, [*(choice(str(word)) for word in odd.offered), choice("")]))
