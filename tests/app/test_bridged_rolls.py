"""Rolls that come over the bridge fill their checks, and never get in the GM's way."""

import time
from contextlib import closing
from math import inf

import pytest

from config.settings import save_setting
from tests.app.bridged import open_checks
from tests.app.gm import in_app
from tests.memory_game import campaign_in
from tests.roll20.page_markup import inline, sheet_2014, talk, template, typed
from tui.campaigns import open_campaign
from tui.play import unseen

_TO_THE_ACTIONS = ("declare 0202", "weather", "skip", "role Ash lead", "role Bryn scout", "role Cor forage")


@pytest.fixture
def acting(tmp_path, roll20):
    """Runs a test with the bridge up, and three checks open."""

    def run(play, *more):
        campaign = campaign_in(tmp_path / "vale", attended=True)
        for command in (*_TO_THE_ACTIONS, *more):
            campaign.do(command)

        async def bridged(gm):
            await roll20.comes_up(gm)
            await play(gm)

        in_app(campaign, bridged)

    return run


@pytest.fixture
def slow_to_see(roll20, monkeypatch):
    """Call it for the GM to have seen the change."""
    monkeypatch.setattr(unseen, "SECONDS_TO_SEE", inf)
    return lambda: monkeypatch.setattr(unseen, "SECONDS_TO_SEE", 0)


def test_a_fill_shows_its_dice_is_one_undo_and_is_not_repeated_even_after_a_restart(acting, roll20, tmp_path):
    roll = sheet_2014("Survival", 5, 3, 12, grey=0)

    async def play(gm):
        await roll20.rolls(gm, open_checks(gm)["forage"], 9)
        await roll20.shows(gm, roll, "Ash", id="once")
        assert "Ash 17, from 1d20+5 [3] and 1d20+5 [12]" in gm.words
        await gm.press("u")
        await roll20.shows(gm, roll, "Ash", id="once")
        assert list(open_checks(gm)) == ["lead", "scout"]

    async def again(gm):
        await roll20.comes_up(gm)
        await roll20.shows(gm, roll, "Ash", id="once")
        assert list(open_checks(gm)) == ["lead", "scout"]
        await roll20.shows(gm, roll, "Ash")
        assert list(open_checks(gm)) == ["scout"]

    acting(play)
    in_app(open_campaign(tmp_path / "vale", attended=True), again)


def test_history_and_talk_are_passed_over_and_a_roll_of_unknown_age_waits(acting, roll20):
    async def play(gm):
        lead = open_checks(gm)["lead"]
        await roll20.rolls(gm, lead, 12, made=(-inf, time.time() - 600))
        await roll20.shows(gm, talk("I got 17 for Survival"), "Ash")
        assert "unclear" not in gm.words
        await roll20.rolls(gm, lead, 11, made=(-inf, time.time()))
        assert "1 unclear" in gm.words
        assert "lead" in open_checks(gm)
        await gm.press("Q enter Q")
        assert "Entered as Lead the March: Ash 16" in gm.words
        assert "it was rolled before its check opened" in gm.words

    acting(play)


def test_unclear_rolls_wait_without_a_dialog_and_go_with_their_checks(acting, roll20):
    async def play(gm):
        for face in (12, 13, 14):
            await roll20.shows(gm, sheet_2014("Survival", 5, face), "Sam")
        assert not gm.in_dialog
        assert "3 unclear" in gm.words
        await gm.press("Q down down enter Q enter")
        assert any("Ash" in line and "18" in line for line in gm.log)
        assert "1 unclear" in gm.words
        await gm.press("enter")
        assert "unclear" not in gm.words

    acting(play)


@pytest.mark.parametrize("keys", [": n o t", "1", "l", "?", "p enter"])
def test_a_roll_waits_while_the_gm_is_typing_or_elsewhere(acting, roll20, keys):
    async def play(gm):
        await gm.press(keys)
        before = gm.text.splitlines()[1:]
        await roll20.rolls(gm, open_checks(gm)["lead"], 12)
        assert gm.text.splitlines()[1:] == before
        await gm.press("escape escape")
        assert "lead" not in open_checks(gm)

    acting(play)


def test_digits_go_to_the_check_that_they_were_begun_for(acting, roll20):
    async def play(gm):
        await gm.press("1")
        await roll20.rolls(gm, open_checks(gm)["lead"], 3)
        assert "1 in hand" in gm.words
        await gm.press("9 enter")
        assert list(open_checks(gm)) == ["scout", "forage"]
        assert any("Ash" in line and "19" in line for line in gm.log)

    acting(play)


@pytest.mark.parametrize("key", ["enter", "u", "n", "d"])
def test_a_key_pressed_as_the_last_roll_lands_does_nothing(acting, roll20, slow_to_see, key):
    async def play(gm):
        await roll20.rolls(gm, open_checks(gm)["forage"], 12)
        log = gm.log
        await gm.press(key)
        assert gm.log == log
        assert f"so {key} did nothing. Hunt and Forage: Cor 15, from 1d20+3 [12]." in gm.words
        slow_to_see()
        await gm.press("enter")
        assert gm.screen.view.position.progress.walked

    acting(play, "lead Ash 20", "scout Bryn 10")


def test_digits_begun_as_their_check_is_filled_do_not_slip_into_the_next(acting, roll20, slow_to_see):
    async def play(gm):
        await roll20.rolls(gm, open_checks(gm)["lead"], 12)
        await gm.press("1")
        slow_to_see()
        await gm.press("7 enter")
        assert "scout" in open_checks(gm)
        await gm.press("enter")
        assert "scout" not in open_checks(gm)

    acting(play)


def test_a_fill_leaves_the_chosen_check_and_the_cursor(acting, roll20):
    async def play(gm):
        await gm.press("tab tab right")
        cursor = gm.screen.view.cursor
        await roll20.rolls(gm, open_checks(gm)["lead"], 12)
        assert (gm.screen.view.check.id, gm.screen.view.cursor) == ("forage", cursor)

    acting(play)


def test_a_roll_is_not_kept_for_a_check_that_opens_later_or_for_another_party(acting, roll20):
    async def play(gm):
        await roll20.shows(gm, typed("2d6", 7, 3, 4), "Sam")
        await gm.press(":")
        await roll20.shows(gm, sheet_2014("Survival", 5, 12), "Ash")
        await gm.burst(*"form Scouts Dov", "enter")
        assert gm.screen.view.position.party.name == "Scouts"
        await roll20.shows(gm, sheet_2014("Survival", 5, 12), "Ash")
        await gm.press("u")
        assert len(open_checks(gm)) == 3

    acting(play)


def test_the_players_view_shows_nothing_of_a_whispered_or_unclear_roll(acting, roll20):
    async def play(gm):
        await gm.press("v")
        before = gm.text
        await roll20.rolls(gm, open_checks(gm)["lead"], 12, classes="private")
        await roll20.shows(gm, sheet_2014("Survival", 5, 12), "Sam")
        await roll20.shows(gm, template("ose", inline("1d6", 2, 2)), "Sam", classes="whisper")
        assert gm.text == before
        await roll20.rolls(gm, open_checks(gm)["scout"], 12)
        await gm.press("Q")
        assert not gm.in_dialog
        await gm.press("v")
        assert list(open_checks(gm)) == ["forage"]

    acting(play)


def test_rolls_are_kept_while_the_day_stops_for_a_timer(acting, roll20):
    async def play(gm):
        checks = open_checks(gm).values()
        await gm.rule("on 1 The cult arrives")
        for check in checks:
            await roll20.rolls(gm, check, 12)
        assert "Due: The cult arrives" in gm.words
        assert "3 in hand" in gm.words
        await gm.press("enter")
        assert len(gm.screen.view.position.progress.checks) == 3

    acting(play)


def test_a_message_that_cannot_be_read_can_be_saved(acting, roll20, tmp_path):
    async def play(gm):
        await roll20.shows(gm, template("ose", inline("1d6", 2, 2)), "Sam")
        assert "could not be read" in gm.words
        await gm.press("Q s")
        await gm.sees("Saved")

    acting(play)
    assert "sheet-rolltemplate-ose" in (tmp_path / "vale/exports/unread-message.txt").read_text(encoding="utf-8")


def test_a_roll_that_lands_as_another_window_plays_fills_only_what_is_still_open(acting, roll20, tmp_path):
    async def play(gm):
        checks = open_checks(gm)
        with closing(open_campaign(tmp_path / "vale", attended=False)) as other:
            other.do("lead Ash 20")
        await roll20.rolls(gm, checks["scout"], 3)
        await roll20.shows(gm, sheet_2014("Survival", 5, 3), "Ash")
        assert {action: check.total for action, check in gm.screen.view.position.progress.checks.items()} == {
            "lead": 20,
            "scout": 7,
        }

    acting(play)


def test_the_watch_is_not_called_by_itself_until_the_days_encounter_is_fired_and_camp_is_made(tmp_path, roll20):
    save_setting("call_by_itself", True)
    campaign = campaign_in(tmp_path / "vale", attended=True)
    campaign.do(*_TO_THE_ACTIONS[:2], "encounter 7", "lead Ash 12", "scout Bryn 11", "forage Cor 10", "move 0202")

    async def play(gm):
        await roll20.comes_up(gm)
        assert "Fire it" in gm.words
        assert roll20.sent == []
        await gm.press("enter")
        assert roll20.sent == []
        await gm.press("enter")
        assert len(roll20.sent) == 1

    in_app(campaign, play)
