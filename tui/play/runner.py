"""Where offers become commands, and commands are committed. Only then is the outcome put on view."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hexmarch.campaign.campaign import Campaign, Result
from hexmarch.engine.commands.decide import FORCE
from hexmarch.engine.play import Unrated
from hexmarch.engine.refusals import AgainstRules, Refusal
from hexmarch.engine.views.checklist import Offer
from hexmarch.engine.views.packs_of_the_dead import pack_offer
from hexmarch.engine.views.players.commands import Declined
from hexmarch.engine.views.players.position import known_lines
from tui.actions import Context
from tui.dialogs.choices import Choice
from tui.play.answers import show_answers
from tui.play.copying import Copier
from tui.play.terrain_question import terrain_question
from tui.play.ui import Ui
from tui.play.view_state import ViewState


@dataclass
class Runner:
    campaign: Campaign
    view: ViewState
    ui: Ui
    copier: Copier

    def take(self, offer: Offer) -> None:
        if self.view.players and self.view.mode is Context.DAY and offer.commands:
            # A total that has been typed is taken all the same.
            fired = self.view.players.fire_if_due(also=offer.commands if self.view.typed else ())
            if fired:
                self.show(fired)
                self.ui.say(f"An encounter comes first. To read the GM's part, press {self.ui.key('view')}.", "warn")
                return
        self.follow(offer)

    def follow(self, offer: Offer) -> None:
        if offer.choices:
            choices = [
                Choice(one.label, partial(self.follow, one), one.detail, also_called=one.also_called)
                for one in offer.choices
            ]
            self.ui.ask(offer.label, choices)
        elif offer.previewed:
            self._preview(offer)
        elif offer.start:
            self.ui.start_ruling(offer.start)
        else:
            self.run(*offer.commands)

    def _preview(self, offer: Offer) -> None:
        from tui.play.days_ahead import preview_days

        try:
            preview_days(self.campaign, self.ui, offer, self.run)
        except Refusal as refusal:
            self.refuse(refusal, offer.commands)

    def run(self, *commands: str) -> None:
        try:
            self.commit(*commands)
        except Refusal as refusal:
            self.refuse(refusal, commands)

    def commit(self, *commands: str) -> None:
        """Like `run`, but leaves a refusal to the caller."""
        in_play = self.campaign.position.party.name
        result = (self.view.players or self.campaign).do(*commands)
        self.show(result)
        if self.campaign.position.party.name != in_play:
            self.view.news = self.view.last_lines()
            self.view.map.centre_on_party()
        if result.answers:
            show_answers(self.view, self.copier, commands, result.answers)
        elif not result.rewound and (offer := pack_offer(self.view.position.party, result.lines)):
            self.follow(offer)

    def show(self, result: Result) -> None:
        if not result.answers:
            self.view.moved_on()
        lines = known_lines(result.lines) if self.view.players else result.lines
        self.view.news = self.view.last_lines() if result.rewound else lines
        if self.view.mode is Context.DAY and self.view.map.cursor and not result.answers:
            self.view.map.point(None)
        self.view.in_sight.take(result.lines)
        if result.rewound:
            self.view.recall()
            self.ui.say(result.rewound)

    def refuse(self, refusal: Refusal, commands: Sequence[str] = ()) -> None:
        if isinstance(refusal, Unrated) and commands:
            self.take(terrain_question(self.view.position, refusal.hex, commands))
        elif isinstance(refusal, AgainstRules):
            self.view.forceable = [f"{FORCE} {one}" if one == refusal.command else one for one in commands]
            self.ui.say(f"Against the rules: {refusal}", "warn")
        else:
            self.ui.say(str(refusal), "warn" if isinstance(refusal, Declined) else "bad")
