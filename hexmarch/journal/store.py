"""The SQLite file itself: its tables, its format version, its transactions, and the seal on every row."""

import sqlite3
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec import msgpack

from hexmarch.engine.refusals import Impossible, Refusal
from hexmarch.engine.text import clean_line

FORMAT = 3
_APPLICATION_ID = int.from_bytes(b"HEXM")
_SECONDS_TO_WAIT = 20
_SMALL_CACHE = "PRAGMA cache_size = 32"  # Play reads few pages, and a backup reads each only once.

# Each table also ends in a seal. Rows are found by their own keys and never through an index, which has no seal.
# Entries are numbered 1, 2, 3... by `step`; the head says how many are done, and the rest can be redone.
# Lines, stretches and snapshots can be made again from the entries.
_TABLES = {
    "head": "id INTEGER PRIMARY KEY, game TEXT, step INTEGER, steps INTEGER, serial INTEGER, lines INTEGER, leaps BLOB",
    "entries": "step INTEGER PRIMARY KEY, serial INTEGER, map_step INTEGER, rules_step INTEGER, "
    "command TEXT, events BLOB",
    "snapshots": "step INTEGER PRIMARY KEY, state BLOB",
    "lines": "number INTEGER PRIMARY KEY, step INTEGER, line BLOB",
    "stretches": "key TEXT PRIMARY KEY, first INTEGER, last INTEGER",
    "nights": "key TEXT PRIMARY KEY, first INTEGER, minute INTEGER",
    "receipts": "key TEXT PRIMARY KEY, value TEXT",
    "pictures": "digest TEXT PRIMARY KEY, step INTEGER, data BLOB",
}
_FIRST_IN_FORMAT = {"pictures": 2, "stretches": 3, "nights": 3}
_UNWRITABLE = "Make the campaign's folder and files writable, or copy them to where they are."
_MENDS = {
    "BUSY": "Another program is holding it; try again.",
    "FULL": "Free some disk space and try again.",
    "IOERR": "Check that the disk is there and has space, and try again.",
    "READONLY_DBMOVED": "It has been moved or restored since it was opened; open the campaign again.",
    "READONLY": _UNWRITABLE,
    "CANTOPEN": _UNWRITABLE,
}

SqlRow = tuple[Any, ...]


class Damaged(Refusal):
    """The journal cannot be read. It is left exactly as it is."""

    def __init__(self, path: Path, cause: object) -> None:
        because = clean_line(str(cause))[:120]
        super().__init__(
            f'{path} is damaged ({because}) and has been left as it is. Try: hexmarch restore "{path.parent}"'
        )
        self.cause = because


def _seal(values: SqlRow) -> int:
    """SQLite does not notice a flipped bit in a value, which could undo an evening or make a secret line public."""
    return zlib.crc32(msgpack.encode(values))


class Store:
    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self.unwritable = ""  # Why, if this is only a copy in memory.
        if not create and not path.is_file():
            raise Damaged(path, "it is missing")
        with self._explained():
            self._db = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False)
            try:
                self._prepare(create)
            except BaseException:
                self._db.close()
                raise

    def _prepare(self, create: bool) -> None:
        db = self._db
        if create:
            tables = "".join(f"CREATE TABLE {name} ({columns}, seal INTEGER);" for name, columns in _TABLES.items())
            marks = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT};"
            db.executescript(f"BEGIN; {marks} {tables} COMMIT;")
        if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise Damaged(self.path, "it is not a Hexmarch journal")
        if (found := self.format) < 1:
            raise Damaged(self.path, "it has lost its format version")
        if found > FORMAT:
            raise Impossible(
                f"{self.path} is in format {found}, and this Hexmarch reads up to {FORMAT}. Upgrade Hexmarch."
            )
        db.execute(_SMALL_CACHE)
        # A rollback journal, not WAL: the one file is whole after every command, so it can be copied or synced at
        # any time, and read in a read-only folder. A commit is the removal of that journal, which EXTRA syncs too.
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.

    @property
    def format(self) -> int:
        with self._explained():
            return int(self._db.execute("PRAGMA user_version").fetchone()[0])

    def mark_as_current(self) -> None:
        self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def move_to_memory(self) -> None:
        """From here on, the file is left alone."""
        with self._explained(), closing(self._db) as file:
            self._db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            file.backup(self._db)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        """A writer takes the lock before it reads, so that what it decides on cannot change under it."""
        with self._explained():
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield
                self._db.commit()
            except BaseException:
                self._db.rollback()
                raise

    def rows(self, table: str, where: str = "1", *values: object) -> list[SqlRow]:
        """Without their seals, which have been checked."""
        return list(self._checked(table, where, *values))

    def _checked(self, table: str, where: str = "1", *values: object) -> Iterator[SqlRow]:
        for row in self._db.execute(f"SELECT * FROM {table} WHERE {where}", values):
            if _seal(row[:-1]) != row[-1]:
                raise Damaged(self.path, f"a row of its {table} has changed")
            yield row[:-1]

    def put(self, table: str, *values: object) -> None:
        if self.unwritable:
            raise Impossible(self.unwritable)
        self._db.execute(f"REPLACE INTO {table} VALUES ({'?, ' * len(values)}?)", (*values, _seal(values)))

    def delete(self, table: str, where: str, *values: object) -> None:
        self._db.execute(f"DELETE FROM {table} WHERE {where}", values)

    def keys(self, table: str) -> list[int]:
        return [key for (key,) in self._db.execute(f"SELECT rowid FROM {table}")]

    def create(self, table: str, columns: str) -> None:
        self._db.execute(f"CREATE TABLE {table} ({columns}, seal INTEGER)")

    def drop(self, table: str) -> None:
        self._db.execute(f"DROP TABLE {table}")

    def verify(self) -> None:
        """Read the whole file, where play reads only the rows that it needs."""
        with self.transaction():
            if (verdict := self._db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise Damaged(self.path, verdict)
            for table in _TABLES:
                if self.format >= _FIRST_IN_FORMAT.get(table, 1):
                    deque(self._checked(table), maxlen=0)

    def copy_to(self, path: Path) -> None:
        with self._explained(), closing(sqlite3.connect(path)) as copy:
            copy.execute(_SMALL_CACHE)
            self._db.backup(copy)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:  # SQLite's own message, quoting a damaged table's definition.
            raise Damaged(self.path, "its tables cannot be read") from error
        except sqlite3.Error as error:
            kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
            if mend := _MENDS.get(kind) or _MENDS.get(kind.partition("_")[0]):
                raise Impossible(f"Nothing was saved to {self.path}: {error}. {mend}") from error
            raise Damaged(self.path, error) from error
