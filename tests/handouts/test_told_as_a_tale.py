"""Our filler, the home town, a dungeon in the notes and a long stay all read as part of one tale."""

import re
from contextlib import closing

import pytest

from config.rule_packs import load_rules
from hexmarch.engine.encounters import summary
from hexmarch.engine.facts import SitesFound
from hexmarch.engine.party import Encounter
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.rules import Outcome
from hexmarch.handouts.sentences import meeting_in_words
from tests.campaign.test_importing import take
from tests.handouts.test_travel_log import tale
from tests.memory_game import campaign_in
from tests.roll20.games import played


def told(game):
    return [entry for chapter in game.player_view().log for entry in chapter.entries]


def supplies(game):
    days = game.player_view().log
    return [(day.day, entry.text) for day in days for entry in day.entries if entry.topic == "Supplies"]


def test_our_filler_is_in_the_third_person_and_only_its_first_sentence_opens_with_dice():
    rows = [row.text for table in load_rules(PROCEDURES["dae"]).tables.values() for row in table.rows]
    assert len(rows) > 200
    assert [row for row in rows if re.search(r"(?i)\byou(rs?|rself)?\b|[.!?] \{\d", row)] == []


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        ("3 riders ask the way.", "Three riders ask the way."),
        ("20 orcs hold the ledge.", "Twenty orcs hold the ledge."),
        ("47 crows watch from the wall.", "Forty-seven crows watch from the wall."),
        ("1 000 bats pour from the cave.", "1 000 bats pour from the cave."),
        ("7 gnolls", "They meet 7 gnolls."),
    ],
)
def test_a_sentence_opens_with_its_number_in_words(row, sentence):
    assert meeting_in_words(row) == sentence


def test_a_pending_row_says_what_is_still_to_be_rolled():
    pending = Encounter("hills", 8, Outcome.BOON, "{1d4} dogs follow {table:traveller}.")
    assert summary(pending) == "1d4 dogs follow (a roll on the traveller table)."


@pytest.fixture
def keyed(tmp_path):
    with closing(campaign_in(tmp_path / "vale", "dae")) as campaign:
        take(campaign, "hex,settlement\n0102,Peat\n")
        yield campaign


@pytest.mark.parametrize("telling", ["discover 0102", "discover Peat"])
def test_nobody_finds_the_town_that_they_start_in(keyed, telling):
    keyed.do(telling)
    assert tale(keyed) == ["The expedition gathers at Peat."]
    assert not [entry for entry in told(keyed) if isinstance(entry.fact, SitesFound)]


def test_once_play_has_begun_it_is_a_find(keyed):
    keyed.do("stay 1", "discover Peat")
    assert "discover Peat" in tale(keyed)[-1]


def test_a_dungeon_that_is_no_site_can_be_named_for_that_visit():
    game = played("enter ; hazard 6 ; name-place the Sigil Vault ; resolve 2 ; end ; enter ; resolve 1", "dae")
    assert " ".join(tale(game)).count("the Sigil Vault") == 1
    assert "they enter the Sigil Vault, and spend 2 hours there." in " ".join(tale(game))
    with pytest.raises(Impossible, match="not entering"):
        game.do("name-place the Pit")


def test_a_stay_has_one_line_for_each_thing_used_and_says_when_any_ran_out():
    stock = "food all 0 ; water all 0 ; food 400 ; water 400 ; stock oil 50 ; stock torches 8"
    game = played(f"{stock} ; consume oil 1 day ; consume torches 1 turn ; stay 30", "dae")
    food, water = (400 - game.position.party.stock(supply) for supply in ("food", "water"))
    assert supplies(game) == [
        (2, "Torches 8 → 0 (none left)."),
        (30, f"Rations: {food} food and {water} water."),
        (30, "Oil 50 → 20 (used)."),
    ]


def test_hunger_in_a_stay_is_told_on_the_day_that_it_begins():
    game = played("food all 2 ; water all 50 ; stay 30", "verdigras")
    assert [day for day, text in supplies(game) if "No food" in text] == [3]


def test_a_town_that_they_come_back_to_is_named_without_its_inn():
    town = "site 0102 obvious settlement Peat ; site 0102 obvious inn The Ram"
    game = played(f"{town} ; move 0202 0102 ; hazard 6 ; resolve 6", "dae")
    assert tale(game)[-1].endswith("to Peat.")
