"""Fitting a report into one message. Whole sentences are left out, the least important first, and it says which."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from hexmarch.engine.text import counted, joined, listed
from hexmarch.engine.views.export import View
from hexmarch.handouts.discord_text import MESSAGE_LENGTH, escaped, length_of
from hexmarch.handouts.report import outline
from hexmarch.handouts.report.days import DayTold, in_brief, in_full
from hexmarch.handouts.report.happenings import Happening, Interest, happenings

_ROOM = MESSAGE_LENGTH - 1  # A file of it ends in a line break.
_LONGEST_CLOSING = 200
_QUOTE, _SMALL = ">", "-#"
# Within each rank the kinds take turns, the latest first, so that no kind crowds out the others.
_RANKS = (
    (Interest.DEATH,),
    (Interest.OWN_WORDS, Interest.FIND, Interest.MEETING),
    (Interest.DEED, Interest.COMPANY, Interest.DELAY),
)
_NOUNS = {
    Interest.DEATH: ("death", "deaths"),
    Interest.OWN_WORDS: ("part of the story", "parts of the story"),
    Interest.FIND: ("find", "finds"),
    Interest.MEETING: ("encounter", "encounters"),
    Interest.COMPANY: ("reunion", "reunions"),
    Interest.DELAY: ("halt", "halts"),
    Interest.DEED: ("other event", "other events"),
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
    paragraphs = _Draft(view).fullest_that_fits()
    return ReportText(_markdown(paragraphs), "\n\n".join("\n".join(line.plain for line in one) for one in paragraphs))


def _markdown(paragraphs: Iterable[Sequence[_Line]]) -> str:
    return "\n\n".join("\n".join(line.markdown for line in paragraph) for paragraph in paragraphs)


class _Draft:
    def __init__(self, view: View) -> None:
        self._view = view
        self._is_of_one_day = outline.is_of_one_day(view)
        self._all = happenings(view)
        self._counts = Counter(one.interest for one in self._all)
        self._head = [_Line("", outline.title(view))]
        if dates := outline.dates(view):
            self._head.append(_Line(dates, mark=_SMALL))
        self._head.append(_Line(outline.opening(view)))
        closing = outline.closing(view)
        self._closing = [_Line(closing)] if 0 < len(closing) <= _LONGEST_CLOSING else []

    def fullest_that_fits(self) -> list[list[_Line]]:
        """The marches are the first to go. One day's is in the opening already."""
        if not self._is_of_one_day:
            whole = self._paragraphs(in_full(self._view, self._all), self._all)
            if length_of(_markdown(whole)) <= _ROOM:
                return whole
        kept = self._all_that_fits()
        return self._paragraphs(in_brief(kept), kept)

    def _all_that_fits(self) -> list[Happening]:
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
        return _ROOM - length_of(_markdown(self._paragraphs(in_brief(sorted(kept)), kept)))

    def _paragraphs(self, days: Sequence[DayTold], kept: Sequence[Happening]) -> list[list[_Line]]:
        told = (_lines(day, headed=not self._is_of_one_day) for day in days)
        return list(filter(None, [self._head, *told, [*self._closing, *self._left_out(kept)]]))

    def _left_out(self, kept: Sequence[Happening]) -> list[_Line]:
        missing = self._counts - Counter(one.interest for one in kept)
        said = [counted(missing[interest], *nouns) for interest, nouns in _NOUNS.items() if missing[interest]]
        return [_Line(f"Left out for space: {listed(said)}. See the travel log.", mark=_SMALL)] if said else []


def _lines(day: DayTold, *, headed: bool) -> list[_Line]:
    """Our sentences run on, up to an encounter's. The GM's own words are set apart as a quote."""
    lines: list[_Line] = []
    runs_on = False
    for text, interest in dict.fromkeys(day.sentences):
        if interest is Interest.OWN_WORDS:
            lines.append(_Line(text, mark=_QUOTE))
        elif runs_on:
            lines[-1] = _Line(joined(lines[-1].text, text))
        else:
            lines.append(_Line(text))
        runs_on = interest not in (Interest.OWN_WORDS, Interest.MEETING)
    if not headed:
        return lines
    lead = f"{day.heading}."
    return [_Line("", lead), *lines] if lines[0].mark else [lines[0]._replace(lead=lead), *lines[1:]]
