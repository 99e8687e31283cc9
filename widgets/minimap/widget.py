"""The minimap widget: a window on the plane of hexes, with a cursor. It binds no key and holds no rule."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region, clamp
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from hexmarch.engine.hexes import Hex
from hexmarch.engine.views.drawn_hex import DrawnHex
from widgets.inks import ASCII_CLASS
from widgets.minimap.framing import bounds_of, fits_in, surroundings, view_of, whole_path, zoom_for
from widgets.minimap.geometry import HexGrid, grid_for
from widgets.minimap.overlays import overlays
from widgets.minimap.painting import Painter
from widgets.minimap.palette import NIGHT, WHITE, Depth, Palette
from widgets.minimap.rulers import MARGIN, ruled
from widgets.minimap.scene import Scene
from widgets.minimap.shapes import Zoom
from widgets.minimap.tile import Overlay, Run

_BARE = Overlay()
_DEPTHS = {"truecolor": Depth.TRUE_COLOUR, "256": Depth.CUBE}


class _Painted(NamedTuple):
    drawn: DrawnHex | None
    overlay: Overlay
    runs: list[Run]


class Minimap(Widget):
    DEFAULT_CSS = "Minimap { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    class Pointed(Message):
        """A hex was clicked. `again` is true if it already had the cursor."""

        def __init__(self, hex: Hex, again: bool) -> None:
            super().__init__()
            self.hex = hex
            self.again = again

    def __init__(self, zoom: Zoom | None = None) -> None:
        super().__init__()
        self.cursor: Hex | None = None  # None rests on the party, and is not drawn.
        self._scene: Scene | None = None
        self._drawn: dict[Hex, DrawnHex | None] = {}
        self._painter: Painter | None = None
        self._painted: dict[Hex, _Painted] = {}  # Only those in view, so that travel adds nothing to the memory used.
        self._is_ruled = False  # Whether the numbers are at the edges, for want of room in the hexes.
        self._chosen_zoom = zoom  # None suits it to the size.
        self._view = Region()  # The part of the plane that shows.
        self._drawn_view = Region()
        self._rows: list[list[Run]] = []
        self._grip: Offset | None = None  # Where the mouse last was, while its button is down.
        self._dragged = False

    @property
    def palette(self) -> Palette:
        depth = _DEPTHS.get(self.app.console.color_system or "", Depth.OUTLINE)
        ascii_only = self.app.has_class(ASCII_CLASS)
        if ascii_only or self.app.no_color:
            depth = Depth.OUTLINE
        ground, light = self.background_colors[1], not self.app.current_theme.dark
        # The fog would not show on a middling ground, and the terminal's own may be any colour.
        if ground.ansi is None and (ground.brightness > 0.92 if light else ground.brightness < 0.15):
            return Palette(depth, ground.hex6, ascii_only, light)
        return Palette(depth, WHITE if light else NIGHT, ascii_only, light)

    def show(self, scene: Scene) -> None:
        before, self._scene, self._drawn = self._scene, scene, {}
        if before is None or self._painter is None or self._painter.grid is not self._grid(scene):
            self._centre(scene, scene.party)
            self._reveal_path(scene)
        elif before.for_players != scene.for_players:
            # The GM's view stops at the map's edge, which would tell the players where that is.
            self._centre(scene, self.cursor or scene.party)
        elif before.party != scene.party:
            self._follow_party(scene)
        elif scene.keys and before.keys != scene.keys:
            self._reveal(scene, scene.keys)
            self._reveal_path(scene)
        self._redraw()

    def point(self, hex: Hex | None) -> None:
        """Set the cursor and scroll to it. None goes back to the party."""
        self.cursor = hex
        if self._scene and hex:
            self._reveal(self._scene, [hex])
        elif self._scene:
            self._follow_party(self._scene)
        self._redraw()

    def centre_on_party(self) -> None:
        self.cursor = None
        self._reframe()

    def nudge(self, dx: int, dy: int) -> None:
        if self._scene:
            col, row = self.cursor or self._scene.party
            self.point(Hex(col + dx, row + dy))

    def zoom_by(self, steps: int) -> None:
        self._chosen_zoom = Zoom(clamp(self._zoom() + steps, Zoom.OVERVIEW, Zoom.CLOSE))
        self._reframe()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._fit_view()  # Textual paints a widget before it tells it of a new size.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y >= len(self._rows):
            return Strip.blank(self.size.width, self.rich_style)
        left, right = self._view.column_span
        segments: list[Segment] = []
        for run in self._rows[y]:
            segments += run.segments if left <= run.x <= right - run.width else run.within(left, right)
        line = Strip(segments, self._view.width)
        if self._painter and self._is_ruled:
            return ruled(line, y, self._view, self._painter)
        return line

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.call_after_refresh(self._redraw))

    def on_resize(self) -> None:
        self._fit_view()

    def _fit_view(self) -> None:
        # The view keeps its own size, because a hidden widget has none and is still shown scenes.
        if self.size.area and self.size != self._view.size:
            self._view = self.size.region
            self._reframe()

    def on_click(self, event: events.Click) -> None:
        if self._scene and not self._dragged:
            hex = self._grid(self._scene).hex_at(*(self._view.offset + event.offset))
            self.post_message(self.Pointed(hex, again=hex == (self.cursor or self._scene.party)))
            # No scrolling, so that a second click lands on the same hex.
            self.cursor = hex
            self._redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._grip, self._dragged = event.offset, False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if not event.button:
            self._grip = None
        # A slip of one cell is still a click.
        elif self._grip is not None and (self._dragged or self._grip.get_distance_to(event.offset) > 1):
            self._pan(event, *(self._grip - event.offset))
            self._grip, self._dragged = event.offset, True

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._pan(event, *((-4, 0) if event.shift else (0, -2)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._pan(event, *((4, 0) if event.shift else (0, 2)))

    def on_mouse_scroll_left(self, event: events.MouseScrollLeft) -> None:
        self._pan(event, -4, 0)

    def on_mouse_scroll_right(self, event: events.MouseScrollRight) -> None:
        self._pan(event, 4, 0)

    def _zoom(self) -> Zoom:
        if self._chosen_zoom is not None:
            return self._chosen_zoom
        return zoom_for(self._scene, self._view.size, self.palette.outline) if self._scene else Zoom.DEFAULT

    def _grid(self, scene: Scene) -> HexGrid:
        return grid_for(scene.layout, self._zoom(), self.palette.outline)

    def _centre(self, scene: Scene, hex: Hex) -> None:
        self._view = view_of(self._grid(scene), scene, hex, self._view.size)

    def _follow_party(self, scene: Scene) -> None:
        """Hold still while there is room, because a map that slides at every step is hard to follow."""
        if not self._view.contains_region(surroundings(self._grid(scene), scene, scene.party).grow((1, 2, 1, 2))):
            self._centre(scene, scene.party)

    def _reveal(self, scene: Scene, hexes: Iterable[Hex]) -> None:
        wanted = bounds_of(self._grid(scene), hexes)
        if self._is_ruled:
            wanted = wanted.grow((1, 0, 0, MARGIN))
        if not self._view.contains_region(wanted):
            self._view += Region.get_scroll_to_visible(self._view, wanted.grow((1, 1, 1, 1)))

    def _reveal_path(self, scene: Scene) -> None:
        """All of it if that fits, or else the end that is being laid."""
        if not scene.path or self.cursor:
            return
        wanted = whole_path(self._grid(scene), scene)
        if fits_in(self._view.size, wanted) and not self._is_ruled:
            self._view += Region.get_scroll_to_visible(self._view, wanted)
        elif scene.keys:
            self._reveal(scene, scene.keys)

    def _reframe(self) -> None:
        if self._scene:
            self._centre(self._scene, self.cursor or self._scene.party)
            self._reveal_path(self._scene)
            self._redraw()

    def _pan(self, event: events.MouseEvent, dx: int, dy: int) -> None:
        event.stop()
        self._view += Offset(dx, dy)
        self._redraw()

    def _redraw(self) -> None:
        scene, view = self._scene, self._view
        if scene is None:
            return
        painter = Painter(self._grid(scene), self.palette, scene.for_players, scene.lettered)
        is_ruled = not painter.can_number(self.cursor or scene.party)
        if (painter, is_ruled) != (self._painter, self._is_ruled):
            self._painter, self._is_ruled, self._painted, self._drawn_view = painter, is_ruled, {}, Region()
        hexes = _hexes_in(painter.grid, view)
        overlaid = overlays(scene, self.cursor, hexes)
        self._drawn = {hex: self._drawn[hex] if hex in self._drawn else scene.sight(hex) for hex in hexes}
        kept, self._painted = self._painted, {}
        rows: list[list[Run]] = [[] for _ in range(view.height)]
        left, top, right, bottom = view.corners
        for hex, drawn in self._drawn.items():
            overlay, painted = overlaid.get(hex, _BARE), kept.get(hex)
            if painted is None or painted.drawn != drawn or painted.overlay != overlay:
                painted = _Painted(drawn, overlay, painter.paint(hex, drawn, overlay))
            self._painted[hex] = painted
            for run in painted.runs:
                if top <= run.y < bottom and left - run.width < run.x < right:
                    rows[run.y - top].append(run)
        for row in rows:
            row.sort()
        changed = [y for y, row in enumerate(rows) if view != self._drawn_view or row != self._rows[y]]
        self._drawn_view, self._rows = view, rows
        if changed:
            self.refresh(*(Region(0, y, view.width, 1) for y in changed))


@lru_cache(maxsize=1)
def _hexes_in(grid: HexGrid, view: Region) -> set[Hex]:
    return set(grid.hexes_in(view))
