"""A running bridge, with the news that it has reported."""

from hexmarch.roll20.bridge.bridge import Bridge
from hexmarch.roll20.bridge.news import Arrived, Down, Shown, Unconfirmed, Up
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

    def is_down(self, cause):
        until(lambda: self.bridge.state == Down(cause), cause)

    def outcome(self, line):
        return until(lambda: [news for news in self.of(Shown | Unconfirmed) if news.line is line], line)[0]

    def send(self, text):
        return self.outcome(self.bridge.send(text))
