"""A few labelled fields. A refusal is shown under them, and what was typed stays."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Static, TextArea

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.text import clean_line, clean_prose
from tui.base_screen import BaseScreen
from tui.dialogs.dialog import KeyBar, frame
from tui.shortcuts import Shortcut

Values = Mapping[str, str]


class Field(NamedTuple):
    id: str
    label: str
    value: str = ""
    options: Mapping[str, str] | None = None  # Values to choose among, with their labels.
    hint: str = ""
    prose: bool = False
    secret: bool = False
    tick: str = ""  # The words beside a box to tick. Its value is then "yes" or nothing.
    browse: Callable[[Callable[[str], None]], None] | None = None  # Opens a picker, which hands back a value.


class Chooser(Static, can_focus=True):
    """One of a few values, changed with the arrows or a click."""

    def __init__(self, options: Mapping[str, str], value: str) -> None:
        super().__init__()
        self._options, self.value = options, value if value in options else next(iter(options))
        self.turn(0)

    def turn(self, steps: int) -> None:
        values = list(self._options)
        self.value = values[(values.index(self.value) + steps) % len(values)]
        self.update(Content(self._shown(self._options[self.value])))

    def _shown(self, label: str) -> str:
        return f"< {label} >"

    def on_click(self) -> None:
        self.turn(1)


class Tick(Chooser):
    def __init__(self, words: str, value: str) -> None:
        super().__init__({"": f"[ ] {words}", "yes": f"[x] {words}"}, value)

    def _shown(self, label: str) -> str:
        return label


class Form(BaseScreen, ModalScreen[None]):
    TAKES_TEXT = True
    DEFAULT_CSS = """
    Form VerticalScroll { height: auto; max-height: 100vh; scrollbar-size-vertical: 1; }
    Form Horizontal { height: auto; }
    Form Label { width: 18; }
    Form Horizontal:focus-within Label { color: $text-accent; text-style: bold; }
    Form Input, Form Chooser, Form TextArea { width: 1fr; background: $foreground 7%; }
    Form TextArea { height: 6; margin-bottom: 1; }
    Form Input:focus, Form Chooser:focus, Form TextArea:focus { background: $foreground 18%; }
    Form #fault { color: $text-error; text-style: bold; display: none; }
    """
    AUTO_FOCUS = "Input, Chooser, TextArea"

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        save: Callable[[Values], object],
        *,
        verb: str = "Save",
        stays_open: bool = False,
    ) -> None:
        """Unless `save` refuses, the form closes; `stays_open` is for one that finishes in the background."""
        super().__init__()
        self._title, self._fields, self._save, self._verb = title, fields, save, verb
        self._stays_open = stays_open
        self._warned_of: Values | None = None
        self._editors = {field.id: _editor(field) for field in fields}
        self._fault, self._keys = Static(id="fault"), KeyBar()
        self._at_first = self._values()

    @property
    def has_unsaved_text(self) -> bool:
        values = self._values()
        return any(
            values[field.id] != self._at_first[field.id] for field in self._fields if not (field.options or field.tick)
        )

    async def catch_up(self) -> None:
        """A field takes its keys in its own time, so a key that saves or leaves could overtake them."""
        caught_up = asyncio.Event()
        if self.focused and self.focused.call_later(caught_up.set):
            with suppress(TimeoutError):  # The form has closed meanwhile.
                await asyncio.wait_for(caught_up.wait(), 1)

    async def take_paste(self, text: str) -> None:
        await self.catch_up()
        editor = self.focused
        if isinstance(editor, Input):
            editor.replace(clean_line(text), *editor.selection)
        elif isinstance(editor, TextArea):
            editor.replace(clean_prose(text), *editor.selection, maintain_selection_offset=False)

    def compose(self) -> ComposeResult:
        rows = [Horizontal(Label(Content(field.label)), self._editors[field.id]) for field in self._fields]
        self._keys.offer(self.shortcuts())
        yield frame(self._title, _Rows(*rows, self._fault, self._keys, can_focus=False))

    def shortcuts(self) -> list[Shortcut]:
        """Any other key goes to the field that has the focus."""
        editor = self.focused
        if any(field.prose for field in self._fields):
            shortcuts = [Shortcut("ctrl+s", self._verb, self._save_and_close)]
        else:
            shortcuts = [Shortcut("enter ctrl+s", self._verb, self._save_and_close)]
        shortcuts += [Shortcut("tab", "Next field", self.focus_next), Shortcut("shift+tab", "", self.focus_previous)]
        if not isinstance(editor, TextArea):
            shortcuts += [
                Shortcut("enter", "", self._save_and_close),
                Shortcut("up", "", self.focus_previous),
                Shortcut("down", "", self.focus_next),
            ]
        if isinstance(editor, Tick):
            shortcuts.append(Shortcut("space x left right", "Tick", partial(editor.turn, 1)))
        elif isinstance(editor, Chooser):
            shortcuts += [
                Shortcut("left", "Choose", partial(editor.turn, -1)),
                Shortcut("right space", "Choose", partial(editor.turn, 1)),
            ]
        if any(field.browse for field in self._fields):
            shortcuts.append(Shortcut("ctrl+o", "Browse", self._browse))
        return [*shortcuts, Shortcut("escape", "Cancel", self._cancel)]

    async def take_other_key(self, event: events.Key) -> bool:
        return False

    def on_descendant_focus(self) -> None:
        self._keys.offer(self.shortcuts())

    def refuse(self, reason: object) -> None:
        self._fault.update(Content(str(reason)))
        self._fault.display = bool(str(reason))
        self.call_after_refresh(self._fault.scroll_visible, animate=False)

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:
            self._browse()

    def _save_and_close(self) -> None:
        try:
            self._save(self._values())
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            if self.app.screen is self and not self._stays_open:
                self.app.pop_screen()

    def _cancel(self) -> None:
        if self.has_unsaved_text and self._values() != self._warned_of:
            self._warned_of = self._values()
            self.refuse("That is not saved. ^s saves it; esc again throws it away.")
        else:
            self.app.pop_screen()

    def _values(self) -> Values:
        return {id: (one.text if isinstance(one, TextArea) else one.value).strip() for id, one in self._editors.items()}

    def _browse(self) -> None:
        browsable = [field for field in self._fields if field.browse]
        field = next((field for field in browsable if self._editors[field.id].has_focus), next(iter(browsable), None))
        if field and field.browse and isinstance(editor := self._editors[field.id], Input):
            field.browse(lambda value: _fill(editor, value))


class _Rows(VerticalScroll, inherit_bindings=False):
    """Leaves the arrow keys to the form."""


def _fill(editor: Input, value: str) -> None:
    editor.value = value
    editor.call_after_refresh(editor.focus)


def _editor(field: Field) -> Input | Chooser | TextArea:
    if field.tick:
        return Tick(field.tick, field.value)
    if field.options:
        return Chooser(field.options, field.value)
    if field.prose:
        return TextArea(field.value, compact=True, highlight_cursor_line=False)
    return Input(field.value, placeholder=field.hint, password=field.secret, compact=True)
