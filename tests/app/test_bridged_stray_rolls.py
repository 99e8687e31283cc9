"""The bridge brings every roll in the chat. One that is not plainly for a check fills nothing by itself."""

import time

import pytest

from hexmarch.campaign.open_since import SECONDS_EXPECTED
from hexmarch.roll20.bridge.news import Down, Outage
from tests.app.bridged import open_checks
from tests.app.gm import in_app
from tests.memory_game import campaign_in
from tests.roll20.page_markup import inline, sheet_2014, sheet_2024, talk, template, typed

_ACTING = ("declare 0202", "weather", "skip")
_MARCH = ("lead Ash 12", "scout Bryn 11", "forage Cor 10", "move 0202")
_CAMPING = (*_ACTING, *_MARCH)
_BARE = typed("1d20+1", 13, 12)  # Ash's Perception is +1.


@pytest.fixture
def bridged(tmp_path, roll20):
    def run(commands, play):
        campaign = campaign_in(tmp_path / "vale", attended=True)
        campaign.do(*commands)

        async def with_the_bridge_up(gm):
            await roll20.comes_up(gm)
            await play(gm)

        in_app(campaign, with_the_bridge_up)

    return run


def watches(gm):
    return [(watch.who, watch.total) for watch in gm.screen.view.position.progress.watches]


@pytest.mark.parametrize("roll", [_BARE, typed("1d20+5", 17, 12), talk(inline("1d20+1", 13, 12))])
def test_a_bare_roll_makes_no_camp_but_can_be_taken_from_the_queue(bridged, roll20, roll):
    async def play(gm):
        log = gm.log
        await roll20.shows(gm, roll, "Ash")
        assert gm.log == log
        assert "1 unclear" in gm.words
        await gm.press("Q enter")
        assert [who for who, _ in watches(gm)] == ["Ash"]

    bridged(_CAMPING, play)


@pytest.mark.parametrize(
    "roll",
    [
        typed("1d20+1 perception", 13, 12),
        typed("1d20+1 Watch 3", 13, 12),
        sheet_2014("Perception", 1, 12),
        sheet_2024("Ash", "Perception Check", 13),
    ],
)
def test_a_roll_that_says_what_it_is_for_needs_no_call(bridged, roll20, roll):
    async def play(gm):
        await roll20.shows(gm, roll, "Ash")
        assert watches(gm) == [("Ash", 13)]

    bridged(_CAMPING, play)


@pytest.mark.parametrize("key", ["O", "enter"])
def test_once_the_watch_is_called_or_reached_a_bare_roll_needs_its_bonus_and_its_time(bridged, roll20, key):
    async def play(gm):
        await gm.press(key)
        for formula in ("1d20+5", "1d20", "1d20+1 hit", "1d20+1 dmg"):
            await roll20.shows(gm, typed(formula, 13, 12), "Ash")
        await roll20.shows(gm, _BARE, "Ash", made=(time.time() + SECONDS_EXPECTED,) * 2)
        assert watches(gm) == []
        assert "5 unclear" in gm.words
        await roll20.shows(gm, typed("1d20cs>19+1", 13, 12), "Ash")
        assert watches(gm) == [("Ash", 13)]

    bridged(_CAMPING, play)


def test_an_encounter_ends_the_time_for_bare_rolls_until_the_next_call(bridged, roll20):
    async def play(gm):
        await gm.press("O enter")
        await gm.press("u")
        assert "Fire it" in gm.words
        await gm.press("enter")
        await roll20.shows(gm, _BARE, "Ash")
        assert watches(gm) == []
        await gm.press("O")
        await roll20.shows(gm, _BARE, "Ash")
        assert watches(gm) == [("Ash", 13)]

    bridged((*_ACTING[:2], "encounter 7", *_MARCH), play)


@pytest.mark.parametrize("name", ["atk", "atkdmg", "dmg", "npcatk", "npcaction", "spell"])
def test_a_sheets_attack_is_passed_over_in_silence(bridged, roll20, name):
    async def play(gm):
        before = gm.text
        await roll20.shows(gm, template(name, inline("1d20+5", 17, 12)), "Ash")
        assert gm.text == before

    bridged(_ACTING, play)


def test_a_button_clicked_twice_is_not_asked_about_unless_its_roll_was_undone(bridged, roll20):
    async def play(gm):
        lead = open_checks(gm)["lead"]
        await roll20.rolls(gm, lead, 12)
        await roll20.rolls(gm, lead, 19)
        assert "unclear" not in gm.words
        await gm.press("u")
        await roll20.rolls(gm, lead, 3)
        assert gm.status["checks"]["lead"]["total"] == 8

    bridged(_ACTING, play)


@pytest.mark.parametrize(
    ("by", "formula", "why"),
    [
        ("Ash", "1d20+3 Lead the March", "Ash is with Party"),
        ("Jo", "1d20+3 Lead the March", "Ash is with Party"),
        ("Sam", "1d20+5 Lead the March", "Cor's Survival is +3"),
    ],
)
def test_a_button_of_another_partys_call_does_not_fill_this_partys_check(bridged, roll20, by, formula, why):
    async def play(gm):
        await gm.press("O")
        assert "Scouts, Day 1: your rolls" in roll20.sent[-1]
        await roll20.shows(gm, typed(formula, 15, 10), by)
        assert "lead" in open_checks(gm)
        await gm.press("Q")
        assert why in gm.words

    bridged(("sheet Ash player Jo", "form Scouts Cor Bryn", *_ACTING), play)


def test_an_outage_that_the_set_up_mends_names_its_key(bridged, roll20):
    async def play(gm):
        await roll20.tells(gm, Down(Outage.PORT_TAKEN))
        assert "The set-up is on" in gm.words

    bridged(_ACTING, play)
