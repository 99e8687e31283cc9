"""The long rest. A level from hunger or thirst stays until that member has eaten or drunk again."""

from msgspec.structs import replace

from hexmarch.engine import supplies
from hexmarch.engine.commands.grammar import Commands
from hexmarch.engine.log import Story
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.verdigras import privation
from hexmarch.engine.procedures.verdigras.day import Penalty, VerdigrasPlay, VerdigrasPosition
from hexmarch.engine.procedures.verdigras.exhaustion import Cause, causes_of, set_exhaustion
from hexmarch.engine.roster import FOOD, WATER, Member

commands = Commands("Verdigras")

_CURES = {Cause.HUNGER: FOOD, Cause.THIRST: WATER}


def _sheddable(position: VerdigrasPosition, member: Member, cause: Cause) -> int:
    """How many of a member's levels from one cause are ready for a long rest to remove."""
    day, cure, levels = position.progress, _CURES.get(cause), causes_of(member).count(cause)
    if cure is None or day.arrived or cure in member.had_today or not member.days_without.get(cure):
        return levels
    return min(levels, sum(one.levels for one in day.relieved if (one.who, one.cause) == (member.name, cause)))


def relieved_at_dawn(position: VerdigrasPosition) -> tuple[Penalty, ...]:
    """Going without once more does not take back what a meal has done for the earlier levels."""
    return tuple(
        Penalty(member.name, cause, levels)
        for member in position.party.members
        for cause in _CURES
        if (levels := _sheddable(position, member, cause))
    )


def _take_rations(play: VerdigrasPlay) -> None:
    for cause, cure in _CURES.items():
        present = play.party.present
        in_want = [one.name for one in present if _sheddable(play, one, cause) < causes_of(one).count(cause)]
        if in_want:
            supplies.tell_rations(play, supplies.eat(play, [cure], only=in_want))


def _shed(play: VerdigrasPlay, member: Member, cause: Cause) -> None:
    levels = list(causes_of(member))
    levels.remove(cause)
    set_exhaustion(play, member, levels, "long rest")
    play.proceed(
        relieved=tuple(
            replace(one, levels=max(0, one.levels - 1)) if (one.who, one.cause) == (member.name, cause) else one
            for one in play.progress.relieved
        )
    )


@commands.add("long-rest")
def long_rest(play: VerdigrasPlay) -> None:
    """Remove one level of exhaustion from everyone; those worn by hunger or thirst first take a ration."""
    privation.check_answered(play)
    play.tell(
        "Rest",
        "The party takes a long rest.",
        story=Story(deed=in_turn(play, "take a long rest", "have a long rest"), routine=True),
    )
    _take_rations(play)
    recover(play)


def recover(play: VerdigrasPlay) -> None:
    for member in play.party.present:
        if ready := [cause for cause in causes_of(member) if _sheddable(play, member, cause)]:
            _shed(play, member, ready[-1])
        elif causes_of(member):
            cause = causes_of(member)[-1]
            said = f"{member.name} cannot recover from {cause} without {_CURES[cause]}."
            play.tell("Rest", said, story=Story("", small_print=said))
