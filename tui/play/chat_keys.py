"""The keys that carry a line to Roll20's chat, and rolls back from it. What they need is imported at first use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.views.checklist import OpenCheck
from tui.dialogs.choices import Choice
from tui.play.copying import Copier
from tui.play.part import Part
from tui.shortcuts import Handler

if TYPE_CHECKING:
    from hexmarch.campaign.rolls import Rolls


@dataclass
class ChatKeys(Part):
    copier: Copier

    def handlers(self) -> dict[str, Handler]:
        return {
            "copy": self._copy_day,
            "whisper": self._whisper_day,
            "call": self._call_for_rolls,
        }

    def _copy_day(self) -> None:
        from hexmarch.roll20.chat import day_summary

        self.copier.send(day_summary(self.campaign.view_of_day()), "the day so far, for the players")

    def _whisper_day(self) -> None:
        from hexmarch.roll20.chat import day_summary

        self.copier.send(day_summary(self.campaign.view_of_day(for_gm=True)), "the day so far, whispered to the GM")

    def _call_for_rolls(self) -> None:
        from hexmarch.roll20.chat import call_for_rolls

        self.copier.send(call_for_rolls(self.campaign.view_of_day()), "the call for rolls")

    def take_rolls(self, text: str) -> None:
        from hexmarch.campaign.rolls import NoRolls, read_answers

        position = self.view.position
        read = partial(read_answers, text, self.view.checklist.prompt, position.party, position.procedure.sheet)
        if self.view.players:
            self._take_unseen(read, self.view.players.declined())
            return
        try:
            self._settle(read())
        except NoRolls as refusal:
            from tui.play.importing import Importer

            Importer(self.campaign, self.view, self.ui, self.runner).offer_if_a_table(text, otherwise=refusal)

    def _checks(self) -> tuple[OpenCheck, ...]:
        prompt = self.view.checklist.prompt
        return (*prompt.slots, *prompt.held_back) if prompt.slots else ()

    def _take_unseen(self, read: Callable[[], "Rolls"], declined: Refusal) -> None:
        """The chat may hold rolls that were whispered, so the players' view shows none of it."""
        try:
            rolls = read()
        except Refusal:
            raise declined from None
        if rolls.doubt:
            raise declined
        self.runner.run(*rolls.commands(self._checks()))
        if self.view.notice is None:
            self.ui.say("The pasted rolls are entered.", "good")

    def _settle(self, rolls: "Rolls") -> None:
        from hexmarch.campaign.rolls import described, question_about, suspicion

        checks = self._checks()
        if doubt := rolls.doubt:
            choices = [
                Choice(described(match), partial(self._settle, rolls.answered(match)), match.why, suspicion(match))
                for match in doubt.options
            ]
            ignore = Choice("None: ignore it", partial(self._settle, rolls.answered(None)))
            self.ui.ask(f"{question_about(doubt.options)} {doubt.roll}", [*choices, ignore])
        elif commands := rolls.commands(checks):
            self.runner.run(*commands)
            if self.view.notice is None:
                self.ui.say(rolls.summary(checks), "good")
