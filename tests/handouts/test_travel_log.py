"""The travel log reads as a person would have written it."""

import re
from contextlib import closing
from itertools import pairwise

import pytest

from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.views.export import player_view
from hexmarch.engine.world import Place, Site, SiteKind, Tier
from hexmarch.handouts.document import Style
from hexmarch.handouts.markup import as_markdown
from hexmarch.handouts.travel_log import travel_log
from scripts.autoplay import play_until
from tests.engine.test_key_in_play import column
from tests.handouts.test_documents import texts
from tests.roll20.games import A_DAY, played
from tui.campaigns import copy_sample, open_campaign

A_DAY_IN_CAMP = "hold ; weather ; rest"
BARROW = "site 0102 obvious site The Barrow ; discover The Barrow"


def tale(game):
    return texts(travel_log(game.player_view()), Style.BODY)


def headings(game):
    return texts(travel_log(game.player_view()), Style.HEADING)


def days_of(view):
    return as_markdown(travel_log(view)).split("\n## ")[1:]


def sentences(day):
    prose = (line for line in day.splitlines()[1:] if line and line[0] not in "*>")
    return [sentence for line in prose for sentence in re.split(r"(?<=\.) ", line)]


@pytest.fixture(scope="module", params=["verdigras", "dae"])
def fortnight(request, tmp_path_factory):
    """The log's days, as they were told after each."""
    folder, tellings = tmp_path_factory.mktemp("fortnight") / "campaign", []
    copy_sample(PROCEDURES[request.param], folder, seed=5)
    with closing(open_campaign(folder, attended=True)) as campaign:
        campaign.do("food all 20", "water all 20")
        for day in range(2, 16):
            play_until(campaign, day)
            tellings.append(days_of(campaign.player_view()))
    return tellings


def test_no_sentence_comes_on_two_days_running(fortnight):
    days = list(map(sentences, fortnight[-1]))
    assert len(days) >= 14
    assert [set(today) & set(tomorrow) for today, tomorrow in pairwise(days) if set(today) & set(tomorrow)] == []


def test_no_two_sentences_in_a_row_begin_with_the_party(fortnight):
    for day in map(sentences, fortnight[-1]):
        assert not any(one.startswith("The party") and other.startswith("The party") for one, other in pairwise(day))


def test_later_days_leave_the_earlier_ones_as_they_were_told(fortnight):
    for played_out, telling in enumerate(fortnight, 1):
        assert [day.strip() for day in telling[:played_out]] == [day.strip() for day in fortnight[-1][:played_out]]


def test_a_site_that_is_found_later_renames_no_day():
    vale = played(f"{A_DAY} ; site 0202 hidden site The Barrow ; discover The Barrow")
    assert headings(vale) == ["Day 1: Grasslands", "Day 2"]


def test_the_expedition_gathers_in_its_town_and_does_not_find_it():
    sites = (Site("The Ram", Tier.OBVIOUS, SiteKind.INN), Site("Wick", Tier.OBVIOUS, SiteKind.SETTLEMENT))
    game = column("verdigras", h0101=Place("grassland", sites=sites))
    game.do("hold")
    assert tale(game) == ["The expedition gathers at Wick, with The Ram close by.", "They stay at Wick."]
    assert game.position.world.known_sites(Hex(1, 1)) == list(sites)


@pytest.mark.parametrize(
    ("said", "told"),
    [("5 gnolls", "They meet 5 gnolls."), ("A troll blocks the door", "A troll blocks the door."), ("Run!", "Run!")],
)
def test_an_encounter_is_a_sentence_before_the_next_one(said, told):
    vale = played(f"hold ; weather ; meet trolls ; inn ; fire as {said}")
    assert tale(vale)[-1] == f"{told} The inn raises the alarm in good time."


def test_a_stay_has_one_heading_and_says_when_the_food_ran_out():
    vale = played(f"{BARROW} ; water all 30 ; stay 9 ; tell Out at last.")
    assert headings(vale) == ["Days 1 to 9: The Barrow", "Day 10"]
    assert tale(vale)[-3:-1] == [
        "They spend 9 days at The Barrow.",
        "From day 4 there is not enough food to go round.",
    ]


def test_a_dungeon_is_named():
    game = played(f"{BARROW} ; enter ; hazard 6 ; resolve 9", "dae")
    assert tale(game)[-1].endswith("At first light they enter The Barrow, and spend 9 hours there.")


def test_quiet_days_after_the_first_are_one_sentence_until_something_happens():
    vale = played(" ; ".join(["food all 20", "water all 20", *[A_DAY_IN_CAMP] * 7, "hold", "tell Riders come."]))
    assert headings(vale) == ["Day 1", "Day 2", "Days 3 to 7", "Day 8"]
    assert "They stay on for 5 more quiet days." in tale(vale)


def test_easy_days_on_the_road_are_one_sentence_too():
    vale = played("food all 20 ; water all 20 ; fog all explored ; stay 1 ; uneventful 0202 0302 0202 0102 0202 0302")
    assert headings(vale)[1:] == ["Day 2: Grasslands", "Days 3 and 4: Grasslands"]
    assert tale(vale)[-1].startswith("For 2 more quiet days they ")


def test_parties_part_and_meet_and_the_first_has_no_name():
    vale = played(f"{BARROW} ; form Alpha Ash Bryn ; stay 2 ; merge Party")

    def story_of(party):
        lines = [line for line in vale.log if line.party == party]
        return texts(travel_log(player_view(vale.position, "The Vale", lines)), Style.BODY)

    assert story_of("Alpha") == [
        "In the grasslands, Ash and Bryn form a company named Alpha.",
        "They spend 2 days at The Barrow.",
        "Cor and Dov join them.",
    ]
    assert story_of("Party")[1:] == [
        "Ash and Bryn part from the rest, under the name Alpha.",
        "They wait 2 days at The Barrow for Alpha.",
        "They join Alpha in the grasslands.",
    ]


def test_the_players_small_print_has_only_what_is_notable_and_the_gms_has_every_sum():
    vale = played("declare 0202 ; weather Hot ; lead Ash 21 ; scout Bryn 12 ; move 0202 ; camp ; watch 1 Cor 9 ; rest")
    players, gm = travel_log(vale.player_view()), travel_log(vale.gm_view())
    assert texts(players, Style.ASIDE) == ["Lead the March: Ash rolled 21 against DC 11"]
    assert players.blocks[0].text.endswith("It has food for 2 days and water for 3 days.")
    [sums] = texts(gm, Style.ASIDE)
    assert [
        part for part in ("Bryn: 12 against DC 11", "Rations: 4 food and 4 water.", "Cor: 9") if part not in sums
    ] == []


def test_a_party_that_goes_by_a_members_name_is_not_named_again():
    said = played('form "Ash\'s party" Ash ; switch Party ; merge Ash').said().splitlines()
    assert said[1:3] == ["Ash parts from the rest.", "At 0102 Grasslands, Ash forms a party of their own."]
    assert said[-1] == "Ash joins them."


def test_one_of_a_plural_is_not_given_as_one_torches():
    assert travel_log(played("stock torches 1").player_view()).blocks[0].text.endswith(" and torches ×1.")
