"""Where hexes lie on an endless plane of character cells, and which cells a line between two of them crosses."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from textual.geometry import Region

from hexmarch.engine.hexes import Hex, Layout
from widgets.minimap.shapes import Shape, Spot, Zoom, shape_of

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8  # The arms of a line within one cell.
_ARMS = {(0, -1): UP, (1, 0): RIGHT, (0, 1): DOWN, (-1, 0): LEFT}
_STEPS = {arm: step for step, arm in _ARMS.items()}
_NUMBER = 4  # The width of most numbers. Lines pass beneath the ends of a longer one.
INLAND = "·*@"
# The sides on which each piece of edge meets the gutter. Outlines' pieces lie between two hexes.
_OPEN_SIDES = {
    **dict.fromkeys("▄▅▆.-'", UP),
    **dict.fromkeys("▟▗▜▝░|/\\", LEFT),
    **dict.fromkeys("▙▖▛▘", RIGHT),
    "▀": DOWN,
    "_": UP | DOWN,
}

Course = dict[Spot, int]  # The arms of a line in each cell that it crosses.


class Stencil:
    """One hex's cells, counted from its hub. A side is the index of a neighbour in the layout's order."""

    def __init__(self, shape: Shape, neighbours: list[tuple[Spot, Shape]]) -> None:
        self.shape = shape
        self.cells = _cells(shape)
        self.bounds = Region.from_union([Region(x, y, 1, 1) for x, y in self.cells])
        self.glyph_spots = [spot for spot, piece in self.cells.items() if piece in ("*" if shape.roomy else "*@")]
        side_at = {(x + dx, y + dy): side for side, ((x, y), to) in enumerate(neighbours) for dx, dy in _cells(to)}
        # For each piece of edge, the neighbours whose rings would colour it.
        self.edges = {
            (x, y): {
                side_at[x + dx, y + dy]
                for (dx, dy), arm in _ARMS.items()
                if arm & _OPEN_SIDES[piece] and (x + dx, y + dy) in side_at
            }
            for (x, y), piece in self.cells.items()
            if piece not in INLAND
        }
        self._neighbours = neighbours
        self._courses: dict[tuple[int, bool], Course] = {}
        self._numbers: dict[int, list[Spot]] = {}

    def room(self, row: int) -> list[int]:
        """The columns of a row that can hold text."""
        return [x for (x, y), piece in self.cells.items() if y == row and piece in INLAND]

    def span(self, row: int) -> list[int]:
        """The same, and those of its edges, which text may take at a pinch."""
        return [x for x, y in self.cells if y == row]

    def number_spots(self, width: int) -> list[Spot]:
        """Where a number of that width is written. Nowhere, if it does not fit."""
        if width not in self._numbers:
            self._numbers[width] = _number_spots(self.shape, width)
        return self._numbers[width]

    def course(self, side: int, river: bool) -> Course:
        """This hex's half of a line to a neighbour. It goes round both their numbers, where it can."""
        if (side, river) not in self._courses:
            (x, y), to = self._neighbours[side]
            start, end = (self.shape.spring, (x + to.spring[0], y + to.spring[1])) if river else ((0, 0), (x, y))
            within = {*self.cells, *((x + dx, y + dy) for dx, dy in _cells(to))}
            numbers = {*self.number_spots(_NUMBER), *((x + dx, y + dy) for dx, dy in _number_spots(to, _NUMBER))}
            # Both hexes work from the same end, so that their halves meet. A third hex would not draw its part.
            tries = [stairs for stairs in _stairways(min(start, end), max(start, end)) if within.issuperset(stairs)]
            course = _course(next((stairs for stairs in tries if numbers.isdisjoint(stairs)), tries[0]))
            self._courses[side, river] = {spot: arms for spot, arms in course.items() if spot in self.cells}
        return self._courses[side, river]


class HexGrid:
    """A layout at one zoom."""

    def __init__(self, layout: Layout, zoom: Zoom, outline: bool) -> None:
        self.layout = layout
        self._shapes = [shape_of(zoom, flat=layout.flat, shifted=shifted, outline=outline) for shifted in (False, True)]
        self.stride = self._shapes[0].stride
        self._stencils = {layout.is_shifted(hex): self._cut_stencil(hex) for hex in (Hex(0, 0), Hex(1, 1))}

    def stencil(self, hex: Hex) -> Stencil:
        return self._stencils[self.layout.is_shifted(hex)]

    def hub(self, hex: Hex) -> Spot:
        across, down = self.stride
        x, y = hex.col * across, hex.row * down
        if not self.layout.is_shifted(hex):
            return x, y
        return (x, y + (down + 1) // 2) if self.layout.flat else (x + across // 2, y)

    def bounds(self, hex: Hex) -> Region:
        return self.stencil(hex).bounds.translate(self.hub(hex))

    def hexes_in(self, view: Region) -> list[Hex]:
        across, down = self.stride
        cols = range(view.x // across - 1, view.right // across + 2)
        rows = range(view.y // down - 1, view.bottom // down + 2)
        return [hex for col in cols for row in rows if self.bounds(hex := Hex(col, row)).overlaps(view)]

    def hex_at(self, x: int, y: int) -> Hex:
        hubs = {hex: self.hub(hex) for hex in self.hexes_in(Region(x, y, 1, 1))}
        return next(hex for hex, hub in hubs.items() if (x - hub[0], y - hub[1]) in self.stencil(hex).cells)

    def _cut_stencil(self, hex: Hex) -> Stencil:
        x, y = self.hub(hex)
        around = [(self.hub(other), self.layout.is_shifted(other)) for other in self.layout.neighbours(hex)]
        neighbours = [((hub[0] - x, hub[1] - y), self._shapes[shifted]) for hub, shifted in around]
        return Stencil(self._shapes[self.layout.is_shifted(hex)], neighbours)


grid_for = cache(HexGrid)


def without_dead_end(course: Course, end: Spot) -> Course:
    """A junction of lines, less the spur to `end` if they all meet short of it."""
    course = dict(course)
    while course[end] in _STEPS:
        (x, y), (dx, dy) = end, _STEPS[course.pop(end)]
        end = x + dx, y + dy
        if end not in course:
            break
        course[end] &= ~_ARMS[-dx, -dy]
    return course


@cache
def _cells(shape: Shape) -> dict[Spot, str]:
    rows = shape.picture.splitlines()
    hub_x, hub_y = next((row.index("@"), y) for y, row in enumerate(rows) if "@" in row)
    return {(x - hub_x, y - hub_y): piece for y, row in enumerate(rows) for x, piece in enumerate(row) if piece != " "}


def _number_spots(shape: Shape, width: int) -> list[Spot]:
    span = [spot for spot in _cells(shape) if spot[1] == shape.number_row]
    room = [spot for spot in span if _cells(shape)[spot] in INLAND]
    spots = room if width <= len(room) else span
    if width > len(spots) or width >= shape.stride[0]:  # Or it would run into the next.
        return []
    return spots[(len(spots) - width) // 2 :][:width]


def _course(stairs: list[Spot]) -> Course:
    course: Course = {}
    for (x1, y1), (x2, y2) in pairwise(stairs):
        course[x1, y1] = course.get((x1, y1), 0) | _ARMS[x2 - x1, y2 - y1]
        course[x2, y2] = _ARMS[x1 - x2, y1 - y2]
    return course


def _stairways(left: Spot, right: Spot) -> Iterator[list[Spot]]:
    """The ways between two cells, the most direct first: in even steps or in one long one, ever further to a side."""
    (x1, y1), (x2, y2) = left, right
    rows = abs(y2 - y1) + 1
    even = [x1 + round((x2 - x1) * step / rows) for step in range(1, rows)]
    for lean in (0, 1, -1, 2, -2, 3, -3):
        yield _stairs(left, right, [x + lean for x in even])
        yield _stairs(left, right, [(x1 + x2) // 2 + lean] * (rows - 1))


def _stairs(left: Spot, right: Spot, turns: list[int]) -> list[Spot]:
    """An unbroken run of cells, which climbs or drops a row at each of the columns in `turns`."""
    (x1, y1), (x2, y2) = left, right
    return [
        (x, y1 + (step if y2 > y1 else -step))
        for step, (start, end) in enumerate(pairwise([x1, *turns, x2]))
        for x in (range(start, end + 1) if start <= end else range(start, end - 1, -1))
    ]
