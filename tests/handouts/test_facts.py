"""Handouts, chat and the recap are made from the log's facts, and from the moves."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from config.rule_packs import load_rules
from hexmarch.engine.facts import CheckMade, MealServed, ReadOut, SitesFound, Walked
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import TimeOfDay
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.views.export import gm_view, player_view
from hexmarch.handouts.document import Style
from hexmarch.handouts.hex_sheet import hex_sheet
from hexmarch.handouts.markup import as_plain_text
from hexmarch.handouts.pictures.maps import map_svg
from hexmarch.handouts.travel_log import travel_log
from hexmarch.roll20 import chat
from hexmarch.roll20.template import as_shown
from hexmarch.web.recap import build_recap
from scripts.autoplay import play_until
from tests.handouts.test_documents import texts
from tests.roll20.games import played
from tui.campaigns import copy_sample, open_campaign

A_MARCH = "declare 0202 ; weather Hot ; lead Ash 30 ; move 0202 0302"


@pytest.fixture(scope="module", params=["verdigras", "dae"])
def week(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("week") / "campaign"
    copy_sample(PROCEDURES[request.param], folder, seed=3)
    with closing(open_campaign(folder, attended=True)) as campaign:
        play_until(campaign, 8)
        campaign.do("food all +1", "roll 2d6", "site 0101 obvious site Cairn", "place 0101")
        return campaign.position, campaign.log()


def all_that_is_read(position, log):
    players = player_view(position, "Week", log)
    read = [build_recap(players, None, with_log=True).preview]
    for view in (players, gm_view(position, "Week", log)):
        read += [travel_log(view), hex_sheet(view, view.at), map_svg(view), chat.step_result(view)]
        read += [chat.day_summary(view, chapter.day) for chapter in view.log]
    return read


def test_nothing_depends_on_the_wording_of_a_line_that_has_a_fact(week):
    position, log = week
    assert {Walked, ReadOut, SitesFound, MealServed} <= {type(line.fact) for line in log}
    scrambled = [replace(line, text=line.text[::-1]) if line.fact else line for line in log]
    assert all_that_is_read(position, scrambled) == all_that_is_read(position, log)


def test_the_story_depends_on_neither_topics_nor_the_wording_of_a_line_that_was_given_a_sentence(week):
    position, log = week
    scrambled = [
        replace(line, topic=line.topic[::-1], text=line.text if line.story.sentence is None else "?") for line in log
    ]
    first, second = (travel_log(player_view(position, "Week", lines)) for lines in (log, scrambled))
    for style in (Style.HEADING, Style.CAPTION, Style.BODY, Style.QUOTE):
        assert texts(first, style) == texts(second, style)


def test_a_line_has_its_party_its_time_and_an_id_of_its_own():
    vale = played("move 0202 ; hazard 6 ; resolve 6 ; end ; tell Rain ; tell Rain", "dae")
    line = vale.log[-1]
    assert (line.party, line.day, line.date, line.time) == ("Party", 1, 0, TimeOfDay(turn=2, hour=10))
    assert len({line.id for line in vale.log}) == len(vale.log)


def test_an_id_does_not_count_the_secret_lines():
    plain, secretive = played("tell Rain ; tell Rain"), played("note Rain ; tell Rain ; note Rain ; tell Rain")
    assert plain.player_view().log == secretive.player_view().log


def test_the_fact_of_a_track_check_keeps_its_dc_secret():
    vale = played("follow ; weather Hot ; track Ash 12 vs 19")
    assert vale.player_view().log[-1].entries[-1].fact == CheckMade("Ash", 12)


def test_a_renamed_band_keeps_the_leaders_sentence(tmp_path):
    (tmp_path / "rules.toml").write_text('[bands.great]\nname = "triumph"', encoding="utf-8")
    rules = load_rules(PROCEDURES["verdigras"], tmp_path / "rules.toml")
    log = as_plain_text(travel_log(played(A_MARCH, rules=rules).gm_view()))
    assert "Ash leads, and sets a fine pace." in log
    assert "triumph: 3 hexes" in log


def test_an_amended_line_is_told_in_the_gms_words_alone():
    vale = played(A_MARCH)
    vale.do(f"amend {vale.log[-1].number} On to 0909 Desert.")
    assert texts(travel_log(vale.player_view()), Style.BODY)[-1].endswith("the grasslands. On to 0909 Desert.")


@pytest.mark.parametrize("mend", ["strike {}", "amend {} They dawdle."])
def test_mending_a_step_changes_neither_the_route_nor_the_trail_nor_the_count(mend):
    def journey(view):
        log = travel_log(view)
        return texts(log, Style.CAPTION), texts(log, Style.HEADING), map_svg(view), hex_sheet(view, Hex(2, 2))

    vale = played(A_MARCH)
    before = journey(vale.player_view())
    for line in [line for line in vale.log if line.path]:
        vale.do(mend.format(line.number))
        assert journey(vale.player_view()) == before
        assert "Route: 0102 → 0202 → 0302" in as_shown(chat.day_summary(vale.player_view()))


def test_correcting_the_day_leaves_what_was_played_under_its_own():
    view = played("tell Early ; day 9 ; tell Late").player_view()
    assert texts(travel_log(view), Style.HEADING) == ["Day 1", "Day 9"]
    assert "Early" in chat.day_summary(view, 1)
    assert "Early" not in chat.day_summary(view, 9)
