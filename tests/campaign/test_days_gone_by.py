"""Earlier days, asked for by their dates."""

from contextlib import closing

import pytest

from hexmarch.engine.calendar import Calendar, Month
from hexmarch.engine.commands.days import day_gone_by
from hexmarch.engine.refusals import Refusal
from tests.cli.shell import hexmarch
from tests.memory_game import campaign_in

CALENDAR = Calendar((Month("Thaw", 10), Month("Frost", 10)), ("Sun", "Moon", "Star"))


@pytest.mark.parametrize(
    ("typed", "day"),
    [("4", 4), ("day 4", 4), ("3 Thaw", 23), ("5 thaw", 25), ("6 Thaw", 6), ("3 Thaw, year 1", 3), ("Star", 24)],
)
def test_a_date_is_the_latest_such_day(typed, day):
    assert day_gone_by(typed, CALENDAR, 25) == day


@pytest.mark.parametrize("typed", ["", "soon", "11 Thaw", "3 Thaw or so", "Sun 3 Thaw"])
def test_what_is_no_day_is_refused(typed):
    with pytest.raises(Refusal):
        day_gone_by(typed, CALENDAR, 25)


def test_the_command_line_takes_dates(tmp_path):
    with closing(campaign_in(tmp_path)) as campaign:
        campaign.do("calendar earth", "tell ONE", "stay 1 fed", "tell TWO", "stay 1 fed", "tell END")
    report = hexmarch("export", tmp_path, "report", "--since", "2 May", "--until", "2 May 1250").out
    assert [word for word in ("ONE", "TWO", "END") if word in report] == ["TWO"]
