"""Which hexes of a grid are the map, and which are only its margins."""

from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

import numpy as np
from PIL import Image

from hexmarch.imports.pictures.edges import Array
from hexmarch.imports.pictures.finding import DrawnGrid
from hexmarch.imports.pictures.lattice import Cell, neighbours, patches
from hexmarch.imports.pictures.swatches import swatches_of

_WHOLE, _MOSTLY, _PARTLY = 0.85, 0.65, 0.3  # How much of a hex is in the picture.
_SAME_COLOUR, _DARK, _PALE = 7, 70, 180  # Levels in 255.
_SPECKS = 0.03  # The share of a hex that may be marked, and it still be bare.
_NUMBERED = 0.15  # And the share that its number may take.


class _Seen(NamedTuple):
    share: float
    ground: Array
    marked: float  # The share of it that is not of its ground's colour.

    @property
    def bare(self) -> bool:
        return self.marked < _SPECKS


class Oblong(NamedTuple):
    """The cells between two columns and two half rows, all four included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> "Oblong":
        columns, halves = zip(*cells, strict=True)
        return cls(min(columns), min(halves), max(columns), max(halves))

    @property
    def columns(self) -> int:
        return self.right - self.left + 1

    @property
    def rows(self) -> int:
        return (self.bottom - self.top) // 2 + 1

    @property
    def cells(self) -> list[Cell]:
        columns, halves = range(self.left, self.right + 1), range(self.top, self.bottom + 1)
        return [(col, half) for col in columns for half in halves if (col + half) % 2 == 0]


def map_cells(image: Image.Image, grid: DrawnGrid) -> list[Cell]:
    cells = grid.lattice.cells_in(*image.size)
    swatches = swatches_of(image, grid.lattice, cells)
    marked = (swatches.marks > _SAME_COLOUR).mean(axis=1)
    found = zip(cells, swatches.seen.mean(axis=1), swatches.ground, marked, strict=True)
    seen = {cell: _Seen(*rest) for cell, *rest in found}
    drawn = _without_strays({cell for cell in grid.outlined if seen[cell].share >= _WHOLE})
    if not drawn:
        return []
    drawn = _without_rim(drawn, seen)
    block = _let_out(Oblong.around(drawn), drawn, grid.half_outlined, seen)
    backdrop = _backdrop(block, drawn, grid.half_outlined, seen)
    return [cell for cell in block.cells if cell in seen and cell not in backdrop]


def _without_strays(drawn: set[Cell]) -> set[Cell]:
    """Lettering and frames now and then pass for a hex, but not for a patch of them."""
    found = patches(drawn)
    return {cell for patch in found if len(patch) >= min(3, len(found[0])) for cell in patch}


def _ring(cells: set[Cell]) -> set[Cell]:
    return {other for cell in cells for other in neighbours(cell)} - cells


def _coloured(colour: Array, seen: dict[Cell, _Seen], leeway: float = _SAME_COLOUR) -> set[Cell]:
    near = np.abs(np.array([one.ground for one in seen.values()]) - colour).max(axis=1) <= leeway
    return set(compress(seen, near))


def _without_rim(drawn: set[Cell], seen: dict[Cell, _Seen]) -> set[Cell]:
    """A painted map may have a ring of empty outlines around it, as our own players' map has."""
    pale = [one.ground for one in seen.values() if one.bare and one.ground.min() > _PALE]
    if not pale:
        return drawn
    paper = _coloured(np.median(pale, axis=0), seen)
    painted, unpainted = drawn - paper, drawn & paper
    if not painted or Oblong.around(painted) == Oblong.around(drawn):
        return drawn
    ring = _ring(painted)
    # Numbered hexes down one side alone are a part of the map.
    inner, outer = Oblong.around(painted), Oblong.around(drawn)
    most = _NUMBERED if outer.left < inner.left and inner.right < outer.right else _SPECKS
    empty = {cell for cell in ring & paper if seen[cell].marked < most}
    if len(unpainted & empty) >= 0.7 * len(unpainted) and len(empty) > 0.6 * len(ring):
        return painted
    return drawn


def _let_out(block: Oblong, drawn: set[Cell], half_outlined: set[Cell], seen: dict[Cell, _Seen]) -> Oblong:
    """Take in the lines around the map whose hexes are cut by the picture's edge, or have no outer sides."""
    grounds = np.array([seen[cell].ground for cell in drawn])

    def is_land(cell: Cell, share: float) -> bool:
        # The notch between two hexes has three sides too, but is empty or of another colour.
        if cell not in half_outlined or seen[cell].share < share:
            return False
        ground = seen[cell].ground
        alike = np.abs(grounds - ground).max(axis=1) <= 2 * _SAME_COLOUR
        return alike.sum() > 1 and not (seen[cell].bare and _is_backing(ground))

    def grown(block: Oblong, side: str, share: float) -> Oblong:
        larger = block._replace(**{side: getattr(block, side) + (-1 if side in ("left", "top") else 1)})
        line = set(larger.cells).difference(block.cells)
        return larger if sum(is_land(cell, share) for cell in line) > len(line) / 2 else block

    for side in Oblong._fields:
        block = grown(block, side, _MOSTLY)
    # Half hexes count only where every other column would be a hex short without them.
    # Where either end would serve, the first column is the higher, as it is on most maps.
    for side in ("top", "bottom") if (block.left + block.top) % 2 else ("bottom",):
        if (block.bottom - block.top) % 2 == 0:
            block = grown(block, side, _PARTLY)
    return block


def _is_backing(colour: Array) -> bool:
    """Paper or darkness. A colour between is more likely a sea on which the grid is hard to see."""
    return bool(colour.min() > _PALE or colour.max() < _DARK)


def _backdrop(block: Oblong, drawn: set[Cell], half_outlined: set[Cell], seen: dict[Cell, _Seen]) -> set[Cell]:
    """The bays and corners of a map that is not oblong: where no hexes are drawn."""
    undrawn = {cell for cell in block.cells if cell in seen and seen[cell].share >= _WHOLE} - drawn
    backing = [seen[cell].ground for cell in undrawn if _is_backing(seen[cell].ground)]
    if not backing:
        return set()
    colour = np.median(backing, axis=0)
    dark = colour.max() < _DARK
    alike = _coloured(colour, seen, 5 * _SAME_COLOUR if dark else _SAME_COLOUR)
    if len(alike & drawn) <= len(alike & undrawn):
        # A hex with land all round it has six sides. If it is dark it is a hole, but if it is pale it may be snow.
        return alike if dark else alike - drawn
    # On a map in black and white, only the want of lines tells the paper from the land.
    outside = _ring(set(block.cells))
    bays = patches({cell for cell in alike - drawn if seen[cell].bare or cell not in half_outlined})
    return {cell for bay in bays if (bay | _ring(bay)) & outside and bay - half_outlined for cell in bay & undrawn}
