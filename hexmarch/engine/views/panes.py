"""The deck and the roster, as the panes need them."""

from collections.abc import Mapping

from msgspec import Struct

from hexmarch.engine import weather
from hexmarch.engine.play import Position
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.roster import RATIONS, Member, Presence
from hexmarch.engine.rules import ALL_SEASONS
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.views.checklist import Checklist, Face
from hexmarch.engine.views.condition import condition_of
from hexmarch.engine.views.export import CardFace, in_pack_order, todays_face


class DeckView(Struct, frozen=True):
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
    return DeckView(
        today=todays_face(position),
        left=len(deck.draw),
        spent=in_pack_order(position, deck.discard),
        odds={card: count / len(pool) for card, count in in_pack_order(position, pool).items()},
        season="" if season == ALL_SEASONS else f"{season}, {position.rules.seasons[season].source.label}",
        die_name=checklist.die_name,
        die_source=checklist.die_source,
        faces=checklist.faces,
    )


class MemberRow(Struct, frozen=True):
    name: str
    counts: Mapping[str, Quantity | None]  # By the command that changes each; None if it is not tracked.
    role: str
    ailment: str
    gone_without: tuple[str, ...]
    away: bool


class RosterView(Struct, frozen=True):
    columns: tuple[str, ...]  # The counters, then the supplies that go in packs.
    pips: Mapping[str, int]  # How many dots each counter has, of those that are drawn so.
    members: tuple[MemberRow, ...]
    pool: Mapping[str, Quantity | None]
    days_left: Mapping[str, int | None]


def roster_view(position: Position, checklist: Checklist) -> RosterView:
    party = position.party
    sheet = position.procedure.sheet.shown(party)
    return RosterView(
        columns=(*(counter.name for counter in sheet.counters), *sheet.carried),
        pips={counter.name: counter.most for counter in sheet.counters if counter.pips},
        members=tuple(_member_row(position, sheet, member, checklist) for member in party.members),
        pool={one.name: party.pooled(one.name) if party.tracks(one.name) else None for one in sheet.stock},
        days_left={supply: party.days_left(supply) for supply in RATIONS},
    )


def _member_row(position: Position, sheet: SheetLayout, member: Member, checklist: Checklist) -> MemberRow:
    party = position.party
    counts: dict[str, Quantity | None] = {counter.name: counter.of(member) for counter in sheet.counters}
    counts |= {supply: member.carries(supply) if party.tracks(supply) else None for supply in sheet.carried}
    present = member.presence is Presence.ACTIVE
    return MemberRow(
        member.name,
        counts,
        role=checklist.roles.get(member.name, "" if member.takes_roles else member.kind)
        if present
        else member.presence,
        ailment=", ".join(condition_of(position, member).ailments),
        gone_without=tuple(supply for supply in RATIONS if member.days_without.get(supply)),
        away=member.presence is Presence.AWAY,
    )
