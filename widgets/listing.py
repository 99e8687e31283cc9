"""A list in columns, with a few lines above it and the whole of the chosen entry below."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from widgets.pane import Pane
from widgets.spans import Span, Spans, cut_to, fit, wrapped

_GAP = 2
_LONGEST_SHOWN = 1000


class Item(NamedTuple):
    cells: Sequence[Span]
    about: Sequence[Spans] = ()  # Paragraphs, shown while it is chosen.
    heads_a_group: bool = False  # Its cells run across the columns.


class Listed(NamedTuple):
    head: Sequence[Spans]  # Paragraphs.
    headings: Sequence[str]
    items: Sequence[Item]
    if_empty: str = ""


class Listing(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._contents, self._index, self._top = Listed((), (), ()), 0, 0
        self._wanted: list[int] = []  # The width that each column would like.

    def show(self, contents: Listed, index: int) -> None:
        if contents is not self._contents:
            rows = [
                contents.headings,
                *([cell.text[:200] for cell in item.cells] for item in contents.items if not item.heads_a_group),
            ]
            self._wanted = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        self._contents, self._index = contents, index
        self.redraw()

    def draw(self, width: int, height: int) -> list[Spans]:
        contents = self._contents
        head = [*cut_to(_paragraphs(contents.head, width), max(2, height // 3), width), []] if contents.head else []
        if not contents.items:
            return [*head, *wrapped([Span(contents.if_empty, "faint")], width)]
        widths = _shared(self._wanted, width - 1)
        if any(contents.headings):
            head.append(_in_columns([Span(heading, "faint") for heading in contents.headings], widths))
        spare = height - len(head) - 1 - len(contents.items)
        about_lines = max(2, height // 6, min(spare, 6)) if any(item.about for item in contents.items) else 0
        room = max(1, height - len(head) - 1 - about_lines)
        self._top = max(0, min(self._top, self._index, len(contents.items) - room), self._index - room + 1)
        shown = range(self._top, min(len(contents.items), self._top + room))
        lines = [self._line(index, widths, width) for index in shown]
        count = f" {self._index + 1}/{len(contents.items)} " if len(contents.items) > room else ""
        return [
            *head,
            *lines,
            *[[]] * (room - len(lines)),
            [Span(count.rjust(width, "─" if about_lines else " "), "rule")],
            *cut_to(_paragraphs(contents.items[self._index].about, width), about_lines, width),
        ]

    def _line(self, index: int, widths: Sequence[int], width: int) -> Spans:
        item = self._contents.items[index]
        line = [Span(" "), *item.cells] if item.heads_a_group else _in_columns(item.cells, widths)
        if index == self._index:
            return [Span(fit("".join(span.text for span in line).rstrip(), width), "chosen", str(index))]
        return [span._replace(target=str(index)) for span in line]


def _paragraphs(paragraphs: Sequence[Spans], width: int) -> list[Spans]:
    short = ([span._replace(text=span.text[:_LONGEST_SHOWN]) for span in spans] for spans in paragraphs)
    return [line for spans in short for line in wrapped(spans, width)]


def _in_columns(cells: Sequence[Span], widths: Sequence[int]) -> Spans:
    fitted = (fit(" ".join(cell.text[:200].split()), width) for cell, width in zip(cells, widths, strict=True))
    return [Span(" "), *(Span(text + " " * _GAP, cell.ink) for cell, text in zip(cells, fitted, strict=True))]


def _shared(wanted: Sequence[int], width: int) -> list[int]:
    """The widest columns give way."""
    room = width - _GAP * len(wanted)
    widest = next((most for most in range(max(wanted), 2, -1) if sum(min(one, most) for one in wanted) <= room), 2)
    return [min(one, widest) for one in wanted]
