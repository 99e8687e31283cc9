"""The rows of the export screen."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hexmarch.exports.catalogue import CATALOGUE, REPORT, Account, Export

# What any account can put straight into Roll20 comes first.
_HANDIEST = sorted(CATALOGUE, key=lambda one: (one.account is not Account.ANY, one.suffix == ".svg"))

# By an export's `what` and format: the row that it shares with others of its sort, and its tab there.
_SHARED_ROWS = {
    ("chat", "step"): ("The day so far", "one step"),
    ("deck", "cards"): ("Weather deck", "card pictures"),
    ("map", "picture"): ("Map", "your own art"),
    ("map", "fog-png"): ("Map", "fog for your art"),
    ("macros", "one"): ("Macros", "one macro"),
    ("party", "csv"): ("Spreadsheets", "roster"),
    ("map", "csv"): ("Spreadsheets", "map"),
    ("tables", "csv"): ("Spreadsheets", "tables"),
}


class ExportRow(NamedTuple):
    title: str
    forms: Sequence[Export] = ()  # One to a tab.


EVERYTHING = ExportRow("Everything")


def export_rows(accounts: Collection[Account], *, shared: bool) -> list[ExportRow]:
    """A screen that the players can see offers only what they may have. The report is a key of the night's row."""
    forms: dict[str, list[Export]] = {one.title: [] for one in CATALOGUE}
    for export in _HANDIEST:
        if export.account in accounts and export is not REPORT and not (shared and export.gm_only):
            forms.setdefault(_row_and_tab(export)[0], []).append(export)
    rows = [ExportRow(title, exports) for title, exports in forms.items() if exports]
    return rows if shared else [*rows, EVERYTHING]


def tab_of(export: Export) -> str:
    return _row_and_tab(export)[1]


def _row_and_tab(export: Export) -> tuple[str, str]:
    return _SHARED_ROWS.get((export.what, export.format), (export.title, export.format))
