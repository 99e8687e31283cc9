"""A game that lives wholly in the tests runs everywhere, with no change to the source."""

import json

import pytest

from hexmarch.engine.commands.decide import shared_commands
from hexmarch.engine.procedures.base import GameKey, Procedure
from hexmarch.engine.procedures.registry import PROCEDURES, register
from hexmarch.engine.sheet_layout import Counter, SheetLayout, Supply
from hexmarch.engine.views.checklist import Checklist, Prompt
from tests.app.gm import in_app
from tests.cli.shell import hexmarch, status_of
from tests.games.skerry import OpenSkerry, Skerry
from tests.memory_game import SCENARIOS
from tui.actions import actions_of
from tui.campaigns import open_campaign

CREW = "Name,Seamanship bonus,Proficient,Oar,Chill,Oil,Food\nIngrid,+4,seamanship,12,1,3,5\nOlaf,0,,,,0,5\n"


@pytest.fixture
def launch(tmp_path):
    before = set(PROCEDURES)

    def new(game):
        register(game)
        folder, crew = tmp_path / "voyage", tmp_path / "crew.csv"
        crew.write_text(CREW, encoding="utf-8")
        ran("new", folder, "--rules", game.name, "--map", SCENARIOS / "vale.csv", "--party", crew, "--start", "0102")
        return folder

    yield new
    for name in set(PROCEDURES) - before:
        del PROCEDURES[name]


@pytest.fixture
def voyage(launch):
    return launch(Skerry())


def ran(*args):
    result = hexmarch(*args)
    assert result.code == 0, result.err
    return result.out


def test_its_party_file_has_its_columns_and_status_its_keys(voyage):
    status = status_of(voyage)
    assert status["members"][0] == {
        "name": "Ingrid",
        "kind": "character",
        "presence": "active",
        "hungry_days": 0,
        "dry_days": 0,
        "skills": {"seamanship": 4},
        "proficient": ["seamanship"],
        "oar": 12,
        "chill": 1,
        "food": 5,
        "water": 0,
        "oil": 3,
        "gold": 0,
        "stock": {},
        "eats": 1,
        "drinks": 1,
        "player": "",
        "note": "",
    }
    assert status["supplies"] == {"food": 10, "water": 0, "oil": 3}
    assert "Ingrid (active): a 12-foot oar, food 5, oil 3, chill 1" in ran("status", voyage)


def test_its_party_file_is_merged_again(voyage, tmp_path):
    ran("do", voyage, "chill Ingrid 3")
    (tmp_path / "crew.csv").write_text(CREW.replace("+4,seamanship,12", "+6,seamanship,14"), encoding="utf-8")
    ran("import", voyage, tmp_path / "crew.csv")
    ingrid = status_of(voyage)["members"][0]
    assert (ingrid["skills"], ingrid["oar"], ingrid["chill"]) == ({"seamanship": 6}, 14, 3)


def test_what_it_declares_has_commands_and_its_own_stay_wins(voyage):
    ran("do", voyage, "chill all +9", "give Ingrid pool oil 2", "oil Olaf +1", "join Sven seamanship 2 oar 7", "stay")
    status = status_of(voyage)
    assert [(one["chill"], one["oil"], one["oar"]) for one in status["members"]] == [(4, 1, 12), (4, 1, 9), (0, 0, 7)]
    assert (status["day"], status["supplies"]["oil"]) == (2, 3)
    assert "Usage: stay" in hexmarch("do", voyage, "stay 2").refusal
    for foreign in ("exhaustion all 1", "provisions 1", "sheet Olaf survival 1"):
        assert hexmarch("do", voyage, foreign).code == 2


def test_its_rule_pack_takes_house_rules(voyage):
    (voyage / "rules.toml").write_text("tide.reef_dc = 5", encoding="utf-8")
    ran("do", voyage, "steer Olaf 5", "steer Olaf 4")
    assert status_of(voyage)["members"][1]["chill"] == 1


def test_its_goal_goes_by_distance_and_route_gives_no_odds(voyage):
    assert "2 hexes" in ran("do", voyage, "goal 0302")
    assert "Skerry gives no odds for a journey." in ran("route", voyage, "0302")
    report = json.loads(ran("route", voyage, "0302", "--json"))
    assert (len(report["path"]), "days_mean" in report) == (2, False)


def test_its_handouts_and_chat_tell_its_story(voyage, tmp_path):
    ran("do", voyage, "row 0202", "stay", "row 0302")
    assert "They haul the boat up the shingle" in ran("export", voyage, "log")
    party = ran("export", voyage, "party")
    assert all(words in party for words in ("Chill", "Oil", "Seamanship", "+4 ●", "a 12-foot oar"))
    assert "A night ashore." in ran("export", voyage, "chat", "--day", "1")
    ran("export", voyage, "all", "-o", tmp_path / "all")
    made = "".join(file.read_text("utf-8", "replace") for file in (tmp_path / "all").rglob("*") if file.is_file())
    assert "up the shingle" in made
    assert "Seamanship bonus" in made


def test_its_checks_are_called_for_in_chat_once_it_lets_them_through(launch):
    voyage = launch(OpenSkerry())
    ran("do", voyage, "row 0202")
    assert "Ingrid: Seamanship%NEWLINE%[Roll 1d20+4]" in ran("export", voyage, "chat", "--format", "rolls")


def test_it_is_played_by_keys(voyage):
    async def play(gm):
        await gm.press("d 9 enter")
        assert (gm.status["hex"], gm.member("Ingrid")["chill"]) == ("0202", 2)
        assert "j Beach the boat" in gm.words
        await gm.press("j")
        assert gm.status["day"] == 2
        await gm.rule("goal 0302")
        await gm.sees("Goal 0302: 1 hex")
        await gm.press("?")
        assert gm.in_dialog

    in_app(open_campaign(voyage, attended=True), play)


def test_the_roster_and_its_form_have_what_it_declares(voyage):
    async def play(gm):
        assert "chill food water oil" in gm.words
        assert "Ingrid ●○○○ 5 – 3" in gm.words
        await gm.press("p left + left +")
        assert (gm.member("Ingrid")["chill"], gm.member("Ingrid")["oil"]) == (2, 4)
        await gm.press("n")
        assert all(label in gm.words for label in ("Seamanship", "Oar, in feet", "Oil carried"))
        await gm.burst(*"Sven", "enter")
        assert gm.member("Sven")["oar"] == 9

    in_app(open_campaign(voyage, attended=True), play)


def test_by_default_nothing_of_its_own_reaches_the_players(voyage):
    async def play(gm):
        await gm.press("d")
        assert "Widow's Teeth" in gm.words
        await gm.press("v")
        assert "The GM has the day in hand." in gm.words
        assert "Widow" not in gm.words
        await gm.rule("stay")
        assert "Not in the players' view" in gm.words
        await gm.press("escape")
        await gm.rule("chill Olaf 2")
        await gm.press("v")
        assert (gm.status["day"], gm.member("Olaf")["chill"]) == (1, 2)

    in_app(open_campaign(voyage, attended=True), play)


def test_what_it_lets_through_can_be_played_in_the_players_view(launch):
    async def play(gm):
        await gm.press("v d")
        assert "Mind the reef." in gm.words
        assert "Widow" not in gm.words
        await gm.press("j")
        assert (gm.status["day"], gm.status["hex"]) == (2, "0202")

    in_app(open_campaign(launch(OpenSkerry()), attended=True), play)


def test_a_name_a_rule_pack_and_a_checklist_are_enough(launch, tmp_path):
    class Bare(Procedure):
        name, rule_pack = "bare", tmp_path / "bare.toml"

        def checklist(self, position):
            return Checklist((), Prompt("Rule as you please."))

    Bare.rule_pack.write_text('title = "Bare"\ncredit = "Nobody."', encoding="utf-8")
    folder = launch(Bare())
    ran("do", folder, "stay 2", "reroll", "defer 1", "fire")
    ran("export", folder, "all", "-o", tmp_path / "all")

    async def play(gm):
        assert "Rule as you please." in gm.words
        await gm.press("v p v")
        assert gm.status["day"] == 3

    in_app(open_campaign(folder, attended=True), play)


def test_names_that_clash_are_refused_loudly():
    with pytest.raises(ValueError, match='"dae" already'):
        register(PROCEDURES["dae"])
    with pytest.raises(ValueError, match='"day" is a shared command'):
        shared_commands(SheetLayout(counters=(Counter("day", ""),)))
    with pytest.raises(ValueError, match='"gold" would mean two things'):
        SheetLayout(supplies=(Supply("gold", ""),))
    game = Skerry()
    game.keys = (GameKey("undo", "j", "", ""),)
    with pytest.raises(ValueError, match='the id "undo"'):
        actions_of(game)
