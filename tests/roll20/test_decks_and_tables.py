import json
import re

import pytest
from msgspec.structs import replace

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.rules import Table, TableRow
from hexmarch.exports.catalogue import CATALOGUE, Options
from hexmarch.roll20.extensions import js_escape
from hexmarch.roll20.tables import encounter_tables, weather_table
from tests.roll20.games import A_DAY, Roll20, entry, exported, played


def test_the_table_weighs_the_cards_that_are_left():
    vale = played("set season winter ; declare 0202 ; weather Snowfall")
    head, *items = exported(vale.player_view(), "deck", "tableexport").splitlines()
    read = [re.fullmatch(r"!import-table-item --Weather --(.+) \(\+\d\) --(\d) --", item) for item in items]
    assert head == "!import-table --Weather --hide"
    assert sorted(item[1] for item in read for _ in range(int(item[2]))) == sorted(vale.state.world.deck.draw)
    vttes = json.loads(exported(vale.player_view(), "deck", "vttes"))
    assert [item["weight"] for item in vttes["items"].values()] == [int(item[2]) for item in read]
    assert all(id == item["id"] for id, item in vttes["items"].items())


def test_with_no_cards_left_the_table_is_the_deck_as_it_will_be_reshuffled():
    view = played("tell Dawn").player_view()
    assert weather_table(replace(view, left={}, spent=view.cards)) == weather_table(view)


@pytest.mark.parametrize(("script", "index"), [("tell Dawn", -1), (A_DAY, 0), (f"{A_DAY} ; hold ; weather", 1)])
def test_a_better20_deck_is_the_discards_then_today_then_the_draw_pile(script, index):
    vale = played(f"set season all ; {script}")
    state = vale.state.world.deck
    [deck] = json.loads(exported(vale.gm_view(), "deck", "better20"))["decks"]
    names = {card["id"]: card["name"].rpartition(" (")[0] for card in deck["cards"]}
    piles = [[names[id] for id in deck["attributes"][key].split(",") if id] for key in ("currentDeck", "discardPile")]
    assert piles == [[*state.discard, *filter(None, [state.face_up]), *state.draw], list(state.discard)]
    assert deck["attributes"]["currentIndex"] == index


def test_each_copy_of_a_card_has_its_own_id_and_file():
    vale = played("set season winter")
    [deck] = json.loads(exported(vale.gm_view(), "deck", "better20"))["decks"]
    assert len({card["id"] for card in deck["cards"]}) == len(vale.state.world.deck.cards)
    preview = entry("deck", "cards").preview(vale.player_view(), Options())
    assert preview.startswith(f"{len(vale.state.world.deck.cards) + 1} PNG files: Card back, ")
    assert "Snowfall, Snowfall (2)" in preview


def test_encounter_tables_keep_their_odds_and_get_names_that_differ():
    rows = (TableRow("{2d4} orcs", roll="2-6"), TableRow("Fog", roll=7), TableRow("Fog", roll="8-12"))
    tables = {"沼": Table(rows=rows, dice="2d6"), "森": Table(rows=(TableRow("A -- b", weight=3),))}
    assert encounter_tables(replace(played().gm_view(), tables=tables)) == [
        ("Hexmarch", {"» 2d4 orcs": 15, "Fog": 21}),
        ("Hexmarch-2", {"A – b": 3}),
    ]


def test_notes_are_escaped_as_javascript_does_it():
    text = "".join(map(chr, range(0x180))) + "— 李 🎻"
    with Roll20() as game:
        assert js_escape(text) == game.js.call("escape", text)


def test_an_extension_shares_the_players_handout_and_hides_the_gms():
    vale = played("tell Café ; note Poison")
    shared = json.loads(exported(vale.player_view(), "log", "vttes"))["handout"]
    assert (shared["inplayerjournals"], shared["gmnotes"]) == ("all", "")
    assert "Caf%E9" in shared["notes"]
    module = json.loads(exported(vale.gm_view(), "log", "better20"))
    [hidden] = module["handouts"]
    assert (hidden["attributes"]["inplayerjournals"], hidden["blobNotes"]) == ("", "")
    assert "Poison" in hidden["blobGmNotes"]
    assert module["journal"] == [{"id": hidden["attributes"]["id"], "path": ["Root", "Hexmarch"]}]


def test_what_is_for_the_gm_alone_is_refused_to_the_players():
    view = played().player_view()
    for export in (one for one in CATALOGUE if one.gm_only):
        for attempt in (export.make, export.preview):
            with pytest.raises(Refusal, match="holds secrets"):
                attempt(view, Options())
