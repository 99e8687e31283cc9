"""Whole days, by keys alone."""

import pytest

from tests.app.gm import in_app
from tests.memory_game import campaign_in
from tui.campaigns import open_campaign


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_typed_totals_finish_a_day_for_four_in_fifteen_entries(tmp_path, size):
    entries = ["d", "enter", "2 enter", "2 5 enter", "1 2 enter", "1 8 enter", "enter", "f", "e", "d"]
    entries += ["9 enter", "1 0 enter", "1 1 enter", "1 2 enter", "enter"]

    async def play(gm):
        for entry in entries:
            await gm.press(entry)
        assert (gm.status["day"], gm.status["hex"]) == (2, "0402")
        assert gm.status["supplies"] == {"food": 8, "water": 12, "provisions": 1}
        assert sum(line.startswith("Shift") for line in gm.log) == 4

    assert len(entries) <= 15
    campaign = campaign_in(tmp_path, attended=True, season="summer")
    campaign.do("dc 10")
    in_app(campaign, play, size)


@pytest.mark.parametrize("seed", range(4))
def test_a_direction_and_then_only_enter_finish_a_day_in_twelve_keys(tmp_path, seed):
    async def play(gm):
        await gm.press("d")
        keys = 1
        while gm.status["day"] == 1 and keys < 12:
            await gm.press("enter")
            keys += 1
            assert not gm.in_dialog
        assert gm.status["day"] == 2

    in_app(campaign_in(tmp_path, seed=seed, attended=True), play, (80, 24))


def test_a_dae_turn_takes_its_choice_and_two_more_keys(tmp_path):
    async def play(gm):
        for turn, choice in enumerate(["d", "F", "h", "m", "S", "S"], 1):
            await gm.press(choice)
            assert gm.status["turn"] == turn
            await gm.press("enter enter")
        await gm.press("h")
        assert (gm.status["day"], gm.status["turn"]) == (2, 1)
        assert gm.member("Mule")["hungry_days"] == 0

    in_app(campaign_in(tmp_path, "dae", attended=True), play)


def test_direction_keys_lay_a_dae_path_and_show_its_cost(tmp_path):
    async def play(gm):
        await gm.press("d s s")
        assert "3 + 3 + 6 of 9" in gm.words
        assert "2 in 6" in gm.words
        await gm.press("u")
        assert "3 + 3 of 9" in gm.words

    in_app(campaign_in(tmp_path, "dae", attended=True), play)


def test_with_typed_dice_enter_never_rolls_for_a_player(tmp_path):
    async def play(gm):
        await gm.press("d enter enter enter")
        assert gm.status["checks"] == {}
        await gm.press("r")
        assert list(gm.status["checks"]) == ["lead"]

    in_app(campaign_in(tmp_path, attended=True, player_dice="typed"), play)


def test_a_card_drawn_in_roll20_is_named_from_a_picker(tmp_path):
    async def play(gm):
        await gm.burst("d", "enter", *"bliz", "enter")
        assert (gm.status["weather"], gm.status["dc"]) == ("Blizzard", 18)
        assert "DC 18 = 10 Grasslands + 8 Blizzard" in gm.words

    in_app(campaign_in(tmp_path, attended=True, weather_from="roll20"), play)


def test_tab_chooses_the_check_and_a_total_can_be_negative(tmp_path):
    async def play(gm):
        await gm.press("d enter enter tab - 1 9 backspace enter enter")
        assert {check: one["total"] for check, one in gm.status["checks"].items()} == {"scout": -1}

    in_app(tmp_path, play)


def test_a_refusal_on_the_rules_is_forced_with_one_key(tmp_path):
    async def play(gm):
        await gm.press("d")
        assert "1003 Lake is impassable" in gm.words
        await gm.press("!")
        assert any(line.startswith("Forced: declare 1003") for line in gm.log)
        await gm.press("!")
        assert "Nothing has just been refused" in gm.words

    in_app(campaign_in(tmp_path, start="0903", attended=True), play)


def test_arrows_and_the_mouse_are_a_second_way_to_move(tmp_path):
    async def play(gm):
        await gm.press("down")
        assert "Go to 0103 Grasslands" in gm.words
        await gm.press("escape")
        lines = gm.text.splitlines()
        y = next(y for y, line in enumerate(lines) if "w" in line[:70])
        for _ in range(2):
            await gm.pilot.click(offset=(lines[y].index("w"), y))
            await gm.pilot.pause()
        assert "The party sets out for 0101 Grasslands." in gm.log

    in_app(tmp_path, play)


def test_the_app_reopens_on_the_same_step_and_undo_goes_back_across_it(tmp_path):
    seen = []

    async def first(gm):
        await gm.press("d enter enter 1 7 enter")
        seen.append(gm.status)

    async def second(gm):
        assert gm.status == seen[0]
        assert "Type Bryn's Perception total" in gm.words
        await gm.press("u u u u")
        assert gm.status["weather"] is None
        await gm.press("U U U U")
        assert gm.status == seen[0]

    in_app(tmp_path, first)
    in_app(open_campaign(tmp_path, attended=True), second)


def test_privation_is_accepted_or_waived_with_one_key(tmp_path):
    async def play(gm):
        await gm.rule("water all 0")
        await gm.rule("stay 1")
        await gm.press("n")
        assert gm.member("Ash")["exhaustion"] == 0
        await gm.press("u enter")
        assert gm.member("Ash")["exhaustion"] == 1
        assert "disadvantage on checks" in gm.words

    in_app(tmp_path, play)


def test_a_pending_encounter_stays_in_sight_until_it_is_dealt_with(tmp_path):
    async def play(gm):
        await gm.press("d enter 2 enter")
        assert "! Pending" in gm.words
        await gm.burst("D", *"shift 3", "enter")
        assert gm.status["pending"]["due"] == "in shift 3"
        await gm.press("R")
        assert gm.status["pending"]["due"] == "in shift 3"
        await gm.press("X")
        assert "! Pending" not in gm.words

    in_app(tmp_path, play, (80, 24))


def test_typed_digits_go_only_where_they_were_meant_for(tmp_path):
    async def play(gm):
        await gm.press("d 3 enter")
        assert gm.status["weather"] is None
        await gm.press("enter enter 7 u")
        assert gm.screen.view.typed == ""
        await gm.press("enter 1 2 J escape tab 9 tab")
        assert {check: one["total"] for check, one in gm.status["checks"].items()} == {"lead": 12, "scout": 9}
        await gm.press("A")
        assert "Arrive is not on offer" in gm.words

    in_app(tmp_path, play)


def test_a_doubted_total_is_replaced_by_typing_another(tmp_path):
    async def play(gm):
        await gm.press("d enter n 1 4 1 enter")
        assert "take it anyway" in gm.words
        await gm.press("1 4 enter")
        assert gm.status["checks"]["lead"]["total"] == 14

    in_app(tmp_path, play)
