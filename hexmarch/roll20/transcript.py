"""Finds the rolls in text copied from Roll20's chat pane."""

import re
from collections import deque
from collections.abc import Sequence
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.text import clean_line
from hexmarch.engine.views.checklist import RollMode
from hexmarch.roll20.speakers import Speakers, is_bare

_NUMBER = re.compile(r"-?[0-9]{1,3}")
_TOTAL = re.compile(r"(-?[0-9]{1,3})(?![0-9])((?: ?\+ ?-?[0-9]{1,2}(?![0-9]))*)")
_TOTALS = re.compile(rf"{_TOTAL.pattern}(?: (?:\| )?{_TOTAL.pattern})?")
_EXTRA = re.compile(r"\+ ?-?[0-9]{1,2}")
_LABEL_2014 = re.compile(r"([^\W\d][^():]*?) ?\(([-+]?[0-9]{1,2})\)")
_TITLE_2024 = re.compile(r"([^\W\d][^():]*) check", re.IGNORECASE)
_ROLLING = re.compile(r"rolling (.*)", re.IGNORECASE)
_WORKING = re.compile(r"(?:[-+*/(){}\[\],.0-9 ]|round|floor|ceil|abs)*|[-+*/(){} 0-9]*\[.*")
_RESULT = re.compile(r"(.*?)= ?(-?[0-9]{1,3})?")
_MODIFIER = re.compile(r"([-+]) ?(-?[0-9]{1,3})(?![0-9]*d[0-9])")
_MACRO_WHO = re.compile(r"(?:(?P<title>.*?) )??Who(?: (?P<name>.+))?")
_MACRO_ROLL = re.compile(r"([A-Z][a-z]+)(?: (-?[0-9]{1,3}))?")
_MOST_WORKING = 40  # Lines between a formula and its result.
_LONGEST_LINE = 500


class ChatRoll(Struct, frozen=True):
    totals: tuple[int, ...]
    speaker: str = ""  # Perhaps the player, not the character.
    rivals: tuple[str, ...] = ()  # Others who may have been speaking.
    character: str = ""  # As our macro or the 2024 sheet names them.
    beneath: str = ""  # The line under the 2014 sheet's label: the character's name, or only talk.
    skill: str = ""  # As a sheet or one of our macros labels it.
    formula: str = ""  # What followed `/roll`, words and all.
    title: str = ""  # The heading of one of our macros.
    bonus: int | None = None  # Where the formula or the label shows it.
    has_extras: bool = False  # The sheet added more than the bonus, as in "15 + 2".
    from_macro: bool = False
    # These show on the chat page, and are lost in copying.
    mode: RollMode | None = None  # As the sheet marks it.
    dice: str = ""  # As in "1d20+5 [12]".
    doubt: str = ""  # Why the total is not to be taken unasked.

    def __str__(self) -> str:
        what = self.skill.capitalize() or self.formula
        who = self.character or self.speaker or self.beneath or "Someone"
        return f"{who}, {what}: {' and '.join(map(str, self.totals))}"


def chat_lines(text: str) -> list[str]:
    """Clean, and none empty."""
    return [line for raw in text.splitlines() if (line := clean_line(raw[:_LONGEST_LINE]).replace("−", "-"))]


def find_rolls(lines: Sequence[str]) -> list[ChatRoll]:
    """Talk, and whatever else is no roll, is passed over."""
    rest, rolls, speakers = deque(lines), [], Speakers()
    above = ""
    while rest:
        line = speakers.hear(rest.popleft())
        roll = (
            _typed(line, rest)
            or _from_2014_sheet(line, rest)
            or _from_2024_sheet(line, rest, above)
            or _from_macro(line, rest, above)
        )
        if roll:
            rolls.append(replace(roll, speaker=speakers.current, rivals=speakers.rivals))
        above = "" if roll else line
    return rolls


def _typed(line: str, rest: deque[str]) -> ChatRoll | None:
    rolling = _ROLLING.fullmatch(line)
    if rolling is None:
        return None
    formula = rolling[1]
    if (result := _RESULT.fullmatch(formula)) and result[2]:  # All on one line.
        return _of_formula(result[1].partition("(")[0].strip(), result[2])
    for _ in range(min(_MOST_WORKING, len(rest))):
        result = _RESULT.fullmatch(rest[0])
        if not _WORKING.fullmatch(result[1] if result else rest[0]):
            break
        rest.popleft()
        if result:
            total = result[2] or (rest.popleft() if rest and _NUMBER.fullmatch(rest[0]) else "")
            return _of_formula(formula, total) if total else None
    return None


def _of_formula(formula: str, total: str) -> ChatRoll:
    return ChatRoll((int(total),), formula=formula, bonus=bonus_in(formula))


def bonus_in(formula: str) -> int:
    return sum(-int(number) if sign == "-" else int(number) for sign, number in _MODIFIER.findall(formula))


def _totals(numbers: str) -> list[int]:
    return [int(first) + sum(map(int, _NUMBER.findall(extras))) for first, extras in _TOTAL.findall(numbers)]


def _from_2014_sheet(line: str, rest: deque[str]) -> ChatRoll | None:
    """The totals, the label, and perhaps the character's name."""
    if not _TOTALS.fullmatch(line):
        return None
    while rest and (_EXTRA.fullmatch(rest[0]) or _TOTALS.fullmatch(rest[0])):
        line += f" {rest.popleft()}"
    label = _LABEL_2014.fullmatch(rest[0]) if rest else None
    if label is None:
        return None
    rest.popleft()
    return ChatRoll(
        tuple(_totals(line)[-2:]),
        beneath=rest[0] if rest and is_bare(rest[0]) and not _opens_a_roll(rest) else "",
        skill=label[1].casefold(),
        bonus=int(label[2]),
        has_extras="+" in line,
    )


def _opens_a_roll(rest: deque[str]) -> bool:
    first, second, *_ = *islice(rest, 2), ""
    return bool(_TOTALS.fullmatch(first) or _TITLE_2024.fullmatch(second) or second.partition(" ")[0] == "Who")


def _from_2024_sheet(line: str, rest: deque[str], character: str) -> ChatRoll | None:
    """The character's name, the title, and the totals."""
    title = _TITLE_2024.fullmatch(line)
    if title is None:
        return None
    totals: list[int] = []
    while rest and len(totals) < 2 and _TOTALS.fullmatch(rest[0]):
        totals += _totals(rest.popleft())
    return ChatRoll(tuple(totals[:2]), character=character, skill=title[1].casefold()) if totals else None


def _from_macro(line: str, rest: deque[str], title: str) -> ChatRoll | None:
    """A browser copies a template's cells side by side, or one to a line. Firefox runs the title into the first row."""
    who = _MACRO_WHO.fullmatch(line)
    if who is None:
        return None
    ahead = deque(islice(rest, 3))
    character = who["name"] or (ahead.popleft() if ahead else "")
    row = _MACRO_ROLL.fullmatch(ahead.popleft()) if ahead else None
    total = row and (row[2] or (ahead.popleft() if ahead else ""))
    if row is None or not total or not _NUMBER.fullmatch(total):
        return None
    for _ in range(min(3, len(rest)) - len(ahead)):
        rest.popleft()
    return ChatRoll(
        (int(total),), character=character, skill=row[1].casefold(), title=who["title"] or title, from_macro=True
    )
