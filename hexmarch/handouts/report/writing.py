"""Fitting a report into one message. Whole sentences are left out, the least important first, and it says which."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from hexmarch.engine.text import counted, listed
from hexmarch.engine.views.export import View
from hexmarch.handouts.discord_text import MESSAGE_LENGTH, escaped, length_of
from hexmarch.handouts.report import outline
from hexmarch.handouts.report.happenings import Happening, Interest, happenings

_ROOM = MESSAGE_LENGTH - 1  # A file of it ends in a line break.
_LONGEST_CLOSING = 200
# Within each rank the kinds take turns, the latest first, so that no kind crowds out the others.
_RANKS = ((Interest.DEATH,), (Interest.OWN_WORDS, Interest.FIND, Interest.MEETING), (Interest.COMPANY, Interest.DELAY))
_NOUNS = {
    Interest.DEATH: ("death", "deaths"),
    Interest.OWN_WORDS: ("part of the story", "parts of the story"),
    Interest.FIND: ("find", "finds"),
    Interest.MEETING: ("encounter", "encounters"),
    Interest.COMPANY: ("reunion", "reunions"),
    Interest.DELAY: ("halt", "halts"),
}


class ReportText(NamedTuple):
    markdown: str
    plain: str  # As it will read.


class _Line(NamedTuple):
    text: str
    lead: str = ""  # In bold.
    mark: str = ""  # Discord's, for a quote or for small print.

    @property
    def markdown(self) -> str:
        lead = f"**{escaped(self.lead)}**" if self.lead else ""
        return " ".join(filter(None, [self.mark, lead, escaped(self.text)]))

    @property
    def plain(self) -> str:
        return ("  " if self.mark == ">" else "") + " ".join(filter(None, [self.lead, self.text]))


def expedition_report(view: View) -> ReportText:
    draft = _Draft(view)
    paragraphs = draft.paragraphs(draft.all_that_fits())
    return ReportText(_markdown(paragraphs), "\n\n".join("\n".join(line.plain for line in one) for one in paragraphs))


def _markdown(paragraphs: Iterable[Sequence[_Line]]) -> str:
    return "\n\n".join("\n".join(line.markdown for line in paragraph) for paragraph in paragraphs)


class _Draft:
    def __init__(self, view: View) -> None:
        self._all = happenings(view)
        self._counts = Counter(one.interest for one in self._all)
        self._head = [_Line("", outline.title(view))]
        if dates := outline.dates(view):
            self._head.append(_Line(dates, mark="-#"))
        self._head.append(_Line(outline.opening(view)))
        closing = outline.closing(view)
        self._closing = [_Line(closing)] if 0 < len(closing) <= _LONGEST_CLOSING else []

    def all_that_fits(self) -> list[Happening]:
        if self._room_after(self._all) >= 0:
            return self._all
        kept: list[Happening] = []
        for rank in _RANKS:
            for one in self._in_turns(rank):
                if self._room_after([*kept, one]) >= 0:
                    kept.append(one)
        return sorted(kept)  # The marches go all together, since a route with gaps would mislead.

    def _in_turns(self, rank: Sequence[Interest]) -> Iterator[Happening]:
        kinds = ([one for one in reversed(self._all) if one.interest is interest] for interest in rank)
        return (one for turn in zip_longest(*kinds) for one in turn if one)

    def _room_after(self, kept: Sequence[Happening]) -> int:
        return _ROOM - length_of(_markdown(self.paragraphs(sorted(kept))))

    def paragraphs(self, kept: Sequence[Happening]) -> list[list[_Line]]:
        days = [line for day, some in groupby(kept, key=lambda one: one.day) for line in _day(day, some)]
        return list(filter(None, [self._head, days, [*self._closing, *self._left_out(kept)]]))

    def _left_out(self, kept: Sequence[Happening]) -> list[_Line]:
        missing = self._counts - Counter(one.interest for one in kept)
        said = [counted(missing[interest], *nouns) for interest, nouns in _NOUNS.items() if missing[interest]]
        if missing[Interest.MARCH]:
            said.append("each day's route")
        return [_Line(f"Left out for space: {listed(said)}. See the travel log.", mark="-#")] if said else []


def _day(day: int, told: Iterable[Happening]) -> list[_Line]:
    """The GM's own words are set apart, as they were typed."""
    lines: list[_Line] = []
    for is_own, run in groupby(told, key=lambda one: one.interest is Interest.OWN_WORDS):
        if is_own:
            lines += [_Line(one.text, mark=">") for one in run]
        else:
            lines.append(_Line(" ".join(text for text, _ in groupby(one.text for one in run))))
    lead = f"Day {day}."
    return [_Line("", lead), *lines] if lines[0].mark else [lines[0]._replace(lead=lead), *lines[1:]]
