"""Posting to a webhook on loopback."""

import io
import logging
import os
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from config.settings import WEBHOOK_VARIABLE, load_settings, settings_path
from hexmarch.campaign.posting import recap_maker, send
from hexmarch.engine.refusals import Refusal
from hexmarch.web.discord import check_webhook
from tests.memory_game import campaign_in
from tests.web.server import TOKEN, answer, endless, hang, hang_up
from tui.cli.main import run

OK = answer(200, b"{}")


@pytest.fixture
def campaign(tmp_path):
    with closing(campaign_in(tmp_path / "vale")) as campaign:
        yield campaign


@pytest.fixture
def expected(campaign):
    """The report, and the two messages of a long log."""
    campaign.do(*(f"tell {letter * 700}" for letter in "abcd"))
    contents = [message.content for message in recap_of(campaign).messages]
    assert len(contents) == 3
    return contents


def recap_of(campaign, again=False):
    """With the log where it is long, as `expected` makes it, so that there are several messages."""
    return recap_maker(campaign, with_log=any(len(line.text) > 500 for line in campaign.log()), again=again)()


def post(campaign, webhook, *, again=False, report=lambda _: None, cancel=None):
    """Returns the refusal, if there is one."""
    try:
        send(recap_of(campaign, again), webhook, campaign, report, cancel or Event())
    except Refusal as refusal:
        said, shown = str(refusal), "".join(traceback.format_exception(refusal))
    else:
        return None
    assert TOKEN not in shown
    return said


def test_a_post_goes_as_discord_asks_and_leaves_no_trace_of_the_webhook(campaign, expected, server, caplog):
    caplog.set_level(logging.DEBUG)
    picture = recap_of(campaign).map_png
    assert post(campaign, f"{server.url}?thread_id=7&wait=false") is None
    for request in server.requests:
        assert request.path == f"/api/{TOKEN}?thread_id=7&wait=true"
        assert request.payload["allowed_mentions"] == {"parse": []}
    assert [request.parts.get("files[0]") for request in server.requests] == [picture, None, None]
    assert server.take() == expected
    assert not recap_of(campaign).messages
    assert not campaign.refresh()
    assert TOKEN not in caplog.text
    assert all(TOKEN.encode() not in path.read_bytes() for path in campaign.folder.rglob("*") if path.is_file())


def test_since_the_last_post_holds_through_undo_strike_and_amend(campaign, server):
    def news(*commands):
        lines = [line for command in commands for line in campaign.do(command).lines]
        assert post(campaign, server.url) is None
        return [word for word in "\n".join(server.take()).split() if word.isupper()], lines

    told, (first, second, _) = news("tell ONE", "tell TWO", "tell THREE")
    assert told == ["ONE", "TWO", "THREE"]
    assert news("undo", "tell FOUR")[0] == ["FOUR"]
    assert news("undo")[0] == news("redo")[0] == []
    assert news(f"strike {first.number}", "tell FIVE")[0] == ["FIVE"]
    assert news(f"amend {second.number} SIX")[0] == ["SIX"]
    assert news("tell FIVE", "stay 1", "tell ONE")[0] == ["FIVE", "ONE"]


def test_a_change_to_the_map_alone_is_news_and_a_secret_is_not(campaign, server):
    post(campaign, server.url)
    campaign.do("note Hush.")
    assert not recap_of(campaign).messages
    campaign.do("fog 0505 seen")
    assert recap_of(campaign).map_png


@pytest.mark.parametrize(
    "failure",
    [answer(500, TOKEN.encode()), answer(400), answer(307, Location="/elsewhere"), answer(429, Retry_After=3600)],
    ids=["500", "400", "redirect", "long wait"],
)
def test_after_a_failure_part_way_only_the_rest_is_sent(campaign, expected, server, failure):
    server.script = [OK, failure]
    assert "1 of 3 messages went" in post(campaign, server.url)
    assert server.take() == expected[:2]
    assert post(campaign, server.url) is None
    assert [content.replace(" (continued)", "") for content in server.take()] == expected[1:]


def test_a_line_struck_after_a_failure_is_never_sent(campaign, server):
    (slip,) = campaign.do("tell The mayor did it.").lines
    server.script = [answer(503)]
    assert "Nothing was posted" in post(campaign, server.url)
    campaign.do(f"strike {slip.number}")
    post(campaign, server.url)
    assert "mayor" not in server.take()[-1]


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize(
    "failure",
    [hang, hang_up, answer(504), endless(b"HTTP/1.1 200 OK\r\nX: ", b"x", 0.05)],
    ids=["hang", "hung up", "504", "drip"],
)
def test_a_message_in_doubt_goes_again_only_when_asked(campaign, expected, server, deaf_url, failure):
    server.script = [OK, failure]
    assert "Message 2 of 3 may have been posted" in post(campaign, server.url)
    assert server.take() == expected[:2]
    assert "Nothing was posted" in post(campaign, deaf_url)
    rest = recap_of(campaign)
    assert rest.in_doubt
    assert "aaa" not in rest.preview
    assert post(campaign, server.url, again=True) is None
    assert [content.replace(" (continued)", "") for content in server.take()] == expected[1:]
    assert not recap_of(campaign).in_doubt


def test_an_endless_reply_is_not_read(campaign, server):
    server.script = [endless(), endless(b"HTTP/1.1 429 Slow\r\nRetry-After: 0\r\n\r\n")]
    assert post(campaign, server.url) is None
    campaign.do("tell More.")
    assert post(campaign, server.url) is None
    assert len(server.requests) == 3


def test_a_429_is_waited_out_but_not_for_ever(campaign, server):
    slow_down, said = answer(429, b'{"retry_after": 0.1}', Retry_After=900), []
    server.script = [slow_down]
    assert post(campaign, server.url, report=said.append) is None
    assert said == ["Posting message 1 of 1.", "Discord asks for a wait of 0.1 seconds."]
    assert len(server.take()) == 2
    campaign.do("tell More.")
    server.script = [slow_down] * 20
    assert "Nothing was posted" in post(campaign, server.url)
    assert len(server.take()) == 6


def test_a_webhook_that_is_gone_is_not_used_again(campaign, server):
    server.script = [answer(404)]
    assert "404" in post(campaign, server.url)
    assert "404" in post(campaign, server.url)
    assert len(server.take()) == 1
    assert post(campaign, f"{server.url}-new") is None


def test_cancelling_ends_a_wait(campaign, server):
    server.script, cancel = [answer(429, b'{"retry_after": 59}')], Event()
    said = post(campaign, server.url, report=lambda news: "wait" in news and cancel.set(), cancel=cancel)
    assert said == "Cancelled. Nothing was posted."
    assert recap_of(campaign).messages


def test_two_posts_at_once_do_not_double_up_and_play_goes_on(campaign, server):
    arrived, cancel, recap = Event(), Event(), recap_of(campaign)
    server.script = [lambda handler: (arrived.set(), hang(handler))]
    with ThreadPoolExecutor() as threads:
        first = threads.submit(send, recap, server.url, campaign, lambda _: None, cancel)
        assert arrived.wait(30)
        campaign.do("tell Meanwhile.")
        assert "under way" in post(campaign, server.url)
        cancel.set()
        assert "Cancelled. Message 1 of 1 may have been posted" in str(first.exception())
    with pytest.raises(Refusal, match="Another post was made"):
        send(recap, server.url, campaign, lambda _: None, Event())
    assert len(server.requests) == 1


@pytest.mark.parametrize("start", ["http://discord.example/", "http://127.0.0.1.example/", "", "ftp://127.0.0.1/"])
def test_plain_http_is_for_loopback_alone(start):
    with pytest.raises(Refusal, match="not an https address") as caught:
        check_webhook(start + TOKEN)
    assert TOKEN not in str(caught.value)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes.")
def test_a_settings_file_with_a_webhook_is_closed_to_others(server):
    path = settings_path()
    path.parent.mkdir(parents=True)
    path.write_text(f'discord_webhook = " {server.url}"', encoding="utf-8")
    path.chmod(0o644)
    assert load_settings().webhook == server.url
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(("typed", "code", "posts"), [("y\n", 0, 1), ("n\n", 0, 0), ("", 2, 0)])
def test_post_shows_the_recap_and_waits_for_approval(campaign, server, monkeypatch, capsys, typed, code, posts):
    monkeypatch.setenv(WEBHOOK_VARIABLE, server.url)
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert run(["post", str(campaign.folder)]) == code
    assert "Ash, Bryn" in capsys.readouterr().out
    assert len(server.requests) == posts


def test_post_yes_needs_only_a_webhook(campaign, server, monkeypatch, capsys):
    command = ["post", str(campaign.folder), "--yes"]
    assert run(command) == 2
    assert WEBHOOK_VARIABLE in capsys.readouterr().err
    monkeypatch.setenv(WEBHOOK_VARIABLE, server.url)
    assert [run(command), run(command)] == [0, 0]
    assert capsys.readouterr().out == "Posted 1 message.\nNothing is new since the last post.\n"
    assert len(server.requests) == 1


def test_what_was_posted_stays_posted_for_each_party_apart(campaign, server, monkeypatch):
    monkeypatch.setenv(WEBHOOK_VARIABLE, server.url)
    campaign.do("tell at home", "form Alpha Ash", "tell afield")

    def posted(*more):
        run(["post", str(campaign.folder), "--yes", *more])
        text = "".join(server.take())
        return [told for told in ("at home", "afield", "later") if told in text], bool(text)

    assert posted() == (["afield"], True)
    assert posted("--for", "Party") == (["at home"], True)
    assert posted() == posted("--for", "Party") == ([], False)
    campaign.do("tell later", "switch Party", "merge Alpha")
    assert posted("--for", "Alpha") == (["later"], True)
