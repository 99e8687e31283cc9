"""Rulings on the weather deck."""

from msgspec.structs import replace

from hexmarch.engine import weather
from hexmarch.engine.chance import Stream
from hexmarch.engine.commands.arguments import CARD, named, one_of
from hexmarch.engine.commands.grammar import Commands, optional
from hexmarch.engine.commands.rulings import set_rule
from hexmarch.engine.events.world import DeckStacked
from hexmarch.engine.play import Play
from hexmarch.engine.refusals import Impossible

commands = Commands("The deck")

SEASON = named("NAME", "season", lambda position: {name: name for name in position.rules.choices("season")})


@commands.add("season", SEASON)
def season(play: Play, name: str) -> None:
    """Change to a season's deck, freshly shuffled."""
    set_rule(play, ("season", name))


@commands.add("reshuffle")
def reshuffle(play: Play) -> None:
    """Shuffle the discards back into the draw pile."""
    weather.reshuffle(play)
    play.note("Weather", "The deck is reshuffled.")


@commands.add("redraw", optional(CARD))
def redraw(play: Play, named: str | None) -> None:
    """Discard today's card, and draw or name another."""
    before = play.party.weather
    if before is None:
        raise Impossible("No card has been drawn today. Draw one with: weather")
    weather.draw(play, named)
    play.note("Weather", f"Redrawn: {before.card} → {play.world.deck.face_up}.")


@commands.add("card", CARD, one_of(("draw", "discard")))
def card(play: Play, name: str, pile: str) -> None:
    """Move a card into the draw pile, or onto the discards."""
    deck = weather.as_seen(play)
    if name not in deck.draw + deck.discard:
        where = "today's card. To be rid of it: redraw" if name == deck.face_up else "not in this season's deck."
        raise Impossible(f"{name} is {where}")
    deck = deck.without(name, discards_first=pile == "draw")
    if pile == "draw":
        play.emit(DeckStacked(deck.with_card_in_draw(name, play.die(Stream.DECK))))
    else:
        play.emit(DeckStacked(replace(deck, discard=(*deck.discard, name))))
    play.note("Weather", f"{name} goes to the {pile} pile.")
