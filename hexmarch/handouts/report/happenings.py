"""What a report can tell of each day, a sentence at a time."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from hexmarch.engine import facts
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Paragraph, Voice
from hexmarch.engine.text import clean_line, listed
from hexmarch.engine.views.chapters import Entry
from hexmarch.engine.views.export import View
from hexmarch.handouts.places import at_place
from hexmarch.handouts.sentences import meeting_in_words


class Interest(Enum):
    DEATH = auto()
    OWN_WORDS = auto()
    FIND = auto()
    MEETING = auto()
    COMPANY = auto()
    DELAY = auto()


class Happening(NamedTuple):
    order: int
    day: int
    interest: Interest
    text: str
    where: str  # As in "in the forest". Empty if that is not known, or the text says it.


def happenings(view: View) -> list[Happening]:
    found: list[Happening] = []
    for day, entry, hex in _whereabouts(view):
        if told := _told(entry):
            interest, text = told
            names_its_place = interest in (Interest.FIND, Interest.DELAY)
            where = at_place(view, hex, numbered=False) if hex and not names_its_place else ""
            found.append(Happening(len(found), day, interest, clean_line(text), where))
    return found


def _whereabouts(view: View) -> Iterator[tuple[int, Entry, Hex | None]]:
    """Each line with its day and its hex. Where the steps before and after disagree, a ruling moved the party."""
    left_at: Hex | None = None
    since: list[tuple[int, Entry]] = []

    def placed(next_at: Hex) -> list[tuple[int, Entry, Hex | None]]:
        return [(day, entry, next_at if left_at in (None, next_at) else None) for day, entry in since]

    for chapter in view.news.chapters:
        for entry in chapter.entries:
            if isinstance(entry.fact, facts.Walked):
                yield from placed(entry.fact.start)
                left_at, since = entry.fact.end, []
            else:
                since.append((chapter.day, entry))
    yield from placed(view.at)


def _told(entry: Entry) -> tuple[Interest, str] | None:
    match entry.fact:
        case None if _is_the_gms_own(entry):
            return Interest.OWN_WORDS, entry.text
        case facts.Died(who):
            return Interest.DEATH, f"{listed(who)} {'die' if who[1:] else 'dies'}."
        case facts.EncounterMet(told):
            return Interest.MEETING, meeting_in_words(told) if told else "They have an encounter."
        case facts.PartiesMerged(members=members) if members:
            return Interest.COMPANY, f"They are joined by {listed(members)}."
        case facts.Stayed() as stay:
            return Interest.DELAY, stay.words()
        case facts.WayLost():
            return Interest.DELAY, "They lose their way."
    find = _find(entry.fact)
    return (Interest.FIND, find) if find else None


def _find(fact: facts.Fact | None) -> str:
    match fact:
        case facts.SitesFound(hex, sites, called):
            return f"They find {listed(sites)} at {called or hex}."
        case facts.SearchMade(called=called, sites=sites) if sites:
            return f"A search of {called} turns up {listed(sites)}."
        case facts.SiteRevealed(called, site):
            return f"They learn of {site}, at {called}."
        case facts.SitesSighted(who, called, sites):
            return f"{who} sights {listed(sites)} at {called}."
    return ""


def _is_the_gms_own(entry: Entry) -> bool:
    if entry.amended:
        return entry.voice is Voice.STORY
    return entry.topic == "Story" or (entry.topic == "Found" and entry.story.paragraph is Paragraph.OWN)
