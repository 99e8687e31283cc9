"""Something to read, with a few keys that act on it."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from tui.dialogs.dialog import Act, Dialog, KeyBar, frame
from tui.dialogs.texts import Wrappable
from tui.shortcuts import Shortcut
from widgets.pane import Pane
from widgets.spans import Span, Spans

_ALL_THE_WAY = 10**6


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
