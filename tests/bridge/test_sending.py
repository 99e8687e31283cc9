"""A line is handed over at most once, and counts as sent only when it shows."""

import pytest

from config import folders
from hexmarch.engine.refusals import Impossible
from hexmarch.roll20.bridge import exchange, inbox, outbox
from hexmarch.roll20.bridge.echoes import is_echo, shown_words, typed_words
from hexmarch.roll20.bridge.news import Crashed, Outage, Shown, Unconfirmed
from hexmarch.roll20.template import button, card, inert, lines
from tests.bridge.chromium import until
from tests.bridge.fake_tab import FakeTab, reply_on
from tests.bridge.heard import Heard


@pytest.fixture
def fake(heard, pairing):
    return FakeTab(pairing, clock_ahead=3600).greet()


def handed(heard, fake, text):
    waiting = fake.wait()
    heard.is_up()
    line = heard.bridge.send(text)
    return line, reply_on(waiting)["order"]


def test_a_line_counts_once_it_shows_and_not_for_talk_or_history(heard, fake):
    line, order = handed(heard, fake, "Roll for the lead")
    assert order["until"] - fake.now <= outbox.SECONDS_TO_TYPE * 1000 + 100
    assert order["until"] > fake.now - 60_000
    fake.ask(typing={"number": order["number"], "typed": True})
    fake.show("Who rolls?")
    fake.show("Gwen: Roll for the lead", age=600)
    assert heard.of(Shown) == []
    id = fake.show("Gwen (GM): Roll for the lead")
    fake.show("Gwen (GM): Roll for the lead, drawn again", id=id)
    assert [(news.line, news.message.id) for news in heard.of(Shown)] == [(line, id)]
    assert len(heard.messages) == 2


def test_a_mod_line_counts_once_it_is_typed(heard, fake):
    line, order = handed(heard, fake, "!hexmarch 1/1")
    assert heard.of(Shown) == []
    fake.ask(typing={"number": order["number"], "typed": True})
    assert heard.of(Shown) == [Shown(line, None)]


def test_the_same_text_sent_twice_must_show_twice(heard, fake):
    (first, _), (second, _) = handed(heard, fake, "Again"), handed(heard, fake, "Again")
    fake.show("Again")
    assert [news.line for news in heard.of(Shown)] == [first]
    fake.show("Again.")
    assert [news.line for news in heard.of(Shown)] == [first, second]


def test_a_line_whose_reply_was_lost_is_not_handed_over_again(heard, fake, monkeypatch):
    monkeypatch.setattr(outbox, "SECONDS_TO_SHOW", 0.05)
    line, _ = handed(heard, fake, "Lost")
    assert heard.outcome(line) == Unconfirmed(line, maybe_typed=True)
    assert handed(heard, fake, "Next")[1]["text"] == "Next"
    fake.show("Lost")
    assert [news.line for news in heard.of(Shown)] == [line]


def test_a_line_that_waited_does_not_turn_up_when_the_tab_is_back(heard, fake, monkeypatch):
    monkeypatch.setattr(exchange, "SECONDS_TO_CALL_AGAIN", 0.5)
    waiting = fake.wait()
    heard.is_up()
    _, second = heard.bridge.send("First"), heard.bridge.send("Second")
    reply_on(waiting)
    assert heard.outcome(second) == Unconfirmed(second, maybe_typed=False)
    heard.is_down(Outage.TAB_SILENT)
    assert heard.bridge.send("While down") is None
    assert handed(heard, fake, "Later")[1]["text"] == "Later"


def test_the_tab_chosen_last_has_the_bridge_and_none_of_the_other_tabs_lines(heard, fake, pairing):
    handed(heard, fake, "First")
    left = heard.bridge.send("For the first tab")
    with FakeTab(pairing, page="other", chosen=2).greet().wait():
        assert heard.outcome(left) == Unconfirmed(left, maybe_typed=False)
        assert fake.ask(waits=True, sightings=[fake.sighting("20")])["passed_over"]
    assert heard.messages == []
    heard.is_down(Outage.TAB_CLOSED)


def test_stopping_accounts_for_every_line(heard, fake):
    first, _ = handed(heard, fake, "First")
    second = heard.bridge.send("Second")
    heard.bridge.stop()
    assert set(heard.of(Unconfirmed)) == {Unconfirmed(first, maybe_typed=True), Unconfirmed(second, maybe_typed=False)}


@pytest.mark.parametrize("text", ["/w gm One\nTwo", "/w gm One\rTwo", "/w gm One\u2028Two", "", "x" * 50_001], ids=len)
def test_what_is_not_one_line_of_chat_is_refused(heard, text):
    with pytest.raises(Impossible):
        heard.bridge.send(text)


def test_a_fault_of_our_own_is_reported(pairing, monkeypatch):
    heard = Heard(folders.bridge_folder())
    fake = FakeTab(pairing).greet()
    monkeypatch.setattr(inbox.Inbox, "take", lambda *_: 1 / 0)
    with fake.wait():
        assert isinstance(until(lambda: heard.of(Crashed))[0].error, ZeroDivisionError)
    heard.bridge.stop()


CARD = card("Day 1", [("Lead", lines(["Åsa & Bo", "DC 15"]) + button("Roll 1d20", "/r 1d20 Lead"))], whisper=True)


@pytest.mark.parametrize(
    ("line", "markup", "is_it"),
    [
        (CARD, "(To GM): <caption>Day 1</caption><td>Lead</td>Åsa &amp; Bo<br>DC 15<a href='!x'>Roll 1d20</a>", True),
        (CARD, "(To GM): <caption>Day 2</caption><td>Lead</td>Åsa &amp; Bo<br>DC 12<a href='!x'>Roll 1d20</a>", False),
        ('/w "Old Tom" **Run** [[1d6]] feet', "(To Old Tom): <b>Run</b> <span>4</span> feet", True),
        (inert("a <b> c"), "a &lt;b&gt; c", True),
        ("[[1d6]]", "Anything", False),
        ("Hello", "&#" + "1" * 5000 + ";" + "<" * 5000, False),
    ],
    ids=range(6),
)
def test_a_line_is_known_by_its_words(line, markup, is_it):
    assert is_echo(typed_words(line), shown_words(markup)) is is_it
