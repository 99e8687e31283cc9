"""Timers and the calendar, by their keys."""

import pytest

from tests.app.gm import in_app
from tests.app.twins import watched
from tests.memory_game import campaign_in


def test_a_timer_is_set_changed_and_cancelled_without_a_command(tmp_path):
    async def play(gm):
        assert "In 2 days" not in gm.words
        await gm.press("j enter")
        await gm.burst(*'The "red" fever', "tab", "2", "enter")
        assert gm.status["timers"] == [{"text": 'The "red" fever', "day": 3}]
        assert '2 days The "red" fever' in gm.words
        await gm.press("j r e d enter enter tab 9 enter")
        assert gm.status["timers"] == [{"text": 'The "red" fever', "day": 9}]
        await gm.press("j r e d enter c a n c enter")
        assert gm.status["timers"] == []

    in_app(tmp_path / "vale", play)


def test_the_day_waits_for_what_is_due_but_a_ruling_does_not(tmp_path):
    async def play(gm):
        await gm.rule("timer 2 days The fever breaks")
        await gm.rule("stay 5 fed")
        assert "Due: The fever breaks" in gm.words
        lines = len(gm.log)
        await gm.press("d")
        assert len(gm.log) == lines
        await gm.rule("place 0202")
        assert (gm.status["day"], gm.status["hex"]) == (3, "0202")
        await gm.press("M")
        await gm.burst(*" at last", "enter")
        assert gm.screen.campaign.log()[-1].secret is False
        assert gm.log[-1] == "The fever breaks at last"
        await gm.press(">")
        assert (gm.status["day"], gm.status["due"]) == (6, [])

    in_app(tmp_path / "vale", play)


def test_the_calendar_is_set_up_in_a_form_and_names_the_day(tmp_path):
    async def play(gm):
        await gm.press("j c a l enter enter")
        await gm.burst(*"3 March 2027", "ctrl+s")
        assert "Day 1 · Wednesday 3 March 2027 · full moon" in gm.text.splitlines()[0]
        await gm.press("l")
        assert gm.text.count("Wednesday 3 March") >= 2

    in_app(tmp_path / "vale", play)


@pytest.mark.parametrize("game", ["verdigras", "dae"])
def test_the_players_view_is_the_same_with_timers_and_without(game, tmp_path, copied):
    a_turn = [["h"], ["enter"], ["enter"]] if game == "dae" else []
    steps = [*a_turn, [":", *"stay 6 fed", "enter"], ["j"], [">"], ["M"], ["c"], ["l"], ["escape"], ["u"], ["d"]]
    steps += [[":", *"cancel-timer "], ["escape"], [":", *"timers", "enter"], ["escape"]]
    seen = []
    for name, timers in [("plain", ["note None"]), ("timed", ["on 1 Cult", "timer 2 days Fever", "every 1 days Spy"])]:
        campaign = campaign_in(tmp_path / name, game, attended=True)
        campaign.do("calendar simple", *timers)
        seen.append(watched(campaign, steps, copied))
    assert seen[0] == seen[1]
    assert any("Day 7" in text for _, text, _, _ in seen[1])
