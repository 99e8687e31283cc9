"""One page of the screen, and what it may ask of the screen."""

from collections.abc import Callable, Sequence
from typing import Protocol

from hexmarch.engine.play import Position
from hexmarch.engine.rules import Source
from tui.dialogs.choices import Choice
from tui.dialogs.form import Field, Values
from tui.shortcuts import Shortcut
from widgets.listing import Listed
from widgets.spans import Span


class Desk(Protocol):
    @property
    def position(self) -> Position: ...

    def run(self, *commands: str) -> None:
        """As one step to undo. A refusal is left to whoever asked."""

    def fill_in(self, title: str, fields: Sequence[Field], save: Callable[[Values], object]) -> None: ...

    def pick(
        self, title: str, choices: Sequence[Choice], also: Callable[[str], Sequence[Choice]] | None = None
    ) -> None: ...

    def go_into(self, section: "Section") -> None: ...


class Section:
    title = ""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.index = 0  # Of the chosen item.

    @property
    def is_gone(self) -> bool:
        """Whether what it shows has been removed or undone."""
        return False

    @property
    def subject(self) -> str:
        """Whatever its contents depend on besides the campaign."""
        return ""

    def contents(self) -> Listed:
        raise NotImplementedError

    def shortcuts(self) -> list[Shortcut]:
        """Enter, if it is among them, is also what a second click does."""
        raise NotImplementedError


def whose(source: Source) -> Span:
    """Our filler is never passed off as the rules."""
    if source is Source.HOUSE:
        return Span("yours", "good")
    return Span("filler", "warn") if source is Source.FILLER else Span(source.label, "faint")
