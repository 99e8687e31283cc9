"""The keys of the Log pane."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hexmarch.campaign.campaign import Behind
from hexmarch.engine.log import Line
from hexmarch.engine.play import Position
from hexmarch.engine.state import State
from hexmarch.engine.text import counted, listed
from tui.actions import Context
from tui.dialogs.texts import paragraphs
from tui.play.copying import Copier
from tui.play.mode import Mode
from tui.shortcuts import Handler, Shortcut

PAGE = 60  # More lines than any pane can show.
_CONTEXT = 3
_LINES_TO_A_PAGE = 12


def _what_is_lost(lines: Sequence[Line], state: State) -> str:
    """The parties share one undo, so some of it may be lines that the pane does not show."""
    said = ["This takes back, and redo can restore:"]
    if others := dict.fromkeys(line.party for line in lines if line.party != state.party.name):
        said.insert(0, f"What {listed(others)} did since then is undone too.")
    for line in lines:
        when = f"{line.party}, day {line.day}" if state.has_split else f"Day {line.day}"
        said.append(f"  {when}, {line.topic}: {line.text}")
    return "\n".join(said)


@dataclass
class LogMode(Mode):
    copier: Copier

    pane = "log"

    def handlers(self) -> dict[str, Handler]:
        handlers: dict[str, Handler] = {
            **super().handlers(),
            "older": partial(self.nudge, 0, -_LINES_TO_A_PAGE),
            "newer": partial(self.nudge, 0, _LINES_TO_A_PAGE),
            "oldest": partial(self._choose, 1),
            "newest": partial(self._choose, None),
            "undo-to": self._preview_undo,
            "amend": self._amend,
            "strike": self._strike,
            "copy-line": self._copy_line,
        }
        if self.campaign.position.state.has_split:
            handlers["every-party"] = self._toggle_every_party
        return handlers

    def page(self) -> tuple[list[Line], Line | None]:
        """The lines to show, and the chosen one: the nearest that has not been struck out or undone."""
        last = self.campaign.position.state.lines
        number = min(self.view.log_line or last, last)
        before, after = self.view.lines_up_to(number, PAGE), self.view.lines_after(number, PAGE)
        chosen = before[-1] if before else next(iter(after), None)
        # Near the top of the log, later lines fill the pane; otherwise only a few follow the chosen one.
        return before + after[: max(_CONTEXT, PAGE // 2 - len(before))], chosen

    @property
    def line(self) -> Line | None:
        return self.page()[1]

    def nudge(self, dx: int, dy: int) -> None:
        if line := self.line:
            near = self.view.lines_up_to(line.number, PAGE) + self.view.lines_after(line.number, PAGE)
            self.view.log_line = near[max(0, min(len(near) - 1, near.index(line) + dy))].number

    def clicked(self, target: str) -> None:
        if target:
            self.view.log_line = int(target)

    def _choose(self, number: int | None) -> None:
        self.view.log_line = number

    def _toggle_every_party(self) -> None:
        self.view.every_party = not self.view.every_party

    def _preview_undo(self) -> None:
        if (line := self.line) is None:
            return
        commands = self.campaign.after_line(line.number)
        if not commands:
            self.ui.say("Nothing has been done since that line. Choose an earlier one.")
            return
        lost = self.campaign.log(self.campaign.last_line_with(line.number) + 1)
        shown = self.campaign.position
        text = f"Back to line {line.number}: {line.text}\n\n{_what_is_lost(lost, shown.state)}"
        undo = Shortcut("enter", f"Undo {counted(len(commands), 'command')}", partial(self._undo_to, line, shown))
        self.ui.read("Undo to here", paragraphs(text), [undo])

    def _undo_to(self, line: Line, shown: Position) -> None:
        if self.campaign.position.state is not shown.state:
            raise Behind("Another window has played since that preview, so nothing was undone. Choose the line again.")
        self.view.switch_to(Context.DAY)
        self.runner.run(f"undo to {line.number}")

    def _amend(self) -> None:
        if line := self.line:
            self.view.log_line = line.number
            self.ui.start_ruling(f"amend {line.number} {line.text}")

    def _strike(self) -> None:
        if line := self.line:
            self.view.log_line = line.number
            self.runner.run(f"strike {line.number}")

    def _copy_line(self) -> None:
        from hexmarch.roll20.chat import entry_card

        if (line := self.line) is None:
            return
        if self.view.players:  # Its number is not to be said.
            what = "that line"
        else:
            what = f"line {line.number}, whispered" if line.secret else f"line {line.number}"
        self.copier.send(entry_card(line.topic, line.text, whisper=line.secret), what)
