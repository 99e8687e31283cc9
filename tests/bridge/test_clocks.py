"""Telling new rolls from history, whatever the difference between Roll20's clock and ours."""

import pytest

from hexmarch.roll20.bridge.clocks import Clocks, Seen, time_in
from tests.bridge.fake_tab import push_id

NOW = 1_800_000_000
SKEWS = [0, 20, -20, 600, -600, 3600, -3600, 12 * 3600, -12 * 3600]


def seen(skew, age=0, at=NOW, found=False):
    return Seen(push_id(at + skew - age), at, found)


def dated(clocks, *batch):
    return [clocks.date(one, batch) for one in batch]


def test_a_real_id_holds_its_time():
    assert time_in("-NjrBORWdQf1u3Ja0jpv") // 86_400 == 19_683  # 22 November 2023.


@pytest.mark.parametrize("id", ["", "short", "not an id at all"])
def test_a_message_without_a_time_may_be_of_any_age(id):
    assert dated(Clocks(), Seen(id, NOW, False)) == [(-float("inf"), NOW)]


def test_with_clocks_that_agree_the_first_roll_is_new():
    assert dated(Clocks(), seen(0, age=0.4)) == [(NOW, NOW)]


@pytest.mark.parametrize("skew", SKEWS)
def test_a_line_of_our_own_sets_the_clock(skew):
    clocks = Clocks()
    clocks.set_by(seen(skew, at=NOW - 30))
    assert dated(clocks, seen(skew, age=1)) == [(NOW, NOW)]
    [old] = dated(clocks, seen(skew, age=300))
    assert old.earliest <= NOW - 300 <= old.latest < NOW - 200


@pytest.mark.parametrize("skew", SKEWS[1:])
def test_without_one_the_first_roll_is_unclear_and_the_second_is_new(skew):
    clocks = Clocks()
    assert dated(clocks, seen(skew)) == [(-float("inf"), NOW)]
    assert dated(clocks, seen(skew, at=NOW + 8)) == [(NOW + 8, NOW + 8)]
    assert dated(clocks, seen(skew, at=NOW + 9)) == [(NOW + 9, NOW + 9)]


@pytest.mark.parametrize("skew", SKEWS)
@pytest.mark.parametrize("found", [False, True])
def test_history_is_never_taken_for_new(skew, found):
    ages = [604_800, 43_200, 3600, 600, 90]
    periods = dated(Clocks(), *(seen(skew, age, found=found) for age in ages))
    assert all(period.earliest <= NOW - age for period, age in zip(periods, ages, strict=True))
    assert all(period.latest < NOW - 400 for period in periods[:-1])


def test_history_that_trickles_in_is_not_taken_for_new():
    clocks = Clocks()
    periods = [dated(clocks, seen(0, age=900 - 40 * n, at=NOW + 5 * n))[0] for n in range(10)]
    assert {period.earliest for period in periods} == {-float("inf")}


def test_a_player_whose_ids_run_behind_is_not_passed_over():
    clocks = Clocks()
    clocks.set_by(seen(0, at=NOW - 5))
    assert dated(clocks, seen(-45))[0].latest == NOW
    assert dated(clocks, seen(-45, at=NOW + 30)) == [(NOW + 30, NOW + 30)]


def test_an_id_from_the_future_does_not_make_other_rolls_old():
    clocks = Clocks()
    clocks.set_by(seen(0, at=NOW - 5))
    assert dated(clocks, seen(86_400))[0].earliest == -float("inf")
    assert dated(clocks, seen(0, at=NOW + 1)) == [(NOW + 1, NOW + 1)]
