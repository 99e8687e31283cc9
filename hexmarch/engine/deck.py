"""The weather deck. Every card is in exactly one place: the draw pile, face up, or the discards."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.chance import Die, shuffled


class Weather(Struct, frozen=True):
    """A day's card."""

    card: str
    modifier: int  # As printed when it was drawn, so that a later house rule leaves that day alone.


class Deck(Struct, frozen=True):
    draw: tuple[str, ...] = ()  # The next card first.
    discard: tuple[str, ...] = ()
    face_up: str | None = None  # Until dawn for the party that drew it, or until the next is drawn.

    @property
    def cards(self) -> list[str]:
        return [*self.draw, *self.discard, *([self.face_up] if self.face_up else [])]

    def without(self, card: str, *, discards_first: bool = False) -> "Deck":
        """Take one copy from whichever pile holds it."""
        if card in self.discard and (discards_first or card not in self.draw):
            return replace(self, discard=_less(self.discard, card))
        return replace(self, draw=_less(self.draw, card))

    def discarding_face_up(self) -> "Deck":
        return Deck(self.draw, (*self.discard, self.face_up)) if self.face_up else self

    def reshuffled(self, die: Die) -> "Deck":
        return replace(self, draw=shuffled(sorted(self.draw + self.discard), die), discard=())

    def with_card_in_draw(self, card: str, die: Die) -> "Deck":
        depth = die(len(self.draw) + 1) - 1
        return replace(self, draw=(*self.draw[:depth], card, *self.draw[depth:]))

    def matching(self, wanted: Sequence[str], die: Die) -> "Deck":
        """Add and remove cards to hold just those wanted. The face-up card stays in any case."""
        deck = self
        for card in (Counter(self.cards) - Counter(wanted)).elements():
            deck = deck.without(card, discards_first=True)
        for card in (Counter(wanted) - Counter(self.cards)).elements():
            deck = deck.with_card_in_draw(card, die)
        return deck

    def next_pool(self, *, reshuffled_daily: bool) -> list[str]:
        """The cards that the next draw is made from, sorted so as not to tell their order."""
        whole = not self.draw or (reshuffled_daily and self.face_up is not None)
        return sorted(self.cards if whole else self.draw)


def _less(pile: tuple[str, ...], card: str) -> tuple[str, ...]:
    if card not in pile:
        return pile
    index = pile.index(card)
    return pile[:index] + pile[index + 1 :]
