"""The grid picture's frame, which the Roll20 page is set up for."""

from itertools import product
from math import ceil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexmarch.engine.grid_frame import LONGEST_SIDE, GridFrame, frame_about
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.world import Chart, Place
from hexmarch.handouts.pictures.frames import roll20_frame
from hexmarch.handouts.pictures.grid_page import GridPage
from tests.handouts.test_picture_maps import size, words
from tests.memory_game import MemoryGame

HEXES = st.builds(Hex, st.integers(-20, 90), st.integers(-20, 90))


def game_on(columns=90, rows=50, start="3030"):
    places = {Hex(col + 1, row + 1): Place("forest") for col, row in product(range(columns), range(rows))}
    return MemoryGame(start=start, chart=Chart(places))


def frame_of(game):
    return game.player_view().frame


def news(game):
    return [line.text for line in game.log if "grid picture" in line.text]


def test_it_begins_as_twenty_by_twenty_around_the_start_and_holds_still():
    game = game_on()
    first = GridPage(game.player_view())
    assert frame_of(game) == GridFrame(Hex(21, 21), 20, 20)
    game.do("place 4040 ; fog 0101-9050 seen")
    later = GridPage(game.player_view())
    assert (later.setup, size(later.svg())) == (first.setup, size(first.svg()))
    assert min(size(first.svg())) > 2500
    assert later.left_out == "It leaves out 4100 hexes that the players have seen."
    assert news(game) == []


def test_it_tells_nothing_of_the_maps_extent():
    small, large = game_on(5, 5, "0303"), game_on(start="0303")
    assert GridPage(small.player_view()).svg() == GridPage(large.player_view()).svg()
    assert {"0101", "2020"} <= set(words(GridPage(small.player_view()).svg()))


def test_it_grows_when_a_party_leaves_it_and_the_gm_alone_is_told():
    game = game_on()
    game.do("form Reds Ash ; place 4130")
    assert frame_of(game) == GridFrame(Hex(21, 21), 27, 20)
    assert "27×20 hexes from 2121, for a Roll20 page of 28 × 24 units" in news(game)[0]
    game.do("switch Party ; place 3020")
    assert frame_of(game) == GridFrame(Hex(21, 14), 27, 27)
    assert news(game)[1].endswith("move its tokens 7 hexes down.")
    game.do("place 3030 ; switch Reds")
    assert (frame_of(game), len(news(game))) == (GridFrame(Hex(21, 14), 27, 27), 2)
    assert "grid picture" not in str(game.player_view().log)


def test_a_party_too_far_for_any_page_leaves_it_as_it_is():
    game = game_on()
    game.do("place 8830 ; place 8930")
    assert frame_of(game) == GridFrame(Hex(21, 21), 20, 20)
    assert ["has left the grid picture" in line for line in news(game)] == [True]
    assert GridPage(game.player_view()).left_out == "The party is outside it."


def test_the_gm_sets_it():
    game = game_on()
    game.do("frame 31x10")
    assert frame_of(game) == GridFrame(Hex(15, 26), 31, 10)
    game.do("frame 12x9 0101 ; place 3031")
    assert frame_of(game) == GridFrame(Hex(1, 1), 12, 9)
    for size_given, cause in (("61x20", "from 3 to 60"), ("0x0", "from 3 to 60"), ("big", "not a size")):
        with pytest.raises(Refusal, match=cause):
            game.do(f"frame {size_given}")


@given(st.sampled_from(Layout), HEXES, st.lists(HEXES, max_size=8))
def test_it_never_shrinks_or_outgrows_a_page(layout, start, visits):
    frame = frame_about(start, layout)
    assert frame.holds(start)
    assert frame.aligned(layout) == frame
    for hex in visits:
        was, frame = frame, frame.grown_to(hex, layout)
        assert frame == was or (frame.holds(hex) and not was.holds(hex))
        assert frame.holds(was.corner)
        assert frame.holds(Hex(was.corner.col + was.columns - 1, was.corner.row + was.rows - 1))
        assert max(frame.columns, frame.rows) <= LONGEST_SIDE


@pytest.mark.parametrize("layout", Layout)
def test_the_page_is_the_least_that_holds_the_hexes(layout):
    for columns, rows in product(range(3, 61, 3), repeat=2):
        block = GridFrame(Hex(1, 1), columns, rows).aligned(layout)
        drawn = roll20_frame(layout, block).size
        assert block.page(layout) == (ceil(drawn.real / 70), ceil(drawn.imag / 70))
