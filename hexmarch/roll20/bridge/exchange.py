"""The talk with the chosen tab: which tab that is, whether it is still there, and what each request is answered."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from hexmarch.roll20.bridge.inbox import Inbox
from hexmarch.roll20.bridge.news import ChatLine, Down, News, Outage, Unconfirmed, Up
from hexmarch.roll20.bridge.outbox import Outbox
from hexmarch.roll20.bridge.protocol import TabReply, TabRequest

SECONDS_HELD = 20.0
"""The browser stops an extension's worker that has heard nothing for 30."""
SECONDS_TO_CALL_AGAIN = 5.0
_SECONDS_HELD_WITHOUT_CHAT = 1.0
_SECONDS_BETWEEN_LINES = 0.25


class Exchange:
    def __init__(self, report: Callable[[News], object]) -> None:
        self._report = report
        self._outbox = Outbox(report)
        self._inbox = Inbox(self._outbox, report)
        self.state: Up | Down | None = None
        self._run = ""
        self._tab: TabRequest | None = None
        self._call = asyncio.Event()
        """Set to end the wait of the request that is being held."""
        self._silence: asyncio.TimerHandle | None = None
        self._next_line_at = 0.0

    def open(self) -> None:
        self._run = secrets.token_hex(16)
        self._lose_tab(Outage.NO_TAB)

    def close(self, cause: Outage) -> None:
        self._lose_tab(cause)
        self._outbox.drop_all()

    def turned_away(self, cause: Outage) -> None:
        """Anyone can be turned away, so that never brings down a bridge that is up."""
        if self._tab is None:
            self._become(Down(cause))

    def send(self, line: ChatLine) -> None:
        if self.state == Up():
            self._outbox.add(line)
            self._call.set()
        else:
            self._report(Unconfirmed(line, maybe_typed=False))

    async def answer(self, request: TabRequest) -> TabReply:
        """It is cancelled if the caller hangs up."""
        if request.run != self._run:
            return TabReply(self._run)
        if self._tab and self._tab.chosen > request.chosen:
            return TabReply(self._run, passed_over=True)
        if request.typing:
            self._outbox.take_typing(request.typing)
        self._inbox.take(request.sightings, request.now)
        return await self._hold(request) if request.waits else TabReply(self._run)

    async def _hold(self, request: TabRequest) -> TabReply:
        began = time.time()
        if self._tab and self._tab.page != request.page:
            self._outbox.drop_waiting()  # They were meant for the tab before, which may be another game.
        self._follow(request)
        self._become(Up() if request.has_chat else Down(Outage.NO_CHAT))
        try:
            await self._wait_for_a_line(SECONDS_HELD if request.has_chat else _SECONDS_HELD_WITHOUT_CHAT)
        except asyncio.CancelledError:
            if self._tab is request:
                self._lose_tab(Outage.TAB_CLOSED)
            raise
        if self._tab is not request:
            return TabReply(self._run)
        self._silence = asyncio.get_running_loop().call_later(SECONDS_TO_CALL_AGAIN, self._lose_tab, Outage.TAB_SILENT)
        if not self._outbox.has_waiting:
            return TabReply(self._run)
        self._next_line_at = time.monotonic() + _SECONDS_BETWEEN_LINES
        return TabReply(self._run, order=self._outbox.hand_over(request.now + (time.time() - began) * 1000))

    async def _wait_for_a_line(self, seconds: float) -> None:
        if not self._outbox.has_waiting:
            call = self._call
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await call.wait()
        await asyncio.sleep(self._next_line_at - time.monotonic())

    def _follow(self, tab: TabRequest | None) -> None:
        self._tab = tab
        self._call.set()
        self._call = asyncio.Event()
        if self._silence:
            self._silence.cancel()

    def _lose_tab(self, cause: Outage) -> None:
        self._follow(None)
        self._become(Down(cause))

    def _become(self, state: Up | Down) -> None:
        if state != self.state:
            self.state = state
            self._report(state)
        if isinstance(state, Down):
            self._outbox.drop_waiting()
