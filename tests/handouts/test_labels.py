"""The players read the GM's words and none of our labels, and are told once what is not the rule text."""

from itertools import pairwise

import pytest

from hexmarch.engine.world import Place
from hexmarch.handouts.hex_sheet import hex_sheet
from hexmarch.handouts.markup import as_plain_text
from hexmarch.handouts.party_sheet import party_sheet
from hexmarch.handouts.rules_reference import rules_reference
from hexmarch.handouts.travel_log import travel_log
from hexmarch.roll20 import chat
from tests.engine.test_key_in_play import column
from tests.roll20.games import played

ON_THE_TUNDRA = "declare 0102 ; weather Hot ; lead Ash 15 ; move 0102"


def sheets(view):
    documents = (travel_log(view), hex_sheet(view, view.at), party_sheet(view), rules_reference(view))
    return "\n".join([*map(as_plain_text, documents), chat.day_summary(view)])


def test_the_players_have_the_gms_word_for_the_land_and_no_label():
    vale = column("verdigras", h0102=Place("barren", "tundra"))
    vale.do(ON_THE_TUNDRA)
    players, gm = sheets(vale.player_view()), sheets(vale.gm_view())
    assert "Travel DC 13 = 12 Tundra + 1 Hot" in players.replace("&#61;", "=")
    assert "Terrain: Tundra, DC 12\n" in players
    assert "Tundra · 12\n" in players
    assert [label for label in ("Barren", "filler", "Source") if label in players] == []
    assert "Tundra (as Barren Land), DC 12 (filler)" in gm
    assert "12 Barren Land (filler)" in vale.checklist.working


@pytest.mark.parametrize(
    ("game", "ours", "base"),
    [
        (
            "verdigras",
            ["Travel DC (only for Jungle, Desert", "Weather (only for the winter mix)", "Who acts"],
            "Exhaustion",
        ),
        ("dae", ["Getting lost (only for Highlands and Thick Forest)", "Finding the way", "Hazards"], "Foraging"),
    ],
)
def test_the_players_rules_close_by_saying_what_is_not_the_rule_text(game, ours, base):
    view = played("set season winter", game).player_view()
    *_, rulings, from_the_base_game, credit = (block.text for block in rules_reference(view).blocks[-3:])
    assert rulings.startswith("These are this table's own rulings, and not the rule text: ")
    assert [part for part in ours if part not in rulings] == []
    assert "Camp" not in rulings
    assert base in from_the_base_game
    assert credit == view.credit


@pytest.mark.parametrize("total", [4, 7, 9, 10])
def test_the_same_roll_day_after_day_never_brings_the_same_filler(total):
    vale, met = played("tell Dawn"), []
    for _ in range(10):
        vale.do(f"hold ; weather ; encounter {total}")
        met.append(vale.state.party.pending)
        vale.do("drop ; force rest")
    assert all(first.text != second.text for first, second in pairwise(met))
    assert len({(one.roll, one.kind) for one in met}) == 1
