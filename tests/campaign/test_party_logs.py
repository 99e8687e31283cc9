"""Each party has its own log, which can be read over any span of days."""

import random
from contextlib import closing, suppress

import pytest

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.views.scope import Days, Scope
from hexmarch.roll20.chat import day_summary
from tests.cli.shell import hexmarch
from tests.memory_game import campaign_in

TWO_AFIELD = (
    "form Alpha Ash Bryn ; declare 0202 ; weather Foggy ; lead Ash 12 ; move 0202 0302 ; tell alpha-one ; camp ; "
    "rest ; switch Party ; declare 0103 ; weather ; lead Cor 12 ; move 0103 ; tell party-one ; camp ; rest ; "
    "switch Alpha ; tell alpha-two ; declare 0402 ; weather Hot ; lead Ash 15 ; move 0402 ; camp ; rest ; "
    "tell alpha-three ; switch Party ; tell party-two"
)
TOLD = {"Alpha": ["alpha-one", "alpha-two", "alpha-three"], "Party": ["party-one", "party-two"]}


@pytest.fixture
def campaign(tmp_path):
    with closing(campaign_in(tmp_path / "vale")) as campaign:
        for command in TWO_AFIELD.split(" ; "):
            campaign.do(command)
        yield campaign


def told_in(text):
    return [word for words in TOLD.values() for word in words if word in text]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("log", TOLD["Party"]),
        ("log --for alpha", TOLD["Alpha"]),
        ("log --gm --for Al", TOLD["Alpha"]),
        ("log --for Alpha --since 2", ["alpha-two", "alpha-three"]),
        ("log --for Alpha --since 2 --until 2", ["alpha-two"]),
        ("log --until 1", ["party-one"]),
        ("chat", ["party-two"]),
        ("chat --for Alpha", ["alpha-three"]),
        ("chat --day 1", ["party-one"]),
        ("chat --for Alpha --day 2", ["alpha-two"]),
        ("chat --for Alpha --until 2", ["alpha-one", "alpha-two"]),
    ],
)
def test_an_export_is_of_one_party_over_a_span(campaign, asked, expected):
    assert told_in(hexmarch("export", campaign.folder, *asked.split()).out) == expected


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ("log --for Gamma", "Choose from: Party, Alpha"),
        ("log --since 3", "has not come yet"),
        ("log --since 2 --until 1", "comes before"),
        ("log --until 0", "nothing up to day 0"),
        ("chat --day 1 --until 1", "not both"),
    ],
)
def test_a_party_or_a_span_that_there_is_not_is_refused(campaign, asked, why):
    assert why in hexmarch("export", campaign.folder, *asked.split()).refusal


def test_a_span_has_its_own_route_and_the_party_as_it_then_stood(campaign):
    view = campaign.player_view(Scope("Alpha", Days(until=1)))
    assert [str(end) for chapter in view.log for _, end in chapter.moves] == ["0202", "0302"]
    assert (view.day, str(view.at), [member.name for member in view.party.members]) == (1, "0302", ["Ash", "Bryn"])


def test_a_span_can_end_in_the_middle_of_a_stay(campaign):
    campaign.do("stay 9 fed")
    assert campaign.player_view(Scope(days=Days(until=5))).day == 5


def test_a_party_that_has_merged_keeps_its_log(campaign):
    campaign.do("place 0402", "merge Alpha", "tell party-one again")
    assert told_in(hexmarch("export", campaign.folder, "log", "--for", "Alpha").out) == TOLD["Alpha"]
    assert told_in(hexmarch("export", campaign.folder, "chat", "--for", "Alpha", "--day", "1").out) == ["alpha-one"]
    assert "has merged" in hexmarch("route", campaign.folder, "0102", "--for", "Alpha").refusal


def test_one_partys_file_does_not_replace_anothers(campaign, tmp_path):
    for party in TOLD:
        hexmarch("export", campaign.folder, "log", "--for", party, "-o", f"{tmp_path}/out/")
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"travel-log.html", "Alpha-travel-log.html"}


def test_a_route_is_from_where_that_party_stands(campaign):
    asked = hexmarch("route", campaign.folder, "0202", "--for", "Alpha", "--json").out
    assert asked != hexmarch("route", campaign.folder, "0202", "--json").out
    campaign.do("switch Alpha")
    assert asked == hexmarch("route", campaign.folder, "0202", "--json").out


@pytest.mark.parametrize("seed", range(3))
def test_pages_and_days_are_the_whole_logs_through_undo_and_merging(campaign, seed):
    dice = random.Random(seed)
    commands = (
        "switch Alpha,switch Party,tell a,note b,stay 1 fed,undo,undo,redo,peril 1 0405,strike 9,force merge Alpha"
    )
    for _ in range(60):
        with suppress(Refusal):
            campaign.do(dice.choice([*commands.split(","), "form Alpha Ash"]))
        name, last = campaign.position.party.name, campaign.position.state.lines
        shown = [line for line in campaign.log() if line.party == name or line.concerns_every_party]
        cut, reading = dice.randint(0, last), {"every_party": False, "for_gm": True}
        assert campaign.logbook.page_up_to(cut, 7, **reading) == [one for one in shown if one.number <= cut][-7:]
        assert campaign.logbook.page_after(cut, 7, **reading) == [one for one in shown if one.number > cut][:7]
        assert day_summary(campaign.view_of_day()) == day_summary(campaign.player_view())


def test_what_other_parties_have_played_since_is_not_read(campaign, monkeypatch):
    campaign.do(*["tell more"] * 300)
    campaign.do("switch Alpha")
    read, rows = [], campaign.store.rows
    monkeypatch.setattr(campaign.store, "rows", lambda *asked: read.extend(rows(*asked)) or rows(*asked))
    assert "alpha-three" in day_summary(campaign.view_of_day())
    assert campaign.logbook.page_up_to(campaign.position.state.lines, 30, every_party=False, for_gm=True)
    assert len(read) < 100
