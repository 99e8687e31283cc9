"""Choosing whose log the export screen works from, and which days of it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.calendar import DayDetail
from hexmarch.engine.views.scope import EVERY_DAY, IN_PLAY, Days, Scope, parties_with_a_log, party_meant
from hexmarch.exports.export import SINCE, UNTIL
from hexmarch.handouts.hex_sheet import landmark
from tui.base_screen import Shell
from tui.dialogs.choices import Choice
from tui.dialogs.picker import Picker
from tui.shortcuts import Shortcut


@dataclass
class ScopeKeys:
    campaign: Campaign
    shell: Shell
    changed: Callable[[], None]
    shared: bool  # The players are watching, and are shown only the party in play.
    chosen: Scope = IN_PLAY

    def scope_for(self, takes: tuple[str, ...]) -> Scope:
        """As much of what has been chosen as an export heeds."""
        if SINCE in takes:
            return self.chosen
        return Scope(self.chosen.party, Days(until=self.chosen.days.until)) if UNTIL in takes else IN_PLAY

    def words(self, takes: tuple[str, ...]) -> str:
        """Empty where there is nothing to tell apart."""
        scope = self.scope_for(takes)
        if UNTIL in takes and self._has_a_choice_of_party:
            return f"{party_meant(self.campaign.position.state, scope.party)} {scope.days.words()}".strip()
        return f"Only {scope.days.words()}." if scope.days else ""

    def shortcuts(self, takes: tuple[str, ...]) -> Iterator[Shortcut]:
        if UNTIL in takes and self._has_a_choice_of_party:
            yield Shortcut("f", "Party", self._ask_party)
        if SINCE in takes:
            yield Shortcut("d", "Days", self._ask_first_day)
        elif UNTIL in takes:
            yield Shortcut("d", "Day", partial(self._ask_last_day, None))

    @property
    def _has_a_choice_of_party(self) -> bool:
        return self.campaign.position.state.has_split and not self.shared

    def _ask_party(self) -> None:
        state = self.campaign.position.state
        about = {party.name: f"day {party.day}, {state.world.name_of(party.at)}" for party in state.parties}
        names = parties_with_a_log(state)
        choices = [Choice(name, partial(self._choose, Scope(name)), about.get(name, "merged")) for name in names]
        self.shell.open(Picker("Which party?", choices, index=names.index(party_meant(state, self.chosen.party))))

    def _ask_first_day(self) -> None:
        choices = [Choice("The default", partial(self._choose_days, EVERY_DAY))]
        days = self._days().items()
        choices += [Choice(self._name(day), partial(self._ask_last_day, day), where) for day, where in days]
        self.shell.open(Picker("From which day?", choices))

    def _ask_last_day(self, since: int | None) -> None:
        choices = [Choice("Today", partial(self._choose_days, Days(since)))]
        for day, where in self._days().items():
            if day in Days(since):
                choices.append(Choice(self._name(day), partial(self._choose_days, Days(since, day)), where))
        self.shell.open(Picker("To which day?", choices))

    def _name(self, day: int) -> str:
        return self.campaign.position.world.calendar.name_of(day, DayDetail.DATE)

    def _days(self) -> dict[int, str]:
        """The latest first, each with where its march ended."""
        view = self.campaign.player_view(Scope(self.chosen.party))
        days = {chapter.day: "" for chapter in reversed(view.log)}
        return days | {chapter.day: landmark(view, chapter.moves[-1][1]) for chapter in view.log if chapter.moves}

    def _choose_days(self, days: Days) -> None:
        self._choose(Scope(self.chosen.party, days))

    def _choose(self, scope: Scope) -> None:
        self.chosen = scope
        self.changed()
