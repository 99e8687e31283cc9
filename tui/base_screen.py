"""What every screen has in common, and what it may ask of the app."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, cast

from textual import events, on
from textual.screen import Screen

from config.settings import Settings
from hexmarch.campaign.campaign import Campaign
from tui.keymap import Keymap
from tui.shortcuts import Handler, Shortcut, shortcut_for
from widgets.pane import Pane


class Shell(Protocol):
    """The app, as its screens see it."""

    settings: Settings
    settings_fault: str
    keymap: Keymap

    @property
    def available_themes(self) -> Mapping[str, object]: ...

    def use_settings(self) -> None: ...

    def restyle(self) -> None: ...

    def open(self, screen: Screen[Any]) -> None: ...

    def play(self, campaign: Campaign) -> None: ...

    def choose_campaign(self) -> None: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def exit(self) -> None: ...


class BaseScreen(Screen[None]):
    """The app hands it each key directly, and in order."""

    TAKES_TEXT = False  # Whether letters are always words here, and never commands.

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def has_unsaved_text(self) -> bool:
        return False

    def shortcuts(self) -> Sequence[Shortcut]:
        """What the keys do just now. Where two claim a key, the earlier has it."""
        raise NotImplementedError

    def act(self, handler: Handler) -> None:
        """Carry out a shortcut."""
        handler()

    async def catch_up(self) -> None:
        """Wait for any keys that were left to Textual's own widgets."""

    async def take_key(self, event: events.Key) -> bool:
        """False leaves the key to whichever of Textual's own widgets has the focus."""
        if shortcut := shortcut_for(event, self.shortcuts()):
            self.act(shortcut.run)
            return True
        return await self.take_other_key(event)

    async def take_other_key(self, event: events.Key) -> bool:
        return True

    async def take_paste(self, text: str) -> None:
        """Most screens have no use for pasted text."""

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        """Textual restyles a screen as it opens, in case it is an old one. Ours are made anew, and just styled."""
        event.refresh_styles = False

    def on_pane_clicked(self, message: Pane.Clicked) -> None:
        self.take_click(message.pane, message.target)

    def take_click(self, pane: Pane, target: str) -> None:
        if shortcut := next((one for one in self.shortcuts() if one.target == target), None):
            self.act(shortcut.run)
        else:
            self.take_other_click(pane, target)

    def take_other_click(self, pane: Pane, target: str) -> None:
        """One that is not on a hint."""
