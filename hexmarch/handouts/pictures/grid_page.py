"""The map as a page that lines up with Roll20's hex grid. The parties are tokens there, so it has no flags."""

from itertools import product

from hexmarch.engine.grid_frame import LONGEST_SIDE, UNIT, GridFrame
from hexmarch.engine.hexes import Hex
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.text import counted
from hexmarch.engine.views.export import GmView, View
from hexmarch.handouts.pictures import land
from hexmarch.handouts.pictures.close_up import MOST_WITH_FULL_ART, close_up
from hexmarch.handouts.pictures.drawing import PAPER, PURPLE, artwork, document, placed
from hexmarch.handouts.pictures.frames import roll20_frame
from hexmarch.handouts.pictures.paper import gm_stamp

_MOST_AT_DOUBLE_SIZE = 900  # Hexes. Twice the page's own pixels keeps it sharp when the players zoom in.


class GridPage:
    """The campaign's frame, or else a window from the corner `asked` for. Only `svg` is slow."""

    def __init__(self, view: View, asked: Hex | None = None) -> None:
        self._view, self._asked = view, asked
        self._block = block = _window(view, asked) if asked else view.frame
        self.corner, self.columns, self.rows = block.corner, block.columns, block.rows
        col, row = block.corner
        self._cells = [Hex(col + x, row + y) for x, y in product(range(block.columns), range(block.rows))]
        self._hexes = {hex: view.hexes[hex] for hex in self._cells if hex in view.hexes}
        if asked and not self._hexes:
            window = f"{LONGEST_SIDE}×{LONGEST_SIDE} hexes from {view.name_of(asked)}"
            raise Impossible(f"The map shows nothing in the {window}. Name a nearer corner.")
        self._wide, self._high = block.page(view.layout)

    @property
    def setup(self) -> str:
        """How to set up the Roll20 page."""
        view = self._view
        grid, line, shifted = ("H", "column", "lower") if view.layout.flat else ("V", "row", "to the right")
        why = ""
        if self._asked and self._asked != self.corner:
            never = f"as Roll20's first {line} never does"
            why = f", not {view.name_of(self._asked)}, whose {line} sits half a hex {shifted}, {never}"
        return (
            f"The top-left hex is {view.name_of(self.corner)}{why}. "
            f"Set the Roll20 page to {self._wide} × {self._high} units and its grid type to Hex ({grid}), "
            "then stretch the picture over the whole page."
        )

    @property
    def left_out(self) -> str:
        """What the GM might miss in it, if anything."""
        if not self._block.holds(self._view.at):
            return "The party is outside it."
        beyond = sum(not self._block.holds(hex) for hex in self._view.seen)
        return f"It leaves out {counted(beyond, 'hex')} that the players have seen." if beyond else ""

    def svg(self, *, zoomable: bool = False) -> str:
        """Unless it is `zoomable`, it is to become a PNG, in which a large page has room only for plain art."""
        width, height = self._wide * UNIT, self._high * UNIT
        frame = roll20_frame(self._view.layout, self._block)
        blank = [hex for hex in self._cells if hex not in self._hexes]
        full_art = zoomable or len(self._hexes) + len(blank) / 4 <= MOST_WITH_FULL_ART
        parts = [
            artwork("symbols"),
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
            land.blanks(frame, blank, self._view.name_of),
            *(layer.svg for layer in close_up(self._view, frame, self._hexes, full_art=full_art, with_parties=False)),
            _gm_edge(width, height) if isinstance(self._view, GmView) else "",
        ]
        return document(width, height, parts, zoom=2 if len(self._cells) <= _MOST_AT_DOUBLE_SIZE else 1)


def _window(view: View, asked: Hex) -> GridFrame:
    """As large as the frame, or as takes in what is known."""
    col, row = corner = GridFrame(asked, 1, 1).aligned(view.layout).corner
    columns = max([view.frame.columns, *(hex.col - col + 1 for hex in view.hexes)])
    rows = max([view.frame.rows, *(hex.row - row + 1 for hex in view.hexes)])
    return GridFrame(corner, min(columns, LONGEST_SIDE), min(rows, LONGEST_SIDE))


def _gm_edge(width: int, height: int) -> str:
    edge = f'<rect width="{width}" height="{height}" fill="none" stroke="{PURPLE}" stroke-width="6"/>'
    return edge + placed(gm_stamp(), complex(width - 46, height - 13))
