"""What the maps make of several parties, of the frontier and of the GM's own words for land."""

import re

import pytest

from hexmarch.engine.hexes import Hex
from hexmarch.engine.terrain_looks import EXTRA_LOOKS
from hexmarch.engine.views.checklist import Row
from hexmarch.engine.views.hex_rows import keyed_hex_rows
from hexmarch.engine.views.party_marks import other_parties
from hexmarch.engine.world import Chart, Place
from hexmarch.handouts.pictures import land
from hexmarch.handouts.pictures.frames import frame_around
from hexmarch.handouts.pictures.grid_page import GridPage
from hexmarch.handouts.pictures.maps import map_svg
from hexmarch.handouts.pictures.overview import overview
from tests.handouts.test_picture_maps import words
from tests.memory_game import MemoryGame
from widgets.minimap.legend import legend
from widgets.minimap.terrains import ART


def split():
    game = MemoryGame()
    game.do('join Eve ; join Fay ; form "The Reds" Eve ; place 0303 ; switch Party ; form Rooks Fay')
    return game


def test_parties_keep_their_letters_whoever_is_in_play():
    game = split()
    assert [(one.letter, one.name) for one in other_parties(game.position.state)] == [("P", "Party"), ("R", "The Reds")]
    game.do("switch Party")
    others = other_parties(game.position.state)
    assert [one.letter for one in others] == ["R", "O"]
    assert keyed_hex_rows(game.position, Hex(3, 3))[1] == Row("@R", "The Reds, day 1")
    assert ("@O", "Rooks") in [(sample.plain.strip(), meaning) for sample, meaning in legend(others=others)]


def test_only_the_gms_pictures_mark_the_other_parties():
    game = split()
    gm, players = game.gm_view(), game.player_view()
    assert {"R", "P", "Rooks"} <= set(words(map_svg(gm)))
    assert "The Reds: 0303, day 1" in " ".join(words(map_svg(gm)))
    for view, pennants in ((gm, 2), (players, 0)):
        drawn = "".join(layer.svg for layer in overview(view, frame_around(view.layout, view.hexes)))
        assert (drawn.count('"#pennant"'), drawn.count('"#banner"')) == (pennants, 1)
        assert not re.search('"#(pennant|banner)"', GridPage(view).svg())
    assert '"#pennant"' not in map_svg(players)
    assert "Reds" not in map_svg(players)


def test_the_frontier_is_numbered_alike_on_and_off_the_map():
    game = MemoryGame(start="0101", chart=Chart({Hex(1, 1): Place("forest")}))
    assert {str(hex) for hex in game.position.world.layout.neighbours(Hex(1, 1))} <= set(
        words(map_svg(game.player_view()))
    )


def test_a_lettered_map_is_lettered_in_its_pictures():
    view = MemoryGame(start="0202", chart=Chart({Hex(2, 2): Place("forest")}, lettered=True)).player_view()
    assert {"B2", "C2"} <= set(words(map_svg(view))) & set(words(GridPage(view).svg()))


@pytest.mark.parametrize(
    ("label", "rated", "look", "called"),
    [
        ("tundra", "barren", "tundra", "Tundra"),
        ("Tundra (yeti lair)", "desert", "tundra", "Tundra"),
        ("Ice Field", "barren", "snow", "Ice Field"),
        ("Glacier", "mountains", "snow", "Glacier"),
        ("Farmland", "grassland", "farmland", "Farmland"),
        ("Moor", "hills", "heath", "Moor"),
        ("Lava Field", "barren", "volcanic", "Lava Field"),
        ("Snowy Forest", "forest", "forest", "Snowy Forest"),
        ("Hills, hidden volcano", "hills", "hills", "Hills"),
    ],
)
def test_land_looks_like_what_the_gm_calls_it(label, rated, look, called):
    view = MemoryGame(start="0101", chart=Chart({Hex(1, 1): Place(rated, label)})).player_view()
    svg = map_svg(view)
    assert view.hexes[Hex(1, 1)].look == look
    assert any(word.startswith(called) for word in words(svg))
    assert set(re.findall(r'href="#([^"]+)"', svg)) <= set(re.findall(r' id="([^"]+)"', svg))


def test_every_look_is_drawn_on_screen_and_in_pictures():
    assert set(EXTRA_LOOKS) <= ART.keys() & land.COLOURS.keys()
