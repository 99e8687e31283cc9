"""The saved format allows additions only. A released format's schema.json never changes."""

import json
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import msgpack

from hexmarch.campaign.folder import read_cover
from hexmarch.engine.chance import face
from hexmarch.journal.codec import Codec, decode_line
from hexmarch.journal.migrations import open_journal
from tests.journal.schema import breaches, dropped, schema
from tests.memory_game import MemoryGame

FIXTURES = Path(__file__).parents[1] / "fixtures"
FORMAT_1 = json.loads((FIXTURES / "format-1" / "schema.json").read_text(encoding="utf-8"))
FORMAT_2 = json.loads((FIXTURES / "format-2" / "schema.json").read_text(encoding="utf-8"))
FORMAT_3 = json.loads((FIXTURES / "format-3" / "schema.json").read_text(encoding="utf-8"))

# The step to format 2 puts these under `fields`, `counts` and `causes`.
MEMBERS = ("con", "trance", "move", "exhaustion", "exhaustion.*", "fatigue", "rested")
MIGRATED_TO_2 = {f"MemberChanged.member.{path} is gone" for path in MEMBERS}
MIGRATED_TO_3 = {"DeckStacked.deck.today is gone", "DeckStacked.deck.modifier is gone"}


@pytest.mark.parametrize(("saved", "migrated"), [(FORMAT_1, MIGRATED_TO_2 | MIGRATED_TO_3), (FORMAT_2, MIGRATED_TO_3)])
def test_the_events_and_lines_of_an_earlier_format_have_only_been_added_to_or_migrated(saved, migrated):
    found = breaches({path: one for path, one in saved.items() if not path.startswith("state")}, schema())
    assert set(found) == migrated


def test_format_3_has_only_been_added_to():
    assert breaches(FORMAT_3, schema()) == []


@pytest.mark.parametrize(
    ("path", "entry", "breach"),
    [
        ("state.pending", None, "is gone"),
        ("Moved", None, "is gone"),
        ("progress:verdigras.roles", {"kinds": ["map"], "default": []}, "no longer takes list"),
        (
            "FogSet.fog",
            {"kinds": ["='hidden'", "='seen'", "='entered'"], "required": True},
            "no longer takes ='explored'",
        ),
        ("state.party.members.*.move", {"kinds": ["int"], "default": 90}, "has lost its default"),
        ("state.moon", {"kinds": ["int"], "required": True}, "is new, and needs a default"),
    ],
)
def test_any_other_change_is_a_breach(path, entry, breach):
    changed = {key: value for key, value in (FORMAT_1 | {path: entry}).items() if value}
    assert f"{path} {breach}" in breaches(FORMAT_1, changed)


@pytest.mark.parametrize("folder", sorted(FIXTURES.glob("*/*/")), ids=lambda folder: "/".join(folder.parts[-2:]))
def test_reading_a_row_drops_nothing_from_it(folder):
    procedure = read_cover(folder).procedure
    codec = Codec(procedure.progress_type)
    with closing(open_journal(folder / "journal.sqlite", procedure, leave_as_it_is=True)) as store:
        events = [data for *_, data in store.rows("entries")]
        pairs = [(zlib.decompress(data), codec.decode_events(data)) for data in events]
        pairs += [(zlib.decompress(data), codec.decode_state(data)) for *_, data in store.rows("snapshots")]
        pairs += [(data, decode_line(data)) for *_, data in store.rows("lines")]
    lost = [dropped(msgpack.decode(saved), msgpack.decode(msgpack.encode(read))) for saved, read in pairs]
    assert {path for paths in lost for path in paths} == set()


def test_a_dropped_key_is_found_at_any_depth():
    assert dropped({"a": [{"b": 1, "c": 2}], "d": [1, 2]}, {"a": [{"b": 1, "e": 2}], "d": [2, 1]}) == [".a.*.c"]


@pytest.mark.parametrize(
    ("seed", "stream", "first", "sides", "faces"),
    [
        (1, "deck", 0, 20, [4, 9, 16, 6, 16, 3]),
        (2**62 - 1, "checks", 0, 20, [16, 20, 11, 5, 6, 20]),
        (-5, "secret", 1000, 6, [2, 1, 4, 2, 3, 6]),
        (0, "roll", 0, 100, [91, 62, 88, 10, 81, 67]),
    ],
)
def test_the_dice_are_those_of_the_first_release(seed, stream, first, sides, faces):
    assert [face(seed, stream, first + roll, sides) for roll in range(6)] == faces


def test_so_are_the_shuffle_and_the_order_of_a_roll():
    vale = MemoryGame(seed=1)
    assert vale.state.world.deck.draw[:5] == ("Blizzard", "Thunderstorm", "Foggy", "Heat Wave", "Snowfall")
    assert vale.do("roll 4d6k3+1d20").lines[0].text == "4d6k3 (6, 1, 3, 1 dropped) + 1d20 (17) = 27"
