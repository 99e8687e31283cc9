"""The rows of the export screen."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hexmarch.exports.catalogue import CATALOGUE, REPORT, Account, Export

# What any account can put straight into Roll20 comes first.
_HANDIEST = sorted(CATALOGUE, key=lambda one: (one.account is not Account.ANY, one.suffix == ".svg"))


class ExportRow(NamedTuple):
    title: str
    forms: Sequence[Export] = ()  # The same thing in each of its formats.


EVERYTHING = ExportRow("Everything")


def export_rows(accounts: Collection[Account], *, shared: bool) -> list[ExportRow]:
    """A screen that the players can see offers only what they may have. The report is a key of the night's row."""
    forms: dict[str, list[Export]] = {one.title: [] for one in CATALOGUE}
    for export in _HANDIEST:
        if export.account in accounts and export is not REPORT and not (shared and export.gm_only):
            forms[export.title].append(export)
    rows = [ExportRow(title, exports) for title, exports in forms.items() if exports]
    return rows if shared else [*rows, EVERYTHING]
