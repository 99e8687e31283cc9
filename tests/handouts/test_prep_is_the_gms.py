"""Prep and corrections reach nothing that the players read. What happens in the story does."""

import pytest

from hexmarch.handouts.markup import as_plain_text
from hexmarch.handouts.travel_log import travel_log
from hexmarch.roll20 import chat
from hexmarch.roll20.template import as_shown
from tests.roll20.games import A_DAY, played

ALWAYS_THE_GMS = [
    "food all 7",
    "gold 50",
    "stock torches 6 ; consume torches 1 ; remove-stock torches",
    "give Ash Bryn food 1",
    "hand-over Ash pool",
    "short Ash",
    "exhaustion Ash 2",
    "hungry Ash +1 ; dry all 2",
    "member Ash away ; member Ash active ; member Bryn passive",
    "member Ash away ; leave Ash",
    "sheet Ash name Ashe ; sheet Bryn survival 3",
    "place 0303",
    "day 7",
    "pace +1",
]
IN_THE_STORY = [
    ("join Eve", "Eve joins the party."),
    ("leave Dov", "Dov leaves the party."),
    ("food +6", "Food +6"),
    ("gold Ash +2 ; gold Cor +2", "Ash and Cor: gold +2"),
    ("exhaustion Ash +1", "Ash: exhaustion +1"),
    ("refill", "They take on water."),
]


def read(game):
    return as_plain_text(travel_log(game.player_view()))


@pytest.mark.parametrize("before", ["tell Dawn", A_DAY])
@pytest.mark.parametrize("prep", ALWAYS_THE_GMS)
def test_prep_and_corrections_are_logged_for_the_gm_alone(before, prep):
    vale = played(before)
    told, lines = vale.player_view().log, len(vale.log)
    vale.do(prep)
    assert vale.player_view().log == told
    assert len(vale.log) > lines


@pytest.mark.parametrize(("command", "told"), IN_THE_STORY)
def test_the_same_ruling_is_prep_before_play_and_story_on_the_road(command, told):
    assert played(command).player_view().log == played("note Nothing").player_view().log
    assert told in read(played(f"{A_DAY} ; {command}"))


@pytest.mark.parametrize("where", ["home 0202", "site 0202 obvious settlement Netherby ; discover Netherby"])
def test_the_roster_changes_unremarked_at_home_or_in_a_town(where):
    assert "Eve" not in played(f"{A_DAY} ; {where} ; join Eve ; leave Eve").said()


def test_a_purchase_and_a_death_are_always_told_and_once():
    log = read(played("gold 9 ; buy food 2 ; member Dov dead ; member Dov dead ; hand-over Dov all"))
    assert log.count("Dov dies.") == 1
    assert "What Dov carried passes to Ash, Bryn and Cor." in log
    assert "Bought food ×2 for 2 gp" in log


def test_a_site_found_by_place_is_told_and_the_false_start_is_not():
    vale = played("site 0303 obvious settlement Netherby ; place 0303")
    assert read(vale).endswith("Day 1\nThey are at Netherby.")
    assert "gathers" not in chat.day_summary(vale.player_view())


def test_a_check_entered_again_takes_back_what_it_brought():
    vale = played("declare 0202 ; weather Hot ; lead Ash 0 ; forage Cor 20 ; move 0202")
    assert "exhaustion 0 → 1" in vale.said()
    assert "Provisions 0 → 1" in vale.said()
    vale.do("force lead Ash 15 ; force forage Cor 4")
    shown = as_shown(chat.day_summary(vale.player_view()))
    assert "exhaustion" not in shown
    assert "Provisions" not in shown
