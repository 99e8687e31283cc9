"""What the Mod and the extensions need of our texts, and the mark on the GM's."""

import json
import re

import pytest

from hexmarch.engine.refusals import Refusal
from hexmarch.exports.bundle import bundle
from hexmarch.exports.catalogue import CATALOGUE, Account, Options
from hexmarch.handouts.pictures import png
from hexmarch.roll20.tables import RollTable, encounter_tables, table_export
from tests.roll20.games import TO_THE_CHECKS, Roll20, entry, exported, played


@pytest.fixture
def vale():
    return played(TO_THE_CHECKS)


def test_a_blank_line_parts_the_tables_and_no_other_line_is_added(vale):
    blocks = exported(vale.gm_view(), "tables", "tableexport").split("\n\n")
    assert len(blocks) == len(encounter_tables(vale.gm_view())) > 1
    for block in blocks:
        head, *items = block.splitlines()
        assert re.fullmatch(r"!import-table --[\w-]+ --hide[^-!]*", head)
        assert all(item.startswith("!import-table-item --") for item in items)


def test_only_a_command_has_an_exclamation_mark():
    assert table_export([RollTable("Road", {"Ambush! Six orcs": 1})]).count("!") == 2


def test_vttes_is_given_nothing_for_the_macro_bar(vale):
    macros = json.loads(exported(vale.gm_view(), "macros", "vttes"))["macros"]
    assert {key for macro in macros for key in macro} == {"attributes"}


def test_the_mod_leaves_the_gms_own_table_and_edited_macro_alone(vale):
    with Roll20() as game:
        game.add("tableitem", _rollabletableid=game.add("rollabletable", name="weather"), name="Rain of frogs")
        game.paste(exported(vale.player_view(), "macros", "mod"))
        game.js.eval("findObjs({name: 'Lead-the-March'})[0].set('action', 'mine')")
        game.paste(exported(vale.player_view(), "mod", "mod"))
        assert [item["name"] for item in game.all("tableitem")] == ["Rain of frogs"]
        assert game.all("macro")[0]["action"] == "mine"
        assert re.findall(r"Left the (\w+)", game.said[-1]) == ["table", "macro"]


def test_the_mod_passes_over_the_gms_mark(vale):
    with Roll20() as game:
        game.paste(exported(vale.gm_view(), "party", "mod"))
        assert game.said == ["/w gm Made the handout The Vale: The party &#40;GM&#41;."]


# One macro is pasted whole into Roll20, and the script is the same for everyone.
MARKED = [
    one
    for one in CATALOGUE
    if not one.players_only
    and one.suffix not in (".png", ".csv", ".json")
    and one.format not in ("one", "script", "tableexport")
]


@pytest.mark.parametrize("export", MARKED, ids=lambda one: f"{one.what} {one.format}")
def test_a_gms_text_says_so_in_its_first_line_and_a_players_does_not(vale, export):
    def is_marked(view):
        [file] = export.make(view, Options())
        return "GM only" in file.content.splitlines()[0] or file.content.startswith("/w gm ")

    assert is_marked(vale.gm_view())
    if export.gm_only:
        with pytest.raises(Refusal):
            is_marked(vale.player_view())
    else:
        assert not is_marked(vale.player_view())


def test_so_do_the_list_of_contents_and_the_grids_set_up(vale, monkeypatch):
    monkeypatch.setattr(png, "to_png", str.encode)
    for view, marked in ((vale.gm_view(), True), (vale.player_view(), False)):
        for text in (
            bundle(view, set(Account), lambda: None)[0].content,
            entry("map", "grid-png").preview(view, Options()),
        ):
            assert ("GM only" in text.splitlines()[0]) == marked
