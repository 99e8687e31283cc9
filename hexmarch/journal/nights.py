"""Where each of a party's game nights begins, going by when the players were told its lines."""

from collections.abc import Iterator

from hexmarch.engine.log import Line
from hexmarch.journal.store import Store
from hexmarch.journal.stretches import key_of

_MINUTES_BETWEEN_NIGHTS = 6 * 60


class Nights:
    """A row for each: its first line, and the minute of its latest. No secret line has a part in them."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, line: Line, minute: int) -> None:
        if line.secret:
            return
        first, latest = self._latest(line.party, line.number) or (0, 0)
        if not first or minute - latest > _MINUTES_BETWEEN_NIGHTS:
            first = line.number
        elif minute == latest:
            return
        self._store.put("nights", key_of(line.party, first), first, minute)

    def remove(self, line: Line) -> None:
        self._store.delete("nights", "key = ?", key_of(line.party, line.number))

    def beginnings(self, party: str, last: int) -> Iterator[int]:
        """The first line of each, the latest first."""
        while night := self._latest(party, last):
            yield night[0]
            last = night[0] - 1

    def _latest(self, party: str, last: int) -> tuple[int, int] | None:
        where = "key BETWEEN ? AND ? ORDER BY key DESC LIMIT 1"
        rows = self._store.rows("nights", where, key_of(party, 1), key_of(party, last))
        return next(((first, minute) for _, first, minute in rows), None)
