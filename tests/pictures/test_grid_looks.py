"""The looks of a picture's hexes, its check picture, and lining it up with a map."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw

from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.terrain_looks import EXTRA_LOOKS
from hexmarch.handouts.pictures import land
from hexmarch.imports.pictures.check import check_picture
from hexmarch.imports.pictures.colours import proposed_terrain
from hexmarch.imports.pictures.grid_reading import read_grid
from hexmarch.imports.pictures.lining_up import NoFirstHex, OtherLayout, lined_up
from tests.pictures.own_art import PAINTS, block, drawn, paint_at, saved

IMAGE, TRUTH = drawn()
GRID = read_grid(saved(IMAGE))


def groups(grid):
    return {frozenset(look.hexes) for look in grid.looks}


def painted_alike():
    return {frozenset(hex for hex in block(9, 7) if paint_at(hex) == paint) for paint in PAINTS}


def test_each_look_has_its_colour_and_terrain_and_the_commonest_is_first():
    assert groups(GRID) == painted_alike()
    assert {look.ground: look.terrain for look in GRID.looks} == dict(
        zip(PAINTS, ("grassland", "forest", "mountains", "water"), strict=True)
    )
    assert [look.label for look in GRID.looks] == ["look 1", "look 2", "look 3", "look 4"]
    counts = [len(look.hexes) for look in GRID.looks]
    assert counts == sorted(counts, reverse=True)


def test_compression_and_a_road_make_no_more_looks():
    image = IMAGE.copy()
    ImageDraw.Draw(image).line((60, 90, 370, 330), "#402000", 1)
    assert groups(read_grid(saved(image, "JPEG", quality=60))) == painted_alike()


def test_small_black_symbols_on_white_are_told_apart():
    image, truth = drawn(paint=lambda hex: "white")
    draw = ImageDraw.Draw(image)
    for hex in block(9, 7):
        (x, y), symbol = truth.centre(hex), PAINTS.index(paint_at(hex))
        if symbol == 1:
            draw.ellipse((x - 6, y - 6, x + 6, y + 6), "black")
        elif symbol == 2:
            draw.line((x - 9, y + 6, x, y - 7, x + 9, y + 6), "black", 2)
        elif symbol == 3:
            draw.line((x - 9, y - 6, x, y + 7, x + 9, y - 6), "black", 2)
    assert groups(read_grid(saved(image))) == painted_alike()


def test_there_are_never_more_than_sixteen_looks_and_always_the_same():
    data = saved(drawn(paint=lambda hex: (hex.col * 25, hex.row * 30, 140))[0])
    grid = read_grid(data)
    assert (len(grid.looks), grid.hexes) == (16, block(9, 7))
    assert read_grid(data) == grid


def test_our_own_colours_propose_their_terrains_and_paper_none():
    terrains = {id: colour for id, colour in land.COLOURS.items() if id not in EXTRA_LOOKS}
    proposed = {id: proposed_terrain(ImageColor.getrgb(colour)) for id, colour in terrains.items()}
    assert proposed == {id: id for id in terrains} | {land.UNRATED: None}
    assert [proposed_terrain(ImageColor.getrgb(name)) for name in ("white", "black", "purple")] == [None] * 3


def test_the_check_picture_draws_the_grid_and_the_numbers():
    def pixels(grid):
        return np.asarray(Image.open(BytesIO(check_picture(saved(IMAGE), grid))))

    def left_of_grid(grid):
        return np.flatnonzero((pixels(grid) == (255, 20, 147)).all(axis=2).any(axis=0))[0]

    assert left_of_grid(GRID.nudged(right=10)) - left_of_grid(GRID) == pytest.approx(25, abs=1)
    assert (pixels(GRID) != pixels(GRID.numbered_from(Hex(3, 3)))).any()


@pytest.mark.parametrize(
    ("first", "layout"), [((1, 1), Layout.FLAT_EVEN), ((0, 0), Layout.FLAT_ODD), ((21, 5), Layout.FLAT_EVEN)]
)
def test_a_picture_takes_the_numbers_of_a_map_of_its_size(first, layout):
    grid, doubts = lined_up(GRID, layout, block(9, 7, first))
    assert (grid.hexes, grid.fit.layout, grid.fit.at, doubts) == (block(9, 7, first), layout, GRID.fit.at, [])


def test_a_key_of_a_few_hexes_does_not_say_where_the_picture_lies():
    with pytest.raises(NoFirstHex, match="9 columns and 7 rows, but the map has 4 and 4"):
        lined_up(GRID, Layout.FLAT_EVEN, [Hex(3, 2), Hex(6, 5)])


def test_a_picture_of_part_of_the_map_says_what_it_lacks():
    grid, doubts = lined_up(GRID, Layout.FLAT_EVEN, block(20, 10), Hex(5, 2))
    assert grid.hexes == block(9, 7, (5, 2))
    assert doubts[-1] == "The picture lacks 137 hexes of the map's 200."


@pytest.mark.parametrize(("layout", "cause"), [(Layout.POINTY_EVEN, "pointy tops"), (Layout.FLAT_ODD, "flat-odd")])
def test_another_layout_is_refused(layout, cause):
    with pytest.raises(OtherLayout, match=cause) as refusal:
        lined_up(GRID, layout, block(9, 7))
    assert refusal.value.layout is Layout.FLAT_EVEN


def test_numbers_that_miss_the_map_are_refused():
    with pytest.raises(Impossible, match="none of the map's hexes"):
        lined_up(GRID, Layout.FLAT_EVEN, block(9, 7), Hex(41, 41))
