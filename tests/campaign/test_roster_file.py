"""The roster goes out as CSV and comes back whole, and any roster is merged across the parties."""

import csv
import io
import json

import pytest

from tests.cli.shell import hexmarch
from tests.memory_game import SCENARIOS

LADEN = (
    'gold 10.5 ; gold Ash 2.07 ; stock "=lamp oil" 3 ; stock torches Bryn 4 ; consume torches 0.5 ; stock price list 0'
    ' ; sheet Ash eats 0.5 player "@Sam" con 12 move 0 note "=SUM(A1), ""secretly"" a spy"'
    ' ; join Total perception 14 ; join "1. (the) Mule" kind animal eats 2 ; join "-" ; join "Wren (a spy)"'
    " ; hungry Dov 2 ; exhaustion Dov 1 ; provisions 2 ; member Cor dead ; member Total away ; member Dov passive"
)
APART = "form Alpha Ash Bryn ; gold 3 ; stock rope 1 ; form Beta Bryn"


def ran(*args):
    done = hexmarch(*args)
    assert done.code == 0, done.err
    return done.out


def new(folder, game="verdigras", party=SCENARIOS / "four.csv"):
    ran("new", folder, "--rules", game, "--map", SCENARIOS / "vale.csv", *(["--party", party] if party else []))
    return folder


def do(folder, script):
    ran("do", folder, *script.split(" ; "))


def rosters(folder):
    """What each party has, by its name."""
    found = {}
    for party in json.loads(ran("status", folder, "--json"))["parties"]:
        do(folder, f"switch {party['name']}")
        status = json.loads(ran("status", folder, "--json"))
        found[party["name"]] = {key: status[key] for key in ("members", "supplies", "stock", "gold", "untracked")}
    return found


def exported(folder, path):
    ran("export", folder, "party", "--format", "csv", "-o", path, "--overwrite")
    return path


def rows_of(path):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def unstamped(path):
    return [{**row, "stamp": ""} for row in rows_of(path)]


def edit(path, name, **cells):
    rows = [row | cells if row["name"] == name else row for row in rows_of(path)]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0] | cells))
        writer.writeheader()
        writer.writerows(rows)


def member(folder, name):
    return next(one for party in rosters(folder).values() for one in party["members"] if one["name"] == name)


@pytest.mark.parametrize("game", ["verdigras", "dae"])
@pytest.mark.parametrize(
    "script",
    ["water 0", LADEN, f"{LADEN} ; {APART}", "form Alpha Ash ; gold 1 ; merge Party", "form Alpha Ash ; gold 1"],
)
def test_the_export_comes_back_whole(tmp_path, game, script):
    first = new(tmp_path / "first", game)
    do(first, script)
    file, before = exported(first, tmp_path / "party.csv"), rosters(first)
    begun, later = new(tmp_path / "begun", game, file), new(tmp_path / "later", game, None)
    for folder in (first, later, later, begun):
        ran("import", folder, file)
        assert rosters(folder) == before
        assert unstamped(exported(folder, tmp_path / "again.csv")) == unstamped(file)


def test_the_export_is_the_gms_and_its_text_stays_text(tmp_path):
    vale = new(tmp_path / "vale")
    do(vale, LADEN)
    said = ran("export", vale, "party", "--format", "csv", "-o", f"{tmp_path}/")
    assert "GM only" in said
    [ash, *_] = rows_of(tmp_path / "party-gm.csv")
    assert (ash["player"], ash["GM only: note"]) == ("'@Sam", '\'=SUM(A1), "secretly" a spy')
    assert "secretly" not in ran("export", vale, "party", "--format", "markdown")
    assert "secretly" in ran("export", vale, "party", "--format", "markdown", "--gm")


def test_only_what_was_changed_in_the_export_is_applied(tmp_path):
    vale = new(tmp_path / "vale")
    do(vale, "sheet Ash stealth 7 ; gold 10 ; form Alpha Ash Bryn")
    file = exported(vale, tmp_path / "party.csv")
    do(vale, "food Ash 1 ; water Ash 1 ; member Bryn dead ; switch Party")
    edit(file, "Ash", **{"stealth bonus": "8", "water": "9", "purse": "5 sp", "stock: rope": "2"})
    assert "Ash's water" in ran("import", vale, file)
    ash = member(vale, "Ash")
    assert (ash["skills"]["stealth"], ash["food"], ash["water"]) == (8, 1, 1)
    assert (ash["gold"], ash["stock"], member(vale, "Bryn")["presence"]) == (0.5, {"rope": 2}, "dead")
    assert {name: party["gold"] for name, party in rosters(vale).items()} == {"Party": 10, "Alpha": 0.5}


def test_a_roster_updates_each_member_where_they_are_and_adds_no_coin(tmp_path):
    file = tmp_path / "roster.csv"
    file.write_text("Character,Stealth,GP,SP\nAsh,1,5,2\nBryn,1,5,\n", encoding="utf-8")
    vale = new(tmp_path / "vale", party=file)
    do(vale, "form Alpha Ash Bryn ; sheet Ash name Ashe ; form Beta Bryn ; switch Party")
    file.write_text(
        "Character,Stealth,GP,SP,Party\nAsh,4,5,2,\nBryn Oak,5,5,,\nCor,0,0,,\nDov,0,0,,beta\nEli,0,7,,Gamma\n",
        encoding="utf-8",
    )
    for _ in range(2):
        ran("import", vale, file)
        assert {
            name: (party["gold"], {one["name"]: one["skills"]["stealth"] for one in party["members"]})
            for name, party in rosters(vale).items()
        } == {
            "Party": (10.2, {"Cor": 0}),
            "Alpha": (0, {"Ashe": 4}),
            "Beta": (0, {"Bryn Oak": 5, "Dov": 0}),
            "Gamma": (7, {"Eli": 0}),
        }
    assert "already in Alpha" in hexmarch("do", vale, "join ashe").err


def test_a_roster_that_names_its_one_party_makes_no_second(tmp_path):
    file = tmp_path / "roster.csv"
    rows = "Name,Character,Party,Status,Notes,Food per day,Purse\nSam,Ash,The Bold,Deceased,cursed,½,1 gp 5 cp\n"
    file.write_text(rows, encoding="utf-8")
    vale = new(tmp_path / "vale", party=file)
    file.write_text(f"{rows}Kay,Bryn,The Bold,,,,1.200\n", encoding="utf-8")
    assert 'purse is "1.200"' in ran("import", vale, file)
    [(name, party)] = rosters(vale).items()
    assert name == "Party"
    assert [[one[key] for key in ("player", "presence", "note", "eats", "gold")] for one in party["members"]] == [
        ["Sam", "dead", "cursed", 0.5, 1.05],
        ["Kay", "active", "", 1, 0],
    ]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: "".join(line for line in text.splitlines(keepends=True) if not line.startswith("pool")),
        lambda text: text.replace(",77.5,", ",lots,"),
        lambda text: text.replace(",gold,", ",loot,"),
        lambda text: f"{text}Eli\n",
    ],
)
@pytest.mark.parametrize("script", ["gold 77.5", "gold 77.5 ; form Alpha Ash"])
def test_a_pool_that_the_export_no_longer_gives_is_left_alone(tmp_path, script, spoil):
    vale = new(tmp_path / "vale")
    do(vale, script)
    file = exported(vale, tmp_path / "party.csv")
    file.write_text(spoil(file.read_text(encoding="utf-8")), encoding="utf-8")
    ran("import", vale, file)
    assert rosters(vale)["Party"]["gold"] == 77.5


def test_a_sum_may_be_saved_with_a_decimal_comma(tmp_path):
    file = tmp_path / "roster.csv"
    file.write_text("name;food;purse\nAsh;2,5;1.200,50\nBryn;1;1 200,5\n", encoding="utf-8")
    party = rosters(new(tmp_path / "vale", party=file))["Party"]
    assert (party["gold"], party["supplies"]["food"]) == (2401, 3.5)


def test_only_those_whom_the_file_changes_are_said_to_be_updated(tmp_path):
    folder = new(tmp_path / "vale")
    path = exported(folder, tmp_path / "party.csv")
    assert "0 joined, 0 updated." in ran("import", folder, path)
    edit(path, "Bryn", survival="9")
    assert "0 joined, 1 updated (Bryn)." in ran("import", folder, path)
