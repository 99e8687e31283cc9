"""The block of hexes that the picture for Roll20's grid shows, and the size of the page that it needs.

It goes by where the parties have been and by the GM's word, and never by the map, whose extent is a secret.
"""

from math import ceil
from typing import NamedTuple

from msgspec import Struct

from hexmarch.engine.hexes import Hex, Layout

USUAL_SIDE = 20  # Hexes.
LONGEST_SIDE = 60  # Past this, a picture that Roll20 takes has too few pixels for its numbers.
UNIT = 70  # Pixels to one of the units in which Roll20 measures a page.
_SPARE = 6  # How far it grows past the party, so that the page is seldom set up again.


class HexShape(NamedTuple):
    """The size of a hex, whichever way up it is."""

    across: float  # From one straight side to the other.
    pitch: float  # From one line of hexes to the next.
    side: float


def roll20_shape(layout: Layout) -> HexShape:
    if layout.flat:
        return HexShape(79.688789983504, 69.585127490377, 46.2)
    return HexShape(75.19856198446, 66.965827824268, 46.2)


class GridFrame(Struct, frozen=True):
    corner: Hex  # The top-left one.
    columns: int
    rows: int

    def holds(self, hex: Hex) -> bool:
        return 0 <= hex.col - self.corner.col < self.columns and 0 <= hex.row - self.corner.row < self.rows

    def grown_to(self, hex: Hex, layout: Layout) -> "GridFrame":
        """Just as it is, if no page could hold that hex too."""
        col, columns = _grown(self.corner.col, self.columns, hex.col, _first_line(layout))
        row, rows = _grown(self.corner.row, self.rows, hex.row, _first_line(layout))
        grown = GridFrame(Hex(col, row), columns, rows)
        return grown if grown.holds(hex) else self

    def aligned(self, layout: Layout) -> "GridFrame":
        """With one more line in front, if need be, because Roll20 never shifts its first."""
        if not layout.is_shifted(self.corner):
            return self
        col, row = self.corner
        if layout.flat:
            return GridFrame(Hex(col - 1, row), self.columns + 1, self.rows)
        return GridFrame(Hex(col, row - 1), self.columns, self.rows + 1)

    def page(self, layout: Layout) -> tuple[int, int]:
        """Its width and height, in units."""
        across, pitch, side = roll20_shape(layout)
        lines, in_a_line = (self.columns, self.rows) if layout.flat else (self.rows, self.columns)
        over_lines, along_one = ceil(((lines + 1) * pitch - side) / UNIT), ceil((in_a_line + 0.5) * across / UNIT)
        return (over_lines, along_one) if layout.flat else (along_one, over_lines)


def frame_about(hex: Hex, layout: Layout, columns: int = USUAL_SIDE, rows: int = USUAL_SIDE) -> GridFrame:
    """Centred on the hex, but not so as to waste the page on numbers below those that maps begin with."""

    def start(line: int, count: int) -> int:
        first = line - (count - 1) // 2
        return first if line < 0 else max(first, min(line, _first_line(layout)))

    corner = GridFrame(Hex(start(hex.col, columns), start(hex.row, rows)), columns, rows).aligned(layout).corner
    return GridFrame(corner, columns, rows)


def _first_line(layout: Layout) -> int:
    return 1 if layout.is_shifted(Hex(0, 0)) else 0


def _grown(first: int, count: int, line: int, least: int) -> tuple[int, int]:
    """The first line and the number of lines, with `line` taken in if there is room."""
    room = max(0, LONGEST_SIDE - count)
    if line >= first + count:
        return first, count + min(room, line + _SPARE - (first + count - 1))
    if line < first:
        wanted = line - _SPARE if line < least else max(least, line - _SPARE)
        added = min(room, first - wanted)
        return first - added, count + added
    return first, count
