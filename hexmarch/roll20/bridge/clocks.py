"""When a chat message was made, by our own clock.

An id begins with the time by Roll20's clock, which may be hours from ours, and old messages arrive looking like new
ones. A message's lag is the time from its id to its showing. Messages that come as they are made all have the same lag,
which is the difference between the clocks; history has more.
"""

from collections import deque
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

_ALPHABET = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"
_TIME_DIGITS = 8

_DELIVERY = 3.0
"""The seconds that a new message may take to show."""
_PLAYERS_CLOCKS = 60.0
"""How far the time in one player's ids may be from another's."""
_WRONG_ZONE = 15 * 3600.0
"""How far our own clock may be out."""


class Seen(NamedTuple):
    id: str
    at: float
    found: bool


class Period(NamedTuple):
    earliest: float
    latest: float


def time_in(message_id: str) -> float | None:
    digits = message_id[:_TIME_DIGITS]
    if len(digits) < _TIME_DIGITS or not set(digits) <= set(_ALPHABET):
        return None
    milliseconds = 0
    for digit in digits:
        milliseconds = milliseconds * len(_ALPHABET) + _ALPHABET.index(digit)
    return milliseconds / 1000


class Clocks:
    def __init__(self) -> None:
        self._difference: float | None = None
        self._unexplained: deque[tuple[float, float]] = deque(maxlen=20)

    def set_by(self, ours: Seen) -> None:
        """By a message that is known to be new, as we have just typed it."""
        if (stamp := time_in(ours.id)) is not None:
            self._difference = ours.at - stamp

    def date(self, seen: Seen, batch: Sequence[Seen]) -> Period:
        stamp = time_in(seen.id)
        if stamp is None:
            return Period(-inf, seen.at)
        lag = seen.at - stamp
        together = [time_in(other.id) or stamp for other in batch if abs(other.at - seen.at) < _DELIVERY]
        is_replayed = seen.found or max(together) - min(together) > _PLAYERS_CLOCKS
        if not is_replayed and self._is_new(seen.at, lag):
            return Period(seen.at, seen.at)
        if self._difference is not None:
            made = stamp + self._difference
            earliest = made - _DELIVERY if made < seen.at + _DELIVERY else -inf
            return Period(earliest, min(seen.at, made + _PLAYERS_CLOCKS))
        if is_replayed or lag > _WRONG_ZONE:
            # Whatever the clocks say, it is as much older than the newest that came with it as their ids tell.
            made = min(stamp, seen.at - (max(together) - stamp))
            return Period(-inf, min(seen.at, made + _PLAYERS_CLOCKS))
        return Period(-inf, seen.at)

    def _is_new(self, at: float, lag: float) -> bool:
        if self._difference is None and abs(lag) <= _DELIVERY:
            self._difference = lag
        if self._difference is not None and -_PLAYERS_CLOCKS <= lag - self._difference <= _DELIVERY:
            return True
        # History comes in a rush. Two messages as far apart on the screen as in their ids were seen as they were made.
        keeps_pace = any(
            at - other_at > _DELIVERY and abs(lag - other_lag) < _DELIVERY / 3
            for other_at, other_lag in self._unexplained
        )
        self._unexplained.append((at, lag))
        if keeps_pace and self._difference is None:
            self._difference = lag
        return keeps_pace
