"""The play screen's shortcuts: each action's keys, joined to whichever part carries it out just now."""

from functools import partial
from typing import TYPE_CHECKING

from textual import events

from config.folders import bridge_is_on
from hexmarch.engine.refusals import Impossible
from tui import clipboard
from tui.actions import DIRECTIONS, Context
from tui.base_screen import Shell
from tui.play.chat_keys import ChatKeys
from tui.play.common_keys import CommonKeys
from tui.play.day_keys import DayMode
from tui.play.edit_keys import EditMode
from tui.play.forecasts import Forecasts
from tui.play.log_keys import LogMode
from tui.play.look_ups import LookUps
from tui.play.mode import Mode
from tui.play.palette import ActionPalette
from tui.play.parties.keys import PartiesKeys
from tui.play.party_keys import PartyMode
from tui.play.runner import Runner
from tui.play.weather_keys import WeatherMode
from tui.shortcuts import Handler, Shortcut

if TYPE_CHECKING:
    from hexmarch.roll20.bridge.bridge import Bridge
    from tui.play.bridge_link import BridgeLink


class Controls:
    def __init__(self, runner: Runner, forecasts: Forecasts, shell: Shell) -> None:
        self._view, self._ui, self._runner, self._shell = runner.view, runner.ui, runner, shell
        given = runner.campaign, runner.view, runner.ui, runner
        self._day = DayMode(*given, shell.keymap.actions)
        self.modes: dict[Context, Mode] = {
            Context.DAY: self._day,
            Context.PARTY: PartyMode(*given),
            Context.LOG: LogMode(*given, runner.copier),
            Context.WEATHER: WeatherMode(*given),
            Context.EDIT: EditMode(*given),
        }
        self._chat, self._palette = ChatKeys(*given, runner.copier), ActionPalette(*given)
        self.link: BridgeLink | None = None
        self._in_every_mode = {
            **CommonKeys(*given, runner.copier, shell).handlers(),
            **LookUps(*given, forecasts).handlers(),
            **PartiesKeys(*given).handlers(),
            **self._chat.handlers(),
            "paste": self._paste_clipboard,
            "palette": self._open_palette,
            "bridge": self._open_bridge_setup,
            "queue": self._open_bridge_setup,  # Until there is a bridge, whose link then takes this key.
        }

    @property
    def mode(self) -> Mode:
        return self.modes[self._view.mode]

    def start_bridge_if_on(self) -> None:
        if self.link is None and bridge_is_on():
            from tui.play.bridge_link import BridgeLink

            self.link = BridgeLink(self._runner, self._shell)

    def _handlers(self) -> dict[str, Handler]:
        handlers = self._in_every_mode | self.mode.handlers()
        return self.link.adapted(handlers) if self.link else handlers

    def shortcuts(self) -> list[Shortcut]:
        keymap, handlers = self._shell.keymap, self._handlers()
        shortcuts = [Shortcut("backspace", "", self._rub_out)] if self._view.typed else []
        for action in keymap.by_claim:
            if action.id in handlers:
                handler = handlers[action.id] if self._view.allows(action) else self._decline
                shortcuts.append(keymap.shortcut(action, handler))
        advice = f"To copy the day, press {keymap.label('copy')}. To quit, press {keymap.label('quit')}."
        return [*shortcuts, Shortcut("ctrl+c", "", partial(self._ui.say, advice))]

    def type_in(self, event: events.Key) -> bool:
        """Take a key as part of a number, if one is wanted. That comes before any shortcut."""
        if not (event.is_printable and event.character):
            return False
        view = self._view
        # With the numpad's digits as directions, a move on offer comes before a number.
        can_move = view.mode is Context.DAY and not view.typed and view.checklist.prompt.moves
        if can_move and any(self._shell.keymap.means(event, direction) for direction in DIRECTIONS):
            return False
        return self.mode.type_in(event.character)

    def excuse_for(self, event: events.Key) -> Handler | None:
        """For a key that no shortcut claims, but that the checklist sometimes offers."""
        actions = self._shell.keymap.actions_for(event)
        titles = [action.title for action in actions if action.context is Context.OFFERED]
        if not titles:
            return None
        if self._view.players:
            return self._decline
        if self._view.checklist.prompt.halted:
            return self._day.tell_of_the_halt
        return partial(self._ui.say, f"{' or '.join(titles)} is not on offer here. Any command can be a ruling.")

    def take_paste(self, text: str) -> None:
        number = text.strip()
        if not (number.lstrip("-").isdecimal() and all(self.mode.type_in(digit) for digit in number)):
            self._chat.take_rolls(text)

    def _paste_clipboard(self) -> None:
        text = clipboard.paste()
        if not text:
            raise Impossible(clipboard.UNREADABLE)
        self.take_paste(text)

    def _open_palette(self) -> None:
        self._palette.open(list(self._shell.keymap.actions.values()), self._handlers())

    def _open_bridge_setup(self) -> None:
        from tui.play.bridge_setup import BridgeSetup

        self._ui.open(BridgeSetup(self._ui, self._runner.copier, self._running_bridge))

    def _running_bridge(self) -> "Bridge | None":
        self.start_bridge_if_on()
        return self.link.bridge if self.link else None

    def _rub_out(self) -> None:
        self._view.typed = self._view.typed[:-1]

    def _decline(self) -> None:
        if players := self._view.players:
            self._runner.refuse(players.declined())
