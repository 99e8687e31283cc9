"""Panes share out their rows, and cut no name or sum while there is room."""

import pytest
from textual.geometry import Size

from hexmarch.engine.roster import Member, Roster
from tests.app.gm import in_app
from tests.app.test_prompts import pane
from tests.memory_game import campaign_in
from tui.play.arrangement import Needs, arrange

NAMES = (
    *("Sylvara Moonwhisper", "Brother Tuck", "Thorgrim Ironfist", "Zanzibar the Magnificent", "Pip", "Kestrel"),
    *("Lady Isolde de Vere", "Old Mother Hubbard", "Gwendolyn Ashgrove", "Hob the Porter", "Nob", "Bill"),
)
SIZES = [(90, 45), (80, 24), (120, 40)]


def party_of(count, folder, game="verdigras"):
    members = tuple(Member(name, pack={"food": 7, "water": 7}) for name in NAMES[:count])
    return campaign_in(folder, game, party=Roster(members), attended=True)


def regions(gm):
    return {one.id: one.region for one in gm.screen.query(".pane") if one.display}


@pytest.mark.parametrize("wanted", ["procedure", "party", "weather"])
@pytest.mark.parametrize("party", [Size(39, 7), Size(53, 11), Size(62, 18), Size(140, 40)])
@pytest.mark.parametrize("weather_rows", [0, 6, 10])
def test_panes_tile_any_terminal_whatever_they_need(wanted, party, weather_rows):
    for width in range(20, 240, 7):
        for height in range(6, 70):
            panes = arrange(width, height, wanted, Needs(party, weather_rows))
            assert panes[wanted].height >= min(height, 6)
            assert sum(region.area for region in panes.values()) == width * height
            assert not any(one.overlaps(other) for one in panes.values() for other in panes.values() if one != other)


@pytest.mark.parametrize("size", [(90, 45), (120, 40)])
@pytest.mark.parametrize(("game", "count"), [("verdigras", 4), ("verdigras", 12), ("dae", 12)])
def test_the_whole_party_and_the_log_stay_put_through_a_day(tmp_path, size, game, count):
    async def play(gm):
        before = regions(gm)
        assert "log" in before
        for key in ("d", *["enter"] * 7):
            await gm.burst(key)
            assert regions(gm) == before
            assert all(name in pane(gm, "party") for name in NAMES[:count])

    in_app(party_of(count, tmp_path, game), play, size)


def test_what_ails_most_of_a_large_party_is_not_crowded_out_by_their_names(tmp_path):
    async def play(gm):
        await gm.rule("exhaustion all 1")
        await gm.rule("exhaustion Tuck 0")
        assert "All but Brother Tuck: disadvantage on checks" in pane(gm, "party")

    in_app(party_of(12, tmp_path), play, (90, 45))


def test_a_party_of_four_wastes_no_row(tmp_path):
    async def play(gm):
        assert regions(gm)["party"].height == 10  # The frame, the titles, four members and three lines of stores.

    in_app(tmp_path, play, (90, 45))


@pytest.mark.parametrize("size", SIZES)
def test_no_name_is_cut_in_the_steps_a_picker_or_the_party_pane(tmp_path, size):
    async def play(gm):
        await gm.rule("role Zanzibar lead")
        await gm.press("d enter 5 enter")
        assert "…" not in pane(gm)
        await gm.press("o")
        assert f"{NAMES[3]} survival +0" in gm.words
        await gm.press("escape p")
        assert all(words in gm.words for words in (*NAMES, "del Remove", "o Role"))

    in_app(party_of(12, tmp_path), play, size)


@pytest.mark.parametrize("size", SIZES)
def test_no_name_is_cut_on_the_roster(tmp_path, size):
    async def play(gm):
        await gm.rule('form "The Far Riders of the North" Zanzibar')
        await gm.press("@")
        assert all(name in gm.words for name in (*NAMES, "The Far Riders of the North · 0102 Grasslands · Day 1"))

    in_app(party_of(12, tmp_path), play, size)


def test_a_long_sum_of_miles_runs_on(tmp_path):
    async def play(gm):
        await gm.rule("terrain 0103 0104 0105 0106 0206 0205 0204 0203 grassland road")
        await gm.rule("move 0103 0104 0105 0106 0206 0205 0204 0203")
        assert "1.5 + 1.5 of 9" in pane(gm)

    in_app(campaign_in(tmp_path, "dae", attended=True), play, (80, 24))


def test_in_dae_the_cards_take_no_room_until_they_are_asked_for(tmp_path):
    async def play(gm):
        assert (regions(gm)["weather"].height, "Next card" in gm.words) == (6, False)
        await gm.press("W")
        assert "Next card" in gm.words
        await gm.press("escape v")
        assert "weather" not in regions(gm)

    in_app(campaign_in(tmp_path, "dae", attended=True), play, (90, 45))


def test_help_opens_on_every_everyday_key_and_tab_turns_to_the_next_part(tmp_path):
    async def play(gm):
        await gm.press("?")
        assert all(key in gm.words for key in ("j Timers and calendar", "@ Roster", "^q Quit"))
        await gm.press("tab tab")
        assert gm.text.splitlines()[1].strip("│ ") == "Playing the day"

    in_app(tmp_path, play, (80, 24))
