"""What people type into a spreadsheet's cells, and how our own text is kept from being taken for anything else."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar
from unicodedata import normalize

from msgspec import Struct

from hexmarch.engine.quantities import Quantity, read_sum
from hexmarch.engine.text import clean_line, clean_prose
from hexmarch.imports.odd_values import OddValues

T = TypeVar("T")

BLANK = frozenset({"", "none", "unnamed", "n/a", "null", "-", "–", "—"})
# Spreadsheets save TRUE and FALSE in their own language.
YES = frozenset({"yes", "y", "x", "true", "1", "ja", "oui", "sí", "wahr", "vrai", "verdadero", *"✓✔✅☑", "✔️", "☑️"})
NO = frozenset({"no", "n", "false", "0", "nein", "non", "falsch", "faux", "falso", *"❌☐"})
FLAGS = dict.fromkeys(YES, True) | dict.fromkeys(NO, False)
YES_OR_NO = ("yes", "no")

_WHOLE_NUMBER = re.compile(
    r"'?([-+]?) ?([0-9]{1,12}|[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,3})(?:[.,]00?)? ?(?:['’′]|ft\.?|feet|gp|days?)?"
)
_IN_DOUBT = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9]).*")  # 1.200 may be over a thousand.
_POINTS_AND_A_COMMA = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+,[0-9]")  # As in 1.200,50.
_MINUS_SIGNS = str.maketrans("−–", "--")
_FILLER = {"", "for", "the", "only"}


def stems(heading: str) -> list[str]:
    """A heading's words, in lower case and without a final s."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:100]).casefold()
    return [stem for word in re.findall(r"[^\W_]+", spaced) if (stem := word.removesuffix("s")) not in _FILLER]


def needs_shield(text: str) -> bool:
    """Whether a spreadsheet would run the text as a formula, or we would read it as yes, no or blank."""
    return text.startswith(("=", "+", "-", "@")) or text.casefold() in FLAGS or text.casefold() in BLANK


def shield(text: str, needs: Callable[[str], bool] = needs_shield) -> str:
    """Put an apostrophe before what would not be read back as it stands."""
    return f"'{text}" if text and needs(text.lstrip("'")) else text


def literal(cell: str, needs: Callable[[str], bool]) -> str | None:
    """The cell's text, if it is shielded or needs no shield. None if it has to be interpreted."""
    if not needs(cell.lstrip("'")):
        return cell
    return cell[1:] if cell.startswith("'") else None


def unshield(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and needs_shield(cell.lstrip("'")) else cell


def whole_number(text: str) -> int | None:
    """Read `5`, `+5`, `−1`, `5.0`, `1,200` or `120 ft`."""
    if len(text) > 100:  # Normalising a long run of accents takes minutes.
        return None
    match = _WHOLE_NUMBER.fullmatch(normalize("NFKC", text).strip().lower().translate(_MINUS_SIGNS))
    return int(match[1] + re.sub("[, ]", "", match[2])) if match else None


def _quantity(text: str, coin: str) -> Quantity | None:
    if len(text) > 100:
        return None
    if _POINTS_AND_A_COMMA.match(text):
        text = text.replace(".", "")
    elif _IN_DOUBT.fullmatch(text):
        return None
    plain = re.sub(r"^'| ?days?$|(?<=[0-9]) (?=[0-9]{3}\b)", "", text.casefold())
    if not plain.endswith("gp") and (number := whole_number(plain)) is not None:
        plain = str(number)
    written = read_sum(f"{plain} {coin}") or read_sum(plain)
    if written is None or not written.is_exact or (written.in_coin and not coin):
        return None
    return written.quantity


class SheetRow(Struct, frozen=True):
    """The cells of one row that hold something, by our names for their columns. Several columns may share a name."""

    number: int
    cells: Mapping[str, list[str]]
    in_order: Sequence[str]
    odd: OddValues

    def at(self, place: int) -> str:
        cell = self.in_order[place].strip() if place < len(self.in_order) else ""
        return "" if cell.casefold() in BLANK else cell

    def line(self, column: str) -> str:
        return unshield(clean_line(self.cells[column][0])) if column in self.cells else ""

    def texts(self, column: str) -> list[str]:
        """With their line breaks, and their shields still on."""
        return [clean_prose(cell) for cell in self.cells.get(column, ())]

    def lines(self, column: str) -> list[str]:
        """The entries of a column that takes one to a line, with their shields still on."""
        if column not in self.cells:
            return []
        entries = (clean_line(line) for cell in self.cells[column] for line in cell.splitlines())
        return [entry for entry in entries if entry.casefold() not in BLANK]

    def count(self, column: str, lowest: int, highest: int, default: int = 0, wanted: str = "") -> int:
        if column not in self.cells:
            return default
        number = whole_number(self.line(column))
        if number is not None and lowest <= number <= highest:
            return number
        wanted = wanted or f"a whole number from {lowest} to {highest:,}"
        answer = self.meaning(column, range(lowest, highest + 1), wanted)
        return int(answer) if answer else default

    def amount(self, column: str, most: int, *, whole: bool = False, coin: str = "") -> Quantity | None:
        """None if it is not understood. With a `coin`, it is a sum of gold, in that coin unless it names another."""
        if column not in self.cells:
            return 0
        amount = _quantity(self.line(column), coin)
        if amount is not None and 0 <= amount <= most and (isinstance(amount, int) or not whole):
            return amount
        example = "as in 12.5 or 12 gp 5 sp" if coin else "as in 3 or 0.5"
        wanted = f"a whole number from 0 to {most:,}" if whole else f"a number from 0 to {most:,}, {example}"
        answer = self.meaning(column, range(most + 1), wanted)
        return _quantity(answer, coin) if answer else None

    def choice(self, column: str, words: Mapping[str, T], offered: Sequence[str]) -> T | None:
        """`offered` has one of the words for each thing that the cell can say."""
        if column not in self.cells:
            return None
        word = self.line(column).strip("*_").casefold().removesuffix(".")
        return words.get(word if word in words else self.meaning(column, offered))

    def meaning(self, column: str, offered: Sequence[str] | range, wanted: str = "") -> str:
        """For a cell that is not understood: what the GM has said of it. Without that, it is passed over."""
        answer = self.odd.ask(column, self.line(column), offered)
        if not answer:
            self.pass_over(column, wanted or f"{', '.join(map(str, offered[:-1]))} or {offered[-1]}")
        return answer

    def pass_over(self, column: str, wanted: str) -> None:
        self.odd.pass_over(self.number, column, self.line(column), wanted)
