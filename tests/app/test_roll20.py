"""Copying to Roll20, pasting from it, and the export screen."""

from hexmarch.exports.catalogue import CATALOGUE, REPORT, Options
from tests.app.gm import in_app
from tests.handouts.own_art import give_picture, painted
from tests.memory_game import campaign_in
from tui import clipboard

ASH = "Ash:\n17\n9\nSURVIVAL (5)\nAsh\n"
BRYN = "Bryn:\n12\nPERCEPTION (4)\nBryn\n"


def test_c_copies_the_day_for_players_and_capital_c_whispers_the_secrets(tmp_path, copied):
    async def play(gm):
        await gm.press("d enter 2 enter")
        await gm.rule("note dragon")
        await gm.press("c C")
        public, whisper = copied
        assert public.startswith("&{template:default}")
        assert "0202" in public
        assert "dragon" not in public
        assert "\n" not in public + whisper
        assert whisper.startswith("/w gm ")
        assert "dragon" in whisper

    in_app(tmp_path, play)


def test_without_a_clipboard_the_text_is_shown_and_offered_as_a_file(tmp_path, monkeypatch):
    monkeypatch.setattr(clipboard, "copy", lambda text: False)

    async def play(gm):
        await gm.press("c")
        assert "Copied" not in gm.words
        assert "&{template:default}" in gm.words
        await gm.press("s")
        await gm.sees("Saved")
        assert (tmp_path / "exports/to-paste.txt").read_text(encoding="utf-8") == gm.app.clipboard

    in_app(tmp_path, play)


def test_a_paste_fills_several_checks_as_one_undo(tmp_path):
    async def play(gm):
        await gm.press("d enter enter")
        await gm.paste(BRYN + ASH)
        assert {check: one["total"] for check, one in gm.status["checks"].items()} == {"lead": 17, "scout": 12}
        assert "the first of 17 and 9" in gm.words
        await gm.press("u")
        assert gm.status["checks"] == {}

    in_app(tmp_path, play)


def test_an_unclear_roll_is_asked_about(tmp_path):
    async def play(gm):
        await gm.press("d enter enter")
        await gm.paste(BRYN + "Sam:\n14\nSURVIVAL (3)\n")
        assert gm.status["checks"] == {}
        await gm.burst(*"forage", "enter")
        assert {check: one["total"] for check, one in gm.status["checks"].items()} == {"scout": 12, "forage": 14}

    in_app(tmp_path, play)


def test_pasted_text_is_never_taken_as_keys(tmp_path):
    async def play(gm):
        before = gm.status
        await gm.paste("sad words\n\n")
        assert gm.status == before
        assert "holds no roll" in gm.words

    in_app(tmp_path, play)


def test_the_export_screen_says_who_each_thing_is_for_and_starts_with_the_players(tmp_path, copied):
    async def play(gm):
        await gm.rule("note dragon")
        await gm.press("x down v")
        assert "For the GM alone" in gm.words
        assert "dragon" in gm.words
        await gm.press("down up enter")
        await gm.sees("Copied.")
        assert "For the players." in gm.words
        assert "dragon" not in copied[0]

    in_app(tmp_path, play)


def test_every_export_shows_its_own_preview_to_each_audience(tmp_path):
    campaign = campaign_in(tmp_path, attended=True)
    campaign.do("declare 0202", "weather Hot", "encounter 7", "note dragon")  # So that there are rolls to call for.
    give_picture(campaign, painted())
    campaign.do("picture players")
    views, seen = {False: campaign.player_view(), True: campaign.gm_view()}, set()

    def check(screen):
        export = screen.export
        preview = "".join(export.preview(views[screen.for_gm], Options()).split())
        page = "".join("".join(span.text for line in screen.page.lines(80) for span in line).split())
        assert preview
        assert page.endswith(preview), export
        assert ("FortheGMalone" in page) == screen.for_gm
        seen.add((export.what, export.format, screen.for_gm))

    async def play(gm):
        await gm.press("x a right down right down right enter")
        screen = gm.app.screen
        while screen.export:
            for _ in screen.item.forms:
                for _ in ("players", "gm"):
                    check(screen)
                    await gm.press("v")
                await gm.press("right")
            await gm.press("down")

    in_app(campaign, play, (80, 24))
    for_gm = {(one.what, one.format, True) for one in CATALOGUE if not one.players_only}
    assert seen == for_gm | {
        (one.what, one.format, False) for one in CATALOGUE if not one.gm_only and one is not REPORT
    }


def test_a_handout_is_saved_from_the_export_screen(tmp_path):
    async def play(gm):
        await gm.press("x")
        await gm.press_until("down", lambda: gm.app.screen.item.title == "Party sheet")
        await gm.press("s")
        await gm.sees("Saved")
        assert "Bryn" in (tmp_path / "exports/players/party.html").read_text(encoding="utf-8")

    in_app(tmp_path, play, (80, 24))
