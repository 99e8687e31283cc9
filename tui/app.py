"""The full-screen app."""

from functools import partial
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.message import Message
from textual.screen import Screen
from textual.widget import AwaitMount

from config.settings import Settings, load_settings, settings_path
from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.refusals import Refusal, unknown
from tui import clipboard
from tui.base_screen import BaseScreen
from tui.bursts import Bursts, ReadTogether, hand_over_keys_together
from tui.dialogs.texts import paragraphs
from tui.keymap import Keymap
from tui.pasted_keys import is_pasted, opens_a_line
from tui.play.screen import PlayScreen
from tui.shortcuts import Shortcut
from tui.themes import THEMES
from widgets.inks import ASCII_CLASS
from widgets.pane import Pane


class Hexmarch(App[None]):
    TITLE = "Hexmarch"
    CSS_PATH = Path(__file__).with_name("hexmarch.tcss")
    ENABLE_COMMAND_PALETTE = False  # Ours is made from the actions.

    def __init__(self, campaign: Campaign | None = None) -> None:
        super().__init__()
        hand_over_keys_together()
        self._bursts = Bursts()
        self._asking_to_quit: Screen[None] | None = None
        self.failure: Exception | None = None
        self._first = campaign
        self._procedure: Procedure | None = campaign.position.procedure if campaign else None
        self._opening: AwaitMount | None = None
        for theme in THEMES:
            self.register_theme(theme)
        self.settings = Settings()
        self.use_settings()

    def use_settings(self) -> None:
        """Broken settings are reported, and never keep anyone from playing."""
        faults = []
        try:
            self.settings = load_settings()
            self.keymap = Keymap(self.settings, self._procedure)
        except Refusal as fault:
            self.keymap = Keymap(Settings(), self._procedure)
            faults.append(f"{fault} The defaults stand in.")
        if self.settings.theme not in self.available_themes:
            faults.append(f"{settings_path()}: {unknown('theme', self.settings.theme, self.available_themes)}")
        self.settings_fault = " ".join(faults)
        self.theme = self.settings.theme if self.settings.theme in self.available_themes else Settings().theme
        self.set_class(self.settings.ascii, ASCII_CLASS)

    def refresh_css(self, animate: bool = True) -> None:
        """Until there is a screen, a change of theme has nothing to restyle, and the CSS can wait to be read once."""
        if self.screen_stack:
            super().refresh_css(animate)
        else:
            self.stylesheet.set_variables(self.get_css_variables())

    def restyle(self) -> None:
        """After a change of theme or of character set."""
        for screen in self.screen_stack:
            for pane in screen.query(Pane):
                pane.notify_style_update()
                pane.refresh()

    def on_mount(self) -> None:
        if self._first:
            self.play(self._first)
        else:
            self.choose_campaign()

    def play(self, campaign: Campaign) -> None:
        if campaign.position.procedure is not self._procedure:
            self._procedure = campaign.position.procedure
            self.use_settings()
        self._replace_all(PlayScreen(campaign, self))

    def choose_campaign(self) -> None:
        from tui.start.screen import StartScreen  # The readers behind it would slow every launch.

        self._replace_all(StartScreen())

    def open(self, screen: Screen[Any]) -> None:
        self._opening = self.push_screen(screen)

    def _replace_all(self, screen: Screen[Any]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.open(screen)

    def post_message(self, message: Message) -> bool:
        if isinstance(message, ReadTogether):
            return all(self.post_message(key) for key in message.keys)
        posted = super().post_message(message)
        if posted and isinstance(message, events.Key) and not message.is_forwarded:
            self._bursts.arrive(message)
        return posted

    async def on_event(self, event: events.Event) -> None:
        """Keys are dealt with here, each in full before the next, so that typing ahead of a dialog is safe."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if opening := self._opening:
            self._opening = None
            await opening
        if isinstance(event, events.Paste):
            await self._take_paste(event.text)
            return
        taken = await self._bursts.take(event, partial(is_pasted, screen=self.screen))
        if isinstance(taken, events.Key):
            await self._take_key(taken)
        elif taken and opens_a_line(taken.text, self.screen):
            await self._take_key(event)
            await self._take_paste(taken.text[1:])
        elif taken:
            await self._take_paste(taken.text)

    async def _take_key(self, event: events.Key) -> None:
        screen = self.screen
        if isinstance(screen, BaseScreen) and not event.is_printable:
            await screen.catch_up()
        if self.keymap.means(event, "quit") and not event.is_printable:
            self.exit()
        elif event.key == "ctrl+v" and all(action.id == "paste" for action in self.keymap.actions_for(event)):
            await self._paste_clipboard()
        elif not (isinstance(screen, BaseScreen) and await screen.take_key(event)):
            await super().on_event(event)

    async def _paste_clipboard(self) -> None:
        if text := clipboard.paste():
            await self._take_paste(text)
        else:
            self.notify(clipboard.UNREADABLE, severity="warning")

    async def _take_paste(self, text: str) -> None:
        if isinstance(screen := self.screen, BaseScreen):
            await screen.take_paste(text)

    def exit(self, result: None = None, return_code: int = 0, message: RenderableType | None = None) -> None:
        """Every way of quitting comes here. With text that is not saved, it asks; quitting again is a yes."""
        leave = partial(super().exit, result, return_code, message)
        if self.screen_stack and self.screen is not self._asking_to_quit and any(map(_is_unsaved, self.screen_stack)):
            from tui.dialogs.reader import Reader

            question = paragraphs("What you have typed is not saved. Quitting throws it away.", "warn")
            self._asking_to_quit = Reader("Quit?", question, [Shortcut("y", "Quit anyway", leave)])
            self.open(self._asking_to_quit)
        else:
            leave()

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        # Textual would print every local variable, the GM's secrets and webhook among them.
        self._close_messages_no_wait()


def _is_unsaved(screen: Screen[Any]) -> bool:
    return isinstance(screen, BaseScreen) and screen.has_unsaved_text
