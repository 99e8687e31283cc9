"""The Log pane: the expedition so far, with the GM's own lines marked."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Size

from hexmarch.engine.calendar import NO_CALENDAR, Calendar
from hexmarch.engine.log import Line, Voice
from widgets.pane import Pane
from widgets.spans import Span, Spans, clipped, width_of, wrapped


class LogPane(Pane):
    _page: Sequence[Line] = ()
    _chosen: int | None = None
    _numbered = True
    _names_parties = False
    _laid_out: tuple[Size, list[Spans], set[int]] | None = None
    calendar: Calendar = NO_CALENDAR

    def show(self, page: Sequence[Line], chosen: int | None, *, numbered: bool, names_parties: bool = False) -> None:
        """The page's last line goes at the bottom, unless that would push the chosen one off the top."""
        self._page, self._chosen, self._numbered = page, chosen, numbered
        self._names_parties = names_parties
        self._laid_out = None
        self.redraw()

    def in_sight(self, size: Size) -> set[int]:
        """The numbers of the lines that show whole at that size."""
        return self._lay_out(size)[1]

    def draw(self, width: int, height: int) -> list[Spans]:
        return self._lay_out(Size(width, height))[0]

    def _lay_out(self, size: Size) -> tuple[list[Spans], set[int]]:
        if self._laid_out is None or self._laid_out[0] != size:
            self._laid_out = size, *self._from_the_bottom(*size)
        return self._laid_out[1:]

    def _from_the_bottom(self, width: int, height: int) -> tuple[list[Spans], set[int]]:
        lines: list[Spans] = []
        whole = set()
        page = self._page
        gutter = len(str(page[-1].number)) if page and self._numbered else 1
        for index in reversed(range(len(page))):
            line = page[index]
            label = str(line.number) if self._numbered else "·"
            lines[:0] = _entry(line, label.rjust(gutter), line.number == self._chosen, width)
            if len(lines) <= height:
                whole.add(line.number)
            if line.number == self._chosen:
                del lines[height:]
            if index == 0 or _whose_day(page[index - 1]) != _whose_day(line):
                lines.insert(0, self._heading(line, width))
            if len(lines) >= height and line.number <= (self._chosen or line.number):
                break
        return lines[-height:], whole

    def _heading(self, line: Line, width: int) -> Spans:
        party = [Span(f"· {line.party} ", "strong")] if self._names_parties else []
        day = self.calendar.longest_name(line.day, lambda words: width_of([Span(words), *party]) < width)
        title = [Span(f"{day} ", "key"), *party]
        return clipped([*title, Span("─" * (width - width_of(title)), "rule")], width)


def _whose_day(line: Line) -> tuple[str, int, int]:
    return line.party, line.date, line.day


@lru_cache(maxsize=64)
def _entry(line: Line, label: str, chosen: bool, width: int) -> list[Spans]:
    target, gutter = str(line.number), len(label)
    ink = "secret" if line.secret else "faint" if line.voice is Voice.LEDGER else "plain"
    topic = [Span(f"{line.topic}:", "secret" if line.secret else "cool", target)]
    lead_in = [Span("GM", "secret", target), *topic] if line.secret else topic if line.voice is Voice.CHECK else []
    body = wrapped([*lead_in, Span(line.text, ink, target)], width - gutter - 1)
    number = Span(label, "chosen" if chosen else "rule", target)
    bar = Span("▌" if line.secret else " ", "secret", target)
    return [
        [Span(" " * gutter, number.ink, target) if index else number, bar, *text] for index, text in enumerate(body)
    ]
