"""One deck and one sky for every party, and keeping the deck whole when the rules change."""

from collections import Counter

from hexmarch.engine.chance import Stream
from hexmarch.engine.deck import Deck, Weather
from hexmarch.engine.events.campaign import SettingChanged
from hexmarch.engine.events.journey import WeatherShared
from hexmarch.engine.events.time import SeasonReached
from hexmarch.engine.events.world import CardDrawn, DeckStacked
from hexmarch.engine.play import Play, Position


def on_record(position: Position) -> Weather | None:
    """Today's card, if another party has drawn it and this one has yet to turn to the weather."""
    party = position.party
    return None if party.weather else position.world.sky.get(party.day)


def draw(play: Play, named: str | None = None) -> None:
    """Take the day's card from the record, or turn up the top one, or the one drawn in Roll20."""
    if (recorded := on_record(play)) and named in (None, recorded.card):
        play.emit(WeatherShared(recorded))
        return
    _turn_with_calendar(play)
    if play.world.deck.face_up and not play.state.drew_the_face_up_card:
        play.emit(DeckStacked(as_seen(play)))
        tidy_at_dawn(play)
    if not play.world.deck.draw:
        reshuffle(play)
    deck = play.world.deck
    if named is not None and named not in deck.cards:
        play.against_rules(f"{named} is not in this season's deck.")
    card = named or (deck.draw or deck.cards)[0]
    play.emit(
        CardDrawn(card, play.rules.cards[card].modifier if card in play.rules.cards else play.party.weather_modifier)
    )
    keep_deck_whole(play)  # A card from outside the deck leaves it again as soon as it is discarded.


def as_seen(position: Position) -> Deck:
    """To the party in play, a card that another has left face up is as good as discarded."""
    deck = position.world.deck
    return deck if position.state.drew_the_face_up_card else deck.discarding_face_up()


def on_its_own_day(position: Position) -> Deck:
    """As a party knows it. The cards that others have drawn for days that it has yet to reach are still to come."""
    deck, party, sky = as_seen(position), position.party, position.world.sky
    first_unseen = party.day + 1 if party.weather else party.day
    later = [sky[day].card for day in sky if day >= first_unseen]
    if not later:
        return deck
    if Counter(later) <= Counter(deck.discard):
        spent = Counter(deck.discard) - Counter(later)
    elif position.setting("reshuffle") == "daily":
        spent = Counter()
    else:  # The deck has run out since, so its last round is counted back from the record.
        latest_first = [sky[day].card for day in sorted(sky, reverse=True) if day < first_unseen]
        spent = Counter(latest_first[: (len(deck.discard) - len(later)) % len(deck.cards)])
    piled = Counter(deck.draw + deck.discard)
    return Deck(tuple((piled - spent).elements()), tuple((spent & piled).elements()), deck.face_up)


def reshuffle(play: Play) -> None:
    play.emit(DeckStacked(as_seen(play).reshuffled(play.die(Stream.DECK))))


def keep_deck_whole(play: Play) -> bool:
    """Bring the deck into line with the rules and the season; true if that changed it."""
    deck = play.world.deck.matching(play.rules.deck_for(play.setting("season")), play.die(Stream.DECK))
    if deck == play.world.deck:
        return False
    play.emit(DeckStacked(deck))
    return True


def change_season(play: Play, season: str) -> None:
    """A new season's deck is freshly shuffled."""
    before = play.setting("season")
    play.emit(SettingChanged("season", season))
    if season != before:
        keep_deck_whole(play)
        reshuffle(play)


def follow_calendar(play: Play) -> None:
    """A party that is behind another leaves the deck alone until it has to draw from it."""
    if all(other.day <= play.party.day for other in play.state.others):
        _turn_with_calendar(play)


def _turn_with_calendar(play: Play) -> None:
    """Only as the calendar comes to another season, so that one which the GM has ruled holds until then."""
    season = play.world.calendar.season_on(play.party.day)
    if season == play.world.calendar_season:
        return
    play.emit(SeasonReached(season))
    if season in play.rules.choices("season") and season != play.setting("season"):
        change_season(play, season)
        play.note("Weather", f"By the calendar it is {season}, and the deck follows.")


def tidy_at_dawn(play: Play) -> None:
    keep_deck_whole(play)
    deck = play.world.deck
    if deck.discard and (not deck.draw or play.setting("reshuffle") == "daily"):
        reshuffle(play)


def next_cards(position: Position) -> list[str]:
    if recorded := on_record(position):
        return [recorded.card]
    return position.world.deck.next_pool(reshuffled_daily=position.setting("reshuffle") == "daily")
