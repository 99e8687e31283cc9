"""What the bridge reports."""

from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True)
class ChatMessage:
    """One message of Roll20's chat. Anyone at the table may have written it."""

    id: str
    markup: str
    speaker_markup: str
    """The `.by` element of the message that this one continues. It is empty if the message names its own speaker."""
    earliest: float
    latest: float
    """It was made between these two moments, by our own `time.time()`. They are equal if it came as it was made."""

    @property
    def as_saved(self) -> str:
        """For a text file, and not a page, which a browser would run."""
        return f"{self.speaker_markup}\n{self.markup}\n"


class Outage(Enum):
    """Why the bridge is down. Each value is a few words for the header."""

    OFF = "off"
    UNREADABLE = "set-up damaged"
    OTHER_WINDOW = "in another window"
    PORT_TAKEN = "port taken"
    NO_TAB = "no tab"
    TAB_CLOSED = "tab closed"
    TAB_SILENT = "tab silent"
    NO_CHAT = "no chat box"
    WRONG_KEY = "wrong key"
    OLD_EXTENSION = "old extension"

    @property
    def advice(self) -> str:
        return _ADVICE[self]


_ADVICE = {
    Outage.OFF: "The bridge is turned off.",
    Outage.UNREADABLE: "The bridge's files cannot be read. Set the bridge up again.",
    Outage.OTHER_WINDOW: "Another Hexmarch window has the bridge. Use it there, or close that window.",
    Outage.PORT_TAKEN: "Another program has the bridge's port. Close that program, or give the bridge a new port.",
    Outage.NO_TAB: "No Roll20 tab has called. In your game's tab, open the Hexmarch extension and choose Use this tab.",
    Outage.TAB_CLOSED: "The Roll20 tab is closed, reloading or out of the game. If need be, choose its tab again.",
    Outage.TAB_SILENT: "The Roll20 tab has stopped answering. If it is still open, go to it, or reload it.",
    Outage.NO_CHAT: "The Roll20 tab shows no chat box. Let the game load, and put the chat back if it is popped out.",
    Outage.WRONG_KEY: "The extension has another key. Set the bridge up again, and load the folder that it names.",
    Outage.OLD_EXTENSION: "The extension is from another version. Set the bridge up again, then reload it and the tab.",
}


@dataclass(frozen=True)
class Up:
    """The chosen tab is answering, and has a chat box."""


@dataclass(frozen=True)
class Down:
    cause: Outage


@dataclass(frozen=True)
class Arrived:
    """Not for a line of our own. An id comes again only if its markup has changed, and then with the same times."""

    message: ChatMessage


@dataclass(frozen=True, eq=False)
class ChatLine:
    """One sending of a text. The same text sent twice is two of these."""

    text: str


@dataclass(frozen=True)
class Shown:
    """The line is in the chat. This can follow an `Unconfirmed`, if Roll20 was slow."""

    line: ChatLine
    message: ChatMessage | None
    """None for a `!` line, which never shows, and counts once it is typed."""


@dataclass(frozen=True)
class Unconfirmed:
    """The line has not shown, and the bridge will not type it from here on."""

    line: ChatLine
    maybe_typed: bool


@dataclass(frozen=True)
class Crashed:
    """A fault in our own code has stopped the bridge."""

    error: Exception


News = Up | Down | Arrived | Shown | Unconfirmed | Crashed
