"""Showing what changes in the campaign's folder while it is open, and backing it up."""

from functools import partial

from config.rule_packs import load_rules
from hexmarch.campaign.backups import back_up
from hexmarch.campaign.campaign import Campaign
from hexmarch.campaign.changes import PlayedElsewhere, RulesChanged, Unreadable, Watcher
from hexmarch.campaign.folder import HOUSE_RULES
from hexmarch.engine.refusals import Refusal
from tui.play.ui import Ui
from tui.play.view_state import ViewState


class FolderWatch:
    def __init__(self, campaign: Campaign, view: ViewState, ui: Ui) -> None:
        self._campaign, self._view, self._ui = campaign, view, ui
        self._watcher = Watcher(campaign, load_rules)

    def tell_of_a_mistake(self) -> None:
        if fault := self._campaign.rules_fault:
            self._tell_gm(fault, "bad")

    def look(self) -> bool:
        """True if anything has changed."""
        changes = list(self._watcher.look())
        for change in changes:
            match change:
                case PlayedElsewhere(lines_before):
                    try:
                        self._catch_up(lines_before)
                    except Refusal as refusal:  # The new lines are read from the journal.
                        self._tell_gm(str(refusal), "bad")
                case RulesChanged():
                    self._tell_gm(f"{HOUSE_RULES} has changed, and applies from here on.", "good")
                case Unreadable(fault):
                    self._tell_gm(f"{fault} Play goes on as it was.", "bad")
        return bool(changes)

    def back_up(self) -> None:
        work = partial(back_up, self._campaign.folder)
        self._ui.background().run(work, lambda _: None, lambda refusal: self._tell_gm(str(refusal), "bad"))

    def _catch_up(self, lines_before: int) -> None:
        view = self._view
        view.recall()
        if view.players is None:
            view.moved_on()
            view.news = view.last_lines()
            self._ui.say("Changed from another window.")
            return
        # The GM may be keeping secrets in the other window, so only a change that the players can read shows.
        view.players.start_afresh()
        lines = self._campaign.position.state.lines
        if told := view.lines_after(lines_before, max(1, lines - lines_before)):
            view.moved_on()
            view.news = told
        view.news = [line for line in view.news if line.number <= lines]

    def _tell_gm(self, text: str, ink: str) -> None:
        self._view.for_gm(partial(self._ui.say, text, ink))
