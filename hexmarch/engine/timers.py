"""Things that fall due. They are kept in the order in which they will, so that nothing has to be sorted to be shown."""

from bisect import bisect_right
from collections.abc import Iterable
from heapq import merge

from msgspec import Struct
from msgspec.structs import replace


class Timer(Struct, frozen=True, omit_defaults=True):
    """Its text is the GM's until they tell it."""

    number: int  # Given once in a campaign, for commands to name it by.
    text: str
    day: int
    turn: int = 0  # It falls due as this turn begins. 0 is for one that is counted in days, and falls due at dawn.
    every: int = 0  # The days until it comes round again.
    passed: tuple[tuple[int, int], ...] = ()  # Spans of later days that a party further on has already played through.

    def next_after(self, day: int) -> int | None:
        """The first later day on which it has yet to fall due."""
        if self.day > day:
            return self.day
        if not self.every:
            return None
        due = self._round_after(day)
        for first, last in self.passed:
            if first <= due <= last:
                due = self._round_after(last)
        return due

    def having_fallen(self, first: int, last: int) -> "Timer | None":
        """What is left of it once it has fallen due on one day, for a party that has got as far as another."""
        if not self.every:
            return None
        if first == self.day and (day := self.next_after(last)):
            return replace(self, day=day, passed=tuple(span for span in self.passed if span[1] > day))
        spans: list[tuple[int, int]] = []
        for start, end in sorted((*self.passed, (first, last))):
            if spans and start <= self._round_after(spans[-1][1]):
                spans[-1] = spans[-1][0], max(end, spans[-1][1])
            else:
                spans.append((start, end))
        return replace(self, passed=tuple(spans))

    def _round_after(self, day: int) -> int:
        return day + self.every - (day - self.day) % self.every


Timers = tuple[Timer, ...]
"""In order."""


class Interruption(Struct, frozen=True):
    """What is left of several days that stopped where something fell due."""

    label: str
    command: str


def in_order(timer: Timer) -> tuple[int, int, int]:
    return timer.day, timer.turn, timer.number


def together(*lists: Iterable[Timer]) -> Timers:
    return tuple(merge(*lists, key=in_order))


def without(timers: Timers, number: int) -> Timers:
    return tuple(timer for timer in timers if timer.number != number)


def count_up_to(timers: Timers, day: int) -> int:
    """How many are for that day or an earlier one."""
    return bisect_right(timers, day, key=lambda timer: timer.day)
