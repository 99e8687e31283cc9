"""Fitting a report into one message. Whole sentences are left out, the least important first, and it says which."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from hexmarch.engine.text import counted, joined, listed
from hexmarch.engine.views.export import View
from hexmarch.handouts.discord_text import MESSAGE_LENGTH, escaped, length_of
from hexmarch.handouts.report import outline
from hexmarch.handouts.report.happenings import Happening, Interest, happenings

_ROOM = MESSAGE_LENGTH - 1  # A file of it ends in a line break.
_LONGEST_CLOSING = 200
_QUOTE, _BULLET, _SMALL = ">", "-", "-#"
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
    mark: str = ""

    @property
    def markdown(self) -> str:
        lead = f"**{escaped(self.lead)}**" if self.lead else ""
        return joined(self.mark, lead, escaped(self.text))

    @property
    def plain(self) -> str:
        return joined("" if self.mark == _SMALL else self.mark, self.lead, self.text)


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
            self._head.append(_Line(dates, mark=_SMALL))
        self._head.append(_Line(outline.opening(view)))
        closing = outline.closing(view)
        self._closing = [_Line(closing)] if 0 < len(closing) <= _LONGEST_CLOSING else []

    def all_that_fits(self) -> list[Happening]:
        if self._room_after(self._all) >= 0:
            return self._all
        kept: list[Happening] = []
        for rank in _RANKS:
            is_full = False
            for one in self._in_turns(rank):
                if self._room_after([*kept, one]) >= 0:
                    kept.append(one)
                elif not is_full:  # One that is too long for any report must not shut out the next rank.
                    is_full = self._room_after([one]) >= 0
            if is_full:
                break
        return sorted(kept)

    def _in_turns(self, rank: Sequence[Interest]) -> Iterator[Happening]:
        kinds = ([one for one in reversed(self._all) if one.interest is interest] for interest in rank)
        return (one for turn in zip_longest(*kinds) for one in turn if one)

    def _room_after(self, kept: Sequence[Happening]) -> int:
        return _ROOM - length_of(_markdown(self.paragraphs(sorted(kept))))

    def paragraphs(self, kept: Sequence[Happening]) -> list[list[_Line]]:
        days = [line for day, some in groupby(kept, key=lambda one: one.day) for line in _day(day, list(some))]
        return list(filter(None, [self._head, days, [*self._closing, *self._left_out(kept)]]))

    def _left_out(self, kept: Sequence[Happening]) -> list[_Line]:
        missing = self._counts - Counter(one.interest for one in kept)
        said = [counted(missing[interest], *nouns) for interest, nouns in _NOUNS.items() if missing[interest]]
        return [_Line(f"Left out for space: {listed(said)}. See the travel log.", mark=_SMALL)] if said else []


def _day(day: int, told: Sequence[Happening]) -> list[_Line]:
    """One thing shares the day's line, and several make a list. The GM's own words are set apart as a quote."""
    places = {one.where for one in told}
    lead = f"Day {day}, {told[0].where}." if len(places) == 1 and told[0].where else f"Day {day}."
    lines = [_Line(one.text, mark=_QUOTE if one.interest is Interest.OWN_WORDS else _BULLET) for one in told]
    lines = list(dict.fromkeys(lines))
    if len(lines) == 1 and lines[0].mark == _BULLET:
        return [_Line(lines[0].text, lead)]
    return [_Line("", lead), *lines]
