"""Bringing a journal of an earlier format up to date. It is backed up first, and changes whole or not at all."""

from collections.abc import Callable
from pathlib import Path

from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.refusals import Impossible
from hexmarch.journal.backups import back_up_for_good
from hexmarch.journal.history import History
from hexmarch.journal.store import FORMAT, Store


def open_journal(path: Path, procedure: Procedure, *, leave_as_it_is: bool = False) -> Store:
    """Where the file cannot be migrated, or must not be, it is a copy in memory that is, and that is only read."""
    store = Store(path)
    if store.format == FORMAT:
        return store
    try:
        hindrance = f"{path} is open only to be read." if leave_as_it_is else _migrate_in_place(store, procedure)
        if hindrance:
            store.move_to_memory()
            _migrate(store, procedure)
            store.unwritable = hindrance
    except BaseException:
        store.close()
        raise
    return store


def _migrate_in_place(store: Store, procedure: Procedure) -> str:
    """Returns what stood in the way, if anything did."""
    try:
        back_up_for_good(store, f"before-format-{FORMAT}")
        _migrate(store, procedure)
    except Impossible as refusal:
        return f"{store.path} must be brought up to format {FORMAT} before play can go on. {refusal}"
    return ""


def _migrate(store: Store, procedure: Procedure) -> None:
    # A step rewrites plain rows, and names none of our classes, so that it goes on working as those change.
    from hexmarch.journal import format_1, format_2

    steps: dict[int, Callable[[Store], None]] = {1: format_1.to_format_2, 2: format_2.to_format_3}
    with store.transaction(write=True):
        if store.format == FORMAT:  # Another window got there first.
            return
        for format in range(store.format, FORMAT):
            steps[format](store)
        history = History(store, procedure)
        history.make_snapshots_again()
        history.make_stretches_again()
        store.mark_as_current()
