"""A member's levels of exhaustion, each with its cause."""

from collections.abc import Sequence
from enum import StrEnum

from hexmarch.engine.counting import tell_count
from hexmarch.engine.events.roster import MemberChanged
from hexmarch.engine.play import Play
from hexmarch.engine.procedures.sheet_parts import EXHAUSTION
from hexmarch.engine.roster import Member

MAX_EXHAUSTION = EXHAUSTION.most


class Cause(StrEnum):
    MARCH = "march"
    HUNGER = "hunger"
    THIRST = "thirst"
    RULING = "ruling"


def causes_of(member: Member) -> tuple[Cause, ...]:
    """One for each level, oldest first."""
    known = tuple(map(Cause, member.causes.get(EXHAUSTION.name, ())))
    return known + (Cause.RULING,) * (EXHAUSTION.of(member) - len(known))


def set_exhaustion(play: Play, member: Member, levels: Sequence[Cause], why: str, *, is_story: bool = True) -> None:
    kept = tuple(level.value for level in levels[:MAX_EXHAUSTION])
    play.emit(MemberChanged(member.name, member.with_count(EXHAUSTION.name, len(kept), kept)))
    tell_count(play, member, EXHAUSTION, len(kept), str(why), is_story=is_story)
