"""The Party pane with a large party, purses, named stock, notes and the dead."""

import pytest

from hexmarch.engine.roster import Member, Roster
from tests.app.gm import in_app
from tests.memory_game import campaign_in

NAMES = ["Brother Aldric", "Sylvara Moonwhisper", *(f"Porter {letter}" for letter in "ABCDEFGHIJ")]


def twelve(folder, game="verdigras"):
    members = tuple(Member(name, pack={"food": 1200.5, "gold": 120.55}) for name in NAMES)
    return campaign_in(folder, game, party=Roster(members), attended=True)


@pytest.mark.parametrize("game", ["verdigras", "dae"])
@pytest.mark.parametrize(("size", "keys"), [((90, 45), ""), ((120, 40), ""), ((80, 24), "p")])
def test_twelve_are_shown_whole(tmp_path, game, size, keys):
    async def play(gm):
        await gm.press(keys)
        rows = [line for line in gm.text.splitlines() if "1200.5" in line]
        assert [name for name, row in zip(NAMES, rows, strict=True) if name in row] == NAMES
        assert gm.text.count("120.55") == 12 or "+1446.6 in purses" in gm.words

    in_app(twelve(tmp_path, game), play, size)


def test_a_pane_that_is_too_low_scrolls(tmp_path):
    async def play(gm):
        await gm.press("p")
        assert "Porter J" not in gm.text
        await gm.press("up")
        assert "Porter J" in gm.text
        assert "above" in gm.text

    in_app(twelve(tmp_path), play, (80, 16))


def test_one_key_sends_a_member_away_and_brings_them_back(tmp_path):
    async def play(gm):
        await gm.press("p A A")
        assert [one["presence"] for one in gm.status["members"]] == ["away", "away", "active", "active"]
        assert [row.name for row in gm.screen._panes.party._shown[0].members] == ["Cor", "Dov", "Ash", "Bryn"]
        await gm.press("up up A +")
        assert (gm.member("Bryn")["presence"], gm.member("Bryn")["food"]) == ("active", 4)

    in_app(tmp_path, play)


def test_stock_is_bought_in_a_form_and_changed_in_its_column(tmp_path):
    async def play(gm):
        await gm.rule("gold 2")
        await gm.press("p S")
        for text in ("lamp oil", "3", "1 gp 5 sp", "0.5"):
            await gm.type(text)
            await gm.press("tab")
        await gm.press("enter")
        assert (gm.status["gold"], gm.member("Ash")["stock"]) == (0.5, {"lamp oil": 3})
        assert "lamp oil for 6 days" in gm.words
        await gm.press("right right 2 . 5 - - -")
        assert (gm.member("Ash")["stock"], gm.member("Ash")["food"]) == ({}, 3)
        assert "out of lamp oil" in gm.words

    in_app(tmp_path, play)


def test_the_pack_of_the_dead_is_offered(tmp_path):
    async def play(gm):
        await gm.rule("member Bryn dead")
        assert "What Bryn carried" in gm.words
        await gm.press("enter")
        assert [one["food"] for one in gm.status["members"]] == [4, 0, 4, 4]
        await gm.press("u U")
        assert not gm.in_dialog

    in_app(tmp_path, play)


def test_a_note_is_kept_from_the_players_view_and_survives_its_form(tmp_path):
    async def play(gm):
        await gm.rule('sheet Ash note "a ""doppelganger"""')
        await gm.press("p")
        assert 'a "doppelganger"' in gm.words
        await gm.press("enter enter escape v p")
        assert "doppelganger" not in gm.text
        assert "Ash*" not in gm.text
        await gm.press("enter")
        assert "doppelganger" not in gm.text
        await gm.press("enter")
        assert not gm.in_dialog
        assert gm.screen.campaign.position.party.find("Ash").note == 'a "doppelganger"'

    in_app(tmp_path, play)
