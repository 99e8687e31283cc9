"""What has been posted is known by the ids of its lines."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from hexmarch.engine.views.export import player_view
from hexmarch.journal.format_1_log import convert_receipt
from hexmarch.web.recap import build_recap
from hexmarch.web.receipts import RECEIPT_KEY, Marks, Receipt
from tests.journal.test_saved_campaigns import expected_of, opened
from tests.memory_game import campaign_in

A_MARCH = ("declare 0202", "weather Hot", "lead Ash 30", "move 0202", "tell Rain", "tell Rain")


def post(campaign):
    """The marks of the log's lines that would go, which are then taken as posted."""
    recap = build_recap(campaign.player_view(), campaign.receipt(RECEIPT_KEY), with_log=True)
    sent = Marks()
    for message in recap.messages:
        sent = sent.plus(message.marks)
    campaign.keep_receipt(RECEIPT_KEY, str(Receipt(recap.receipt.posted.plus(sent))))
    return list(sent.log)


def marks(lines):
    return [f"{line.id}/0" for line in lines if not line.secret]


@pytest.fixture
def campaign(tmp_path):
    with closing(campaign_in(tmp_path / "vale")) as campaign:
        campaign.do(*A_MARCH)
        post(campaign)
        yield campaign


def test_the_very_same_thing_played_again_is_not_posted_twice(campaign):
    campaign.do("undo")
    campaign.do("note This moves every line down.", *A_MARCH)
    assert post(campaign) == []


def test_only_what_was_played_differently_is_posted(campaign):
    campaign.do("undo")
    lines = campaign.do(*(command.replace("Ash 30", "Ash 22") for command in A_MARCH)).lines
    assert post(campaign) == marks(line for line in lines if line.topic == "Lead the March") != []


def test_correcting_the_day_posts_nothing_again(campaign):
    lines = campaign.do("day 9", "tell Later.").lines
    assert post(campaign) == marks(lines) != []


def test_wording_is_not_what_counts(campaign):
    reworded = [replace(line, text="Other words.", fact=None) for line in campaign.log()]
    view = player_view(campaign.position, campaign.name, reworded)
    assert build_recap(view, campaign.receipt(RECEIPT_KEY)).messages == ()


@pytest.mark.parametrize("name", ["verdigras-mid-step", "dae-mid-step"])
def test_what_format_1_had_posted_stays_posted(name, tmp_path):
    with opened(f"format-1/{name}", tmp_path) as campaign:
        converted = campaign.receipt(RECEIPT_KEY)
        with campaign.store.transaction(write=True):  # As when an old backup is restored under a newer receipt.
            convert_receipt(campaign.store, campaign.head.step)
        assert campaign.receipt(RECEIPT_KEY) == converted
        unposted = campaign.log(expected_of(campaign)["posted_up_to"] + 1)
        assert [mark.partition("/")[0] for mark in post(campaign)] == [line.id for line in unposted if not line.secret]


def test_an_upgrade_alone_is_no_news(tmp_path):
    with opened("format-1/dae-mid-step", tmp_path) as campaign:
        campaign.do(f"undo to {expected_of(campaign)['posted_up_to']}")
        assert build_recap(campaign.player_view(), campaign.receipt(RECEIPT_KEY)).messages == ()
        campaign.do("tell Dawn.")
        assert build_recap(campaign.player_view(), campaign.receipt(RECEIPT_KEY)).map_png
