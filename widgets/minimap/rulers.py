"""The numbers of the columns and the rows, along the edges of a map whose hexes are too small to hold their own."""

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from hexmarch.engine.hexes import Hex
from widgets.minimap.painting import Painter
from widgets.minimap.palette import style

MARGIN = 3  # The width of the rows' numbers.


def ruled(line: Strip, y: int, view: Region, painter: Painter) -> Strip:
    """Line `y` of the view, with the rulers' part of it in place."""
    (across, down), palette = painter.grid.stride, painter.palette
    ink = style(palette.scheme.text, palette.ground)
    if y == 0:
        first, skipped = divmod(view.x + (across - 1) // 2, across)
        names = "".join(
            f"{_column(col, painter):^{across}}"[-across:] for col in range(first, view.right // across + 2)
        )
        return Strip([Segment((" " * MARGIN + names[skipped + MARGIN :])[: view.width], ink)], view.width)
    row, between = divmod(view.y + y, down)
    name = "" if between else f"{row:02}"
    margin = Strip([Segment(name.ljust(MARGIN), ink)])
    return Strip.join([margin, line.crop(margin.cell_length)]).crop(0, view.width)


def _column(col: int, painter: Painter) -> str:
    return (painter.lettered and Hex(col, 0).lettered[:-1]) or f"{col:02}"
