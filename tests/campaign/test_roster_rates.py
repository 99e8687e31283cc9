"""What an edited export of the roster does to the rates at which stock is used."""

from contextlib import closing

import pytest

from tests.campaign.test_roster_file import do, edit, exported, new, ran
from tui.campaigns import open_campaign

AS_EXPORTED = {"feed": "2 a day", "torches": "1 a turn"}


def without(label):
    def drop(file):
        lines = file.read_text(encoding="utf-8").splitlines(keepends=True)
        file.write_text("".join(line for line in lines if not line.startswith(label)), encoding="utf-8")

    return drop


def with_feed(**cells):
    def change(file):
        for row, cell in cells.items():
            edit(file, row if row == "pool" else f"used each {row}", **{"stock: feed": cell})

    return change


@pytest.mark.parametrize(
    ("change", "rates"),
    [
        (with_feed(day="#REF!"), AS_EXPORTED),
        (without("used each day"), AS_EXPORTED),
        (without("used each"), AS_EXPORTED),
        (with_feed(day=""), {"torches": "1 a turn"}),
        (with_feed(day="0"), {"torches": "1 a turn"}),
        (with_feed(day="", turn="3"), AS_EXPORTED | {"feed": "3 a turn"}),
        (with_feed(day="3", pool="lots"), AS_EXPORTED | {"feed": "3 a day"}),
    ],
)
def test_a_rate_is_changed_only_by_a_cell_that_says_so(tmp_path, change, rates):
    folder = new(tmp_path / "marches", "dae")
    do(folder, "stock feed 9 ; stock torches 9 ; consume feed 2 day ; consume torches 1 turn")
    file = exported(folder, tmp_path / "roster.csv")
    change(file)
    ran("import", folder, file)
    with closing(open_campaign(folder)) as campaign:
        assert {supply: str(rate) for supply, rate in campaign.position.party.rates.items()} == rates
