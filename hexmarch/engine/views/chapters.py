"""The log as the exports have it: a chapter to each day."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from msgspec import Struct

from hexmarch.engine.facts import Fact
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import PLAINLY, Line, Story, TimeOfDay, Voice, in_words, leading_hour

HexPair = tuple[Hex, Hex]


class Entry(Struct, frozen=True):
    """A log line without its number, which would count the secret lines between."""

    id: str
    topic: str
    text: str  # Made afresh from the fact, where there is one.
    voice: Voice
    secret: bool
    time: TimeOfDay | None = None
    fact: Fact | None = None
    story: Story = PLAINLY
    amended: bool = False

    @property
    def label(self) -> str:
        return f"{self.topic} (GM)" if self.secret else self.topic


class Chapter(Struct, frozen=True):
    """One date of the log. If the GM corrected its day's number, each number has a chapter."""

    date: int
    day: int
    entries: tuple[Entry, ...] = ()
    moves: tuple[HexPair, ...] = ()  # Whatever has become of the lines that told of them.


class News(Struct, frozen=True):
    """The part of the log that a report tells."""

    chapters: tuple[Chapter, ...]
    went: tuple[str, ...]  # The members' names.


def chapters_of(log: Iterable[Line]) -> tuple[Chapter, ...]:
    """The log is given with its struck lines, which leave only their moves."""
    chapters = []
    for (date, day), run in groupby(log, key=lambda line: (line.date, line.day)):
        lines = list(run)
        entries = tuple(_entry(line) for line in lines if not line.struck)
        moves = tuple(move for line in lines for move in pairwise(line.path))
        if entries or moves:
            chapters.append(Chapter(date, day, entries, moves))
    return tuple(chapters)


def _entry(line: Line) -> Entry:
    text = in_words(line.fact, leading_hour(line.story, line.time)) if line.fact else line.text
    return Entry(line.id, line.topic, text, line.voice, line.secret, line.time, line.fact, line.story, line.amended)
