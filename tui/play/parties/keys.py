"""The keys that go from one party to another."""

from functools import partial

from hexmarch.engine.commands.words import quote
from tui.play.part import Part
from tui.shortcuts import Handler


class PartiesKeys(Part):
    def handlers(self) -> dict[str, Handler]:
        return {
            "next-party": partial(self._switch, 1),
            "previous-party": partial(self._switch, -1),
            "roster": self._open_roster,
            "form": self._form,
        }

    def _switch(self, steps: int) -> None:
        state = self.view.position.state
        if not state.others:
            self.ui.say(f"There is only one party. To form another, press {self.ui.key('form')}.")
            return
        names = [party.name for party in state.parties]
        self.runner.run(f"switch {quote(names[(names.index(state.party.name) + steps) % len(names)])}")

    # What follows is imported when it is asked for, to keep the launch quick.

    def _open_roster(self) -> None:
        from tui.play.parties.roster_screen import RosterScreen

        self.ui.open(RosterScreen(self.runner))

    def _form(self) -> None:
        from tui.play.parties.tick_list import tick_list

        self.ui.open(tick_list(self.view.position, self.view.position.party, self.runner.commit))
