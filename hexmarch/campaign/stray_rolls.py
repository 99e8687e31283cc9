"""A paste holds the rolls that the GM chose. The bridge brings every roll: a fight's, and another party's too."""

from hexmarch.engine.play import Position
from hexmarch.engine.views.checklist import Call
from hexmarch.roll20.pasted import says_what_it_is_for
from hexmarch.roll20.rollers import own_bonus, roller
from hexmarch.roll20.transcript import ChatRoll


def why_perhaps_stray(roll: ChatRoll, call: Call, position: Position, *, expected: bool) -> str:
    """Of a roll that fits the call. Nothing, if it is plainly meant for it."""
    is_known = bool(roller(roll, [call], position.party).name)
    if not is_known:
        for party in position.state.others:
            if name := roller(roll, [], party).name:
                return f"{name} is with {party.name}"
    is_labelled = bool(roll.skill) or says_what_it_is_for(roll, call)
    has_another_bonus = roll.bonus not in (None, call.bonus, own_bonus(call, position.party))
    if call.skill and has_another_bonus and not (is_known and is_labelled):
        return f"{call.who}'s {call.skill.capitalize()} is {call.bonus:+}"
    return "" if is_labelled or expected else "it does not say what it is for"
