"""Changing one of a member's counters."""

from hexmarch.engine.events.roster import MemberChanged
from hexmarch.engine.facts import CountChanged
from hexmarch.engine.play import Play
from hexmarch.engine.roster import Member
from hexmarch.engine.sheet_layout import Counter


def set_count(
    play: Play, member: Member, counter: Counter, count: int, why: str = "", *, is_story: bool = True
) -> None:
    count = max(0, min(count, counter.most))
    play.emit(MemberChanged(member.name, member.with_count(counter.name, count)))
    tell_count(play, member, counter, count, why, is_story=is_story)


def tell_count(play: Play, member: Member, counter: Counter, count: int, why: str, *, is_story: bool) -> None:
    """`member` is as they were before."""
    change = CountChanged(counter.name, counter.of(member), count, member.name, why)
    play.record(counter.name.capitalize(), change, is_story=is_story)
