"""The record of what the players' channel has been sent.

A line is known by its id, which owes nothing to its place in the log or to its day's number. So undo, redo and strike
never make a line go twice or be passed over, and a line that is amended or played differently goes as a new one.
"""

from hashlib import blake2b

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.refusals import Impossible
from hexmarch.engine.views.chapters import Entry

RECEIPT_KEY = "discord"
DEAD_WEBHOOK_KEY = "dead webhook"  # The mark of one that Discord says is gone, whichever party's post found it so.
UNKNOWN_ACCOUNT = "unknown/0"  # The party was posted, but how it stood then is not known.


def receipt_key(party_name: str) -> str:
    """Each party has a receipt of its own."""
    return f"{RECEIPT_KEY}/{party_name}" if party_name else RECEIPT_KEY


def mark_of(*words: object) -> str:
    return blake2b(msgspec.json.encode(words), digest_size=8).hexdigest()


class Marks(Struct, frozen=True):
    log: tuple[str, ...] = ()
    party: tuple[str, ...] = ()  # Of the latest account of the party alone, since each replaces the last.

    def plus(self, more: "Marks") -> "Marks":
        same_account = [mark for mark in self.party if not more.party or _account(mark) == _account(more.party[0])]
        return Marks(self.log + more.log, (*same_account, *more.party))


def line_mark(entry: Entry, piece: int) -> str:
    """A long line goes in pieces. Each amendment is news, and is told from the others by what the GM typed."""
    return f"{entry.id}+{mark_of(entry.text)}/{piece}" if entry.amended else f"{entry.id}/{piece}"


def party_mark(account: str, line: int) -> str:
    return f"{account}/{line}"


def _account(mark: str) -> str:
    return mark.partition("/")[0]


class Receipt(Struct, frozen=True):
    posted: Marks = Marks()
    in_doubt: Marks = Marks()  # Kept before a message goes, so that not even a crash can make it go twice.

    @classmethod
    def read(cls, text: str | None) -> "Receipt":
        try:
            return msgspec.json.decode(text, type=cls) if text else cls()
        except msgspec.DecodeError as error:
            raise Impossible("The record of earlier posts cannot be read. Upgrade Hexmarch.") from error

    def __str__(self) -> str:
        return msgspec.json.encode(self).decode()

    def settled(self) -> "Receipt":
        """With whatever was in doubt taken as posted."""
        return replace(self, posted=self.posted.plus(self.in_doubt), in_doubt=Marks())
