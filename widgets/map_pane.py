"""The Map pane: the minimap, over a few lines on the hex under the cursor."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from hexmarch.engine.views.checklist import Row
from widgets.minimap.widget import Minimap
from widgets.pane import Pane
from widgets.spans import Span, Spans, clipped, cut_to, wrapped


class Inspector(Pane):
    _rows: Sequence[Row] = ()
    _outlook = ""

    def show(self, rows: Sequence[Row], outlook: str) -> None:
        if (rows, outlook) != (self._rows, self._outlook):
            self._rows, self._outlook = rows, outlook
            self.redraw()

    def draw(self, width: int, height: int) -> list[Spans]:
        if not self._rows:
            return []
        headline, *rest = self._rows
        foot = [clipped([Span(self._outlook, "good")], width)] if self._outlook else []
        top = wrapped([Span(headline.label, "key"), Span(headline.text)], width)
        room, details = height - len(foot), _run_together(rest, width)
        if details:
            # The terrain's particulars give way to the sites' names, but not to notes, which never fit.
            names = _run_together([row for row in rest if len(row.text) < width], width)
            top = cut_to(top, 2 if len(names) <= max(1, room - 2) else 1, width)
        return cut_to(top + details, room, width) + foot


def _run_together(rows: Sequence[Row], width: int) -> list[Spans]:
    spans = [span for row in rows for span in (Span("·", "rule"), *_labelled(row))]
    return wrapped(spans[1:], width) if spans else []


def _labelled(row: Row) -> Spans:
    return [Span(f"{row.label}:", "faint"), Span(row.text[:400], row.tone)]


class MapPane(Widget):
    def __init__(self) -> None:
        super().__init__(id="map")
        self.border_title = "Map"
        self.minimap = Minimap()
        self.inspector = Inspector()
        self._caption = ""

    def caption(self, text: str) -> None:
        if text != self._caption:
            self._caption, self.border_subtitle = text, Content(text)

    def compose(self) -> ComposeResult:
        yield self.minimap
        yield self.inspector
