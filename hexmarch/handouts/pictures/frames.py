"""Where each hex lies in a picture. Points are complex numbers, with y down."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import pairwise
from math import sqrt

from hexmarch.engine.grid_frame import GridFrame, HexShape, roll20_shape
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.handouts.pictures.drawing import xy

# In a map longer than this, long runs of empty columns or rows are left out, or far-apart lands would be specks.
_LONGEST_WHOLE = 60
_LONGEST_GAP = 5


REGULAR = HexShape(80, 40 * sqrt(3), 80 / sqrt(3))


class Frame:
    """`columns` and `rows` say where each of the GM's numbers comes in the picture, counting from 0."""

    def __init__(self, layout: Layout, shape: HexShape, columns: Mapping[int, int], rows: Mapping[int, int]) -> None:
        self.layout, self.columns, self.rows, self._shape = layout, columns, rows, shape
        half, side, tip = shape.across / 2, shape.side / 2, shape.pitch - shape.side / 2
        if layout.flat:
            self._first, self._pitch, self._shift = complex(tip, half), complex(shape.pitch, shape.across), half * 1j
            corners = [complex(-tip, 0), complex(-side, -half), complex(side, -half)]
        else:
            self._first, self._pitch, self._shift = complex(half, tip), complex(shape.across, shape.pitch), half + 0j
            corners = [complex(-half, side), complex(-half, -side), complex(0, -tip)]
        # Clockwise, so that each side faces the neighbour of the same number.
        self._corners = [*corners, *(-corner for corner in corners), corners[0]]
        self._outline = "l" + " ".join(xy(end - start) for start, end in pairwise(self._corners[:6])) + "z"
        self.size = self.point(max(columns.values()), max(rows.values())) + self._first + self._shift

    def width_at(self, down: float) -> float:
        """Of a hex, that far above or below its centre."""
        across, pitch, side = self._shape
        tip, down = pitch - side / 2, abs(down)
        if self.layout.flat:
            return 2 * tip - (2 * tip - side) * down / (across / 2) if down <= across / 2 else 0
        return across * max(0, min(1, (tip - down) / (tip - side / 2)))

    def holds(self, hex: Hex) -> bool:
        return hex.col in self.columns and hex.row in self.rows

    def point(self, column: float, row: float) -> complex:
        return self._first + complex(column * self._pitch.real, row * self._pitch.imag)

    def centre(self, hex: Hex) -> complex:
        shift = self._shift if self.layout.is_shifted(hex) else 0
        return self.point(self.columns[hex.col], self.rows[hex.row]) + shift

    def towards(self, start: Hex, end: Hex) -> complex:
        """The centre of `end`, which need only be near the frame so long as `start` is in it."""
        if self.holds(end):
            return self.centre(end)
        column, row = self.columns[start.col] + end.col - start.col, self.rows[start.row] + end.row - start.row
        return self.point(column, row) + (self._shift if self.layout.is_shifted(end) else 0)

    def hexagon(self, centre: complex = 0) -> str:
        return f"M{xy(centre + self._corners[0])}{self._outline}"

    def hexagons(self, hexes: Iterable[Hex]) -> Iterator[str]:
        return (self.hexagon(self.centre(hex)) for hex in hexes)

    def border(self, inside: Collection[Hex], outside: Collection[Hex] | None = None) -> Iterator[str]:
        """The sides where `inside` meets `outside`, or meets anything else."""
        for hex in inside:
            for other, (start, end) in zip(self.layout.neighbours(hex), pairwise(self._corners), strict=True):
                if other not in inside and (outside is None or other in outside):
                    yield f"M{xy(self.centre(hex) + start)}l{xy(end - start)}"


def frame_around(layout: Layout, hexes: Collection[Hex]) -> Frame:
    """Regular hexes, with one to spare on every side."""
    return Frame(layout, REGULAR, _closed_up({hex.col for hex in hexes}), _closed_up({hex.row for hex in hexes}))


def _closed_up(used: set[int]) -> dict[int, int]:
    lines = sorted(used)
    too_long = lines[-1] - lines[0] >= _LONGEST_WHOLE
    places = {lines[0] - 1: 0, lines[0]: 1}
    for before, line in pairwise(lines):
        if too_long and line - before - 1 > _LONGEST_GAP:
            place = places[before]
            places |= {before + 1: place + 1, line - 1: place + 3, line: place + 4}
        else:
            places |= {between: places[before] + between - before for between in range(before + 1, line + 1)}
    return places | {lines[-1] + 1: places[lines[-1]] + 1}


def gaps(places: Mapping[int, int]) -> list[int]:
    """The places at which columns or rows were left out."""
    return [before + 1 for before, after in pairwise(places.values()) if after - before > 1]


def roll20_frame(layout: Layout, block: GridFrame) -> Frame:
    return Frame(
        layout,
        roll20_shape(layout),
        {block.corner.col + place: place for place in range(block.columns)},
        {block.corner.row + place: place for place in range(block.rows)},
    )
