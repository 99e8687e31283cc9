"""Finds the rolls in one message of Roll20's chat page. A player can type most of it by hand, so it is only read."""

import re
from typing import NamedTuple

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from hexmarch.engine.refusals import NotUnderstood
from hexmarch.engine.text import clean_line, joined
from hexmarch.engine.views.checklist import RollMode
from hexmarch.roll20.transcript import ChatRoll, bonus_in

_INLINE = ".inlinerollresult"
_NUMBER = re.compile(r"-?[0-9]{1,3}")
_ROLLING = re.compile(r"rolling ([^=]*)", re.IGNORECASE)
_D20 = re.compile(r"d20(?![0-9])", re.IGNORECASE)
_LABEL_2014 = re.compile(r"([^()]+?)(?: ?\( ?([-+]?[0-9]{1,2}) ?\))?")
_WHISPER = re.compile(r"\((?:To .*|From (?P<name>.*))\)")
_FIGHTING = re.compile(r"atk|attack|dmg|damage|spell|npcaction")  # In the name of a template.
_MOST_TAGS = 3000  # A roll has a few dozen, and parsing takes the square of their depth.
_MOST_ROLLS = 4
_MOST_FACES = 8
_LONGEST_TEXT = 120


class UnknownShape(NotUnderstood):
    """It holds dice, in a shape that is not known."""


class Said(NamedTuple):
    rolls: tuple[ChatRoll, ...] = ()
    whispered: bool = False


class _Inline(NamedTuple):
    """A roll in double square brackets."""

    total: int
    formula: str
    faces: tuple[str, ...]  # None at all, for a constant.

    @property
    def is_a_d20(self) -> bool:
        return bool(self.faces and _D20.search(self.formula))


def read_message(markup: str, speaker_markup: str = "") -> Said:
    """A message that continues a run has no heading of its own, so `speaker_markup` is the run's."""
    if markup.count("<") + speaker_markup.count("<") > _MOST_TAGS:
        raise UnknownShape("The message is too large to be a roll.")
    message = LexborHTMLParser(markup).css_first(".message")
    if message is None:
        raise UnknownShape("It is not a chat message.")
    heading = _text(message.css_first(".by") or LexborHTMLParser(speaker_markup).body).removesuffix(":")
    whisper = _WHISPER.fullmatch(heading)
    name = ((whisper["name"] or "") if whisper else heading).removesuffix(" (GM)")
    to_the_gm = _text(message.css_first(".formula")).startswith("(To ")
    whispered = bool(whisper or to_the_gm or {"whisper", "private"} & _classes(message))
    return Said(tuple(replace(roll, speaker=name) for roll in _rolls(message)), whispered)


def _rolls(message: LexborNode) -> list[ChatRoll]:
    if "rollresult" in _classes(message):
        return _typed(message)
    if card := message.css_first(".dnd-2024--roll"):
        return [_from_2024_sheet(card)]
    if message.css_first(_INLINE) is None:
        return []
    if card := message.css_first(".sheet-rolltemplate-simple"):
        return [_from_2014_sheet(card)]
    if card := message.css_first(".sheet-rolltemplate-default"):
        return _from_default_template(card)
    if card := message.css_first('[class*="sheet-rolltemplate-"]'):
        if any(_FIGHTING.search(name) for name in _classes(card)):
            return []
        raise UnknownShape("It is from a sheet or a template that Hexmarch does not read.")
    return _among_words(message)


def _typed(message: LexborNode) -> list[ChatRoll]:
    rolling, total = _ROLLING.search(_text(message.css_first(".formula"))), _text(message.css_first(".rolled"))
    if rolling is None or not total:
        raise UnknownShape("The roll has no formula, or no total.")
    if not _NUMBER.fullmatch(total):  # A fraction, a count of successes or an item of a table.
        return []
    faces = tuple(_face(die, _text(die.css_first(".didroll"))) for die in message.css(".diceroll"))
    formula = rolling[1].strip()
    return [ChatRoll((int(total),), formula=formula, bonus=bonus_in(formula), dice=_shown(formula, faces))]


def _from_2014_sheet(card: LexborNode) -> ChatRoll:
    cells = card.css(".sheet-result .sheet-solo, .sheet-result .sheet-adv")
    label = _LABEL_2014.fullmatch(_text(card.css_first(".sheet-label")))
    rolled = [_inlines(cell) for cell in cells]
    if label is None or len(rolled) not in (1, 2) or not all(0 < len(cell) <= _MOST_ROLLS for cell in rolled):
        raise UnknownShape("It is not laid out as a skill of the 2014 sheet is.")
    totals = [sum(inline.total for inline in cell) for cell in rolled]
    counting = [total for total, cell in zip(totals, cells, strict=True) if cell.css_first(".sheet-grey") is None]
    is_marked = len(counting) == 1
    return ChatRoll(
        tuple(counting if is_marked else totals),
        character=_text(card.css_first(".sheet-charname")),
        skill=label[1].casefold(),
        bonus=int(label[2]) if label[2] else None,
        has_extras=any(extra.total for _, *extras in rolled for extra in extras),
        mode=_mode_of(counting[0], totals) if is_marked else None,
        dice=" and ".join(" + ".join(map(_briefly, cell)) for cell in rolled),
        doubt="" if all(first.is_a_d20 for first, *_ in rolled) else "no d20 was rolled",
    )


def _from_2024_sheet(card: LexborNode) -> ChatRoll:
    title, preferred = _text(card.css_first(".header__title")), _results(card, ".die__total--preferred")
    if not title or not preferred:
        raise UnknownShape("It is not laid out as a roll of the 2024 sheet is.")
    totals = _results(card, '[class*="die__total"]')[:2]
    named = (mode for mode in RollMode if card.css_first(f'[class*="--{mode}" i]'))
    return ChatRoll(
        (preferred[0],),
        character=_text(card.css_first(".meta__character-name")),
        skill=title.casefold().removesuffix(" check"),
        mode=next(named, _mode_of(preferred[0], totals)),
        dice=f"the sheet's {' and '.join(map(str, totals))}",
    )


def _results(card: LexborNode, selector: str) -> list[int]:
    results = (node.attributes.get("data-result") or "" for node in card.css(selector))
    return [int(result) for result in results if _NUMBER.fullmatch(result)]


def _mode_of(kept: int, totals: list[int]) -> RollMode | None:
    """Of two totals that are the same, there is no telling."""
    if len(totals) == 1:
        return RollMode.NORMAL
    if kept > min(totals):
        return RollMode.ADVANTAGE
    return RollMode.DISADVANTAGE if kept < max(totals) else None


def _from_default_template(card: LexborNode) -> list[ChatRoll]:
    """One of our macros has a row that says who, and a row named for its skill."""
    title = _text(card.css_first("caption"))
    rows = {_text(cells[0]): cells[1] for row in card.css("tr") if len(cells := row.css("td")) == 2}
    who = _text(rows.pop("Who", None))
    rolled = [(key, inline) for key, cell in rows.items() for inline in _inlines(cell)]
    if who and len(rolled) == 1:
        [(skill, inline)] = rolled
        roll = ChatRoll((inline.total,), character=who, skill=skill.casefold(), title=title, from_macro=True)
        if not inline.is_a_d20:
            return [replace(roll, dice=_briefly(inline), doubt="no d20 was rolled")]
        return [replace(roll, formula=inline.formula, dice=_shown(inline.formula, inline.faces))]
    return _loose([(inline, joined(title, key)) for key, inline in rolled], who)


def _among_words(message: LexborNode) -> list[ChatRoll]:
    inlines = _inlines(message)
    for part in reversed(message.css(f"{_INLINE}, .by, .tstamp")):
        part.decompose()
    words = _text(message)
    return _loose([(inline, words) for inline in inlines])


def _loose(labelled: list[tuple[_Inline, str]], character: str = "") -> list[ChatRoll]:
    """Each is read as a `/roll` would be, with its label as the words after the formula."""
    thrown = [(inline, label) for inline, label in labelled if inline.faces][:_MOST_ROLLS]
    return [
        ChatRoll(
            (inline.total,),
            character=character,
            formula=joined(inline.formula, label),
            bonus=bonus_in(inline.formula),
            dice=_shown(inline.formula, inline.faces),
            doubt="one of several rolls in its message" if len(thrown) > 1 else "",
        )
        for inline, label in thrown
    ]


def _inlines(node: LexborNode) -> list[_Inline]:
    return [_inline(span) for span in node.css(_INLINE) if _NUMBER.fullmatch(_text(span))]


def _inline(span: LexborNode) -> _Inline:
    """Its working is in its tooltip, which is HTML again. Roll20 renames the attribute once the mouse has been over."""
    working = span.attributes.get("title") or span.attributes.get("original-title") or ""
    tooltip = LexborHTMLParser(working[:_MOST_TAGS])
    rolling = _ROLLING.search(_text(tooltip.body))
    faces = tuple(_face(die, _text(die)) for die in tooltip.css(".basicdiceroll"))
    return _Inline(int(_text(span)), rolling[1].strip() if rolling else "", faces)


def _face(die: LexborNode, face: str) -> str:
    return f"{face[:4]} dropped" if "dropped" in _classes(die) else face[:4]


def _shown(formula: str, faces: tuple[str, ...]) -> str:
    """As in "2d20kh1+5 [12, 9 dropped]", without the words that follow a formula."""
    sums = re.split(r" (?=[^\W\d]{2})", formula)[0]
    more = ["…"] if len(faces) > _MOST_FACES else []
    return f"{sums} [{', '.join([*faces[:_MOST_FACES], *more])}]"


def _briefly(inline: _Inline) -> str:
    """A sheet's formula is long with its labels."""
    sums = re.sub(r"\[[^\[\]]*\]|c[sf][<>]?[0-9]+| ", "", inline.formula)
    return _shown(sums, inline.faces) if inline.faces else str(inline.total)


def _classes(node: LexborNode) -> set[str]:
    return set((node.attributes.get("class") or "").split())


def _text(node: LexborNode | None) -> str:
    words = node.text(separator=" ").split() if node else []
    return clean_line(" ".join(words)[:_LONGEST_TEXT]).replace("−", "-")
