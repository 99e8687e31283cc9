"""The real app, the real extension and the mock chat, all together."""

import asyncio
import re

import pytest

from config.settings import save_setting
from tests.app.gm import in_app
from tests.bridge.chromium import PATIENCE
from tests.memory_game import campaign_in
from tui.play import unseen


@pytest.fixture(autouse=True)
def quick_gm(monkeypatch):
    monkeypatch.setattr(unseen, "SECONDS_TO_SEE", 0)


async def comes_true(gm, condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await gm.pilot.pause(0.02)


def open_checks(gm):
    return gm.screen.view.checklist.prompt.slots


async def players_click(gm, tab, pips):
    """Every button of the latest call, the last first, with `pips` on a lone die. Returns how many."""
    await gm.sees("Sent the call for rolls")
    buttons = tab.table("buttons")
    for formula in reversed(buttons):
        ones = [1] * (int(re.match(r"\d+", formula)[0]) - 1)
        tab.table("roll", "Sam", formula, [(5 if ones else pips) - len(ones), *ones])
    await comes_true(gm, lambda: not open_checks(gm))
    return len(buttons)


def test_a_two_hex_day_in_eight_keys_with_late_history_and_another_clock(tab, tmp_path, copied):
    tab.page.run("table.skew = -900")
    for age in (604_800, 300):
        tab.table("roll", "Ash", "1d20+5 Lead the March", [20], {"age": age, "shown": False})

    async def play(gm):
        await gm.sees("Bridge up")
        await gm.press("d enter O")
        await gm.sees("Sent the call for rolls")
        tab.table("showHistory")
        tab.table("say", "Ash", "I get 25 for Lead the March")
        rolls = await players_click(gm, tab, 14)
        assert gm.status["checks"]["lead"]["total"] == 19
        await gm.press("enter enter O")
        rolls += await players_click(gm, tab, 14)
        await gm.press("enter c")
        await gm.sees("Sent the day so far")
        assert (gm.status["day"], rolls) == (2, 8)

    in_app(campaign_in(tmp_path, attended=True, player_dice="typed"), play)
    assert ["your rolls" in line for line in tab.typed] == [True, True, False]
    assert "The Vale: Day 1" in tab.typed[-1]
    assert copied == []


def test_a_dae_day_with_calls_by_themselves_a_reload_and_a_closed_tab(tab, tmp_path, copied):
    save_setting("call_by_itself", True)

    async def forage(gm):
        await gm.rule("forage")
        await gm.rule("hazard 6")
        assert await players_click(gm, tab, 6) == 1
        await gm.rule("end")

    async def play(gm):
        await gm.sees("Bridge up")
        await forage(gm)
        tab.reload()
        await gm.sees("The bridge is up again")
        await forage(gm)
        for action in ("explore", "camp", "sleep", "sleep"):
            for command in (action, "hazard 6", "resolve", "end"):
                await gm.rule(command)
        assert gm.status["day"] == 2
        assert sum("rolled 6" in line for line in gm.log) == 2
        await gm.press("C")
        await gm.sees("Sent the day so far")
        assert [line.startswith("/w gm ") for line in tab.typed] == [False, True]
        tab.page.close()
        await gm.sees("Bridge: tab ")
        await gm.press("c")
        assert "The Vale: Day" in copied[0]

    in_app(campaign_in(tmp_path, "dae", attended=True, player_dice="typed"), play)


def test_the_self_test_in_the_app_fills_nothing_and_saves_what_it_cannot_read(tab, tmp_path):
    async def play(gm):
        await gm.press("d enter")
        checks = open_checks(gm)
        await gm.press("ctrl+l t")
        await gm.sees("The bridge works")
        tab.page.run("table.roll = (by, text) => table.post(by, 'rollresult', `<p class=novel>${text}</p>`)")
        await gm.press("t")
        await gm.sees("FAILED It is read back")
        await gm.press("m")
        await gm.sees("Saved")
        assert open_checks(gm) == checks
        assert "unclear" not in gm.words

    in_app(campaign_in(tmp_path, attended=True), play)
    assert "novel" in (tmp_path / "exports/unread-message.txt").read_text(encoding="utf-8")
