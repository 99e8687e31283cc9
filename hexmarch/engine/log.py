"""The lines of the log."""

from collections.abc import Container
from enum import StrEnum
from hashlib import blake2b
from itertools import count

from msgspec import Struct, json
from msgspec.structs import replace

from hexmarch.engine.facts import Fact
from hexmarch.engine.hexes import Hex

_TOPICS_OF_THE_WORLD = frozenset({"Map", "Tables", "House rule", "Weather", "Calendar"})


class Voice(StrEnum):
    """What sort of thing a log line is, so that a handout can tell the tale apart from the sums."""

    STORY = "story"
    CHECK = "check"
    LEDGER = "ledger"


class Paragraph(StrEnum):
    """Where a line goes in the travel log."""

    SAME = "same"
    NEW = "new"
    TURN = "turn"  # It opens a turn, so the time of day is said.
    TOPIC = "topic"  # One that it shares only with lines of its own topic.
    OWN = "own"


class Obvious(StrEnum):
    """When a line goes without saying."""

    NEVER = "never"
    ONCE_MOVED = "once moved"  # If the party takes a step later that day.
    BEFORE_A_STEP = "before a step"  # Always, since what follows tells of the march.
    AT_DAYS_END = "at day's end"  # If no more of the story follows it that day.


class Story(Struct, frozen=True, omit_defaults=True):
    """How the travel log is to tell a line. A game need give none of it."""

    sentence: str | None = None  # Free of rules talk; "" for none. Without it, a line in the story voice tells itself.
    deed: str = ""  # What "they" do, as in "make camp". The travel log opens it to suit, and any sentence follows.
    small_print: str = ""  # For the GM: the sums that the sentence leaves out. A line in another voice is that already.
    aside: str = ""  # For the players' small print.
    routine: bool = False  # A day that has only such lines is a quiet one.
    paragraph: Paragraph = Paragraph.SAME
    obvious: Obvious = Obvious.NEVER
    names_the_party: bool = False  # So a march that follows can say "they".
    newsworthy: bool = False  # The report tells it too, though it has no fact.


PLAINLY = Story()
AS_TYPED = Story(paragraph=Paragraph.OWN)
OF_AN_ENCOUNTER = Story(paragraph=Paragraph.TOPIC)


class TimeOfDay(Struct, frozen=True):
    turn: int
    hour: int

    def __str__(self) -> str:
        return f"{self.hour:02}:00"


class Line(Struct, frozen=True, omit_defaults=True):
    number: int  # Its place in the log. It counts the secret lines, so the players are never shown it.
    date: int
    day: int
    topic: str
    text: str
    secret: bool
    voice: Voice = Voice.STORY
    path: tuple[Hex, ...] = ()  # The move that was made, from the hex that was left. No mending changes it.
    id: str = ""
    party: str = ""
    time: TimeOfDay | None = None  # In a game that has turns.
    fact: Fact | None = None
    story: Story = PLAINLY
    amended: bool = False
    struck: bool = False

    @property
    def concerns_every_party(self) -> bool:
        """True of the GM's notes on what the parties share."""
        return self.secret and self.topic in _TOPICS_OF_THE_WORLD

    def mended(self, text: str | None) -> "Line":
        """Struck out, or in the GM's words, which then stand for all that the app made of it."""
        if text is None:
            return replace(self, struck=True)
        paragraph = Paragraph.NEW if self.story.paragraph is Paragraph.TURN else self.story.paragraph
        return replace(self, text=text, fact=None, story=Story(paragraph=paragraph), amended=True, struck=False)


def in_words(what: Fact | str, hour: TimeOfDay | None) -> str:
    words = what if isinstance(what, str) else what.words()
    return f"{hour} {words}" if hour else words


def leading_hour(story: Story, time: TimeOfDay | None) -> TimeOfDay | None:
    """Only the line that opens a turn says the hour."""
    return time if story.paragraph is Paragraph.TURN else None


def new_line_id(
    party: str, date: int, topic: str, what: Fact | str, hour: TimeOfDay | None, *, taken: Container[str]
) -> str:
    """Given once, and saved. The same thing played again after an undo gets the same id, and nothing else does."""
    digest = blake2b(json.encode((party, date, topic, what, hour)), digest_size=8).hexdigest()
    return next(id for repeat in count(1) if (id := f"{digest}-{repeat}") not in taken)
