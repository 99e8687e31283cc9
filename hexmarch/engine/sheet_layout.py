"""What a game keeps for each member and for the party, beyond food, water and gold.

The commands, the roster, `status`, a party file's columns and the party sheet are all made from this, and the players
may see all of it. Each name is one word, in lower case.

What is `quiet` is accepted and saved, but never offered. A quiet counter or supply is shown only while there is some.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.roster import GOLD, RATIONS, Member, Roster

_CORE_NAMES = ("name", "kind", "presence", "eats", "drinks", "proficient", "skills", "player", "note", *RATIONS, GOLD)


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


class Roll20Character(Protocol):
    @property
    def traits(self) -> Collection[str]: ...

    def text(self, attribute: str) -> str: ...

    def number(self, attribute: str, lowest: int, highest: int, default: int = 0) -> int: ...


class FromRoll20(NamedTuple):
    """How a field is worked out from a Roll20 character."""

    attribute: str  # The one that the sheet macro prints for it.
    read: Callable[[Roll20Character], int | None]  # None if the character's sheet does not say.
    remark: str = ""  # For the GM, if the result is an estimate.


class Skill(Struct, frozen=True):
    """A bonus to a d20, in which a member may also be proficient."""

    name: str
    on_roll20: bool = False  # Whether Roll20's 2014 sheet has it.
    tool: str = ""  # What that sheet rolls in its place.
    headings: tuple[str, ...] = ()  # Others that a party file may give it.
    passive_headings: tuple[str, ...] = ()  # For a skill that is often given as a passive score.
    passive_attribute: str = ""
    quiet: bool = False


class SheetField(Struct, frozen=True):
    """A number, or a yes or no if its default is one."""

    name: str
    label: str
    default: int = 0
    least: int = 0
    most: int = 1000
    least_in_a_file: int | None = None
    ability: str = ""  # It is this ability's modifier, for which a file may give the score.
    headings: tuple[str, ...] = ()  # Others that a party file may give it.
    noted: str = ""  # As it stands beside the member's name, with {} for its value.
    roll20: FromRoll20 | None = None
    of_race: Callable[[str], bool] | None = None  # Whether a race has it, for a file that gives only that.
    quiet: bool = False

    @property
    def is_flag(self) -> bool:
        return isinstance(self.default, bool)

    def of(self, member: Member) -> int:
        return member.fields.get(self.name, self.default)

    def set(self, member: Member, value: int) -> Member:
        fields = {**member.fields, self.name: value}
        if value == self.default:
            del fields[self.name]
        return replace(member, fields=fields)

    def typed(self, member: Member) -> str:
        """Its value, as `sheet` takes it."""
        if self.is_flag:
            return "yes" if self.of(member) else "no"
        return f"{self.of(member):+}" if self.least < 0 else str(self.of(member))


class Counter(Struct, frozen=True):
    """A number that play raises and lowers for each member."""

    name: str
    help: str
    most: int = 99
    pips: bool = False  # Whether the roster draws it as a row of dots.
    headings: tuple[str, ...] = ()
    roll20_attribute: str = ""
    quiet: bool = False

    def of(self, member: Member) -> int:
        return member.count(self.name)


class Supply(Struct, frozen=True):
    name: str
    help: str
    in_packs: bool = False  # If not, a game's own supply is only ever in the pool.
    headings: tuple[str, ...] = ()
    quiet: bool = False


_RATIONS = tuple(
    Supply(name, f"Change the {name} in a pack, or in the pool; a bare N sets it.", in_packs=True) for name in RATIONS
)
_GOLD = Supply(GOLD, "Change the gold in a purse, or in the pool, as in +2.5 or -5sp; a bare N sets it.")


class SheetLayout(Struct, frozen=True):
    skills: tuple[Skill, ...] = ()
    fields: tuple[SheetField, ...] = ()
    counters: tuple[Counter, ...] = ()
    supplies: tuple[Supply, ...] = ()
    unused_skills: tuple[str, ...] = ()  # A list of proficiencies may name these too, and they are passed over.
    unshown_supplies: tuple[str, ...] = ()  # The quiet ones, once they have been left out of `supplies`.

    def __post_init__(self) -> None:
        names = [*_CORE_NAMES, *self.skill_names]
        names += [field.name for field in self.fields]
        names += [counter.name for counter in self.counters]
        names += [supply.name for supply in self.supplies]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f'"{name}" would mean two things on a sheet.')

    @property
    def skill_names(self) -> tuple[str, ...]:
        return tuple(skill.name for skill in self.skills)

    @property
    def stock(self) -> tuple[Supply, ...]:
        """The game's supplies, with those that every game has."""
        return (*_RATIONS, *self.supplies, _GOLD)

    @property
    def carried(self) -> tuple[str, ...]:
        return tuple(supply.name for supply in self.stock if supply.in_packs)

    def named_stock(self, party: Roster) -> list[str]:
        """All else that the party carries, by the GM's names for it."""
        usual = {*(supply.name for supply in self.stock), *self.unshown_supplies}
        return [name for name in party.pool if name not in usual]

    def in_packs(self, party: Roster) -> list[str]:
        """What every pack has a place for, and whatever else someone has had in theirs."""
        others = [GOLD, *self.named_stock(party)]
        return [*self.carried, *(name for name in others if any(name in member.pack for member in party.living))]

    def is_whole(self, supply: str) -> bool:
        """A game's own supplies cannot be split."""
        return any(one.name == supply for one in self.supplies)

    def is_pooled(self, supply: str) -> bool:
        """Whether it is only ever in the pool."""
        return any(one.name == supply and not one.in_packs for one in self.supplies)

    def offered(self) -> "SheetLayout":
        """Without what is quiet."""
        return SheetLayout(
            tuple(skill for skill in self.skills if not skill.quiet),
            tuple(field for field in self.fields if not field.quiet),
            tuple(counter for counter in self.counters if not counter.quiet),
            tuple(supply for supply in self.supplies if not supply.quiet),
            unshown_supplies=tuple(supply.name for supply in self.supplies if supply.quiet),
        )

    def shown(self, party: Roster) -> "SheetLayout":
        """What is offered, and any quiet supply that this party holds."""
        held = tuple(supply for supply in self.supplies if not supply.quiet or party.stock(supply.name))
        return replace(self.offered(), supplies=held)

    def held_by(self, party: Roster) -> list[str]:
        """The supplies that it has, or has ever had."""
        usual = [supply.name for supply in self.stock if supply.name in party.tracked or party.stock(supply.name)]
        return [*usual, *self.named_stock(party)]

    def notes_on(self, member: Member) -> list[str]:
        fields = (field for field in self.offered().fields if field.noted)
        return [field.noted.format(field.of(member)) for field in fields if field.of(member) or not field.is_flag]
