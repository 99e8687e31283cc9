"""Reading some of the log, such as a page or a day of one party's, without reading the rest."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from heapq import merge
from itertools import chain, groupby, islice

from hexmarch.engine.log import Line
from hexmarch.journal.stretches import Stretches

ReadLines = Callable[[int, int], list[Line]]
"""From a first number to a last, struck lines included."""

_PAGE = 16


class LogReader:
    """Gives struck lines too, whose moves a view still needs. It is used inside the caller's transaction."""

    def __init__(self, read: ReadLines, last: int, stretches: Stretches, owners: Sequence[str]) -> None:
        """With no owners, it reads everyone's lines."""
        self._read, self._last, self._stretches, self._owners = read, last, stretches, owners

    def backwards(self, last: int, page: int = _PAGE) -> Iterator[Line]:
        owned = [chain.from_iterable(map(reversed, stretches)) for stretches in self._down_from(last)]
        for numbers in _pages(merge(*owned, reverse=True), page):
            yield from reversed(self._lines(numbers[::-1]))

    def forwards(self, first: int = 1, page: int = 1000) -> Iterator[Line]:
        for numbers in _pages(merge(*map(chain.from_iterable, self._up_from(first))), page):
            yield from self._lines(numbers)

    def day(self, day: int | None, numberings: Collection[int], *, for_gm: bool) -> list[Line]:
        """The lines of the last date on which that reader has something under this day, or else under any."""

        def is_wanted(line: Line) -> bool:
            return day in (None, line.day) and not line.struck and (for_gm or not line.secret)

        if day is None:
            dates = self._dates_backwards(self._last)
        else:
            dates = map(self._date, sorted((day - first_day for first_day in numberings), reverse=True))
        return next((lines for lines in dates if any(map(is_wanted, lines))), [])

    def _date(self, date: int) -> list[Line]:
        """Dates never go back within a stretch, so each can be searched by halves."""
        for stretch in chain.from_iterable(self._down_from(self._last)):
            count = bisect_left(stretch, date + 1, key=self._date_of)
            if count and self._date_of(stretch[count - 1]) == date:
                return next(self._dates_backwards(stretch[count - 1]))
        return []

    def _date_of(self, number: int) -> int:
        return self._read(number, number)[0].date

    def _dates_backwards(self, last: int) -> Iterator[list[Line]]:
        for _, run in groupby(self.backwards(last), key=lambda line: line.date):
            yield list(run)[::-1]

    def _down_from(self, last: int) -> list[Iterable[range]]:
        last = min(last, self._last)
        return [self._stretches.down_from(owner, last) for owner in self._owners] or [[range(1, last + 1)]]

    def _up_from(self, first: int) -> list[Iterable[range]]:
        last = self._last
        return [self._stretches.up_from(owner, first, last) for owner in self._owners] or [[range(first, last + 1)]]

    def _lines(self, numbers: Sequence[int]) -> list[Line]:
        """One read for each unbroken run of them."""
        lines: list[Line] = []
        for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
            unbroken = [number for _, number in run]
            lines += self._read(unbroken[0], unbroken[-1])
        return lines


def _pages(numbers: Iterable[int], size: int) -> Iterator[list[int]]:
    """A line with two owners comes once."""
    distinct = (number for number, _ in groupby(numbers))
    while page := list(islice(distinct, size)):
        yield page
