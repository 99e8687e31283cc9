"""Where each party's lines lie in the log, so that reading one party's never means passing over another's."""

from collections.abc import Iterator

from hexmarch.engine.log import Line
from hexmarch.journal.store import Store

CAMPAIGN = ""  # Owns the lines that concern every party, along with the party that was in play.
_BEYOND = 10**10 - 1


def _owners(line: Line) -> list[str]:
    return [line.party, CAMPAIGN] if line.concerns_every_party else [line.party]


def key_of(owner: str, first: int) -> str:
    """Keys sort by owner and then by line, for no name holds a line break."""
    return f"{owner}\n{first:010}"


class Stretches:
    """A row for each unbroken run of one owner's lines. Every method runs inside the caller's transaction."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add(self, line: Line) -> None:
        """It must be the last of the log, and so must a line that is removed."""
        for owner in _owners(line):
            latest = self._starting_by(owner, line.number)
            first = latest.start if latest and latest.stop == line.number else line.number
            self._store.put("stretches", key_of(owner, first), first, line.number)

    def remove(self, line: Line) -> None:
        for owner in _owners(line):
            latest = self._starting_by(owner, line.number)
            if latest and latest.start < line.number:
                self._store.put("stretches", key_of(owner, latest.start), latest.start, line.number - 1)
            else:
                self._store.delete("stretches", "key = ?", key_of(owner, line.number))

    def down_from(self, owner: str, last: int) -> Iterator[range]:
        """The numbers of the owner's lines up to one, the latest stretch first."""
        while stretch := self._starting_by(owner, last):
            yield range(stretch.start, min(stretch.stop, last + 1))
            last = stretch.start - 1

    def up_from(self, owner: str, first: int, last: int) -> Iterator[range]:
        stretch = self._starting_by(owner, first) or self._starting_after(owner, first)
        while stretch and stretch.start <= last:
            yield range(max(stretch.start, first), min(stretch.stop, last + 1))
            stretch = self._starting_after(owner, stretch.start)

    def _starting_by(self, owner: str, number: int) -> range | None:
        return self._one("DESC", key_of(owner, 1), key_of(owner, number))

    def _starting_after(self, owner: str, number: int) -> range | None:
        return self._one("ASC", key_of(owner, number + 1), key_of(owner, _BEYOND))

    def _one(self, order: str, least: str, most: str) -> range | None:
        rows = self._store.rows("stretches", f"key BETWEEN ? AND ? ORDER BY key {order} LIMIT 1", least, most)
        return next((range(first, last + 1) for _, first, last in rows), None)
