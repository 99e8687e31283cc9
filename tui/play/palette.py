"""The palette: any action or command, found by name."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from hexmarch.engine.commands.decide import offered_commands
from hexmarch.engine.views.checklist import Offer
from hexmarch.engine.views.players.commands import open_commands
from tui.actions import DIRECTIONS, KeyAction
from tui.dialogs.choices import Choice
from tui.play.part import Part
from tui.shortcuts import Handler

_LEFT_OUT = (*DIRECTIONS, "up", "down", "left", "right", "palette", "force")


class ActionPalette(Part):
    def open(self, actions: Sequence[KeyAction], handlers: Mapping[str, Handler]) -> None:
        usable = [action for action in actions if action.id in handlers and self.view.allows(action)]
        choices = [
            Choice(action.title, handlers[action.id], self.ui.key(action.id), action.help)
            for action in usable
            if action.id not in _LEFT_OUT
        ]
        self.ui.ask("Actions and commands", [*choices, *self._commands()])

    def _commands(self) -> Iterator[Choice]:
        procedure = self.view.position.procedure
        usable = open_commands(procedure) if self.view.players else offered_commands(procedure)
        for name, command in offered_commands(procedure).items():
            if name in usable:
                offer = Offer("", start=f"{name} ") if command.args else Offer("", (name,))
                yield Choice(command.usage, partial(self.runner.follow, offer), command.group, command.help)
