"""The days of the travel log, gathered under its headings: a stay is one passage, and so is a run of quiet days."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hexmarch.engine.facts import EasyDay, Stayed, Walked
from hexmarch.engine.views.chapters import Chapter, Entry, HexPair
from hexmarch.handouts.asides import asides
from hexmarch.handouts.tale import is_told


class Passage(NamedTuple):
    chapters: tuple[Chapter, ...]
    last_day: int
    is_more_of_the_same: bool = False  # Quiet days, like the one that was told in full before them.

    @property
    def first_day(self) -> int:
        return self.chapters[0].day

    @property
    def public(self) -> list[Entry]:
        return [entry for chapter in self.chapters for entry in chapter.entries if not entry.secret]

    @property
    def moves(self) -> list[HexPair]:
        return [move for chapter in self.chapters for move in chapter.moves]


def passages(log: Iterable[Chapter]) -> list[Passage]:
    gathered: list[Passage] = []
    for passage in _with_stays_whole(log):
        before = gathered[-1] if gathered else None
        if before is None or not _carries_on(before, passage):
            gathered.append(passage)
        elif before.is_more_of_the_same:
            gathered[-1] = Passage((*before.chapters, *passage.chapters), passage.last_day, True)
        else:
            gathered.append(passage._replace(is_more_of_the_same=True))
    return gathered


def _with_stays_whole(log: Iterable[Chapter]) -> list[Passage]:
    runs: list[list[Chapter]] = []
    stay = range(0)
    for chapter in log:
        if chapter.date in stay:
            runs[-1].append(chapter)
        else:
            runs.append([chapter])
            stay = range(chapter.date, chapter.date + _days_stayed(chapter))
    return [Passage(tuple(run), run[0].day + max(_days_stayed(run[0]) - 1, 0)) for run in runs]


def _days_stayed(chapter: Chapter) -> int:
    return sum(entry.fact.days for entry in chapter.entries if isinstance(entry.fact, Stayed))


def _carries_on(before: Passage, passage: Passage) -> bool:
    if passage.first_day != before.last_day + 1 or bool(before.moves) != bool(passage.moves):
        return False
    return _is_quiet(passage) and (before.is_more_of_the_same or _is_quiet(before))


def _is_quiet(passage: Passage) -> bool:
    """A whole day with nothing but its routine, spent in one place or glossed over on the way."""
    entries = passage.public
    told = [entry for entry in entries if is_told(entry)]
    if _is_easy(entries):
        told = [entry for entry in told if not isinstance(entry.fact, Walked)]
    elif passage.moves:
        return False
    return bool(told) and all(entry.story.routine for entry in told) and not asides(entries)


def _is_easy(entries: Sequence[Entry]) -> bool:
    return any(isinstance(entry.fact, EasyDay) for entry in entries)
