"""`new`, `do`, `status`, `import` and `rules`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.shell import hexmarch, status_of
from tests.memory_game import SCENARIOS

VALE = ["--map", SCENARIOS / "vale.csv", "--party", SCENARIOS / "four.csv"]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "games" / "Zoë's vale"
    assert hexmarch("new", folder, "--rules", "verdigras", *VALE, "--start", "1.2", "--seed", 1).code == 0
    return folder


def file_of(tmp_path, text, name="file.csv"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path / name


@pytest.mark.parametrize(
    ("rows", "start"),
    [("0101,Lake,\n0102,Hills,\n0103,Hills,Ford", "0103"), ("0101,Lake,\n0102,Gloom,\n0103,Hills,", "0103")],
)
def test_new_starts_at_the_first_settlement_or_else_on_firm_ground(tmp_path, rows, start):
    hexmarch("new", tmp_path, "--rules", "dae", "--map", file_of(tmp_path, f"hex,terrain,settlement\n{rows}"))
    assert (status_of(tmp_path)["hex"], status_of(tmp_path)["members"]) == (start, [])


def test_new_takes_settings_a_day_and_a_blank_map(tmp_path):
    hexmarch("new", tmp_path, "--rules", "verdigras", "--size", "4x3", "--day", 30, "--set", "season=winter")
    status = status_of(tmp_path)
    assert (len(status["hexes"]), status["day"], status["deck"]["draw"].count("Snowfall")) == (12, 30, 4)


def test_new_takes_the_names_of_columns(tmp_path):
    hexmarch("new", tmp_path, "--rules", "dae", "--map", file_of(tmp_path, "Hills,0101\n"), "--columns", "terrain,hex")
    assert status_of(tmp_path)["hexes"]["0101"]["terrain"] == "hills"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--start", "4040"], "not on the map"),
        (["--start", "here"], "not a hex"),
        (["--set", "edition"], "needs a value"),
        (["--set", "edition=3.5"], "2014, 2024"),
        (["--layout", "square"], "flat-even"),
        (["--map", "nowhere.csv"], "nowhere.csv"),
        (["--size", "900x900"], "at most 250,000"),
        (["--party", SCENARIOS / "vale.csv"], "looks like a map"),
    ],
)
def test_a_refused_new_makes_nothing(tmp_path, options, words):
    assert words in hexmarch("new", tmp_path / "game", "--rules", "verdigras", *options).refusal
    assert not (tmp_path / "game").exists()


def test_one_seed_gives_one_game_and_no_seed_another(tmp_path):
    decks = []
    for name, seed in (("a", ["--seed", 5]), ("b", ["--seed", 5]), ("c", [])):
        hexmarch("new", tmp_path / name, "--rules", "verdigras", *seed)
        decks.append(status_of(tmp_path / name)["deck"])
    assert decks[0] == decks[1] != decks[2]


def test_do_stops_at_the_first_refusal_and_keeps_what_came_before(folder):
    refusal = hexmarch("do", folder, "food -1", "day 7", "move 0202", "day 9").refusal
    assert refusal.startswith('Stopped at "move 0202". Against the rules:')
    assert "force" in refusal
    assert status_of(folder)["day"] == 7


def test_do_reads_lines_marks_secrets_and_ends_with_what_needs_attention(folder):
    ran = hexmarch("do", folder, stdin="# A comment\n\ntell Zoë [/] 李\r\nnote hush\nexhaustion Ash 5\n")
    assert ran.out.splitlines() == [
        "   2    Story: Zoë [/] 李",
        "   3 GM Note: hush",
        "   4 GM Exhaustion: Ash: exhaustion 0 → 5.",
        "! Ash: exhaustion 5: speed 0",
    ]


def test_status_is_the_same_for_the_same_position(folder):
    before = hexmarch("status", folder, "--json").out
    hexmarch("do", folder, "hold", "weather", "undo", "undo")
    assert hexmarch("status", folder, "--json").out == before
    assert "hexes" not in json.loads(before)


def test_status_in_words_names_the_step_and_what_comes_next(folder):
    hexmarch("do", folder, "declare 0202")
    lines = hexmarch("status", folder).out.splitlines()
    assert lines[0] == "GM only: Zoë's vale · Day 1 · 0102 Grasslands · DC 10 Grasslands + weather"
    assert (lines[2], lines[-1]) == ("▶ 2 Weather", "Next: weather")


def test_import_reports_and_a_bad_file_changes_nothing(folder, tmp_path):
    before = status_of(folder)
    assert "row 2" in hexmarch("import", folder, file_of(tmp_path, 'hex,notes\n0101,"A\n0102,B\n')).refusal.lower()
    assert "no link" in hexmarch("import", folder).refusal
    assert status_of(folder) == before
    assert (
        "1 hex added (1101), 0 changed" in hexmarch("import", folder, file_of(tmp_path, "hex,terrain\n1101,Bog\n")).out
    )


def test_rules_writes_a_starter_once_and_then_says_what_the_file_does(folder):
    assert "Wrote" in hexmarch("rules", folder).out
    assert "House rules: none." in hexmarch("rules", folder).out
    text = "cards.Blizard.modifier = 9\ntables.forrest.rows = [{text = 'a'}]\ntables.0305.rows = [{text = 'b'}]\n"
    path = file_of(folder, text, "rules.toml")
    said = hexmarch("rules", folder).out
    assert "House rules: cards.Blizard, tables.forrest, tables.0305." in said
    assert said.count("is named after no hex") == said.count('"forrest" is named after no hex') == 1
    assert path.read_text(encoding="utf-8") == text


def test_a_mistake_in_the_house_rules_is_told_and_only_rules_refuses(folder):
    before = (folder / "journal.sqlite").read_bytes()
    file_of(folder, "march.road_bonis = 2", "rules.toml")
    assert "march.road_bonis" in hexmarch("rules", folder).refusal
    assert (folder / "journal.sqlite").read_bytes() == before
    assert "march.road_bonis" in hexmarch("do", folder, "hold").err
    assert (folder / "journal.sqlite").read_bytes() != before


@pytest.mark.parametrize("name", ["nowhere", "x" * 5000])
def test_a_folder_with_no_campaign_is_refused(tmp_path, name):
    assert str(tmp_path) in hexmarch("status", tmp_path / name).refusal
    assert list(tmp_path.iterdir()) == []


def test_commands_that_draw_no_screen_import_no_screen_and_no_network(tmp_path):
    game, party = str(tmp_path), str(SCENARIOS / "four.csv")
    runs = [
        ["new", game, "--rules", "verdigras", *map(str, VALE)],
        *(["do", game, "hold"], ["status", game], ["import", game, party], ["route", game, "0505"]),
        *(["export", game, "chat"], ["rules", game], ["restore", game], ["settings"]),
    ]
    script = f"""
import sys
from tui.cli.main import run
codes = [run(args) for args in {runs!r}]
print(set(codes), sorted({{"textual", "rich", "httpx"}} & set(sys.modules)))
"""
    ran = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", script], cwd=Path(__file__).parents[2], capture_output=True
    )
    assert ran.stdout.splitlines()[-1] == b"{0} []", ran.stderr


def piped(folder, data):
    command = [sys.executable, "-c", "from tui.cli.main import main; main()", "do", folder]
    return subprocess.run(command, input=data, cwd=Path(__file__).parents[2], capture_output=True)


def test_any_line_ending_keeps_a_secret_out_of_the_line_before(folder):
    said = piped(folder, "\ufefftell Zoë\rnote hush\r\n".encode()).stdout.decode()
    assert said.splitlines() == ["   2    Story: Zoë", "   3 GM Note: hush"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_do_refuses_a_line_that_is_not_utf_8(folder, encoding):
    ran = piped(folder, "join Zoë\n".encode(encoding))
    assert (ran.returncode, ran.stdout) == (2, b"")
    assert b"line 1, which is not UTF-8" in ran.stderr
