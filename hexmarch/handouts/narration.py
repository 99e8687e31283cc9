"""The travel log's passages, set as paragraphs. The wording varies only with what the players were told before."""

from collections import Counter, deque
from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from hexmarch.engine.facts import EncounterMet, MealServed, ReadOut, SitesFound, Walked
from hexmarch.engine.log import Paragraph, TimeOfDay
from hexmarch.engine.text import counted, joined, listed
from hexmarch.engine.views.chapters import Entry
from hexmarch.engine.views.export import View
from hexmarch.engine.world import Road, SiteKind
from hexmarch.handouts.document import Style, Text
from hexmarch.handouts.marches import march_in_words
from hexmarch.handouts.passages import Passage
from hexmarch.handouts.sentences import meeting_in_words, with_a_stop
from hexmarch.handouts.tale import is_told, named_before_described, sentence_of, without_the_obvious

# By the hour that each part of the day runs up to.
_TIMES = {
    5: ("In the small hours", "Deep in the night", "Before dawn"),
    9: ("At first light", "Early in the day", "At daybreak", "At dawn"),
    12: ("Later in the morning", "Towards midday", "Before noon"),
    17: ("In the afternoon", "After midday", "That afternoon"),
    21: ("In the evening", "Towards dusk", "At sundown", "As the light goes"),
    24: ("After dark", "Late that night", "When night has fallen"),
}
_NEXT = ("Then", "After that", "Next")
_ONWARD = ("From there", "Then", "After that")
_UNNAMED = ("They have an encounter.", "There is an encounter.", "An encounter follows.")


class _Subject(Enum):
    THE_PARTY = auto()
    THEY = auto()
    OTHER = auto()


class Narrator:
    """Give it the passages in order: it remembers how it has put things, so as to put them differently."""

    def __init__(self, view: View) -> None:
        self._layout, self._sights = view.layout, view.hexes
        self._uses = Counter[object]()
        self._routine: set[str] = set()  # The last passage's sentences for what happens every day.
        self._hunger = ""
        self._is_by_a_river = False
        self._begin()

    def _begin(self) -> None:
        self._subject = _Subject.OTHER  # Of the last sentence.
        self._has_marched = False
        self._turn: TimeOfDay | None = None  # One that has opened, until a sentence has said when it is.
        self._part_of_day = 0

    def tell(self, passage: Passage) -> list[Text]:
        self._begin()
        if passage.is_more_of_the_same:
            return [Text(self._more_of_the_same(passage))]
        entries = named_before_described(without_the_obvious(passage.public))
        yesterdays, self._routine = self._routine, {sentence_of(entry) for entry in entries if entry.story.routine}
        fresh = (one for one in entries if one.story.deed or not (one.story.routine and sentence_of(one) in yesterdays))
        paragraphs = self._paragraphs(deque(one for one in fresh if is_told(one) or _opens_a_turn(one)))
        already_said, self._hunger = self._hunger, _hunger(passage)
        if self._hunger not in ("", already_said):
            paragraphs.append(Text(self._hunger))
        return paragraphs

    def _paragraphs(self, rest: deque[Entry]) -> list[Text]:
        paragraphs: list[Text] = []
        before = None
        while rest:
            entry = rest.popleft()
            if _opens_a_turn(entry):
                self._turn = entry.time
            if not is_told(entry):
                continue
            text = self._words(entry, rest)
            if isinstance(entry.fact, ReadOut):
                paragraphs.append(Text(text, Style.QUOTE))
            elif before is None or _opens_a_paragraph(entry, before):
                paragraphs.append(Text(text))
            else:
                paragraphs[-1] = replace(paragraphs[-1], text=joined(with_a_stop(paragraphs[-1].text), text))
            before = entry
        return paragraphs

    def _words(self, entry: Entry, rest: deque[Entry]) -> str:
        if isinstance(entry.fact, Walked):
            return self._march(entry.fact, rest)
        deed = self._deed(entry.story.deed) if entry.story.deed else ""
        sentence = sentence_of(entry)
        if isinstance(entry.fact, EncounterMet):
            sentence = meeting_in_words(entry.fact.told) if entry.fact.told else self._one_of(_UNNAMED)
        if sentence:
            self._subject = _Subject.THE_PARTY if entry.story.names_the_party else _Subject.OTHER
        return joined(deed, sentence)

    def _deed(self, deed: str) -> str:
        opening = self._opening(_NEXT)
        self._subject = _Subject.OTHER if opening else _Subject.THEY
        return f"{opening} they {deed}." if opening else f"They {deed}."

    def _opening(self, links: Sequence[str]) -> str:
        """The time of day if that has moved on, or else a link if the last sentence began as this one would."""
        if turn := self._turn:
            self._turn, before = None, self._part_of_day
            self._part_of_day = next((end for end in _TIMES if turn.hour < end), min(_TIMES))
            return self._one_of(links if self._part_of_day == before else _TIMES[self._part_of_day])
        return self._one_of(links) if self._subject is _Subject.THEY else ""

    def _march(self, step: Walked, rest: deque[Entry]) -> str:
        steps, finds = _whole_march(step, rest)
        steps = [self._by_its_town(one) for one in steps]
        last = steps[-1]
        steps[-1] = replace(last, river=last.river and not self._is_by_a_river)
        self._is_by_a_river = last.river
        opening = self._opening(_ONWARD) or (self._one_of(_ONWARD) if self._has_marched else "")
        first = not opening and self._subject is not _Subject.THE_PARTY
        self._has_marched = True
        self._subject = _Subject.OTHER if opening or first else _Subject.THEY
        return march_in_words(
            steps, self._layout, first=first, finds=finds, opening=opening, turn=self._count(step.way)
        )

    def _by_its_town(self, step: Walked) -> Walked:
        """Coming back to a settlement, they need not hear again of all that is in it."""
        sight = self._sights.get(step.end)
        if sight is None:
            return step
        towns = {site.name for site in sight.sites if site.kind is SiteKind.SETTLEMENT}
        return replace(step, sites=tuple(name for name in step.sites if name in towns) or step.sites)

    def _more_of_the_same(self, passage: Passage) -> str:
        days = passage.last_day - passage.first_day + 1
        steps = [entry.fact for entry in passage.public if isinstance(entry.fact, Walked)]
        if not steps:
            return f"They stay on for {counted(days, 'more quiet day')}." if days > 1 else "Another quiet day passes."
        if len({step.way for step in steps}) > 1:
            steps = [replace(step, way=Road.NONE) for step in steps]
        opening = f"For {counted(days, 'more quiet day')}" if days > 1 else "On another quiet day"
        return march_in_words(steps, self._layout, first=False, opening=opening, turn=self._count(steps[0].way))

    def _one_of(self, wordings: Sequence[str]) -> str:
        return wordings[self._count(wordings) % len(wordings)]

    def _count(self, what: object) -> int:
        """How often it has come up before."""
        self._uses[what] += 1
        return self._uses[what] - 1


def _opens_a_turn(entry: Entry) -> bool:
    return entry.story.paragraph is Paragraph.TURN


def _opens_a_paragraph(entry: Entry, before: Entry) -> bool:
    if isinstance(before.fact, ReadOut) or before.story.paragraph is Paragraph.OWN:
        return True
    if entry.story.paragraph in (Paragraph.NEW, Paragraph.OWN) or isinstance(entry.fact, EncounterMet):
        return True
    return entry.topic != before.topic and Paragraph.TOPIC in (entry.story.paragraph, before.story.paragraph)


def _whole_march(step: Walked, rest: deque[Entry]) -> tuple[list[Walked], str]:
    """Takes from `rest` the steps that carry it on, in this turn or the next, and what is found at its end."""
    steps = [step]
    while onward := next((entry for entry in rest if is_told(entry)), None):
        fact, at = onward.fact, steps[-1].end
        is_a_find = isinstance(fact, SitesFound) and fact.hex == at
        if not is_a_find and not (isinstance(fact, Walked) and (fact.way, fact.start) == (step.way, at)):
            break
        while rest.popleft() is not onward:
            pass
        if isinstance(fact, SitesFound):
            return steps, listed(fact.sites)
        if isinstance(fact, Walked):
            steps.append(fact)
    return steps, ""


def _hunger(passage: Passage) -> str:
    """Of the meals that have no story of their own, such as those of a stay."""
    since: dict[str, int] = {}
    for chapter in passage.chapters:
        for entry in chapter.entries:
            if isinstance(entry.fact, MealServed) and not is_told(entry):
                for supply, _ in entry.fact.short:
                    since.setdefault(supply, chapter.day)
    sentences = []
    for day in sorted(set(since.values())):
        wanting = " or ".join(supply for supply, first in since.items() if first == day)
        opening = "There" if day == passage.first_day else f"From day {day} there"
        sentences.append(f"{opening} is not enough {wanting} to go round.")
    return joined(*sentences)
