"""The record of what the players' channel has been sent.

A line is known by its id, which owes nothing to its place in the log or to its day's number. So undo, redo and strike
never make a line go twice or be passed over, and a line that is amended or played differently goes as a new one.
"""

import re
from hashlib import blake2b

import msgspec
from msgspec import Struct

from hexmarch.engine.log import Line
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.views.chapters import Entry

RECEIPT_KEY = "discord"
DEAD_WEBHOOK_KEY = "dead webhook"  # The mark of one that Discord says is gone, whichever party's post found it so.


def receipt_key(party_name: str) -> str:
    """Each party has a receipt of its own."""
    return f"{RECEIPT_KEY}/{party_name}" if party_name else RECEIPT_KEY


def mark_of(*words: object) -> str:
    return blake2b(msgspec.json.encode(words), digest_size=8).hexdigest()


class Marks(Struct, frozen=True):
    reported: tuple[str, ...] = ()  # The lines that a report covered...
    promised: tuple[str, ...] = ()  # ...or one that the full log was to follow.
    log: tuple[str, ...] = ()  # Those that went word for word.
    last_report: tuple[str, ...] = ()
    map: str = ""  # The latest.

    @property
    def told(self) -> set[str]:
        return {*self.reported, *self.promised, *self.log}

    def plus(self, more: "Marks") -> "Marks":
        return Marks(
            reported=self.reported + more.reported,
            promised=self.promised + more.promised,
            log=self.log + more.log,
            last_report=more.last_report or self.last_report,
            map=more.map or self.map,
        )


def line_mark(line: Entry | Line, piece: int = 0) -> str:
    """A long line goes in pieces. Each amendment is news, and is told from the others by what the GM typed."""
    return f"{line.id}+{mark_of(line.text)}/{piece}" if line.amended else f"{line.id}/{piece}"


def id_in(mark: str) -> str:
    return re.split("[+/]", mark)[0]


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

    def taken(self, *, again: bool) -> "Receipt":
        """To post again is to take whatever was in doubt as lost."""
        return Receipt(self.posted) if again else self

    def settled(self) -> "Receipt":
        """With whatever was in doubt taken as posted."""
        return Receipt(self.posted.plus(self.in_doubt))
