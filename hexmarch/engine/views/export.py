"""The campaign as the GM or as the players know it. Exports are given one of these views, and nothing else.

Whatever needs the whole map is worked out only if it is read, so a line for the chat costs the same in any campaign.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar, final

from msgspec import Struct

from hexmarch.engine import encounters, weather
from hexmarch.engine.calendar import Calendar
from hexmarch.engine.frame_news import frame_of
from hexmarch.engine.grid_frame import GridFrame
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.log import Line
from hexmarch.engine.own_rules import TableUse
from hexmarch.engine.party import FIRST_PARTY, Party
from hexmarch.engine.picture import GridFit, MapPicture
from hexmarch.engine.play import Position
from hexmarch.engine.procedures.base import Article
from hexmarch.engine.roster import Roster
from hexmarch.engine.rules import Table, Terrain
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.table_choice import tables_in_play
from hexmarch.engine.views.chapters import Chapter, News, chapters_of
from hexmarch.engine.views.checklist import Call
from hexmarch.engine.views.condition import Condition, condition_of
from hexmarch.engine.views.drawn_hex import DrawnHex, drawn_hex
from hexmarch.engine.views.lazy import LazyList, LazyMap
from hexmarch.engine.views.party_marks import PartyMark, other_parties
from hexmarch.engine.views.players.position import known_lines, known_position
from hexmarch.engine.views.players.world import known_hex
from hexmarch.engine.views.scope import EVERY_DAY, Days
from hexmarch.engine.world import Fog, Place, World


class CardFace(NamedTuple):
    name: str
    modifier: int | None  # None in a game where weather is only colour.


ReadPicture = Callable[[str], bytes]
"""From a picture's digest."""


class OwnArt(NamedTuple):
    """The GM's picture of the map. Its bytes are read only when it is drawn."""

    digest: str
    size: tuple[int, int]
    fit: GridFit
    read: Callable[[], bytes]


class View(Struct, frozen=True, kw_only=True):
    campaign: str
    game: str
    credit: str
    day: int
    calendar: Calendar
    at: Hex
    layout: Layout
    lettered: bool
    frame: GridFrame
    hexes: Mapping[Hex, DrawnHex]  # Sorted.
    weather: CardFace | None
    cards: tuple[CardFace, ...]  # One of each in the deck, in the rule pack's order.
    left: Mapping[CardFace, int]  # In the rule pack's order, never the deck's.
    spent: tuple[CardFace, ...]
    party: Roster
    party_name: str  # Empty for the first, which goes by "the party".
    conditions: Mapping[str, Condition]  # By member.
    sheet: SheetLayout
    checks: Mapping[str, str]  # The players' checks by title, with their skills.
    rolls: Mapping[str, str]  # Their other rolls by title, with their dice.
    calls: Sequence[Call]  # The rolls that are due now.
    terrain_effects: Mapping[str, str]  # By terrain name: what it means for travel.
    reference: Sequence[Article]
    log: tuple[Chapter, ...]  # The party's own...
    days: Days  # ...on these days. The party is as it stood at the end of them.
    news: News
    art: OwnArt | None

    @property
    def whose(self) -> str:
        return f"{self.campaign}, {self.party_name}" if self.party_name else self.campaign

    def name_of(self, hex: Hex) -> str:
        """As the GM's own key has it."""
        return (self.lettered and hex.lettered) or str(hex)

    @property
    def seen(self) -> Collection[Hex]:
        """The hexes that the players have seen or entered, in order."""
        return dict.fromkeys(hex for hex, sight in self.hexes.items() if sight.fog is not Fog.HIDDEN)


@final
class PlayerView(View, frozen=True, kw_only=True):
    """Only what the players know."""


@final
class GmView(View, frozen=True, kw_only=True):
    draw_order: tuple[CardFace, ...]  # The next card first.
    face_up: CardFace | None  # The day's card, unless it is in one of the piles.
    others: list[PartyMark]
    key: Mapping[Hex, Place]
    tables: Mapping[str, Table]
    uses: Sequence[TableUse]  # Those that the GM has stated.
    pending: str
    world: World  # With the terrains, enough to write the map out whole.
    terrains: Mapping[str, Terrain]
    parties: Sequence[Party]
    last_line: int


V = TypeVar("V", bound=View)


def player_view(
    position: Position, campaign: str, log: Iterable[Line], read: ReadPicture | None = None, days: Days = EVERY_DAY
) -> PlayerView:
    known = known_position(position)
    world = known.world
    sights = LazyMap(world.hexes, partial(known_hex, world, known.rules))
    return _view(PlayerView, known, campaign, sights, known_lines(log), days=days, art=_own_art(world.picture, read))


def gm_view(
    position: Position, campaign: str, log: Iterable[Line], read: ReadPicture | None = None, days: Days = EVERY_DAY
) -> GmView:
    state = position.state
    key = LazyMap(lambda: sorted(state.world.hexes()), state.world.get)
    sights = LazyMap(key.keys, partial(drawn_hex, state.world, position.rules))
    pending = state.party.pending
    return _view(
        GmView,
        position,
        campaign,
        sights,
        log,
        days=days,
        art=_own_art(state.world.picture or state.world.second_picture, read),
        draw_order=tuple(card_face(position, name) for name in state.world.deck.draw),
        face_up=todays_face(position) if state.drew_the_face_up_card else None,
        others=other_parties(state),
        key=key,
        tables=tables_in_play(position),
        uses=state.own.uses,
        pending=f"{encounters.summary(pending)} Due {encounters.when(position, pending)}." if pending else "",
        world=state.world,
        terrains=position.rules.terrains,
        parties=state.parties,
        last_line=state.lines,
    )


def _own_art(picture: MapPicture | None, read: ReadPicture | None) -> OwnArt | None:
    if picture is None or read is None:
        return None
    return OwnArt(picture.digest, picture.size, picture.fit, partial(read, picture.digest))


def card_face(position: Position, name: str) -> CardFace:
    card = position.rules.cards.get(name)
    return CardFace(name, card.modifier if card and position.procedure.weather_counts else None)


def todays_face(position: Position) -> CardFace | None:
    today = position.party.weather
    return CardFace(today.card, today.modifier if position.procedure.weather_counts else None) if today else None


def in_pack_order(position: Position, cards: Iterable[str]) -> dict[CardFace, int]:
    counts, order = Counter(cards), list(position.rules.cards)
    names = sorted(counts, key=lambda name: (order.index(name) if name in order else len(order), name))
    return {card_face(position, name): counts[name] for name in names}


def _view(
    kind: type[V], position: Position, campaign: str, hexes: Mapping[Hex, DrawnHex], log: Iterable[Line], **rest: Any
) -> V:
    state, rules, procedure = position.state, position.rules, position.procedure

    @cache
    def effects() -> dict[str, str]:
        return {terrain.name: procedure.terrain_effect(position, id) for id, terrain in rules.terrains.items()}

    chapters = chapters_of(log)
    return kind(
        campaign=campaign,
        game=rules.title,
        credit=rules.credit,
        day=state.party.day,
        calendar=state.world.calendar,
        at=state.party.at,
        layout=state.world.layout,
        lettered=state.world.lettered,
        frame=frame_of(state),
        hexes=hexes,
        weather=todays_face(position),
        cards=tuple(in_pack_order(position, state.world.deck.cards)),
        left=in_pack_order(position, state.world.deck.draw),
        spent=tuple(card_face(position, name) for name in weather.as_seen(position).discard),
        party=state.party,
        party_name="" if state.party.name == FIRST_PARTY else state.party.name,
        conditions={member.name: condition_of(position, member) for member in state.party.members},
        sheet=procedure.sheet,
        checks=procedure.checks,
        rolls=procedure.rolls,
        calls=LazyList(lambda: procedure.checklist(position).prompt.calls),
        terrain_effects=LazyMap(effects, lambda name: effects().get(name)),
        reference=LazyList(partial(procedure.reference, position)),
        log=chapters,
        news=News(chapters, tuple(member.name for member in state.party.present)),
        **rest,
    )
