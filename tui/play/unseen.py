"""A key that was on its way down as a roll came in was meant for the prompt before."""

import time
from collections.abc import Mapping
from functools import partial

from hexmarch.engine.views.checklist import Offer
from tui.actions import DIRECTIONS, Context
from tui.play.ui import Ui
from tui.play.view_state import ViewState
from tui.shortcuts import Handler

SECONDS_TO_SEE = 0.8


class Unseen:
    """Stops the keys whose meaning a roll has changed, for as long as it takes to notice."""

    def __init__(self, view: ViewState, ui: Ui) -> None:
        self._view, self._ui = view, ui
        self._changed: set[str] = set()
        self._since = 0.0
        self._cause = ""
        self._typed_blind = False

    def changed_from(self, before: Mapping[str, Offer], cause: str) -> None:
        after = self._view.offers
        changed = {id for id in {*before, *after} if before.get(id) != after.get(id)}
        # Undo would take back the roll. On a numpad, a digit may have become a direction.
        self._changed = changed | self._stopped() | {"undo", "redo", *DIRECTIONS}
        self._since, self._cause = time.monotonic(), cause

    def watch_typing(self) -> None:
        """Digits are never dropped, as the rest would make another number. The key that enters them is, once."""
        if not self._view.typed:
            self._typed_blind = False
        elif (
            len(self._view.typed) == 1 and "roll" in self._stopped()
        ):  # That offer names the check that has the digits.
            self._typed_blind = True

    def stops(self) -> dict[str, Handler]:
        if self._view.mode is not Context.DAY:
            return {}
        stopped = self._stopped() | ({"next", "next-check"} if self._typed_blind else set())
        return {id: partial(self._stop, id) for id in stopped}

    def _stopped(self) -> set[str]:
        return self._changed if time.monotonic() - self._since < SECONDS_TO_SEE else set()

    def _stop(self, action: str) -> None:
        if self._view.typed:
            self._typed_blind, self._changed = False, set()
        self._ui.say(f"A roll came in just then, so {self._ui.key(action)} did nothing. {self._cause}", "warn")
