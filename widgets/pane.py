"""What the panes have in common: they draw lines of spans, repaint only those that change, and report clicks."""

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from widgets.inks import ASCII_CLASS, TO_ASCII, inks
from widgets.spans import Spans, clipped


class Pane(Widget):
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, pane: "Pane", target: str) -> None:
            super().__init__()
            self.pane = pane
            self.target = target

    class Wheeled(Message):
        def __init__(self, pane: "Pane", lines: int) -> None:
            super().__init__()
            self.pane = pane
            self.lines = lines

    def __init__(self, title: str = "", id: str | None = None) -> None:
        super().__init__(id=id)
        if title:
            self.border_title = title
        self._lines: list[Spans] = []
        self._drawn_for = Size()
        self._inks: dict[str, Style] = {}
        self._ascii = False

    def draw(self, width: int, height: int) -> list[Spans]:
        raise NotImplementedError

    def redraw(self) -> None:
        size, before = self.size, self._lines
        is_resized = size != self._drawn_for
        self._draw_for(size)
        if is_resized:
            self.refresh()
        elif changed := [Region(0, y, size.width, 1) for y, line in enumerate(self._lines) if line != before[y]]:
            self.refresh(*changed)

    def _draw_for(self, size: Size) -> None:
        lines = self.draw(*size)[: size.height] if size.area else []
        self._drawn_for, self._lines = size, lines + [[]] * (size.height - len(lines))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual paints a widget before it tells it of a new size, so waiting to be told would paint it twice.
        if (size := self.size) != self._drawn_for:
            self._draw_for(size)
        return super().render_lines(crop)

    def notify_style_update(self) -> None:
        self._inks = {}
        super().notify_style_update()

    def render_line(self, y: int) -> Strip:
        if not self._inks:
            basic = self.app.console.color_system in ("standard", "windows")
            self._inks = inks(self.app.theme_variables, self.background_colors[1], sixteen_colours=basic)
            self._ascii = self.app.has_class(ASCII_CLASS)
        width = self._drawn_for.width
        segments: list[Segment] = []
        if y < len(self._lines):
            for text, ink, _ in clipped(self._lines[y], width):
                shown = text.translate(TO_ASCII) if self._ascii else text
                segments.append(Segment(shown, self._inks.get(ink) or Style.parse(ink)))
        return Strip(segments).simplify().extend_cell_length(width, self._inks["plain"])

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Clicked(self, self._target_at(event)))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Wheeled(self, -1))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Wheeled(self, 1))

    def _target_at(self, event: events.Click) -> str:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self._lines):
            return ""
        right = 0
        for span in self._lines[offset.y]:
            right += cell_len(span.text)
            if offset.x < right:
                return span.target
        return ""


class Board(Pane):
    """A pane that shows whatever lines it is given."""

    _given: list[Spans] | None = None

    def show(self, lines: list[Spans]) -> None:
        self._given = lines
        self.redraw()

    def draw(self, width: int, height: int) -> list[Spans]:
        return self._given or []
