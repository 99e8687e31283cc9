"""The key that settles the bridge's unclear rolls, and shows what became of the others."""

from dataclasses import dataclass
from functools import partial

from config.settings import save_setting
from hexmarch.campaign.roll_desk import Doubt, Fill, RollDesk, Unread
from hexmarch.campaign.rolls import described, question_about, suspicion
from hexmarch.engine.refusals import Refusal
from tui.base_screen import Shell
from tui.dialogs.choices import Choice
from tui.dialogs.texts import definitions, paragraphs, stacked
from tui.play.part import Part
from tui.shortcuts import Shortcut
from widgets.spans import Span


@dataclass
class RollQueue(Part):
    desk: RollDesk
    shell: Shell

    def open(self) -> None:
        if doubts := self.desk.doubts():
            self._ask(doubts)
        else:
            self._show_outcomes()

    def _ask(self, doubts: list[Doubt]) -> None:
        doubt = doubts[0]
        choices = [
            Choice(described(match), partial(self._take, Fill(doubt.arrival, match)), match.why, suspicion(match))
            for match in doubt.options
        ]
        choices.append(Choice("None: ignore it", partial(self._ignore, [doubt])))
        if len(doubts) > 1:
            choices.append(Choice(f"Ignore all {len(doubts)}", partial(self._ignore, doubts)))
        choices.append(Choice("See what the bridge has read", self._show_outcomes))
        self.ui.ask(f"{question_about(doubt.options)} {doubt.arrival}", choices)

    def _take(self, fill: Fill) -> None:
        commands = fill.match.commands
        if fill.match.slot not in self.view.checklist.prompt.slots:  # Another window has played meanwhile.
            self.ui.say("That check has closed.", "warn")
            return
        try:
            self.runner.commit(*commands)
        except Refusal as refusal:
            self.runner.refuse(refusal, commands)
        else:
            self.desk.filled(fill)
            self.ui.say(str(fill), "good")

    def _ignore(self, doubts: list[Doubt]) -> None:
        for doubt in doubts:
            self.desk.ignore(doubt.arrival)

    def _show_outcomes(self) -> None:
        status, is_on = self.view.bridge, self.shell.settings.call_by_itself
        state = status.advice if status and status.advice else "The bridge is up."
        calls = "by itself" if is_on else f"when you press {self.ui.key('call')}"
        parts = [paragraphs(f"{state} The call for rolls goes out {calls}.")]
        buttons = [Shortcut("a", "Call with a key" if is_on else "Call by itself", self._switch_calling)]
        if unread := self.desk.unread:
            parts.append(paragraphs(f" \nA message with dice could not be read. {unread.why}", "warn"))
            buttons.append(Shortcut("s", "Save the unread message", partial(self._save, unread)))
        parts.append(paragraphs(" \nThe latest rolls:" if self.desk.outcomes else " \nNo roll has come yet.", "strong"))
        for arrival, outcome in reversed(self.desk.outcomes):
            parts += [paragraphs(str(arrival), "cool"), definitions([(Span(""), Span(outcome))])]
        self.ui.read("Rolls from the bridge", stacked(*parts), buttons)

    def _switch_calling(self) -> None:
        save_setting("call_by_itself", not self.shell.settings.call_by_itself)
        self.shell.use_settings()
        is_on = self.shell.settings.call_by_itself
        self.ui.say(f"The call for rolls goes out {'by itself' if is_on else 'only with its key'}.", "good")

    def _save(self, unread: Unread) -> None:
        self.runner.copier.save("unread-message.txt", unread.message.as_saved)
