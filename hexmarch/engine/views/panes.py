"""The deck, as the Weather pane needs it."""

from collections.abc import Mapping

from msgspec import Struct

from hexmarch.engine import weather
from hexmarch.engine.play import Position
from hexmarch.engine.rules import ALL_SEASONS
from hexmarch.engine.views.checklist import Checklist, Face
from hexmarch.engine.views.export import CardFace, in_pack_order, todays_face


class DeckView(Struct, frozen=True):
    counts: bool  # In some games the weather is only colour.
    today: CardFace | None
    left: int
    spent: Mapping[CardFace, int]
    odds: Mapping[CardFace, float]  # Of being the next card.
    season: str
    die_name: str
    die_source: str
    faces: tuple[Face, ...]


def deck_view(position: Position, checklist: Checklist) -> DeckView:
    deck, pool, season = weather.as_seen(position), weather.next_cards(position), position.setting("season")
    label = "" if season == ALL_SEASONS else position.label_of(position.rules.seasons[season].source)
    return DeckView(
        counts=position.procedure.weather_counts,
        today=todays_face(position),
        left=len(deck.draw),
        spent=in_pack_order(position, deck.discard),
        odds={card: count / len(pool) for card, count in in_pack_order(position, pool).items()},
        season="" if season == ALL_SEASONS else ", ".join(filter(None, [season, label])),
        die_name=checklist.die_name,
        die_source=checklist.die_source,
        faces=checklist.faces,
    )
