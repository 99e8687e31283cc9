"""The bridge, which runs in a thread of its own."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Thread
from typing import Any

from hexmarch.engine.refusals import Impossible
from hexmarch.roll20.bridge.exchange import Exchange
from hexmarch.roll20.bridge.news import ChatLine, Crashed, Down, News, Outage, Up
from hexmarch.roll20.bridge.pairing import Pairing, is_on, read_pairing
from hexmarch.roll20.bridge.server import Server

MOST_CHARACTERS = 50_000
SECONDS_BETWEEN_LOOKS = 2.0

Listener = Callable[[News], object]


class Bridge:
    """It follows the set-up in `home` by itself: a new key or port, being turned off, and the port coming free."""

    def __init__(self, home: Path, report: Listener) -> None:
        """`report` is called in the bridge's thread, and must not wait."""
        self._home = home
        self._listeners = [report]
        self._exchange = Exchange(self._report)
        self._loop = asyncio.SelectorEventLoop()  # Windows's default loop would take over the app's signals.
        self._loop.set_exception_handler(self._crash)
        self._thread = Thread(target=self._run, name="bridge", daemon=True)
        self._woken = asyncio.Event()
        self._stopping = False

    def start(self) -> None:
        """Once only. The first news follows shortly, and is a `Down`."""
        self._thread.start()

    def stop(self) -> None:
        """When it returns, the port is free and there is no more news."""
        self._stopping = True
        self.look_again()
        self._thread.join()

    def look_again(self) -> None:
        """Notice a change in the set-up without delay."""
        with suppress(RuntimeError):  # It has stopped.
            self._loop.call_soon_threadsafe(self._woken.set)

    @property
    def state(self) -> Up | Down:
        return self._exchange.state or Down(Outage.NO_TAB)

    def send(self, text: str) -> ChatLine | None:
        """None if the bridge is down, as no line waits for it. Otherwise a `Shown` or an `Unconfirmed` follows."""
        if text.splitlines() != [text]:
            raise Impossible("Only one line can be sent at a time: what follows a line break would not be whispered.")
        if len(text) > MOST_CHARACTERS:
            raise Impossible(f"That is too long for the chat: the bridge sends up to {MOST_CHARACTERS:,} characters.")
        if self.state != Up():
            return None
        line = ChatLine(text)
        self._loop.call_soon_threadsafe(self._exchange.send, line)
        return line

    @contextmanager
    def overheard(self, listener: Listener) -> Iterator[None]:
        """Meanwhile, the listener gets the news too."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def _report(self, news: News) -> None:
        for listener in list(self._listeners):
            listener(news)

    def _crash(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if isinstance(error, Exception) and not isinstance(error, OSError):  # A connection's mishap is no fault.
            self._stopping = True
            self._woken.set()
            self._report(Crashed(error))

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            try:
                runner.run(self._keep_serving())
            except Exception as error:
                self._report(Crashed(error))
            self._exchange.close(Outage.OFF)

    async def _keep_serving(self) -> None:
        while not self._stopping:
            pairing = self._pairing()
            obstacle = await self._serve(pairing) if isinstance(pairing, Pairing) else pairing
            if obstacle:
                self._exchange.close(obstacle)
                await self._pause()

    async def _serve(self, pairing: Pairing) -> Outage | None:
        """Until the set-up changes. A cause is why it could not begin."""
        try:
            lock = _lock(self._home)
        except sqlite3.Error as error:
            return Outage.OTHER_WINDOW if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else Outage.UNREADABLE
        with closing(lock):
            server = Server(pairing, self._exchange)
            try:
                await server.listen()
            except OSError:
                return Outage.PORT_TAKEN
            with closing(server):
                self._exchange.open()
                while not self._stopping and self._pairing() == pairing:
                    await self._pause()
                self._exchange.close(Outage.OFF if self._stopping or not is_on(self._home) else Outage.NO_TAB)
        return None

    def _pairing(self) -> Pairing | Outage:
        if not is_on(self._home):
            return Outage.OFF
        return read_pairing(self._home) or Outage.UNREADABLE

    async def _pause(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_BETWEEN_LOOKS):
                await self._woken.wait()
        self._woken.clear()


def _lock(home: Path) -> sqlite3.Connection:
    """Tells another window from another program. SQLite's lock works on every platform, and ends with its process."""
    lock = sqlite3.connect(home / "lock", timeout=0)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock
