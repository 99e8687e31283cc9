"""Matches rolls, pasted or bridged, to the open checks. It guesses nothing: what is in doubt is handed back."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.roster import Roster
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.views.checklist import Call, OpenCheck
from hexmarch.roll20.rollers import own_bonus, roller
from hexmarch.roll20.sheet_line import sheet_command
from hexmarch.roll20.totals import readings
from hexmarch.roll20.transcript import ChatRoll, chat_lines, find_rolls

_DICE = re.compile(r"(?<![a-z0-9])([0-9]*)d([0-9]+)")
# As in 2d20kh1, 1d20cs>19cf<2 and floor(1d20/2).
_NOTATION = re.compile(r"(?<![a-z0-9])[0-9]*d[0-9]+[\w<>!]*|(?:abs|ceil|floor|round)\(")


class Match(Struct, frozen=True):
    slot: OpenCheck
    total: int
    why: str = ""  # Which of two totals was taken, what came off it, or what was odd about the dice.
    sure: bool = True  # Of the total, whoever's it is.

    @property
    def commands(self) -> tuple[str, ...]:
        return self.slot.filled(str(self.total))


class Unclear(Struct, frozen=True):
    roll: str  # As in "Sam, Athletics: 17 and 9".
    options: tuple[Match, ...]


class Paste(Struct, frozen=True):
    matches: tuple[Match, ...] = ()  # In the order of the slots, one to a slot.
    unclear: tuple[Unclear, ...] = ()
    ignored: tuple[str, ...] = ()  # Rolls and sheets that were of no use, each with the reason.
    sheets: tuple[str, ...] = ()  # `join` and `sheet` commands.


def read_paste(text: str, slots: Sequence[OpenCheck], party: Roster, layout: SheetLayout) -> Paste:
    """Text that holds neither a roll nor a sheet gives an empty Paste."""
    lines = chat_lines(text)
    sheets, faults = _sheets(lines, party, layout)
    matched = match_rolls(find_rolls(lines), slots, party, layout)
    return replace(matched, ignored=(*faults, *matched.ignored), sheets=sheets)


def match_rolls(rolls: Sequence[ChatRoll], slots: Sequence[OpenCheck], party: Roster, layout: SheetLayout) -> Paste:
    calls = [(slot, slot.call) for slot in slots if slot.call]
    weighed = [(roll, *_weigh(_by_skill(roll, layout), calls, party)) for roll in rolls]
    placed = [options[0] for _, options, sure in weighed if sure]
    claims = Counter(match.slot.id for match in placed)
    matches = {match.slot.id: match for match in placed if match.sure and claims[match.slot.id] == 1}
    unclear, ignored = [], []
    for roll, options, sure in weighed:
        if still_open := tuple(option for option in options if option.slot.id not in matches):
            unclear.append(Unclear(str(roll), still_open))
        elif not sure:
            ignored.append(f"{roll}. It fits no open check.")
    in_order = tuple(matches[slot.id] for slot in slots if slot.id in matches)
    return Paste(in_order, tuple(unclear), tuple(ignored))


def has_title(roll: ChatRoll, title: str) -> bool:
    """As a roll from one of our buttons or macros has."""
    return _mentions(roll.title or roll.formula, title)


def says_what_it_is_for(roll: ChatRoll, call: Call) -> bool:
    """Whether it is labelled with that call's title or skill."""
    return has_title(roll, call.title) or bool(call.skill and _mentions(roll.skill or roll.formula, call.skill))


def _sheets(lines: Sequence[str], party: Roster, layout: SheetLayout) -> tuple[tuple[str, ...], list[str]]:
    """The commands, the last for each name, and why any were unreadable."""
    commands, faults = {}, []
    for line in lines:
        try:
            if sheet := sheet_command(line, party, layout):
                commands[sheet[0].casefold()] = sheet[1]
        except Refusal as refusal:
            faults.append(str(refusal))
    return tuple(commands.values()), faults


def _by_skill(roll: ChatRoll, layout: SheetLayout) -> ChatRoll:
    """A roll with a tool is one of the skill that the tool stands for."""
    skills = {skill.tool: skill.name for skill in layout.skills if skill.tool}
    return replace(roll, skill=skills.get(roll.skill.replace("’", "'"), roll.skill))


def _weigh(roll: ChatRoll, calls: Sequence[tuple[OpenCheck, Call]], party: Roster) -> tuple[list[Match], bool]:
    """The slots that a roll could fill, and whether that is beyond doubt."""
    fitting = [(slot, call) for slot, call in calls if _same_dice(roll, call) and _same_skill(roll, call, calls)]
    titled = [(slot, call) for slot, call in fitting if has_title(roll, call.title)]
    who, in_doubt, note = roller(roll, [call for _, call in fitting], party)

    def options(among: Sequence[tuple[OpenCheck, Call]], note: str = "") -> list[Match]:
        return [
            Match(slot, total, "; ".join(filter(None, (why, note))), sure)
            for slot, call in among
            for total, why, sure in readings(roll, call, own_bonus(call, party))
        ]

    if in_doubt and any(call.who for _, call in titled or fitting):
        return options(sorted(titled or fitting, key=lambda check: check[1].who != who)), False
    theirs = [(slot, call) for slot, call in titled or fitting if not who or call.who in ("", who)]
    if titled and not theirs:  # They pressed another's button, or the GM rolled for them while speaking as someone.
        return options(titled), False
    # A button's title is as good as a name.
    sure = len(theirs) == 1 and bool(who or not theirs[0][1].who or titled)
    # A label that fits no open check, such as "attack", or "Watch 1" once that is stood.
    doubtful = not titled and _has_other_words(roll, theirs)
    return options(theirs, note), sure and not doubtful


def _same_dice(roll: ChatRoll, call: Call) -> bool:
    if not roll.formula:
        return bool(call.skill)
    dice = _DICE.search(roll.formula.casefold())
    if dice is None:
        return False
    return dice[2] == "20" if call.skill else f"{dice[1] or 1}d{dice[2]}" == call.dice and not _is_modified(roll)


def _is_modified(roll: ChatRoll) -> bool:
    return re.search(r"[-+*/] ?[0-9(]", roll.formula) is not None


def _same_skill(roll: ChatRoll, call: Call, calls: Sequence[tuple[OpenCheck, Call]]) -> bool:
    if roll.skill:
        return roll.skill == call.skill
    named = {other.skill for _, other in calls if other.skill and _mentions(roll.formula, other.skill)}
    return not named or call.skill in named


def _has_other_words(roll: ChatRoll, calls: Sequence[tuple[OpenCheck, Call]]) -> bool:
    worded = re.search(r"[^\W\d]{2}", _NOTATION.sub("", roll.formula.casefold())) is not None
    return worded and not any(call.skill and _mentions(roll.formula, call.skill) for _, call in calls)


def _mentions(text: str, phrase: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(phrase.casefold())}(?!\w)", text.casefold()) is not None
