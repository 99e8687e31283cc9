"""What a roll comes to for a check: which of two totals counts, and whether a penalty is counted already."""

import re
from typing import NamedTuple

from hexmarch.engine.views.checklist import Call, RollMode
from hexmarch.roll20.transcript import ChatRoll

_D20S = re.compile(r"(?<![a-z0-9])([0-9]*)d20(?![0-9])(kh|kl|dh|dl|k|d)?")
_KEEPS = {"kl": RollMode.DISADVANTAGE, "dh": RollMode.DISADVANTAGE} | dict.fromkeys(
    ("kh", "k", "dl", "d"), RollMode.ADVANTAGE
)


class Reading(NamedTuple):
    total: int
    why: str = ""
    sure: bool = True


def readings(roll: ChatRoll, call: Call, own_bonus: int) -> list[Reading]:
    """One, or two if the roll does not show whether it has the penalty for the member's state."""
    kept, penalty = _kept(roll, call), own_bonus - call.bonus
    if roll.doubt:
        kept = Reading(kept.total, _joined(roll.doubt, kept.why), sure=False)
    if not penalty or (roll.bonus == call.bonus and not roll.has_extras):
        return [kept]
    cause = call.docked_for or "a penalty"
    docked = Reading(kept.total - penalty, _joined(f"{kept.total} less {penalty} for {cause}", kept.why), kept.sure)
    if roll.from_macro or (roll.bonus == own_bonus and not roll.has_extras):
        return [docked]
    as_rolled = Reading(kept.total, _joined(f"as rolled, if {cause} is already counted", kept.why), sure=False)
    return [docked._replace(sure=False), as_rolled]


def _kept(roll: ChatRoll, call: Call) -> Reading:
    if len(roll.totals) == 2:
        first, second = roll.totals
        total, which, because = {
            RollMode.NORMAL: (first, "first", "no advantage"),
            RollMode.ADVANTAGE: (max(roll.totals), "higher", "advantage"),
            RollMode.DISADVANTAGE: (min(roll.totals), "lower", "disadvantage"),
        }[call.mode]
        return Reading(total, f"the {which} of {first} and {second}: {because}")
    [total], hampered = roll.totals, call.mode is RollMode.DISADVANTAGE
    if roll.mode:
        return _as_rolled(total, roll.mode, call)
    dice = _D20S.search(roll.formula.casefold())
    if dice is None:
        return Reading(total, "only if it was rolled with disadvantage", sure=False) if hampered else Reading(total)
    if dice[1] not in ("", "1") and not dice[2]:
        return Reading(total, "the sum of several d20s", sure=False)
    return _as_rolled(total, _KEEPS.get(dice[2], RollMode.NORMAL), call)


def _as_rolled(total: int, rolled: RollMode, call: Call) -> Reading:
    if rolled is call.mode:
        return Reading(total)
    if call.mode is RollMode.NORMAL:
        return Reading(total, f"rolled with {rolled}, which was not due")
    return Reading(total, f"rolled without {call.mode}", sure=call.mode is not RollMode.DISADVANTAGE)


def _joined(*reasons: str) -> str:
    return "; ".join(filter(None, reasons))
