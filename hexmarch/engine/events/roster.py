"""What happens to the members of the party in play, and to what they carry."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from hexmarch.engine.events.event import Event
from hexmarch.engine.quantities import Quantity, total
from hexmarch.engine.roster import Member, Rate, SheetFields
from hexmarch.engine.state import State

T = TypeVar("T")


class MemberChanged(Event, frozen=True, tag="MemberChanged"):
    """A name that is not on the roster joins it."""

    name: str
    member: Member

    def apply(self, state: State) -> State:
        roster = {member.name: member for member in state.party.members} | {self.name: self.member}
        former = state.party.former_names
        if self.name != self.member.name:
            former = _now_called(former, self.name, self.member.name)
        return state.with_party(members=tuple(roster.values()), former_names=former)


def _now_called(former: Mapping[str, str | None], old: str, new: str | None) -> dict[str, str | None]:
    return {name: new if now == old else now for name, now in former.items()} | {old.casefold(): new}


class RosterSet(Event, frozen=True, tag="RosterSet"):
    """Those who stay, in their new order."""

    names: tuple[str, ...]

    def apply(self, state: State) -> State:
        roster = {member.name: member for member in state.party.members}
        former = state.party.former_names
        for name in roster:
            if name not in self.names:
                former = _now_called(former, name, None)
        return state.with_party(members=tuple(roster[name] for name in self.names), former_names=former)


class SheetsFiled(Event, frozen=True, tag="SheetsFiled"):
    source: str
    sheets: Mapping[str, SheetFields]

    def apply(self, state: State) -> State:
        filed = state.party.filed
        news = {name: {**filed.get(name, {}), self.source: sheet} for name, sheet in self.sheets.items()}
        return state.with_party(filed={**filed, **news})


class Bought(Event, frozen=True, tag="Bought"):
    ware: str

    def apply(self, state: State) -> State:
        return state.with_party(bought=state.party.bought | {self.ware})


class StockChanged(Event, frozen=True, tag="StockChanged"):
    supply: str
    pool: Quantity = 0
    packs: Mapping[str, Quantity] = {}

    def apply(self, state: State) -> State:
        party, supply = state.party, self.supply
        members = tuple(
            replace(member, pack={**member.pack, supply: total(member.carries(supply), self.packs[member.name])})
            if member.name in self.packs
            else member
            for member in party.members
        )
        pool = {**party.pool, supply: total(party.pooled(supply), self.pool)}
        return state.with_party(members=members, pool=pool, tracked=party.tracked | {supply})


class RateSet(Event, frozen=True, tag="RateSet"):
    supply: str
    rate: Rate | None

    def apply(self, state: State) -> State:
        rates = {**state.party.rates, self.supply: self.rate}
        return state.with_party(rates={supply: rate for supply, rate in rates.items() if rate})


class StockRemoved(Event, frozen=True, tag="StockRemoved"):
    """The party stops counting it."""

    supply: str

    def apply(self, state: State) -> State:
        party = state.party
        return state.with_party(
            members=tuple(replace(member, pack=self._without(member.pack)) for member in party.members),
            pool=self._without(party.pool),
            rates=self._without(party.rates),
            tracked=party.tracked - {self.supply},
        )

    def _without(self, entries: Mapping[str, T]) -> dict[str, T]:
        return {supply: value for supply, value in entries.items() if supply != self.supply}


class Fed(Event, frozen=True, tag="Fed"):
    supply: str
    names: tuple[str, ...]

    def apply(self, state: State) -> State:
        members = tuple(
            replace(member, had_today=member.had_today | {self.supply}) if member.name in self.names else member
            for member in state.party.members
        )
        return state.with_party(members=members)
