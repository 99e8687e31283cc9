"""The layers of one hex, drawn cell by cell."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from string import ascii_letters
from typing import NamedTuple

from msgspec import Struct
from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual.strip import Strip

from hexmarch.engine.views.drawn_hex import SiteMark
from widgets.minimap.geometry import LEFT, RIGHT, Course, Stencil, without_dead_end
from widgets.minimap.palette import RING_LETTERS, Badge, Palette, Ring, Tones, style
from widgets.minimap.pens import LineStyle
from widgets.minimap.shapes import Spot

# A ringed hex gives up some ground to its ring, which the gutter alone would leave too thin.
_RINGED_EDGES = str.maketrans("▟▙▜▛▅", "▗▖▝▘▄")
# Fonts leave hairlines around big blocks, so those are drawn as the small block that is missing from them.
_NEGATIVES = dict(zip("▟▙▜▛▀", "▘▝▖▗▄", strict=True))
_HUB = 0, 0


class Overlay(Struct, frozen=True, gc=False):
    """What play puts on a hex, over what the map has there."""

    lines: tuple[tuple[LineStyle, int], ...] = ()  # Each with the side that it leaves by.
    ring: Ring | None = None
    rings_beside: tuple[tuple[Ring, int], ...] = ()
    party: bool = False
    others: str = ""  # A letter for each other party here.
    goal: bool = False
    key: str = ""
    mark: str = ""

    @property
    def takes_hub(self) -> bool:
        return bool(self.key or self.party or self.others or self.goal)


class Cell(NamedTuple):
    text: str  # Empty in a cell that the text to its left runs over.
    ink: str
    paper: str
    manner: str = ""


class Run(NamedTuple):
    """A row of a hex, or its number, or what lies to one side of that."""

    x: int
    y: int
    width: int
    segments: tuple[Segment, ...]
    is_number: bool = False

    def within(self, left: int, right: int) -> Iterable[Segment]:
        """What shows between two columns. Part of a number would read as another number, so it is left blank."""
        segments = self.segments
        if self.is_number:
            paper = segments[0].style.background_style if segments[0].style else None
            segments = (Segment(" " * self.width, paper),)
        return Strip(segments, self.width).crop(left - self.x, right - self.x)


class Tile:
    """The spots of the hex's `number` are left out, so that hexes which look alike can share one tile."""

    def __init__(self, stencil: Stencil, palette: Palette, tones: Tones, number: list[Spot]) -> None:
        self.stencil, self.shape, self.palette, self.tones = stencil, stencil.shape, palette, tones
        self.cells: dict[Spot, Cell] = {}  # Bare ground is left out.
        self._number = number
        self._lettered = set(number)  # Nothing else is written over these.

    def draw_edges(self, overlay: Overlay) -> None:
        for spot, sides in self.stencil.edges.items():
            rings = {overlay.ring, *(ring for ring, side in overlay.rings_beside if side in sides)}
            ring = next((ring for ring in (Ring.CURSOR, Ring.PARTY) if ring in rings), None)
            # A line opens a gap in a plain edge, but passes under a ring, and under the upright of an outline.
            if ring or spot not in self.cells or self.stencil.cells[spot] in "/|\\":
                self.cells[spot] = self._edge(self.stencil.cells[spot], ring, own=overlay.ring is not None)

    def draw_lines(self, lines: list[tuple[LineStyle, int | None]], calls_at_hub: bool) -> None:
        """A line that goes round the number calls at the hub only if there is something there."""
        drawn: dict[LineStyle, list[tuple[LineStyle, Course]]] = {}
        for line, side in sorted(lines, key=lambda way: way[0].value):
            # A track meets a road at a junction; any other line passes over what is beneath it.
            layer = LineStyle.ROAD if line is LineStyle.TRACK else line
            drawn.setdefault(layer, []).append((line, self._course(line, side)))
        for kind, courses in drawn.items():
            joined: Course = {}
            for _, course in courses:
                joined |= {spot: arms | joined.get(spot, 0) for spot, arms in course.items()}
            if len(courses) > 1 and kind is LineStyle.RIVER:
                joined = without_dead_end(joined, self.shape.spring)
            elif len(courses) > 1 and not calls_at_hub and kind is not LineStyle.TRAIL:
                joined = without_dead_end(joined, _HUB)
            for line, course in courses:
                pen, ink = self.palette.pen(line), self.palette.scheme.lines[line]
                self.cells |= {spot: Cell(pen[joined[spot]], ink, self.tones.fill) for spot in course if spot in joined}
        if LineStyle.TRAIL in drawn:
            self.cells[_HUB] = Cell(self.palette.footprint, self.palette.scheme.lines[LineStyle.TRAIL], self.tones.fill)

    def draw_name(self, site: SiteMark) -> None:
        widths = [len(self.stencil.room(row)) for row in self.shape.name_rows]
        lines = _wrap(site.name, widths, "~" if self.palette.outline else "…")
        ink, manner = (self.palette.scheme.text, self.palette.bold) if site.known else (self.palette.scheme.secret, "")
        for row, text in zip(self.shape.name_rows, lines, strict=False):
            self._write((-(cell_len(text) // 2), row), Cell(text, ink, self.tones.fill, manner))

    def draw_hub(self, overlay: Overlay, site: SiteMark | None) -> None:
        if overlay.key and (overlay.goal or overlay.party):
            self._badge(overlay.key, (Badge.GOAL if overlay.goal else Badge.PARTY).value)
        elif overlay.key:
            self._badge(overlay.key, self.palette.key)
        elif overlay.party:
            self._badge("@", Badge.PARTY.value)
        elif overlay.goal:
            self._badge(self.palette.flag, Badge.GOAL.value)
        elif overlay.others:
            self._badge(_signs_for(overlay.others)[0 if self.shape.roomy else -1], Badge.OTHER_PARTY.value)
        if site:
            glyph, colours = self.palette.site(site.kind, site.known), self.palette.site_colours(site.known)
            self._write(self.shape.aside if overlay.takes_hub else _HUB, Cell(glyph, *colours))
        if overlay.mark == "!":
            self._write(self.shape.alert, Cell("!", *Badge.ALERT.value, "bold"))

    def draw_mark(self, mark: str) -> None:
        row = self.shape.mark_row
        if mark in ("", "!") or row is None:
            return
        short = mark.strip(ascii_letters)  # "DC14" still says something as "14".
        room, span = self.stencil.room(row), self.stencil.span(row)
        for text, columns in ((mark, room), (short, room), (short, span)):
            if spot := self._clearest(text, row, columns):
                self._write(spot, Cell(text, self.palette.scheme.text, self.tones.fill, self.palette.bold))
                return

    def draw_others(self, overlay: Overlay) -> None:
        """Wherever there is room, if something else has the hub."""
        if not overlay.others or not (overlay.key or overlay.party or overlay.goal):
            return
        rows = sorted({y for _, y in self.stencil.cells}, key=abs)
        for columns in (self.stencil.room, self.stencil.span):
            for text in _signs_for(overlay.others):
                for row in rows:
                    if spot := self._clearest(text, row, columns(row)):
                        self._write(spot, Cell(text, *Badge.OTHER_PARTY.value))
                        return

    def draw_terrain(self, glyph: str) -> None:
        free = [spot for spot in self.stencil.glyph_spots if spot not in self.cells and spot not in self._lettered]
        drawn = self.cells.keys() - self.stencil.edges.keys()
        apart = [(x, y) for x, y in free if drawn.isdisjoint({(x - 1, y), (x + 1, y)})]
        # Crowding is better than no glyph at all, except beside a name.
        for spot in apart or ([] if self.shape.name_rows else free):
            self.cells[spot] = Cell(glyph, self.tones.glyph, self.tones.fill, self.tones.glyph_manner)

    def draw_off_map(self) -> None:
        if not self.palette.outline:
            self.cells.setdefault(_HUB, Cell("·", self.tones.glyph, self.tones.fill))

    def runs(self) -> list[Run]:
        bare = Cell(" ", self.tones.glyph, self.tones.fill)
        runs = []
        for (y, is_number), group in groupby(self.stencil.cells, key=lambda spot: (spot[1], spot in self._number)):
            if is_number:
                continue
            spots = list(group)
            segments = tuple(
                _segment("".join(cell.text for cell in alike), *look)
                for look, alike in groupby((self.cells.get(spot, bare) for spot in spots), key=lambda cell: cell[1:])
            )
            runs.append(Run(spots[0][0], y, len(spots), segments))
        return runs

    def _edge(self, piece: str, ring: Ring | None, own: bool) -> Cell:
        fill = self.tones.fill
        if self.palette.outline and ring:
            return Cell(RING_LETTERS[ring], self.palette.ring(ring), fill, self.palette.bold)
        if self.palette.outline:
            return Cell(piece, self.palette.scheme.outline, fill)
        gutter = self.palette.ring(ring) if ring else self.palette.ground
        if own:
            piece = piece.translate(_RINGED_EDGES)
        elif ring:
            piece = piece.replace("▅", "▆")  # Or the ring above would stand on two feet.
        if piece in _NEGATIVES:
            return Cell(_NEGATIVES[piece], gutter, fill)
        return Cell(piece.replace("░", " "), fill, gutter)

    def _course(self, line: LineStyle, side: int | None) -> Course:
        if side is not None:
            return self.stencil.course(side, river=line is LineStyle.RIVER)
        x, y = self.shape.spring if line is LineStyle.RIVER else _HUB
        return {(x + dx, y): LEFT | RIGHT for dx in (-1, 0, 1) if x + dx in self.stencil.room(y)}

    def _badge(self, text: str, colours: tuple[str, str]) -> None:
        # Brackets mark it where there is no colour. Bold would turn black to grey among 16 colours.
        width = 3 if self.shape.roomy else 1
        if cell_len(text) == 1 < width:
            text = f"[{text}]" if self.palette.outline else f" {text} "
        fitted = text if cell_len(text) <= width else set_cell_size(text, width)
        self._write((-(width // 2), 0), Cell(fitted, *colours, "" if self.palette.outline else "bold"))

    def _clearest(self, text: str, row: int, columns: list[int]) -> Spot | None:
        """Where to start text: centred, or as near to that as keeps it off the lines. None if there is no room."""
        width = cell_len(text)
        spots = {x: {(x + step, row) for step in range(width)} for x in columns if x + width - 1 in columns}
        free = [x for x in spots if self._lettered.isdisjoint(spots[x])]
        if not free:
            return None
        return min(free, key=lambda x: (not spots[x].isdisjoint(self.cells), abs(x + width // 2))), row

    def _write(self, start: Spot, cell: Cell) -> None:
        x, y = start
        for step in range(cell_len(cell.text)):
            self.cells[x + step, y] = cell._replace(text="") if step else cell
            self._lettered.add((x + step, y))


@lru_cache(maxsize=512)
def _segment(text: str, ink: str, paper: str, manner: str) -> Segment:
    """Tiles are made of the same few pieces, and sharing those keeps them small."""
    return Segment(text, style(ink, paper, manner))


def _signs_for(letters: str) -> list[str]:
    """Ways to show the other parties on a hex, the longest first. More than two are counted."""
    count = str(len(letters))
    if len(letters) <= 2:
        return [f"@{letters}", letters, letters if len(letters) == 1 else count]
    return [f"@{count}", count if len(count) == 1 else "+"]


def _wrap(name: str, widths: list[int], ellipsis: str) -> list[str]:
    """Break a name between words over rows of the given widths, and cut short what will not fit."""
    lines: list[str] = []
    for number, width in enumerate(widths, 1):
        if cell_len(name) <= width:
            return [*lines, name]
        head = chop_cells(name, width + 1)[0].rpartition(" ")[0]
        if not head or number == len(widths):
            return [*lines, set_cell_size(name, width - 1).rstrip() + ellipsis]
        lines.append(head)
        name = name[len(head) + 1 :]
    return lines
