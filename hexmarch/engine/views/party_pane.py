"""The party in play, as its pane needs it."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from hexmarch.engine.play import Position
from hexmarch.engine.quantities import Quantity, total
from hexmarch.engine.roster import RATIONS, Interval, Member, Presence, Roster
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.views.checklist import Checklist
from hexmarch.engine.views.condition import condition_of, part_rations


class MemberRow(Struct, frozen=True):
    name: str
    counts: Mapping[str, Quantity | None]  # By column; None if it is not tracked.
    role: str
    ailment: str
    gone_without: tuple[str, ...]
    away: bool
    note: str


class Lasting(NamedTuple):
    periods: int | None  # None if it never runs out.
    period: Interval = Interval.DAY


class RosterView(Struct, frozen=True):
    columns: tuple[str, ...]  # The counters, then the supplies that every pack has a place for.
    extras: Mapping[str, Quantity]  # Whatever else is in packs, with how much of it those who are here have.
    pips: Mapping[str, int]  # How many dots each counter has, of those that are drawn so.
    members: tuple[MemberRow, ...]
    pool: Mapping[str, Quantity | None]
    lasts: Mapping[str, Lasting]


def on_the_pane(party: Roster) -> list[Member]:
    """Those who are here come first."""
    return sorted(party.living, key=lambda member: not member.is_present)


def roster_view(position: Position, checklist: Checklist) -> RosterView:
    party = position.party
    sheet = position.procedure.sheet.shown(party)
    named, in_packs = sheet.named_stock(party), sheet.in_packs(party)
    lasts = {supply: Lasting(party.days_left(supply)) for supply in RATIONS}
    lasts |= {name: Lasting(party.periods_left(name), party.rates[name].per) for name in named if name in party.rates}
    return RosterView(
        columns=(*(counter.name for counter in sheet.counters), *sheet.carried),
        extras={name: total(party.stock(name), -party.pooled(name)) for name in in_packs if name not in sheet.carried},
        pips={counter.name: counter.most for counter in sheet.counters if counter.pips},
        members=tuple(_member_row(position, sheet, in_packs, member, checklist) for member in on_the_pane(party)),
        pool={
            name: party.pooled(name) if party.tracks(name) else None
            for name in (*(supply.name for supply in sheet.stock), *named)
        },
        lasts=lasts,
    )


def _member_row(
    position: Position, sheet: SheetLayout, in_packs: list[str], member: Member, checklist: Checklist
) -> MemberRow:
    party = position.party
    counts: dict[str, Quantity | None] = {counter.name: counter.of(member) for counter in sheet.counters}
    counts |= {supply: member.carries(supply) if party.tracks(supply) else None for supply in in_packs}
    role: str = member.presence
    if member.presence is Presence.ACTIVE:
        role = checklist.roles.get(member.name, "" if member.takes_roles else member.kind)
    return MemberRow(
        member.name,
        counts,
        role,
        ailment=", ".join([*condition_of(position, member).ailments, *part_rations(member)]),
        gone_without=tuple(supply for supply in RATIONS if member.days_without.get(supply)),
        away=not member.is_present,
        note=member.note,
    )
