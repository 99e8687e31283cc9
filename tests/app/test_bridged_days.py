"""Whole days over the bridge, and the keys that they take."""

import pytest

from config.settings import save_setting
from tests.app.bridged import open_checks
from tests.app.gm import in_app
from tests.memory_game import campaign_in
from tests.roll20.page_markup import typed


@pytest.mark.parametrize("player_dice", ["app", "typed"])
@pytest.mark.parametrize(
    ("by_itself", "keys"), [(False, "d enter O enter enter O enter c"), (True, "d enter enter enter enter enter c")]
)
def test_a_two_hex_day_takes_at_most_eight_keys_and_no_digit(tmp_path, roll20, player_dice, by_itself, keys):
    if by_itself:
        save_setting("call_by_itself", True)
    rolled = []

    async def play(gm):
        await roll20.comes_up(gm)
        for key in keys.split():
            await gm.press(key)
            # The players roll what the latest call asks for, the last first.
            while due := [one for one in open_checks(gm).values() if one.call.title in "".join(roll20.sent[-1:])]:
                rolled.append(due[-1].id)
                await roll20.rolls(gm, due[-1], 14 if due[-1].call.skill else 5)
                assert due[-1].id not in open_checks(gm)
        assert (gm.status["day"], str(gm.screen.view.position.party.at)) == (2, "0303")

    in_app(campaign_in(tmp_path / "vale", attended=True, player_dice=player_dice), play)
    assert len(rolled) == 8
    assert ["your rolls" in line for line in roll20.sent] == [True, True, False]
    assert "The Vale: Day 1" in roll20.sent[-1]
    assert roll20.copied == []


def test_actions_rolled_before_the_encounter_wait_for_it_and_do_not_skip_it(tmp_path, roll20):
    async def play(gm):
        await roll20.comes_up(gm)
        await gm.press("d enter O")
        for check in gm.screen.view.checklist.prompt.held_back:
            await roll20.rolls(gm, check, 14)
        assert list(open_checks(gm)) == ["encounter"]
        assert "3 in hand" in gm.words
        await gm.press("enter")
        day = gm.screen.view.position.progress
        assert (len(day.checks), day.skipped, day.walked) == (3, frozenset(), ())

    in_app(campaign_in(tmp_path / "vale", attended=True), play)


def test_rolls_that_are_entered_together_all_show_their_dice(tmp_path, roll20):
    async def play(gm):
        await roll20.comes_up(gm)
        await gm.press("d enter O")
        for check in gm.screen.view.checklist.prompt.held_back:
            await roll20.rolls(gm, check, 14)
        await roll20.rolls(gm, open_checks(gm)["encounter"], 5)
        assert (gm.words.count("[14]"), gm.words.count("[5]")) == (3, 1)

    in_app(campaign_in(tmp_path / "vale", attended=True), play)


def test_with_the_bridge_up_daes_hazard_roll_leaves_the_forage_die_to_the_players(tmp_path, roll20):
    async def play(gm):
        await roll20.comes_up(gm)
        await gm.press("F enter O")
        await roll20.shows(gm, typed("1d6 Forage", 6, 6), "Sam")
        assert "Forage: 6, from 1d6 [6]." in gm.words

    in_app(campaign_in(tmp_path / "dae", "dae", attended=True), play)


def test_daes_forage_die_is_called_for_and_filled_on_each_turn(tmp_path, roll20):
    save_setting("call_by_itself", True)

    async def play(gm):
        await roll20.comes_up(gm)
        for turn in (1, 2):
            await gm.rule("forage")
            await gm.rule("hazard 6")
            assert len(roll20.sent) == turn
            await roll20.shows(gm, typed("1d6 Forage", 6, 6), "Sam")
            assert "Forage: 6, from 1d6 [6]." in gm.words
            await gm.rule("end")
        assert sum("rolled 6" in line for line in gm.log) == 2

    in_app(campaign_in(tmp_path / "dae", "dae", attended=True, player_dice="typed"), play)


def test_the_footer_shows_the_key_that_calls_while_the_bridge_is_up_and_rolls_are_due(tmp_path, roll20):
    async def play(gm):
        await roll20.comes_up(gm)
        assert "O Call for rolls" not in gm.words
        await gm.press("d enter")
        assert "O Call for rolls" in gm.words
        await roll20.goes_down(gm)
        await gm.press("tab")
        assert "O Call for rolls" not in gm.words

    in_app(campaign_in(tmp_path / "vale", attended=True), play)
