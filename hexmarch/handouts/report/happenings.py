"""What a report can tell of each day, a sentence at a time."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.engine import facts
from hexmarch.engine.log import Paragraph, Voice
from hexmarch.engine.text import clean_line, listed
from hexmarch.engine.views.chapters import Chapter, Entry
from hexmarch.engine.views.export import View
from hexmarch.engine.world import Road
from hexmarch.handouts.marches import march_in_words

_ENDINGS = tuple(".!?…\"”'’")
_WORDS_IN_A_NAME, _WORDS_IN_A_SENTENCE = 2, 4


class Interest(Enum):
    DEATH = auto()
    OWN_WORDS = auto()
    FIND = auto()
    MEETING = auto()
    COMPANY = auto()
    DELAY = auto()
    MARCH = auto()


class Happening(NamedTuple):
    place: int  # In the order that they happened.
    day: int
    interest: Interest
    text: str


def happenings(view: View) -> list[Happening]:
    told = ((chapter.day, *one) for chapter in view.news.chapters for one in _of_the_day(view, chapter))
    return [Happening(place, day, interest, clean_line(text)) for place, (day, interest, text) in enumerate(told)]


def _of_the_day(view: View, chapter: Chapter) -> Iterator[tuple[Interest, str]]:
    worth_telling = [entry for entry in chapter.entries if _is_a_step(entry) or _told(entry)]
    for is_a_march, run in groupby(worth_telling, key=_is_a_step):
        if is_a_march:
            yield Interest.MARCH, _march(view, [entry.fact for entry in run if isinstance(entry.fact, facts.Walked)])
        else:
            yield from filter(None, map(_told, run))


def _is_a_step(entry: Entry) -> bool:
    return isinstance(entry.fact, facts.Walked)


def _march(view: View, steps: Sequence[facts.Walked]) -> str:
    if len({step.way for step in steps}) > 1:
        steps = [replace(step, way=Road.NONE) for step in steps]
    return march_in_words([replace(step, river=False) for step in steps], view.layout, first=False)


def _told(entry: Entry) -> tuple[Interest, str] | None:
    match entry.fact:
        case None if _is_the_gms_own(entry):
            return Interest.OWN_WORDS, entry.text
        case facts.Died(who):
            return Interest.DEATH, f"{listed(who)} {'die' if who[1:] else 'dies'}."
        case facts.EncounterMet(told):
            return Interest.MEETING, _meeting(told)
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


def _meeting(told: str) -> str:
    """What the players are told may be a sentence or only a name, and is made to read well as either."""
    if not told:
        return "They have an encounter."
    if told.endswith(_ENDINGS) and told[0].isupper():
        return told
    words, sentence = len(told.split()), told if told.endswith(_ENDINGS) else f"{told}."
    if words <= _WORDS_IN_A_NAME and not told[0].isupper():
        return f"They meet {sentence}"
    if words >= _WORDS_IN_A_SENTENCE and told[0].isupper():
        return sentence
    return f"They have an encounter: {sentence}"
