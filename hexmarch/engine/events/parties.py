"""What happens among the parties: one is formed, takes in members, comes into play, or is merged into another."""

from msgspec.structs import replace

from hexmarch.engine.events.event import Event
from hexmarch.engine.party import Party
from hexmarch.engine.quantities import total
from hexmarch.engine.state import State
from hexmarch.engine.timers import together


class Formed(Event, frozen=True, tag="Formed"):
    """A party with nobody in it yet, where and when the one in play is."""

    name: str

    def apply(self, state: State) -> State:
        parent = state.party
        party = Party(
            progress=parent.progress,
            name=self.name,
            number=max(party.number for party in state.parties) + 1,
            day=parent.day,
            date=parent.date,
            numberings=parent.numberings,
            line_ids=parent.line_ids,
            trail=(parent.at,),
            home=parent.home,
            pace=parent.pace,
            tracked=parent.tracked,
            bought=parent.bought,
            rates=parent.rates,
        )
        merged_away = tuple(name for name in state.merged_away if name != self.name)
        return replace(state, others=(*state.others, party), merged_away=merged_away)


class MembersSent(Event, frozen=True, tag="MembersSent"):
    """From the party in play, with their packs, and with what files have said of them."""

    names: tuple[str, ...]
    to: str

    def apply(self, state: State) -> State:
        ours, theirs = state.party, state.party_named(self.to)
        renamed = {old: now for old, now in ours.former_names.items() if now in self.names}
        filed_as = {*renamed, *(name.casefold() for name in self.names)}
        sent = [member for member in ours.members if member.name in self.names]
        carried = [supply for supply in ours.pool if any(member.carries(supply) for member in sent)]
        theirs = replace(
            theirs,
            members=(*theirs.members, *sent),
            pool={**theirs.pool, **{supply: theirs.pooled(supply) for supply in carried}},
            tracked=theirs.tracked | ours.tracked,
            former_names={**theirs.former_names, **renamed},
            filed={**theirs.filed, **{name: sheets for name, sheets in ours.filed.items() if name in filed_as}},
        )
        return state.with_other(theirs).with_party(
            members=tuple(member for member in ours.members if member.name not in self.names),
            former_names={old: now for old, now in ours.former_names.items() if old not in renamed},
            filed={name: sheets for name, sheets in ours.filed.items() if name not in filed_as},
        )


class Switched(Event, frozen=True, tag="Switched"):
    name: str

    def apply(self, state: State) -> State:
        others = tuple(party for party in state.parties if party.name != self.name)
        return replace(state, party=state.party_named(self.name), others=others)


class Merged(Event, frozen=True, tag="Merged"):
    """Into the party in play, whose place, day and goal stand."""

    name: str

    def apply(self, state: State) -> State:
        ours, theirs = state.party, state.party_named(self.name)
        others = tuple(party for party in state.others if party is not theirs)
        return replace(state, others=others, merged_away=(*state.merged_away, self.name)).with_party(
            members=(*ours.members, *theirs.members),
            pool={supply: total(ours.pooled(supply), theirs.pooled(supply)) for supply in {**ours.pool, **theirs.pool}},
            rates={**theirs.rates, **ours.rates},
            tracked=ours.tracked | theirs.tracked,
            bought=ours.bought | theirs.bought,
            former_names={**theirs.former_names, **ours.former_names},
            filed={**theirs.filed, **ours.filed},
            pending=ours.pending or theirs.pending,
            timers=together(ours.timers, theirs.timers),
            due=(*ours.due, *theirs.due),
            amended=ours.amended | theirs.amended,
            line_ids=ours.line_ids | theirs.line_ids,
        )
