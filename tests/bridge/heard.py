"""A running bridge, with the news that it has reported."""

from hexmarch.roll20.bridge.bridge import Bridge
from hexmarch.roll20.bridge.news import Arrived, Down, Outage, Shown, Unconfirmed, Up
from tests.bridge.chromium import until


class Heard:
    def __init__(self, home):
        self.news = []
        self.bridge = Bridge(home, self.news.append)
        self.bridge.start()
        until(lambda: self.news, "the first news")

    def of(self, kind):
        return [news for news in self.news if isinstance(news, kind)]

    @property
    def messages(self):
        return [news.message for news in self.of(Arrived)]

    def message(self, id):
        return until(lambda: [message for message in self.messages if message.id == id], f"message {id}")[0]

    def is_up(self):
        until(lambda: self.bridge.state == Up(), "the bridge to be up")

    def is_down(self, *causes):
        until(lambda: self.bridge.state in map(Down, causes), causes)

    def has_lost_the_tab(self):
        """One that goes between two of its requests has no request to hang up."""
        self.is_down(Outage.TAB_CLOSED, Outage.TAB_SILENT)

    def holds_a_request(self):
        """After this, the tab's going is noticed at once. It types a line, whose report comes in the next request."""
        self.is_up()
        assert isinstance(self.send("!ready"), Shown)

    def outcome(self, line):
        return until(lambda: [news for news in self.of(Shown | Unconfirmed) if news.line is line], line)[0]

    def send(self, text):
        return self.outcome(self.bridge.send(text))
