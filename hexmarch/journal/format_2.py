"""The step from format 2 to format 3. tests/fixtures/format-2/schema.json says what format 2 held."""

from hexmarch.journal.store import Store


def to_format_3(store: Store) -> None:
    """Its snapshots give the day's weather to the deck, and not to a party. The entries make them again."""
    store.delete("snapshots", "1")
    store.create("stretches", "key TEXT PRIMARY KEY, first INTEGER, last INTEGER")
