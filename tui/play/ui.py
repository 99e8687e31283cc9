"""All that a part of the play screen may ask of the screen."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from textual.screen import Screen

from tui.background import Background
from tui.dialogs.choices import Choice
from tui.dialogs.texts import Wrappable
from tui.shortcuts import Handler, Shortcut


class Ui(Protocol):
    def say(self, text: str, ink: str = "plain") -> None:
        """In the footer, until the next key."""

    def ask(
        self,
        title: str,
        choices: Sequence[Choice],
        *,
        index: int = 0,
        placeholder: str = "",
        also: Callable[[str], Sequence[Choice]] | None = None,
    ) -> None: ...

    def read(self, title: str, text: Wrappable, buttons: Sequence[Shortcut] = (), *, wide: bool = False) -> None: ...

    def open(self, dialog: Screen[Any]) -> None: ...

    def start_ruling(self, text: str) -> None: ...

    def key(self, action: str) -> str:
        """The label of the key that an action has."""

    def act(self, handler: Handler) -> None:
        """Do one thing for the GM, and show the outcome in place of the last one's."""

    @property
    def is_busy(self) -> bool:
        """Whether a dialog, another screen or the ruling line has the keys."""

    def soon(self, handler: Handler) -> None:
        """From any thread: have something done on the screen's own, which is then drawn again."""

    def background(self) -> Background:
        """For one piece of work. What the GM began in private is not shown while the players watch."""
