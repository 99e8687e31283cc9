"""Who is in a party: its members, their packs, and the caravan's pool."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.quantities import Quantity, hundredths, total

MAX_MEMBERS = 200
MOST_NEED = 100
LONGEST_STOCK_NAME = 60
RESERVED_NAMES = ("all", "pool")

FOOD, WATER, GOLD = "food", "water", "gold"
RATIONS = (FOOD, WATER)


class Kind(StrEnum):
    CHARACTER = "character"
    HIRELING = "hireling"
    ANIMAL = "animal"


class Presence(StrEnum):
    ACTIVE = "active"
    PASSIVE = "passive"  # Travels, eats and tires, but takes no role.
    AWAY = "away"  # Frozen, pack and all.
    DEAD = "dead"  # Frozen too, and kept only for the record.


class Interval(StrEnum):
    DAY = "day"
    TURN = "turn"


class Rate(NamedTuple):
    """How fast a party uses up some stock."""

    amount: Quantity
    per: Interval

    def __str__(self) -> str:
        return f"{self.amount} a {self.per}"


class Member(Struct, frozen=True, omit_defaults=True):
    """Skills, fields, counters and supplies go by the names in the game's SheetLayout."""

    name: str
    kind: Kind = Kind.CHARACTER
    skills: Mapping[str, int] = {}
    proficient: frozenset[str] = frozenset()
    fields: Mapping[str, bool | int] = {}
    counts: Mapping[str, int] = {}
    causes: Mapping[str, tuple[str, ...]] = {}  # Of a count's first points, in a game that asks. The rest were ruled.
    needs: Mapping[str, Quantity] = {}  # A day's food and water, where that is not one of each.
    pack: Mapping[str, Quantity] = {}  # With their purse, as gold.
    presence: Presence = Presence.ACTIVE
    had_today: frozenset[str] = frozenset()
    days_without: Mapping[str, int] = {}
    served_last: bool = False
    player: str = ""
    note: str = ""  # The GM's.

    def bonus(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    def need(self, supply: str) -> Quantity:
        return self.needs.get(supply, 1)

    def carries(self, supply: str) -> Quantity:
        return self.pack.get(supply, 0)

    @property
    def hungry_days(self) -> int:
        return self.days_without.get(FOOD, 0)

    @property
    def dry_days(self) -> int:
        return self.days_without.get(WATER, 0)

    def count(self, counter: str) -> int:
        return self.counts.get(counter, 0)

    def with_count(self, counter: str, count: int, causes: tuple[str, ...] | None = None) -> "Member":
        """Unless new causes are given, the latest points are the first to go."""
        counts = {**self.counts, counter: count}
        why = {**self.causes, counter: self.causes.get(counter, ())[:count] if causes is None else causes}
        return replace(
            self,
            counts={name: points for name, points in counts.items() if points},
            causes={name: known for name, known in why.items() if known},
        )

    @property
    def is_present(self) -> bool:
        return self.presence in (Presence.ACTIVE, Presence.PASSIVE)

    @property
    def takes_roles(self) -> bool:
        return self.presence is Presence.ACTIVE and self.kind is not Kind.ANIMAL


SheetFields = Mapping[str, bool | Quantity | str]
"""A member's skills and needs, field by field, as a file gave them."""


class Roster(Struct, frozen=True):
    members: tuple[Member, ...] = ()
    pool: Mapping[str, Quantity] = {}  # It lists all that the party has ever carried, in packs too.
    tracked: frozenset[str] = frozenset()  # What it was ever given. Until then, rations and gold never run out.
    bought: frozenset[str] = frozenset()  # The wares whose prices the players have met.
    rates: Mapping[str, Rate] = {}  # Of the stock that the GM has named, and said is used up.
    # These two are by a name in lower case, so that a file can be imported again.
    former_names: Mapping[str, str | None] = {}  # What its owner is called now, or None if they have left.
    filed: Mapping[str, Mapping[str, SheetFields]] = {}  # What each file last said of them.

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.is_present]

    @property
    def living(self) -> list[Member]:
        return [member for member in self.members if member.presence is not Presence.DEAD]

    def find(self, name: str) -> Member | None:
        return next((member for member in self.members if member.name.casefold() == name.casefold()), None)

    def tracks(self, supply: str) -> bool:
        return supply in self.tracked or supply not in (*RATIONS, GOLD)

    def pooled(self, supply: str) -> Quantity:
        return self.pool.get(supply, 0)

    def stock(self, supply: str) -> Quantity:
        """All that is at hand: the pool, and the packs of those who are here."""
        return total(self.pooled(supply), *(member.carries(supply) for member in self.present))

    def daily_need(self, supply: str) -> Quantity:
        return total(*(member.need(supply) for member in self.present))

    def days_left(self, supply: str) -> int | None:
        """Whole days that the stock covers, or None if it never runs out."""
        need = self.daily_need(supply)
        return hundredths(self.stock(supply)) // hundredths(need) if need and self.tracks(supply) else None

    def periods_left(self, supply: str) -> int:
        """Whole days or turns that stock with a rate covers."""
        return hundredths(self.stock(supply)) // hundredths(self.rates[supply].amount)
