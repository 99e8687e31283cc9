"""The step from format 2 to format 3. tests/fixtures/format-2/schema.json says what format 2 held."""

from typing import Any

from hexmarch.journal.codec import pack, unpack
from hexmarch.journal.format_2_prep import set_prep_apart
from hexmarch.journal.store import Store

Record = dict[str, Any]


def to_format_3(store: Store) -> None:
    store.create("stretches", "key TEXT PRIMARY KEY, first INTEGER, last INTEGER")
    store.create("nights", "key TEXT PRIMARY KEY, first INTEGER, minute INTEGER")
    for *columns, data in store.rows("entries"):
        events = unpack(data)
        if (converted := [_event(event) for event in events]) != events:
            store.put("entries", *columns, pack(converted))
    set_prep_apart(store)


def _event(event: Record) -> Record:
    """Format 2 kept the day's weather in the deck. A party has it from the event that drew the card."""
    if event["type"] != "DeckStacked":
        return event
    deck = event["deck"]
    return event | {"deck": {"draw": deck["draw"], "discard": deck["discard"], "face_up": deck["today"]}}
