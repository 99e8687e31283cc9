"""Something to read, with a few keys that act on it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult

from tui.dialogs.dialog import Act, Dialog, KeyBar, frame
from tui.shortcuts import Shortcut
from widgets.pane import Pane
from widgets.spans import Span, Spans, fit, wrapped

Wrappable = Callable[[int], list[Spans]]
"""Lays itself out for a width."""

_ALL_THE_WAY = 10**6


def paragraphs(text: str, ink: str = "plain") -> Wrappable:
    """Keeps each line's indent."""

    def laid_out(width: int) -> list[Spans]:
        lines: list[Spans] = []
        for line in text.splitlines():
            margin = min(len(line) - len(line.lstrip(" ")), width // 2)
            lines += [[Span(" " * margin), *part] for part in wrapped([Span(line, ink)], width - margin)] or [[]]
        return lines

    return laid_out


def definitions(rows: Iterable[tuple[Span, Span]]) -> Wrappable:
    """Terms down the left, and what each means wrapped beside it. One too long for its column gets a line."""
    pairs = list(rows)

    def laid_out(width: int) -> list[Spans]:
        column = min(max((cell_len(term.text) for term, _ in pairs), default=0), width // 3) + 2
        lines: list[Spans] = []
        for term, meaning in pairs:
            body = paragraphs(meaning.text, meaning.ink)(width - column) or [[]]
            beside = cell_len(term.text) <= column - 2
            lines += (
                [[term._replace(text=fit(term.text, column)), *body.pop(0)]] if beside else wrapped([term], width, 2)
            )
            lines += [[Span(" " * column), *line] for line in body]
        return lines

    return laid_out


def stacked(*texts: Wrappable) -> Wrappable:
    return lambda width: [line for text in texts for line in text(width)]


class Page(Pane):
    def __init__(self, text: Wrappable) -> None:
        super().__init__()
        self._text, self._top = text, 0
        self._laid_out: dict[int, list[Spans]] = {}

    def lines(self, width: int) -> list[Spans]:
        if width not in self._laid_out:
            self._laid_out = {width: self._text(width)}
        return self._laid_out[width]

    def show(self, text: Wrappable) -> None:
        self._text, self._top, self._laid_out = text, 0, {}
        self.redraw()

    def turn(self, lines: int) -> None:
        self._top += lines
        self.redraw()

    def turn_pages(self, pages: int) -> None:
        self.turn(pages * max(1, self.size.height - 2))

    def turn_to_next(self, ink: str, step: int) -> None:
        """To the nearest line below the top one, or above it, that begins in that ink."""
        lines = self.lines(self.size.width)
        beyond = range(self._top + step, len(lines) if step > 0 else -1, step)
        found = (index for index in beyond if next((span.ink for span in lines[index] if span.text), "") == ink)
        self.turn(next(found, 0) - self._top)

    def draw(self, width: int, height: int) -> list[Spans]:
        lines = self.lines(width)
        self._top = max(0, min(self._top, len(lines) - height))
        shown = lines[self._top : self._top + height]
        if (below := len(lines) - self._top - height) > 0:
            shown[-1] = [Span(f"↓ {below + 1} more lines", "faint")]
        return shown


class Reader(Dialog):
    def __init__(
        self,
        title: str,
        text: Wrappable,
        buttons: Sequence[Shortcut] = (),
        *,
        wide: bool = False,
        act: Act | None = None,
    ) -> None:
        """Each of the buttons closes it."""
        super().__init__(act)
        self._buttons = [*buttons, Shortcut("escape", "Close", lambda: None)]
        self.page, self._keys = Page(text), KeyBar()
        self._frame, self._width = frame(title, self.page, self._keys), 110 if wide else 76

    def compose(self) -> ComposeResult:
        self._frame.styles.width = self._width
        self._keys.offer(self.shortcuts())
        yield self._frame

    def on_resize(self) -> None:
        width = max(8, min(self._width, self.size.width) - 4)
        room = self.size.height - 2 - len(self._keys.draw(width, 0))
        self.page.styles.height = max(1, min(len(self.page.lines(width)), room))

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("up", "", partial(self.page.turn, -1)),
            Shortcut("down", "", partial(self.page.turn, 1)),
            Shortcut("pageup", "", partial(self.page.turn_pages, -1)),
            Shortcut("pagedown space", "", partial(self.page.turn_pages, 1)),
            Shortcut("home", "", partial(self.page.turn, -_ALL_THE_WAY)),
            Shortcut("end", "", partial(self.page.turn, _ALL_THE_WAY)),
            *(button._replace(run=partial(self.finish, button.run)) for button in self._buttons),
            Shortcut("enter", "", self.close),
        ]

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        self.page.turn(message.lines * 3)
