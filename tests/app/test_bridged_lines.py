"""With the bridge up, the keys that copy send; without it, they copy."""

import subprocess
import sys

import pytest

from hexmarch.roll20.bridge.news import Shown, Unconfirmed
from tests.app.bridged import open_checks
from tests.app.gm import in_app


@pytest.mark.parametrize(
    ("keys", "is_whispered"),
    [
        ("c", False),
        ("C", True),
        ("O", False),
        ("l up c", False),
        ("l c", True),
        ("L enter c", False),
        ("x down enter", False),
        ("x down v enter", True),
    ],
)
def test_each_key_that_copies_sends_and_a_gms_line_is_whispered(tmp_path, roll20, keys, is_whispered):
    async def play(gm):
        await roll20.comes_up(gm)
        await gm.press("d enter")
        await gm.rule("note The duke is a ghoul")
        await gm.press(keys)
        await gm.sees("Sent ")

    in_app(tmp_path / "vale", play)
    [line] = roll20.sent
    assert line.startswith("/w gm ") == ("ghoul" in line) == is_whispered
    assert roll20.copied == []


def test_the_header_says_nothing_of_a_bridge_that_is_not_set_up(tmp_path):
    async def play(gm):
        assert "Bridge" not in gm.words

    in_app(tmp_path / "vale", play)


def test_when_the_bridge_goes_down_the_app_says_so_and_copies(tmp_path, roll20):
    async def play(gm):
        await roll20.comes_up(gm)
        assert "Bridge up" in gm.words
        await roll20.goes_down(gm)
        assert "Bridge: tab closed" in gm.words
        await gm.press("c")
        assert "The bridge is down (tab closed). Copied" in gm.words

    in_app(tmp_path / "vale", play)
    assert (len(roll20.sent), len(roll20.copied)) == (0, 1)


def test_a_line_that_does_not_show_is_copied_and_never_sent_again(tmp_path, roll20):
    async def play(gm):
        roll20.echoes = False
        await roll20.comes_up(gm)
        await gm.press("c")
        assert "Sending" in gm.words
        await roll20.tells(gm, Unconfirmed(roll20.lines[0], maybe_typed=True))
        assert "Roll20 has not shown" in gm.words
        await roll20.tells(gm, Shown(roll20.lines[0], None))
        assert "after all, so do not paste it" in gm.words

    in_app(tmp_path / "vale", play)
    assert len(roll20.sent) == 1
    assert roll20.copied == roll20.sent


def test_the_fate_of_a_whisper_is_kept_from_the_players_view(tmp_path, roll20):
    async def play(gm):
        roll20.echoes = False
        await roll20.comes_up(gm)
        await gm.press("C v")
        await roll20.tells(gm, Unconfirmed(roll20.lines[0], maybe_typed=False))
        assert "whispered" not in gm.words
        await gm.press("v")
        assert "Could not send the day so far, whispered" in gm.words

    in_app(tmp_path / "vale", play)


def test_the_call_goes_by_itself_only_when_turned_on_and_once_for_a_step(tmp_path, roll20):
    async def play(gm):
        await roll20.comes_up(gm)
        await gm.press("d enter")
        assert roll20.sent == []
        await gm.press("Q a")
        assert len(roll20.sent) == 1
        await roll20.rolls(gm, open_checks(gm)["encounter"], 5)
        assert len(roll20.sent) == 1
        await gm.press("u U")
        await gm.rule("role Dov lead")
        assert len(roll20.sent) == 1

    in_app(tmp_path / "vale", play)


def test_a_text_is_sent_line_by_line_and_only_what_is_missing_is_copied(tmp_path, roll20):
    async def play(gm):
        roll20.echoes = False
        await roll20.comes_up(gm)
        gm.screen.runner.copier.send("!one\n\n!two\n", "the table")
        await roll20.tells(gm, Shown(roll20.lines[0], None))
        await roll20.tells(gm, Unconfirmed(roll20.lines[1], maybe_typed=False))

    in_app(tmp_path / "vale", play)
    assert (roll20.sent, roll20.copied) == (["!one", "!two"], ["!two"])


def test_nothing_of_the_bridge_is_imported_until_it_is_set_up():
    script = "import sys, tui.app; print([name for name in sys.modules if 'bridge' in name or 'selectolax' in name])"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
