"""The export screen opens on what a game night needs, and offers what the GM's account can use."""

from config.settings import load_settings
from hexmarch.exports.catalogue import Account
from hexmarch.handouts.pictures import png
from tests.app.gm import in_app


def test_the_report_is_shown_copied_and_saved_with_no_webhook(tmp_path, copied, monkeypatch):
    monkeypatch.setattr(png, "to_png", str.encode)

    async def play(gm):
        await gm.rule("tell A crow follows.")
        await gm.press("x")
        assert "A crow follows." in gm.words
        await gm.press("c")
        await gm.sees("Copied. Paste it into Discord")
        await gm.press("enter")
        await gm.sees("Saved 4 files")
        assert [(tmp_path / "exports/players/report.md").read_text(encoding="utf-8")] == copied
        await gm.press("p")
        assert "webhook" in gm.words

    in_app(tmp_path, play, (80, 24))


def test_untold_encounters_are_counted_for_the_gm_alone_and_told_one_at_a_time(tmp_path):
    async def play(gm):
        for ruling in (
            "meet a lich",
            "fire",
            "stay 1 fed",
            "meet 3 wolves",
            "fire",
            "meet 2 bats",
            "fire",
            "tell Bats!",
        ):
            await gm.rule(ruling)
        await gm.press("v x")
        assert "not been told" not in gm.words
        await gm.press("M escape v x")
        assert "in 2 encounters" in gm.words
        await gm.press("M")
        assert "They meet a lich." in gm.words
        await gm.press("ctrl+u enter")
        await gm.sees("They meet 3 wolves.")
        await gm.press("enter")
        await gm.sees("in 1 encounter")
        assert "> They meet 3 wolves." in gm.words
        assert "lich" not in gm.words

    in_app(tmp_path, play, (120, 40))


def test_only_what_the_account_can_use_is_offered(tmp_path):
    async def play(gm):
        def offered():
            return {export.account for row in gm.app.screen._rows for export in row.forms}

        await gm.press("x")
        assert offered() == {Account.ANY}
        await gm.press("a right down down right enter")
        assert offered() == {Account.ANY, Account.PRO, Account.BETTER20}
        assert "The Mod script" in gm.words

    in_app(tmp_path, play)
    assert load_settings().roll20_pro


def test_all_of_a_long_row_is_in_sight_before_it_is_told(tmp_path):
    async def play(gm):
        await gm.rule(f"meet Secretly {'very ' * 20}wicked pilgrims")
        await gm.rule("fire")
        await gm.press("x M")
        assert "Secretly" in gm.words
        assert "pilgrims" in gm.words
        await gm.press("ctrl+s")
        await gm.sees("> Secretly")

    in_app(tmp_path, play, (80, 24))
