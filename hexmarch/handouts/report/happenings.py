"""What a report can tell of each day, a sentence at a time."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from hexmarch.engine import facts
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Paragraph, Voice
from hexmarch.engine.text import clean_line, joined, listed
from hexmarch.engine.views.chapters import Entry
from hexmarch.engine.views.export import View
from hexmarch.handouts.places import at_place
from hexmarch.handouts.sentences import meeting_in_words
from hexmarch.handouts.tale import sentence_of


class Interest(Enum):
    DEATH = auto()
    OWN_WORDS = auto()
    FIND = auto()
    MEETING = auto()
    COMPANY = auto()
    DELAY = auto()
    DEED = auto()


class Happening(NamedTuple):
    order: int  # Its line's place among those of the news.
    day: int
    interest: Interest
    text: str
    where: str  # As in "in the forest". Empty if that is not known, or the text says it.
    fact: facts.Fact | None


def entries_of(view: View) -> list[tuple[int, Entry]]:
    """Each with its day."""
    return [(chapter.day, entry) for chapter in view.news.chapters for entry in chapter.entries]


def happenings(view: View) -> list[Happening]:
    days = entries_of(view)
    entries = [entry for _, entry in days]
    found: list[Happening] = []
    for order, ((day, entry), hex) in enumerate(zip(days, _whereabouts(entries, view.at), strict=True)):
        if told := _told(entries, order):
            interest, text = told
            names_its_place = interest in (Interest.FIND, Interest.DELAY, Interest.DEED)
            where = at_place(view, hex, numbered=False) if hex and not names_its_place else ""
            found.append(Happening(order, day, interest, clean_line(text), where, entry.fact))
    return found


def _whereabouts(entries: Sequence[Entry], end: Hex) -> Iterator[Hex | None]:
    """Each line's hex. Where the steps before and after disagree, a ruling moved the party."""
    left_at: Hex | None = None
    waiting = 0
    for entry in entries:
        waiting += 1
        if isinstance(step := entry.fact, facts.Walked):
            yield from [step.start if left_at in (None, step.start) else None] * waiting
            left_at, waiting = step.end, 0
    yield from [end if left_at in (None, end) else None] * waiting


def _told(entries: Sequence[Entry], order: int) -> tuple[Interest, str] | None:
    entry = entries[order]
    match entry.fact:
        case None if _is_the_gms_own(entry):
            return Interest.OWN_WORDS, entry.text
        case facts.Died(who):
            return Interest.DEATH, f"{listed(who)} {'die' if who[1:] else 'dies'}."
        case facts.EncounterMet(told):
            meeting = meeting_in_words(told) if told else _unnamed_meeting(entries, order)
            return (Interest.MEETING, meeting) if meeting else None
        case facts.PartiesMerged(members=members) if members:
            return Interest.COMPANY, f"{listed(members)} {'join' if members[1:] else 'joins'} them."
        case facts.Stayed() as stay:
            return Interest.DELAY, stay.words()
        case facts.WayLost():
            return Interest.DELAY, "They lose their way."
    if entry.story.newsworthy:
        return Interest.DEED, f"They {entry.story.deed}." if entry.story.deed else sentence_of(entry)
    find = _find(entry.fact)
    return (Interest.FIND, find) if find else None


def _unnamed_meeting(entries: Sequence[Entry], order: int) -> str:
    """How it began is all that there is to tell, and even that gives way to the GM's own line on it."""

    def is_part_of_it(entry: Entry) -> bool:
        return entry.topic == entries[order].topic and entry.fact is None and not entry.amended

    later = (entries[place] for place in range(order + 1, len(entries)))
    how = list(takewhile(is_part_of_it, later))
    after = order + 1 + len(how)
    if after < len(entries) and entries[after].fact is None and _is_the_gms_own(entries[after]):
        return ""
    return joined("They have an encounter.", *map(sentence_of, how))


def _find(fact: facts.Fact | None) -> str:
    match fact:
        case facts.SitesFound(hex, sites, called):
            return f"They find {listed(sites)} ({called or hex})."
        case facts.SearchMade(called=called, sites=sites) if sites:
            return f"A search of {called} turns up {listed(sites)}."
        case facts.SiteRevealed(called, site):
            return f"They learn of {site} ({called})."
        case facts.SitesSighted(who, called, sites):
            return f"{who} sights {listed(sites)} in the distance ({called})."
    return ""


def _is_the_gms_own(entry: Entry) -> bool:
    if entry.amended:
        return entry.voice is Voice.STORY
    return entry.topic == "Story" or (entry.topic == "Found" and entry.story.paragraph is Paragraph.OWN)
