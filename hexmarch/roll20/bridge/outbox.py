"""The lines that the GM has sent, from waiting for the tab to showing in the chat. Each is handed over at most once."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from hexmarch.roll20.bridge.echoes import is_echo, shown_words, typed_words
from hexmarch.roll20.bridge.news import ChatLine, ChatMessage, News, Shown, Unconfirmed
from hexmarch.roll20.bridge.protocol import Order, Typing

SECONDS_TO_TYPE = 5.0
SECONDS_TO_SHOW = 10.0
_SECONDS_TO_SHOW_LATE = 300.0
_SECONDS_OF_SLACK = 2.0


@dataclass
class _Handed:
    line: ChatLine
    words: list[str]
    at: float
    giving_up: asyncio.TimerHandle
    given_up: bool = False


class Outbox:
    def __init__(self, report: Callable[[News], object]) -> None:
        self._report = report
        self._waiting: deque[ChatLine] = deque()
        self._handed: dict[int, _Handed] = {}
        self._numbers = count(1)

    @property
    def has_waiting(self) -> bool:
        return bool(self._waiting)

    def add(self, line: ChatLine) -> None:
        self._waiting.append(line)

    def hand_over(self, browser_now: float) -> Order:
        line, number, loop = self._waiting.popleft(), next(self._numbers), asyncio.get_running_loop()
        giving_up = loop.call_later(SECONDS_TO_SHOW, self._give_up, number)
        loop.call_later(_SECONDS_TO_SHOW_LATE, self._handed.pop, number, None)
        self._handed[number] = _Handed(line, typed_words(line.text), time.time(), giving_up)
        return Order(number, line.text, browser_now + SECONDS_TO_TYPE * 1000)

    def take_typing(self, typing: Typing) -> None:
        handed = self._handed.get(typing.number)
        if handed and not typing.typed:
            self._close(typing.number)
            if not handed.given_up:
                self._report(Unconfirmed(handed.line, maybe_typed=False))
        elif handed and handed.line.text.startswith("!"):
            self.confirm(typing.number, None)

    def echoed_by(self, markup: str, made_by: float) -> int | None:
        """The number of the line that a message shows, if it is not too old to: the same text may have gone before."""
        open_lines = {n: one for n, one in self._handed.items() if made_by > one.at - _SECONDS_OF_SLACK}
        if not open_lines:
            return None
        shown = shown_words(markup)
        echoed = [n for n, one in open_lines.items() if not one.line.text.startswith("!") and is_echo(one.words, shown)]
        # The line that accounts for most of it; and of equals, one that the GM is still waiting for.
        return min(echoed, key=lambda n: (-len(open_lines[n].words), open_lines[n].given_up), default=None)

    def confirm(self, number: int, message: ChatMessage | None) -> None:
        self._report(Shown(self._close(number), message))

    def drop_waiting(self) -> None:
        while self._waiting:
            self._report(Unconfirmed(self._waiting.popleft(), maybe_typed=False))

    def drop_all(self) -> None:
        self.drop_waiting()
        for number in list(self._handed):
            self._give_up(number)
            self._close(number)

    def _give_up(self, number: int) -> None:
        handed = self._handed[number]
        if not handed.given_up:
            handed.given_up = True
            self._report(Unconfirmed(handed.line, maybe_typed=True))

    def _close(self, number: int) -> ChatLine:
        handed = self._handed.pop(number)
        handed.giving_up.cancel()
        return handed.line
