"""Choosing one of a list, by arrows, by typing part of it, or with the mouse."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult

from tui.dialogs.choices import Choice, matching
from tui.dialogs.dialog import Act, Dialog, frame
from tui.shortcuts import Shortcut, hints
from widgets.line_input import LineInput
from widgets.pane import Pane
from widgets.spans import Span, Spans, clipped, cut_to, fit, wrapped

_ABOUT_LINES = 3
_WIDTH_TO_EXPLAIN, _WIDEST = 76, 120


def _padded(label: str, column: int) -> str:
    """A long one pushes its detail along, rather than be cut."""
    return fit(label, max(column, cell_len(label)))


class ChoiceList(Pane):
    def __init__(self, choices: Sequence[Choice], *, explained: bool = False) -> None:
        super().__init__()
        self.choices, self.index, self.explained = choices, 0, explained
        self._top = 0

    @property
    def chosen(self) -> Choice | None:
        return self.choices[self.index] if self.choices else None

    @property
    def lines_of_explanation(self) -> int:
        return _ABOUT_LINES + 1 if self.explained else 0

    def offer(self, choices: Sequence[Choice], index: int = 0) -> None:
        self.choices, self.index = choices, index
        self.redraw()

    def step(self, steps: int) -> None:
        last = len(self.choices) - 1
        wraps = abs(steps) == 1 and last > 0
        self.offer(self.choices, (self.index + steps) % (last + 1) if wraps else max(0, min(last, self.index + steps)))

    def draw(self, width: int, height: int) -> list[Spans]:
        if self.chosen is None:
            return [[Span("Nothing matches.", "faint")]]
        room = max(1, height - self.lines_of_explanation)
        self._top = max(0, min(self._top, self.index, len(self.choices) - room), self.index - room + 1)
        shown = self.choices[self._top : self._top + room]
        longest = max(cell_len(choice.label) for choice in shown)
        column = min(longest, max(width // 2, width - 3 - max(cell_len(choice.detail) for choice in shown)))
        lines = [
            clipped(
                [
                    Span(
                        f" {_padded(choice.label, column)} ", "chosen" if index == self.index else "plain", str(index)
                    ),
                    Span(f" {choice.detail}", "faint", str(index)),
                ],
                width,
            )
            for index, choice in enumerate(shown, self._top)
        ]
        if not self.explained:
            return lines
        about = cut_to(wrapped([Span(self.chosen.about[:600])], width), _ABOUT_LINES, width)
        count = f" {self.index + 1}/{len(self.choices)} " if len(self.choices) > room else ""
        return [*lines, *[[]] * (room - len(lines)), [Span(count.rjust(width, "─"), "rule")], *about]


class Picker(Dialog):
    TAKES_TEXT = True

    def __init__(
        self,
        title: str,
        choices: Sequence[Choice],
        *,
        index: int = 0,
        placeholder: str = "",
        also: Callable[[str], Sequence[Choice]] | None = None,
        pasted: Callable[[str], object] | None = None,
        act: Act | None = None,
    ) -> None:
        """`also` makes choices out of what has been typed, and `pasted` takes a paste of several lines."""
        super().__init__(act)
        self._pasted = pasted
        self._title, self._choices, self._also = title, choices, also or (lambda typed: ())
        self.list = ChoiceList(choices, explained=any(choice.about for choice in choices))
        self.list.index = index
        keys = "".join(span.text for hint in hints(self.shortcuts()) for span in hint)
        self.input = LineInput(placeholder or f"Type to narrow; {keys}")

    def compose(self) -> ComposeResult:
        box = frame(self._title, self.input, self.list)
        # As wide as it needs and no wider, to hide less of what is being decided.
        labels = max((cell_len(choice.label) for choice in self._choices), default=0)
        details = max((cell_len(choice.detail) for choice in self._choices), default=0)
        wanted = max(cell_len(self.input.placeholder), cell_len(self._title), labels + details) + 8
        box.styles.width = min(_WIDEST, max(wanted, _WIDTH_TO_EXPLAIN) if self.list.explained else wanted)
        yield box

    def on_resize(self) -> None:
        wanted = max(2, len(self._choices)) + self.list.lines_of_explanation
        self.list.styles.height = max(1, min(wanted, 32, self.size.height - 3))

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("enter", "picks", self._pick),
            Shortcut("escape", "", self.close),
            Shortcut("up shift+tab", "", partial(self.list.step, -1)),
            Shortcut("down tab", "", partial(self.list.step, 1)),
            Shortcut("pageup", "", partial(self.list.step, -10)),
            Shortcut("pagedown", "", partial(self.list.step, 10)),
        ]

    async def take_other_key(self, event: events.Key) -> bool:
        await self.input.take_key(event)
        self._narrow()
        return True

    async def take_paste(self, text: str) -> None:
        if self._pasted and len(text.strip().splitlines()) > 1:
            self.finish(partial(self._pasted, text))
        else:
            self.input.take_paste(text)
            self._narrow()

    def take_other_click(self, pane: Pane, target: str) -> None:
        if target:
            self.list.offer(self.list.choices, int(target))
            self._pick()

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        self.list.step(message.lines * 2)

    def _narrow(self) -> None:
        typed = self.input.value
        self.list.offer([*matching(self._choices, typed), *self._also(typed)] if typed.strip() else self._choices)

    def _pick(self) -> None:
        if choice := self.list.chosen:
            self.finish(choice.pick)
