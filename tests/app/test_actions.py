"""Every action answers its key, and every hint does what its key does."""

import pytest

from config.settings import Settings
from hexmarch.engine.procedures.base import GameKey
from hexmarch.engine.procedures.registry import PROCEDURES
from tests.app.gm import in_app
from tests.app.twins import picture, settled
from tests.memory_game import campaign_in
from tui.actions import DIRECTIONS, Context, every_action
from tui.dialogs.picker import Picker
from tui.keymap import Keymap

CHECKS = "declare 0202 ; weather Hot ; skip"
HELD = "hold ; weather Hot ; skip"
HALTED = f"{HELD} ; scout Bryn 10 ; forage Cor 10"
TOWN = "site 0102 obvious inn Inn"
NOTES = " ; ".join(f"note {number}" for number in range(30))

# What has to be played before an action has anything to do: the game, the commands, and then keys.
SET_UP = {
    **dict.fromkeys(("roll", "next-check", "who", "call", "paste"), ("verdigras", CHECKS, "")),
    **dict.fromkeys(("cook", "arrive"), ("verdigras", f"provisions 3 ; {HALTED}", "")),
    **dict.fromkeys(("explore", "forage", "enter", "camp", "sleep"), ("dae", "", "")),
    **dict.fromkeys(("fire", "defer", "reroll", "drop"), ("verdigras", "reroll", "")),
    **dict.fromkeys(("refill", "buy"), ("verdigras", f"{TOWN} ; water all 0", "")),
    **dict.fromkeys(("older", "oldest", "amend", "strike", "copy-line", "undo"), ("verdigras", NOTES, "")),
    **dict.fromkeys(("newer", "newest", "undo-to"), ("verdigras", NOTES, "home")),
    **dict.fromkeys(("draw", "reshuffle"), ("verdigras", "declare 0202 ; weather Hot ; redraw Foggy", "")),
    **dict.fromkeys(DIRECTIONS, ("verdigras", "place 0202", "")),
    "next": ("verdigras", "declare 0202", ""),
    "skip": ("verdigras", CHECKS, "tab"),
    "assist": ("verdigras", HELD, ""),
    "accept": ("dae", "explore ; hazard 2", ""),
    "eat": ("dae", "enter ; skip ; resolve 30h", ""),
    "versus": ("verdigras", f"{HALTED} ; camp ; reroll", ""),
    "uneventful": ("verdigras", "fog 0103 0104 0105 0106 explored ; goal 0106", ""),
    "inn": ("verdigras", f"{TOWN} ; gold 50 ; {HALTED}", ""),
    "stay": ("verdigras", f"{HALTED} ; arrive", ""),
    "tell-more": ("verdigras", "reroll lair ; fire", ""),
    "go-on": ("verdigras", "timer 1 day Fever ; stay 2 fed", ""),
    "reveal": ("verdigras", "site 0102 hidden site Well", ""),
    **dict.fromkeys(("every-party", "merge", "next-party", "previous-party"), ("verdigras", "form Alpha Ash", "")),
    "redo": ("verdigras", "note x ; undo", ""),
    "force": ("verdigras", "terrain 0202 water", "d"),
    "back": ("verdigras", "", "p"),
    "earlier": ("verdigras", "", "down"),
    "paint": ("verdigras", "", "b down enter"),
}
NOTICE_LINES = 5
PANE_KEYS = {Context.PARTY: "p", Context.LOG: "l", Context.WEATHER: "W", Context.EDIT: "E"}


@pytest.mark.parametrize("action", every_action(), ids=lambda action: action.id)
def test_every_action_does_something(action, tmp_path, copied):
    """A notice alone does not count, since that is how a key says that it did nothing."""
    game, commands, keys = SET_UP.get(action.id, ("verdigras", "", ""))
    (tmp_path / "rules.toml").write_text('tables.lair.rows = [{ text = "A lich" }]', encoding="utf-8")
    campaign = campaign_in(tmp_path, game, attended=True)
    for command in filter(None, commands.split(" ; ")):
        campaign.do(command)
    copied.append("Ash:\n17\n9\nSURVIVAL (5)")

    async def play(gm):
        def evidence():
            if gm.app._exit or gm.in_dialog:
                return "left the play screen"
            return campaign.head, len(copied), gm.screen.ruling.is_open, picture(gm)[1][:-NOTICE_LINES]

        gm.send(*PANE_KEYS.get(action.context, ""), *keys.split())
        await settled(gm)
        before = evidence()
        gm.send(*action.keys[:1] or ["ctrl+p", *action.title, "enter"])
        if action.id == "quit":
            await gm.pilot.pause()
        else:
            await settled(gm)
        assert evidence() != before
        assert not isinstance(gm.app.screen, Picker) or action.keys, "The palette is still open"

    in_app(campaign, play)


def test_a_click_on_a_hint_does_what_its_key_does(tmp_path):
    async def click(gm, text):
        y, line = next((y, line) for y, line in enumerate(gm.text.splitlines()) if text in line)
        x = line.index(text)
        widget, region = gm.app.screen.get_widget_at(x, y)
        await gm.pilot.click(widget, offset=(x - region.x, y - region.y))
        await settled(gm)

    async def play(gm):
        await click(gm, "n New")
        assert "A new campaign" in gm.words
        await click(gm, "enter Make it")
        await gm.sees("The party is empty")
        await gm.press("escape")
        await click(gm, "x Export")
        await click(gm, "Travel log")
        await click(gm, "v GM's form")
        assert "For the GM alone" in gm.words
        await click(gm, "esc Close")
        await click(gm, ": Ruling")
        await click(gm, "esc Cancel")
        assert not gm.in_dialog
        assert not gm.screen.ruling.is_open

    in_app(None, play)


def test_a_games_own_actions_have_keys_only_while_it_is_in_play(monkeypatch):
    sail = GameKey("sail", "j", "Sail", "Put to sea")
    monkeypatch.setattr(PROCEDURES["dae"], "keys", [sail])
    settings = Settings(keys={"sail": "u"})
    dae, verdigras = (Keymap(settings, PROCEDURES[game]) for game in ("dae", "verdigras"))
    assert (dae.label("sail"), dae.label("undo")) == ("u", "")
    assert ("sail" in verdigras.actions, verdigras.label("undo")) == (False, "u")
