"""A command line, taken a word or a name at a time."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from hexmarch.engine.hexes import Hex
from hexmarch.engine.refusals import NotUnderstood, unknown

T = TypeVar("T")

# A quote counts only at the start of a word, so O'Brien needs none.
_WORD = re.compile(r"""\s*(?:"((?:[^"]|"")*)"(?!\S)|“([^”]*)”(?!\S)|'([^']*)'(?!\S)|(\S+))""")
_LONGEST_NAME = 12


def quote(name: str) -> str:
    """Write a name so that it is read back as one word."""
    if re.fullmatch(r"[^\W\d_]+", name) and name.casefold() not in ("all", "none", "pool"):
        return name
    return in_quotes(name)


def in_quotes(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _meant_by(phrase: str, names: Iterable[str]) -> list[str]:
    """Whole words count for more than part of one, and the start of a name for more than the middle."""
    typed = phrase.casefold()
    spaced = {name: f" {name.casefold()} " for name in names if typed and typed in name.casefold()}
    begun = [name for name, words in spaced.items() if words.startswith(f" {typed}")]
    if any(spaced[name].startswith(f" {typed} ") for name in begun):
        return begun
    whole = [name for name, words in spaced.items() if f" {typed} " in words]
    return begun + whole or [name for name, words in spaced.items() if f" {typed}" in words]


class Words:
    def __init__(self, text: str, hex: Hex) -> None:
        self.text = text
        self.offset = 0
        self.hex = hex  # A direction is taken from the last hex named.

    def __bool__(self) -> bool:
        return bool(self.rest)

    @property
    def rest(self) -> str:
        return self.text[self.offset :].strip()

    def peek(self) -> str:
        """The next word as typed, quotes and all, in lower case."""
        match = _WORD.match(self.text, self.offset)
        return match[0].strip().casefold() if match else ""

    def take(self) -> str:
        match = _WORD.match(self.text, self.offset)
        if match is None:
            return ""
        self.offset = match.end()
        if match[1] is not None:
            return match[1].replace('""', '"')
        return match[2] or match[3] or match[4] or ""

    def take_if(self, word: str) -> bool:
        """A reserved word counts only whole and unquoted, so that it hides nobody's name."""
        return self.peek() == word and bool(self.take())

    def take_rest(self) -> str:
        """Free text. Quotes round the whole of it are the shell habit, and are dropped."""
        rest, first = self.rest, self.take()
        only_word = not self
        self.offset = len(self.text)
        return first if only_word else rest

    def take_name(self, what: str, names: Mapping[str, T], *, shortest: bool = False) -> T:
        """A whole name, over as many words as it has, or else an unambiguous start of one or of any word in one."""
        phrases = self._phrases()
        folded = {name.casefold(): name for name in names}
        in_order = phrases[::-1] if shortest else phrases
        for phrase, end in in_order:
            if phrase.casefold() in folded:
                self.offset = end
                return names[folded[phrase.casefold()]]
        for phrase, end in phrases:
            meant = _meant_by(phrase, names)
            if any(names[name] != names[meant[0]] for name in meant):
                either = " or ".join(meant[:8])
                raise NotUnderstood(f'"{phrase}" could be {either}. Type more of it.')
            if meant:
                self.offset = end
                return names[meant[0]]
        raise unknown(what, phrases[-1][0], names)

    def take_known(self, meaning: Callable[[str], T | None]) -> T | None:
        """The meaning of the longest phrase that has one. If none has, nothing is taken."""
        for phrase, end in self._phrases():
            if (meant := meaning(phrase)) is not None:
                self.offset = end
                return meant
        return None

    def name_with_next_word(self, names: Iterable[str]) -> str | None:
        """The first that has the next word in it, whole. Nothing is taken."""
        word = self._phrases()[-1][0].casefold()
        return next((name for name in names if word in name.casefold().split()), None)

    def whole_name(self, names: Iterable[str]) -> str | None:
        """The one that comes next in full, if any does. Nothing is taken."""
        phrases = {phrase.casefold() for phrase, _ in self._phrases()}
        return next((name for name in names if name.casefold() in phrases), None)

    def _phrases(self) -> list[tuple[str, int]]:
        """The next word, the next two, and so on, longest first, each with where it ends."""
        start, quoted = self.offset, self.peek().startswith('"')
        phrases = [(self.take(), self.offset)]
        while self and not quoted and len(phrases) < _LONGEST_NAME:
            self.take()
            phrases.append((self.text[start : self.offset].strip(), self.offset))
        self.offset = start
        return phrases[::-1]
