"""The log's part in the step from format 2, which told the players of prep and corrections.

A line is known by its topic, its fact and its command, and never by its words.
"""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import msgpack

from hexmarch.journal.codec import pack, unpack
from hexmarch.journal.store import Store

Record = dict[str, Any]

_SIGNED = re.compile(r"\s[-+−] ?[0-9]")
_PLACE = re.compile(r"(?:force +)?place\b", re.IGNORECASE)
_FOUNDING_STEP = 1


def set_prep_apart(store: Store) -> None:
    commands = {step: command for step, *_, command, _ in store.rows("entries")}
    rows = [(number, step, *msgpack.decode(data)) for number, step, data in store.rows("lines", "1 ORDER BY number")]
    at_home = [line for _, step, line, _ in rows if step == _FOUNDING_STEP and _kind(line) == "SitesFound"]
    changed = {}
    for number, step, line, mends in rows:
        if line["secret"]:
            continue
        # What the GM has reworded was meant for the players.
        if not mends and _is_prep(line, commands.get(step, "")):
            changed[number] = line | {"secret": True}
        elif story := _story(line, at_home):
            changed[number] = line | {"story": line.get("story", {}) | story}
        else:
            continue
        store.put("lines", number, step, msgpack.encode((changed[number], mends)))
    for *columns, data in store.rows("entries"):
        events = unpack(data)
        if (converted := [_logged(event, changed) for event in events]) != events:
            store.put("entries", *columns, pack(converted))


def _logged(event: Record, changed: dict[int, Record]) -> Record:
    if event["type"] == "Logged" and (line := changed.get(event["line"]["number"])):
        return event | {"line": line}
    return event


def _kind(line: Record) -> str:
    return str((line.get("fact") or {}).get("type", ""))


def _is_prep(line: Record, command: str) -> bool:
    match line["topic"], _kind(line):
        case "Date" | "Pace" | "Party", "":
            return True
        case "Travel", "":
            return bool(_PLACE.match(command)) and not line.get("path")
        case _, "SheetSaved":
            return not line["date"]
        case _, "CountChanged":
            by_hand = line["fact"].get("who") and not line["fact"].get("why")
            return bool(by_hand) and not _SIGNED.search(command)
    return False


def _story(line: Record, at_home: Sequence[Record]) -> Record:
    """What the travel log needs so as not to repeat itself, nor have the party find its own home."""
    if line in at_home:
        return {"sentence": ""}
    if line["number"] == 1 and at_home:
        return {"sentence": f"The expedition gathers at {' and '.join(at_home[0]['fact']['sites'])}."}
    is_a_full_meal = _kind(line) == "MealServed" and not line["fact"].get("short")
    return {"routine": True} if is_a_full_meal or _kind(line) == "CheckMade" else {}
