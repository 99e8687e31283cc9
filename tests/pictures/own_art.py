"""Pictures of maps that are ours to commit: our own exports, and plain grids drawn here."""

from functools import cache
from io import BytesIO
from itertools import product
from random import Random

from msgspec.structs import replace
from PIL import Image, ImageDraw

from hexmarch.engine.grid_frame import GridFrame
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.picture import GridFit
from hexmarch.engine.views.drawn_hex import DrawnHex
from hexmarch.engine.world import Fog
from hexmarch.handouts.pictures.grid_page import GridPage
from hexmarch.handouts.pictures.maps import map_svg
from hexmarch.handouts.pictures.png import to_png
from tests.memory_game import MemoryGame

TERRAINS = ("grassland", "forest", "mountains", "water", "desert")
PAINTS = ("#b4e070", "#3c8c3c", "#8c8c8c", "#3c78c8")


def block(columns, rows, first=(1, 1)):
    return [Hex(first[0] + col, first[1] + row) for col, row in product(range(columns), range(rows))]


def terrain_at(hex):
    return Random(str(hex)).choice(TERRAINS)


@cache
def exported(kind, layout, columns=9, rows=6):
    """`kind` is players, gm or grid."""
    game = MemoryGame()
    hexes = {hex: DrawnHex(terrain_at(hex), terrain_at(hex).title(), Fog.EXPLORED) for hex in block(columns, rows)}
    view = replace(game.gm_view() if kind == "gm" else game.player_view(), hexes=hexes, at=Hex(2, 2), layout=layout)
    view = replace(view, frame=GridFrame(Hex(1, 1), columns, rows).aligned(layout))
    if kind == "gm":
        view = replace(view, key=dict.fromkeys(hexes, view.key[Hex(1, 1)]))
    return to_png(GridPage(view).svg() if kind == "grid" else map_svg(view))


def paint_at(hex):
    return Random(str(hex)).choice(PAINTS)


def drawn(layout=Layout.FLAT_EVEN, pitch=(36, 42), hexes=None, size=(480, 420), at=(70, 80), paint=paint_at):
    """A picture, and where its hexes truly are."""
    fit = GridFit(layout, pitch, Hex(1, 1), at)
    image = Image.new("RGB", (size[0] * 2, size[1] * 2), "white")
    draw = ImageDraw.Draw(image)
    hexes = hexes or block(9, 7)
    outlines = {hex: [(x * 2 - 0.5, y * 2 - 0.5) for x, y in fit.corners(hex)] for hex in hexes}
    for hex, corners in outlines.items():
        draw.polygon(corners, paint(hex))
    for corners in outlines.values():
        draw.line([*corners, corners[0]], "#333333", 3)
    return image.reduce(2), fit


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def furthest_out(grid, truth):
    """How far from the truth the grid is at its worst corner, in hexes."""
    first = grid.fit.hex
    corners = product((first.col, first.col + grid.columns - 1), (first.row, first.row + grid.rows - 1))
    misses = (complex(*grid.fit.centre(Hex(*hex))) - complex(*truth.centre(Hex(*hex))) for hex in corners)
    return max(map(abs, misses)) / max(truth.pitch)
