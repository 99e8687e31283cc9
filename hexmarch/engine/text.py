"""Users' text on its way in, and the small pieces of English that every line needs."""

import re
import unicodedata
from collections.abc import Iterable

# Controls would reach the terminal, direction overrides would reorder the line, and lone surrogates cannot be saved.
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;]*m|"  # A terminal's colour code, whole.
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PIECE = re.compile(".{1,1000}", re.DOTALL)  # Normalising a run of accents takes the square of its length.


def printable(text: str) -> str:
    """With its spaces and line breaks as they are."""
    return _UNPRINTABLE.sub("", text)


def clean_line(text: str) -> str:
    """One line of printable text, with single spaces."""
    text = printable(text)
    if not text.isascii():
        text = "".join(unicodedata.normalize("NFC", piece) for piece in _PIECE.findall(text))
    return " ".join(text.split())


def clean_prose(text: str) -> str:
    """Printable text that keeps its line breaks."""
    return "\n".join(clean_line(line) for line in text.splitlines()).strip()


def counted(number: float, noun: str, plural: str = "") -> str:
    return f"{number:g} {noun if number == 1 else plural or noun + ('es' if noun.endswith(('x', 'ch')) else 's')}"


def listed(names: Iterable[str]) -> str:
    """Join as in "Ash, Bryn and Cor"."""
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def joined(*parts: str) -> str:
    """With a space between, and without those that are empty."""
    return " ".join(filter(None, parts))


def percent(chance: float) -> str:
    """Round a chance without ever passing a near thing off as a sure one."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def capitalised(text: str) -> str:
    """With the rest of its letters as they are."""
    return text[:1].upper() + text[1:]
