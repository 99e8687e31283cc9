"""How a member is holding up, in the words of the roster, the party sheet, the recap and `status`."""

from typing import NamedTuple

from hexmarch.engine.play import Position
from hexmarch.engine.roster import RATIONS, Member
from hexmarch.engine.text import counted


class Condition(NamedTuple):
    counts: tuple[str, ...]  # Those above 0 that a table gives a column to.
    ailments: tuple[str, ...]  # All the rest.


def condition_of(position: Position, member: Member) -> Condition:
    counts: list[str] = []
    ailments: list[str] = []
    for counter in position.procedure.sheet.counters:
        if count := counter.of(member):
            (ailments if counter.quiet else counts).append(f"{counter.name} {count}")
    ailments += position.procedure.effects_on(position, member)
    for supply in RATIONS:
        if days := member.days_without.get(supply):
            ailments.append(f"{counted(days, 'day')} without {supply}")
    return Condition(tuple(counts), tuple(ailments))


def part_rations(member: Member) -> list[str]:
    """Their needs of less than a whole ration."""
    return [f"{member.need(supply)} {supply} a day" for supply in RATIONS if 0 < member.need(supply) < 1]
