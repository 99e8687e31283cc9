"""The keys of the Weather pane."""

from hexmarch.engine import weather
from hexmarch.engine.commands.words import quote
from hexmarch.engine.views.checklist import Offer
from tui.play.mode import Mode
from tui.shortcuts import Handler


class WeatherMode(Mode):
    pane = "weather"

    def handlers(self) -> dict[str, Handler]:
        return {
            **super().handlers(),
            "draw": self._draw,
            "name": self._name_card,
            "reshuffle": self._reshuffle,
            "move-card": self._move_card,
            "season": self._choose_season,
        }

    def _draw(self) -> None:
        self.runner.run("redraw" if self.view.position.party.weather else "weather")

    def _name_card(self) -> None:
        self.runner.take(self.view.checklist.prompt.offers["name-card"])

    def _reshuffle(self) -> None:
        self.runner.run("reshuffle")

    def _move_card(self) -> None:
        deck = weather.as_seen(self.view.position)
        moves = [(card, "draw") for card in sorted(set(deck.discard))] + [
            (card, "discard") for card in sorted(set(deck.draw))
        ]
        offers = (Offer(card, (f"card {quote(card)} {pile}",), detail=f"to the {pile} pile") for card, pile in moves)
        self.runner.take(Offer("Move a card", choices=tuple(offers)))

    def _choose_season(self) -> None:
        rules = self.view.position.rules
        offers = (
            Offer(
                name,
                (f"season {quote(name)}",),
                detail=self.view.position.label_of(rules.seasons[name].source) if name in rules.seasons else "",
            )
            for name in rules.choices("season")
        )
        self.runner.take(Offer("Season", choices=tuple(offers)))
