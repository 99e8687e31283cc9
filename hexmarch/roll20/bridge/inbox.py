"""The messages that the tab forwards: each is dated, and reported unless it is a repeat or a line of our own."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hexmarch.roll20.bridge.clocks import Clocks, Period, Seen
from hexmarch.roll20.bridge.news import Arrived, ChatMessage, News
from hexmarch.roll20.bridge.outbox import Outbox
from hexmarch.roll20.bridge.protocol import Sighting

_MOST_REMEMBERED = 5000


@dataclass
class _Known:
    period: Period
    markup_hash: int | None = None
    is_ours: bool = False


class Inbox:
    def __init__(self, outbox: Outbox, report: Callable[[News], object]) -> None:
        self._outbox, self._report = outbox, report
        self._clocks = Clocks()
        self._known: dict[str, _Known] = {}

    def take(self, sightings: Sequence[Sighting], browser_now: float) -> None:
        now = time.time()
        batch = [Seen(one.id, now - max(0, browser_now - one.seen) / 1000, one.found) for one in sightings]
        for sighting, seen in zip(sightings, batch, strict=True):
            if seen.id not in self._known:
                self._known[seen.id] = _Known(self._clocks.date(seen, batch))
            self._pass_on(sighting, seen)
        while len(self._known) > _MOST_REMEMBERED:
            del self._known[next(iter(self._known))]

    def _pass_on(self, sighting: Sighting, seen: Seen) -> None:
        known = self._known[seen.id]
        is_first = known.markup_hash is None
        if known.is_ours or known.markup_hash == hash(sighting.markup):
            return
        known.markup_hash = hash(sighting.markup)
        message = ChatMessage(seen.id, sighting.markup, sighting.speaker, *known.period)
        number = self._outbox.echoed_by(sighting.markup, known.period.latest)
        if number is None:
            self._report(Arrived(message))
            return
        known.is_ours = True
        if is_first and not seen.found:
            self._clocks.set_by(seen)
        self._outbox.confirm(number, message)
