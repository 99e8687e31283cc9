"""Which of a day's lines make its tale, and in what order."""

from collections.abc import Sequence

from hexmarch.engine.facts import EncounterMet, Gathered, ReadOut, SitesFound, Walked
from hexmarch.engine.log import Obvious, Voice
from hexmarch.engine.text import listed
from hexmarch.engine.views.chapters import Entry


def sentence_of(entry: Entry) -> str:
    """Besides its deed, if it has one."""
    if entry.story.sentence is not None:
        return entry.story.sentence
    if isinstance(entry.fact, SitesFound):
        return f"They come to {listed(entry.fact.sites)}."
    return entry.text if entry.voice is Voice.STORY and not entry.story.deed else ""


def is_told(entry: Entry) -> bool:
    if entry.story.obvious is Obvious.BEFORE_A_STEP:
        return False
    return bool(entry.story.deed or sentence_of(entry) or isinstance(entry.fact, EncounterMet))


def without_the_obvious(entries: Sequence[Entry]) -> list[Entry]:
    last_step = max((place for place, entry in enumerate(entries) if isinstance(entry.fact, Walked)), default=0)
    last_told = max((place for place, entry in enumerate(entries) if is_told(entry)), default=0)
    return [
        entry
        for place, entry in enumerate(entries)
        if not (entry.story.obvious is Obvious.ONCE_MOVED and place < last_step)
        and not (entry.story.obvious is Obvious.AT_DAYS_END and 0 < place == last_told)
        and not (isinstance(entry.fact, Gathered) and _is_outdated(entry.fact, entries[place + 1 :]))
    ]


def _is_outdated(gathered: Gathered, later: Sequence[Entry]) -> bool:
    """Whether the GM has since named the place, or put them somewhere else to begin."""
    for entry in later:
        if isinstance(entry.fact, Gathered):
            return True
        if isinstance(entry.fact, Walked):
            return entry.fact.start != gathered.hex
        if isinstance(entry.fact, SitesFound):
            return entry.fact.hex != gathered.hex
    return False


def named_before_described(entries: Sequence[Entry]) -> list[Entry]:
    ordered: list[Entry] = []
    for entry in entries:
        before = ordered[-1].fact if ordered else None
        if isinstance(entry.fact, SitesFound) and isinstance(before, ReadOut) and before.hex == entry.fact.hex:
            ordered.insert(-1, entry)
        else:
            ordered.append(entry)
    return ordered
