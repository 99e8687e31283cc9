"""The shared code names nothing that a game declares, and neither game shows what is the other's."""

import re
from pathlib import Path

import pytest

from hexmarch.engine.procedures.registry import PROCEDURES
from tests.app.gm import in_app
from tests.cli.shell import hexmarch, status_of
from tests.memory_game import MemoryGame, campaign_in

ROOT = Path(__file__).parents[2]
GAMES = ROOT / "hexmarch/engine/procedures"
OF_5E = re.compile(r"\bexh|provision|\broles?\b|survival|perception|stealth|trance|hexmarch-sheet", re.IGNORECASE)

# Where a game's word is plain English, or another program's.
OTHER_MEANINGS = {
    ("hexmarch/imports/secrecy.py", "perception"),  # A key's way of saying that a thing is hidden.
    ("hexmarch/roll20/names.py", "con"),  # A file name that Windows keeps.
}


def shared_files():
    for package in ("hexmarch", "config", "widgets", "tui"):
        for file in (ROOT / package).rglob("*.py"):
            is_a_games = GAMES in file.parents and (file.parent != GAMES or file.name == "sheet_parts.py")
            if not is_a_games and file.name != "format_1.py":  # An old format's names are fixed for good.
                yield file


def test_the_shared_code_names_no_games_skill_field_counter_or_supply():
    sheets = [game.sheet for game in PROCEDURES.values()]
    names = {one.name for sheet in sheets for one in (*sheet.skills, *sheet.fields, *sheet.counters, *sheet.supplies)}
    assert {"survival", "trance", "fatigue", "provisions"} < names
    names.remove("move")  # Parties, cursors and cards all move.
    named = {
        (file.relative_to(ROOT).as_posix(), word)
        for file in shared_files()
        for word in names.intersection(re.findall("[a-z]+", file.read_text(encoding="utf-8").casefold()))
    }
    assert named == OTHER_MEANINGS


@pytest.fixture
def dae(tmp_path):
    campaign = campaign_in(tmp_path / "dae", "dae", attended=True)
    campaign.do("site 0102 obvious inn Inn", "sheet Ash survival 5 trance yes")
    return campaign


def test_nothing_of_5e_is_on_daes_screen(dae):
    async def play(gm):
        for keys in ("", "B", "escape p", "enter", "escape m", "escape escape ctrl+p", "escape ?"):
            await gm.press(keys)
            assert OF_5E.findall(gm.words) == [], keys
        assert "Mark or clear fatigue" in gm.words

    in_app(dae, play, (160, 320))


def test_nor_in_what_it_prints_and_exports(dae, tmp_path):
    dae.close()
    assert hexmarch("export", dae.folder, "all", "-o", tmp_path / "all").code == 0
    texts = [file.read_text("utf-8") for file in (tmp_path / "all").rglob("*") if file.suffix in (".md", ".txt", ".js")]
    for command, *rest in (["status"], ["route", "0302"], ["do", "help"], ["do", "sheet Ash height 6"]):
        ran = hexmarch(command, dae.folder, *rest)
        texts.append(ran.out + ran.err)
    assert OF_5E.findall(" ".join(texts)) == []


def test_dae_still_takes_them_and_shows_a_count_to_whoever_has_some(dae):
    dae.do("exhaustion Ash 2", "provisions 3", "buy provisions", "join Eli survival 5 con 2")
    dae.close()
    status, words = status_of(dae.folder), hexmarch("status", dae.folder).out
    assert (status["supplies"]["provisions"], status["members"][-1]["skills"]["survival"]) == (4, 5)
    assert (words.count("exhaustion"), words.count("exhaustion 2"), words.count("provisions 4")) == (1, 1, 1)


@pytest.mark.parametrize("game", ["verdigras", "dae"])
def test_a_member_has_the_same_status_keys_in_both_games(game):
    assert set(MemoryGame(game, party="four.csv").status["members"][0]) == {
        *("name", "kind", "presence", "exhaustion", "fatigue", "hungry_days", "dry_days", "rested", "skills"),
        *("cooking", "proficient", "con", "trance", "move", "food", "water"),
        *("gold", "stock", "eats", "drinks", "player", "note"),
    }
