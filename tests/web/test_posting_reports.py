"""`post` sends the report, and the full log on request."""

from contextlib import closing

import pytest

from config.settings import WEBHOOK_VARIABLE
from tests.cli.shell import hexmarch
from tests.memory_game import campaign_in
from tests.web.server import answer


@pytest.fixture
def campaign(tmp_path, server, monkeypatch):
    monkeypatch.setenv(WEBHOOK_VARIABLE, server.url)
    with closing(campaign_in(tmp_path / "vale")) as campaign:
        yield campaign


@pytest.fixture
def post(campaign, server):
    def post(*options):
        hexmarch("post", campaign.folder, "--yes", *options)
        return server.take()

    return post


def test_what_is_posted_is_what_export_report_gives_before_and_after(campaign, post):
    for told in ("tell ONE", "tell TWO"):
        campaign.do(told, "stay 2 fed")
        report = hexmarch("export", campaign.folder, "report").out
        assert post() == [report.rstrip()]
        assert hexmarch("export", campaign.folder, "report").out == report
    assert "ONE" not in report


def test_the_log_can_follow_a_report_that_has_gone(campaign, post):
    campaign.do("tell ONE", "stay 1 fed")
    post()
    campaign.do("tell TWO", "roll 1d1")
    assert "Roll" not in post()[0]
    (log,) = post("--log")
    assert ("ONE" in log, "TWO" in log, "Roll" in log) == (False, True, True)
    assert post("--log") == post() == []


def test_a_log_that_failed_is_not_passed_over_when_play_goes_on(campaign, post, server):
    campaign.do("tell ONE")
    server.script = [answer(200, b"{}"), answer(500)]
    post("--log")
    campaign.do("tell TWO")
    report, log = post("--log")
    assert ("ONE" in report, "ONE" in log, "TWO" in log) == (False, True, True)


def test_days_before_the_first_post_go_only_when_they_are_asked_for(campaign, post):
    campaign.do("tell ONE", "stay 1 fed", "tell TWO")
    assert "ONE" not in post("--since", "2")[0]
    assert post() == post("--since", "2") == []
    assert "ONE" in post("--until", "1")[0]
