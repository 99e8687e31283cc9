"""What a file says of the campaign's members, party by party."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.roster import Interval, Member, Rate, Roster

NO_PARTY = ""


class RosterFile(Struct, frozen=True):
    """A pack or a pool lists only the supplies that the file gives it."""

    parties: Mapping[str, Roster] = {}  # By name. Those of NO_PARTY are for the party in play.
    given: frozenset[str] = frozenset()  # The columns that it speaks of.
    passed_over: Mapping[str, Collection[str]] = {}  # By member, the columns whose cells were not understood.
    stamp: str = ""  # Of our own export.
    unused: Mapping[str, Collection[tuple[str, Interval]]] = {}  # By party, the rates whose cells are blank or 0.

    @property
    def members(self) -> tuple[Member, ...]:
        return tuple(member for party in self.parties.values() for member in party.members)

    def stops(self, party: str, supply: str, rate: Rate) -> bool:
        """Only the rate's own cell can say so: a lost row or a spoilt cell says nothing."""
        return any(name.casefold() == supply.casefold() and per is rate.per for name, per in self.unused.get(party, ()))

    def spelt_as(self, known: Iterable[str]) -> "RosterFile":
        """Letter case makes no new stock."""
        spellings = {name.casefold(): name for name in known}

        def spelt(supply: str) -> str:
            return spellings.get(supply.casefold(), supply)

        def respelt(party: Roster) -> Roster:
            packs = ({spelt(supply): held for supply, held in member.pack.items()} for member in party.members)
            return Roster(
                members=tuple(replace(member, pack=pack) for member, pack in zip(party.members, packs, strict=True)),
                pool={spelt(supply): held for supply, held in party.pool.items()},
                tracked=frozenset(map(spelt, party.tracked)),
                rates={spelt(supply): rate for supply, rate in party.rates.items()},
            )

        return replace(self, parties={name: respelt(party) for name, party in self.parties.items()})
