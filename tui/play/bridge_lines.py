"""Following each text that is sent over the bridge until it shows in chat. What does not goes to the clipboard."""

from dataclasses import dataclass, field
from functools import partial

from hexmarch.roll20.bridge.bridge import MOST_CHARACTERS, Bridge
from hexmarch.roll20.bridge.news import ChatLine, Shown, Unconfirmed
from tui.play.copying import Copier, Say
from tui.play.players_view import PlayersView
from tui.play.view_state import ViewState


@dataclass
class _Sending:
    what: str
    say: Say
    players: PlayersView | None  # As it was sent.
    awaited: list[ChatLine] = field(default_factory=list)
    missing: list[ChatLine] = field(default_factory=list)
    maybe_typed: bool = False


class SentLines:
    def __init__(self, bridge: Bridge, view: ViewState, copier: Copier, say: Say) -> None:
        self._bridge, self._view, self._copier, self._say = bridge, view, copier, say
        self._sendings: dict[ChatLine, _Sending] = {}

    def send(self, text: str, what: str, say: Say | None = None) -> bool:
        """False if none of it went. How it ends is told in the footer, or to `say`."""
        texts = [line for line in text.splitlines() if line.strip()]
        if any(len(line) > MOST_CHARACTERS for line in texts):
            return False
        sending = _Sending(what, say or self._say, self._view.players)
        for one in texts:
            if line := self._bridge.send(one):
                sending.awaited.append(line)
                self._sendings[line] = sending
            else:
                sending.missing.append(ChatLine(one))
        return bool(sending.awaited)

    def hear(self, news: Shown | Unconfirmed) -> None:
        sending = self._sendings.get(news.line)
        if sending is None:  # The self-test's.
            return
        is_late = news.line in sending.missing
        (sending.missing if is_late else sending.awaited).remove(news.line)
        if isinstance(news, Shown):
            del self._sendings[news.line]
        else:
            sending.missing.append(news.line)
            sending.maybe_typed |= news.maybe_typed
        if sending.awaited:
            return
        tell = partial(self._tell, sending, is_late=is_late)
        if self._view.players is sending.players:
            tell()
        else:  # Even the name of what the GM sent in private may be a secret.
            self._view.for_gm(tell)

    def _tell(self, sending: _Sending, *, is_late: bool) -> None:
        if sending.missing:
            self._copier.copy_unasked("\n".join(line.text for line in sending.missing))
            doubt = f"Roll20 has not shown {sending.what}" if sending.maybe_typed else f"Could not send {sending.what}"
            sending.say(f"{doubt}. What is missing is on the clipboard: look at the chat, then paste it.", "warn")
        elif is_late:
            sending.say(f"Roll20 has shown {sending.what} after all, so do not paste it.", "warn")
        else:
            sending.say(f"Sent {sending.what}.", "good")
