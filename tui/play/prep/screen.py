"""The screen itself: its tabs, its keys, and the commands that its sections run."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from hexmarch.engine.play import Position
from hexmarch.engine.refusals import Impossible
from tui import clipboard
from tui.dialogs.choices import Choice
from tui.dialogs.dialog import Dialog, KeyBar, frame
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.picker import Picker
from tui.play.importing import Importer
from tui.play.prep.deck import DeckCards
from tui.play.prep.die import DieFaces
from tui.play.prep.prices import PriceList
from tui.play.prep.section import Section
from tui.play.prep.table_list import TableList
from tui.play.runner import Runner
from tui.shortcuts import Handler, Shortcut
from widgets.listing import Listed, Listing
from widgets.pane import Board, Pane
from widgets.spans import Span

_SECONDS_BETWEEN_LOOKS = 0.2
_PAGE = 10
_ALL_THE_WAY = 10**6


class PrepScreen(Dialog):
    DEFAULT_CSS = """
    PrepScreen Board { height: 2; }
    PrepScreen Listing { height: 1fr; }
    """

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner, self._ui = runner, runner.ui
        self._importer = Importer(runner.campaign, runner.view, runner.ui, runner)
        ways_in = [Shortcut("p P ctrl+v", "Paste", self._paste), Shortcut("i I", "Import", self._importer.choose)]
        die = self.position.rules.game_die
        self._tabs: list[Section] = [TableList(self, ways_in), DeckCards(self)]
        self._tabs += [DieFaces(self, die), PriceList(self)] if die else [PriceList(self)]
        self._tab = self._tabs[0]
        self._inner: Section | None = None
        self._contents: dict[tuple[Section, str], Listed] = {}  # Kept until the campaign changes.
        self._drawn_from: tuple[Position, Span | None] | None = None
        self._tab_bar, self._listing, self._keys = Board(), Listing(), KeyBar()

    def compose(self) -> ComposeResult:
        yield frame("Your prep", self._tab_bar, self._listing, self._keys, large=True)

    def on_mount(self) -> None:
        self._show()
        # An import ends in its own time, and so does a command given in another terminal.
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._catch_up_with_play)

    def on_screen_resume(self) -> None:
        self._show()

    @property
    def _section(self) -> Section:
        return self._inner or self._tab

    # Keys and clicks.

    def shortcuts(self) -> list[Shortcut]:
        self._catch_up_with_play()
        keymap = self.shell.keymap
        undoing = (keymap.shortcut(keymap.actions[id], partial(self._runner.run, id)) for id in ("undo", "redo"))
        if self._inner:
            ways_out = [Shortcut("escape left", "Back", self._leave_inner)]
        else:
            ways_out = [
                Shortcut("left shift+tab", "Page", partial(self._turn, -1)),
                Shortcut("right tab", "Page", partial(self._turn, 1)),
                Shortcut("escape", "Close", self.close),
            ]
        return [
            *self._section.shortcuts(),
            *undoing,
            *ways_out,
            Shortcut("up", "", partial(self._step, -1)),
            Shortcut("down", "", partial(self._step, 1)),
            Shortcut("pageup", "", partial(self._step, -_PAGE)),
            Shortcut("pagedown", "", partial(self._step, _PAGE)),
            Shortcut("home", "", partial(self._step, -_ALL_THE_WAY)),
            Shortcut("end", "", partial(self._step, _ALL_THE_WAY)),
        ]

    def act(self, handler: Handler) -> None:
        self._ui.act(handler)
        self._show()

    async def take_paste(self, text: str) -> None:
        self.act(partial(self._importer.paste_table, text))

    def take_other_click(self, pane: Pane, target: str) -> None:
        if not target:
            return
        if pane is self._tab_bar:
            self.act(partial(self._turn, int(target) - self._tabs.index(self._tab)))
        elif int(target) == self._section.index:
            self.take_click(self._keys, "key enter")
        else:
            self.act(partial(self._step, int(target) - self._section.index))

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        self.act(partial(self._step, message.lines * 2))

    def _step(self, steps: int) -> None:
        self._section.index += steps

    def _turn(self, steps: int) -> None:
        self._tab, self._inner = self._tabs[(self._tabs.index(self._tab) + steps) % len(self._tabs)], None

    def _leave_inner(self) -> None:
        self._inner = None

    def _paste(self) -> None:
        text = clipboard.paste()
        if not text:
            raise Impossible(clipboard.UNREADABLE)
        self._importer.paste_table(text)

    # Drawing.

    def _catch_up_with_play(self) -> None:
        position, notice = self._drawn_from or (None, None)
        if position is not self.position or notice is not self._runner.view.notice:
            self._show()

    def _show(self) -> None:
        notice = self._runner.view.notice
        if self._drawn_from is None or self._drawn_from[0] is not self.position:
            self._contents.clear()
        self._drawn_from = self.position, notice
        if self._inner and self._inner.is_gone:
            self._inner = None
        section = self._section
        if (section, section.subject) not in self._contents:
            self._contents[section, section.subject] = section.contents()
        contents = self._contents[section, section.subject]
        section.index = max(0, min(section.index, len(contents.items) - 1))
        tabs = enumerate(self._tabs)
        self._tab_bar.show(
            [[Span(f" {one.title} ", "chosen" if one is self._tab else "faint", str(at)) for at, one in tabs]]
        )
        self._listing.show(contents, section.index)
        self._keys.offer(self.shortcuts(), notice or Span(""))

    # What the sections may ask for: the Desk protocol.

    @property
    def position(self) -> Position:
        return self._runner.campaign.position

    def run(self, *commands: str) -> None:
        if commands:
            self._runner.commit(*commands)
            self._ui.say(" ".join(line.text for line in self._runner.view.news), "good")

    def fill_in(self, title: str, fields: Sequence[Field], save: Callable[[Values], object]) -> None:
        self._ui.open(Form(title, fields, save))

    def pick(
        self, title: str, choices: Sequence[Choice], also: Callable[[str], Sequence[Choice]] | None = None
    ) -> None:
        self._ui.open(Picker(title, choices, also=also, act=self.act))

    def go_into(self, section: Section) -> None:
        self._inner = section
