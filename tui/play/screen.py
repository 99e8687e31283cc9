"""The play screen. It puts its parts together, passes them keys and clicks, and redraws after each."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import Screen

from config.folders import data_folder
from hexmarch.campaign.backups import SECONDS_APART, back_up
from hexmarch.campaign.campaign import Campaign
from hexmarch.campaign.recent import remember
from hexmarch.engine.refusals import Refusal
from tui.actions import Context
from tui.background import Background
from tui.base_screen import BaseScreen, Shell
from tui.dialogs.choices import Choice
from tui.dialogs.texts import Wrappable
from tui.play import bars
from tui.play.controls import Controls
from tui.play.copying import Copier
from tui.play.drawing import Floor, Panes
from tui.play.folder_watch import FolderWatch
from tui.play.forecasts import Forecasts
from tui.play.players_view import PlayersView
from tui.play.ruling_line import RulingLine
from tui.play.runner import Runner
from tui.play.view_state import ViewState
from tui.shortcuts import Handler, Shortcut
from widgets.minimap.widget import Minimap
from widgets.pane import Board, Pane
from widgets.spans import Span

_SECONDS_BETWEEN_LOOKS = 0.4
_SECONDS_BEFORE_FIRST_BACKUP = 1


class PlayScreen(BaseScreen):
    AUTO_FOCUS = ""
    BLANK = True  # The panes cover it, so Textual need not style each line of it for every repaint.

    def __init__(self, campaign: Campaign, shell: Shell) -> None:
        super().__init__()
        self.campaign = campaign
        self._panes, self._headline, self._foot = Panes(), Board(id="headline"), Board(id="keys")
        self.view = view = ViewState(campaign, self._panes.map.minimap)
        copier = Copier(campaign, view, self, shell)
        self.runner = runner = Runner(campaign, view, self, copier)
        self.ruling = RulingLine(campaign, view, runner)
        self._forecasts = Forecasts(campaign, view, self, runner, copier, self.set_timer)
        self._controls = Controls(runner, self._forecasts, shell)
        self._folder_watch = FolderWatch(campaign, view, self)
        self._is_notice_drawn = True

    def compose(self) -> ComposeResult:
        self._panes.arrange(Floor(self.app.size, 1, self._controls.mode.pane))
        yield self._headline
        yield from (pane.add_class("pane") for pane in self._panes.all)
        yield Vertical(self._foot, self.ruling.input, id="foot")

    def on_mount(self) -> None:
        self.call_after_refresh(self._start_watching)
        if not self.view.position.party.members:
            self.say(f"The party is empty. Press {self.key('party')}, then {self.key('join')}, to add a member.")
        if fault := self.shell.settings_fault:
            self.say(fault, "bad")
        self._folder_watch.tell_of_a_mistake()

    def _start_watching(self) -> None:
        remember(self.campaign.folder, data_folder())
        self._controls.start_bridge_if_on()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self.look_for_changes)
        self.set_timer(_SECONDS_BEFORE_FIRST_BACKUP, self._folder_watch.back_up)
        self.set_interval(SECONDS_APART + 1, self._folder_watch.back_up)

    def look_for_changes(self) -> None:
        self._controls.start_bridge_if_on()
        if self._folder_watch.look():
            self.redraw()

    def on_unmount(self) -> None:
        if link := self._controls.link:
            link.bridge.stop()
        self.campaign.close()
        with suppress(Refusal):  # There is no screen left to say it on, and the next opening will.
            back_up(self.campaign.folder, closing_time=True)

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        view, mode, width = self.view, self._controls.mode, max(1, self.size.width - 2)
        if not self.size.area:
            return
        try:
            if link := self._controls.link:
                link.catch_up()
            self._forecasts.reconsider()
            self._headline.show([bars.headline(view, self.campaign.name, width)])
            hints, notice = bars.hints(view, self.shell.keymap, width), bars.notice(view, self.key, width)
            self._panes.draw(Floor(self.app.size, max(len(hints), len(notice)), mode.pane), view, mode, self.key)
            foot = self.ruling.lines(width) if self.ruling.is_open else notice or hints
        except Refusal as refusal:  # The log is read from the journal as it is drawn.
            foot = [[Span(str(refusal), "bad")]]
        self._foot.styles.height = len(foot)
        self._foot.show(foot)
        self._is_notice_drawn = True

    # Keys and clicks.

    @property
    def has_unsaved_text(self) -> bool:
        return self.ruling.is_open and bool(self.ruling.input.value.strip())

    def shortcuts(self) -> list[Shortcut]:
        return self.ruling.shortcuts() if self.ruling.is_open else self._controls.shortcuts()

    async def take_key(self, event: events.Key) -> bool:
        if not self.ruling.is_open and self._controls.type_in(event):
            self.act(_nothing)
            return True
        return await super().take_key(event)

    async def take_other_key(self, event: events.Key) -> bool:
        if self.ruling.is_open:
            await self.ruling.edit(event)
            self.redraw()
        elif excuse := self._controls.excuse_for(event):
            self.act(excuse)
        return True

    async def take_paste(self, text: str) -> None:
        self.act(partial(self.ruling.input.take_paste if self.ruling.is_open else self._controls.take_paste, text))

    def take_click(self, pane: Pane, target: str) -> None:
        if self.ruling.is_open and pane is not self._foot:
            if self.has_unsaved_text:
                return  # A stray click must not throw away what is being typed.
            self.ruling.close()
        super().take_click(pane, target)

    def take_other_click(self, pane: Pane, target: str) -> None:
        if pane in self._panes.all:
            self._give_keys_to(pane)
            self.act(partial(self._controls.mode.clicked, target))
        else:
            self.redraw()

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        if message.pane in (self._panes.log, self._panes.party):
            self._give_keys_to(message.pane)
            self.act(partial(self._controls.mode.nudge, 0, message.lines))

    def on_minimap_pointed(self, message: Minimap.Pointed) -> None:
        if self.view.mode is not Context.EDIT:
            self.view.switch_to(Context.DAY)
        self.act(partial(self._controls.mode.clicked_again, message.hex) if message.again else _nothing)

    def _give_keys_to(self, pane: Pane) -> None:
        self.view.switch_to(next(context for context, mode in self._controls.modes.items() if mode.pane == pane.id))

    # What the parts may ask for: the Ui protocol.

    def act(self, handler: Handler) -> None:
        view = self.view
        view.notice, offered = None, view.forceable
        try:
            handler()
        except Refusal as refusal:
            self.runner.refuse(refusal)
        if view.forceable is offered:
            view.forceable = ()
        self.redraw()

    def say(self, text: str, ink: str = "plain") -> None:
        self.view.notice = Span(text, ink) if text else None
        self._is_notice_drawn = False
        self.call_next(self._draw_notice)

    def _draw_notice(self) -> None:
        if not self._is_notice_drawn:  # One that a key brought has been drawn with the rest of its outcome.
            self.redraw()

    def ask(
        self,
        title: str,
        choices: Sequence[Choice],
        *,
        index: int = 0,
        placeholder: str = "",
        also: Callable[[str], Sequence[Choice]] | None = None,
    ) -> None:
        from tui.dialogs.picker import Picker

        self.open(Picker(title, choices, index=index, placeholder=placeholder, also=also, act=self.act))

    def read(self, title: str, text: Wrappable, buttons: Sequence[Shortcut] = (), *, wide: bool = False) -> None:
        from tui.dialogs.reader import Reader

        self.open(Reader(title, text, buttons, wide=wide, act=self.act))

    def open(self, dialog: Screen[Any]) -> None:
        self.shell.open(dialog)

    def start_ruling(self, text: str) -> None:
        self.ruling.open(text)

    def key(self, action: str) -> str:
        return self.shell.keymap.label(action)

    @property
    def is_busy(self) -> bool:
        return self.ruling.is_open or not self.is_active

    def soon(self, handler: Handler) -> None:
        self.call_later(handler)
        self.call_later(self.redraw)

    def background(self) -> Background:
        return Background(partial(self.call_later, self._show_outcome, self.view.players))

    def _show_outcome(self, watching_at_start: PlayersView | None, show: Handler) -> None:
        if self.view.players is watching_at_start:
            show()
        else:
            self.view.for_gm(show)
        self.redraw()


def _nothing() -> None:
    """For a key whose only outcome is to clear the last one's."""
