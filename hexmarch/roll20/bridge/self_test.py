"""The self-test: it whispers a roll to the GM, reads it back, and names the step that fails."""

import secrets
import time
from collections.abc import Callable
from enum import Enum
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

from hexmarch.roll20.bridge.bridge import Bridge
from hexmarch.roll20.bridge.news import ChatMessage, Crashed, Down, News, Outage, Shown, Unconfirmed
from hexmarch.roll20.bridge.outbox import SECONDS_TO_SHOW
from hexmarch.roll20.bridge.pairing import is_on, read_pairing
from hexmarch.roll20.markup import UnknownShape, read_message

SECONDS_FOR_A_TAB = 10.0
_SIDES = 7  # No check takes this die.


class TrialStep(Enum):
    SET_UP = "The extension is written"
    LISTENING = "Hexmarch listens on its port"
    TAB = "The chosen tab answers"
    TYPED = "A whispered roll is typed"
    SHOWN = "It shows in the chat"
    READ = "It is read back"


_STEP_STOPPED_BY = {
    Outage.OFF: TrialStep.SET_UP,
    Outage.UNREADABLE: TrialStep.SET_UP,
    Outage.OTHER_WINDOW: TrialStep.LISTENING,
    Outage.PORT_TAKEN: TrialStep.LISTENING,
}


class Trial(NamedTuple):
    failed: TrialStep | None
    remark: str
    unread: ChatMessage | None = None

    @property
    def passed(self) -> list[TrialStep]:
        steps = list(TrialStep)
        return steps[: steps.index(self.failed)] if self.failed else steps

    @property
    def verdict(self) -> str:
        return f'The self-test failed at "{self.failed.value}". {self.remark}' if self.failed else self.remark


def self_test(home: Path, bridge: Bridge) -> Trial:
    """It takes up to half a minute. The bridge must have been started."""
    if fault := _fault_in_files(home):
        return Trial(TrialStep.SET_UP, fault)
    heard = SimpleQueue[News]()
    with bridge.overheard(heard.put):
        _wait(heard, lambda _: _is_settled(bridge), 0 if _is_settled(bridge) else SECONDS_FOR_A_TAB)
        state = bridge.state
        if isinstance(state, Down):
            return Trial(_STEP_STOPPED_BY.get(state.cause, TrialStep.TAB), state.cause.advice)
        line = bridge.send(f"/gmroll 1d{_SIDES} Hexmarch self-test {secrets.randbelow(10_000):04}")
        outcome = line and _wait(
            heard, lambda news: isinstance(news, Shown | Unconfirmed) and news.line is line, 2 * SECONDS_TO_SHOW
        )
    if isinstance(outcome, Shown) and outcome.message:
        return _read_back(outcome.message)
    if isinstance(outcome, Unconfirmed) and outcome.maybe_typed:
        return Trial(TrialStep.SHOWN, "The roll was not seen in the chat. If it is there, Roll20's page has changed.")
    return Trial(TrialStep.TYPED, "The tab did not type the roll. Reload it, and see that its chat is not popped out.")


def _fault_in_files(home: Path) -> str:
    pairing = read_pairing(home)
    if not is_on(home):
        return "The bridge is not set up, or is turned off."
    if pairing is None:
        return Outage.UNREADABLE.advice
    if read_pairing(Path(pairing.folder)) != pairing:
        return f"The extension in {pairing.folder} has been moved or changed. Set the bridge up again."
    return ""


def _is_settled(bridge: Bridge) -> bool:
    """It is up, or waiting for a tab would not help."""
    state = bridge.state
    return not isinstance(state, Down) or state.cause in (Outage.OTHER_WINDOW, Outage.PORT_TAKEN)


def _wait(heard: SimpleQueue[News], is_awaited: Callable[[News], bool], seconds: float) -> News | None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            news = heard.get(timeout=max(0, deadline - time.monotonic()))
        except Empty:
            return None
        if isinstance(news, Crashed):
            raise news.error
        if is_awaited(news):
            return news


def _read_back(message: ChatMessage) -> Trial:
    try:
        said = read_message(message.markup, message.speaker_markup)
    except UnknownShape as fault:
        return Trial(TrialStep.READ, f"{fault} Roll20's page may have changed.", message)
    totals = [total for roll in said.rolls for total in roll.totals]
    if len(totals) != 1 or not 1 <= totals[0] <= _SIDES:
        return Trial(TrialStep.READ, "No roll was found in the message. Roll20's page may have changed.", message)
    if not said.whispered:
        return Trial(TrialStep.READ, "The roll was not marked as a whisper. Roll20's page may have changed.", message)
    return Trial(None, f"The bridge works. The whispered roll came back as {totals[0]}.")
