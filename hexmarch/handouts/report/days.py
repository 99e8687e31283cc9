"""A report's days: in full, with the marches and the weather, or cut down to some of what happened."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.engine.facts import SitesFound, Walked, WeatherTold
from hexmarch.engine.text import clean_line, listed
from hexmarch.engine.views.export import View
from hexmarch.engine.world import Road
from hexmarch.handouts.hex_sheet import landmark
from hexmarch.handouts.marches import march_in_words
from hexmarch.handouts.report.happenings import Happening, Interest, entries_of

_ONWARD = ("Then", "From there", "After that")


class Sentence(NamedTuple):
    text: str
    interest: Interest | None = None  # None for a march.


class DayTold(NamedTuple):
    """One day, or several with nothing but marching in them."""

    heading: str
    sentences: Sequence[Sentence]


def in_brief(kept: Sequence[Happening]) -> list[DayTold]:
    days = ((day, list(told)) for day, told in groupby(kept, key=lambda one: one.day))
    return [DayTold(_heading_with_place(day, told), [_sentence(one) for one in told]) for day, told in days]


def in_full(view: View, told: Sequence[Happening]) -> list[DayTold]:
    entries = entries_of(view)
    skies = {day: entry.fact.card for day, entry in entries if isinstance(entry.fact, WeatherTold)}
    turns, days = count(), []
    for first, last, parts in _stretches(view, told):
        if first != last:
            heading = f"Days {first} {'and' if last == first + 1 else 'to'} {last}"
        elif any(isinstance(part, Walked) for part in parts):
            heading = " · ".join(filter(None, [f"Day {first}", skies.get(first)]))
        else:
            heading = _heading_with_place(first, [part for part in parts if isinstance(part, Happening)])
        days.append(DayTold(heading, list(_sentences(view, parts, turns))))
    return days


def _heading_with_place(day: int, told: Sequence[Happening]) -> str:
    places = {one.where for one in told}
    return f"Day {day}, {told[0].where}" if len(places) == 1 and told[0].where else f"Day {day}"


def _sentence(told: Happening) -> Sentence:
    return Sentence(told.text, told.interest)


class _Stretch(NamedTuple):
    first_day: int
    last_day: int
    parts: list[Walked | Happening]

    @property
    def is_only_marching(self) -> bool:
        return all(isinstance(part, Walked) for part in self.parts)


def _stretches(view: View, told: Sequence[Happening]) -> list[_Stretch]:
    by_order = {one.order: one for one in told}
    parts = [
        (day, part)
        for order, (day, entry) in enumerate(entries_of(view))
        if (part := entry.fact if isinstance(entry.fact, Walked) else by_order.get(order))
    ]
    stretches: list[_Stretch] = []
    for day, run in groupby(parts, key=lambda dated: dated[0]):
        stretch = _Stretch(day, day, [part for _, part in run])
        if stretches and stretches[-1].is_only_marching and stretch.is_only_marching:
            before = stretches.pop()
            stretch = _Stretch(before.first_day, day, [*before.parts, *stretch.parts])
        stretches.append(stretch)
    return stretches


def _sentences(view: View, parts: Sequence[Walked | Happening], turns: Iterator[int]) -> Iterator[Sentence]:
    """A day's first march is told, and a later one only if it comes to a place."""
    steps: list[Walked] = []
    has_marched = False
    for part in [*parts, None]:
        if isinstance(part, Walked):
            steps.append(part)
            continue
        finds = _found_at_the_end(steps, part)
        if steps and (finds or steps[-1].sites or not has_marched):
            yield Sentence(_march(view, steps, finds, next(turns), is_next=steps[0] is not parts[0]))
            has_marched = True
        if part and not finds:
            yield _sentence(part)
        steps = []


def _found_at_the_end(steps: Sequence[Walked], after: Happening | None) -> str:
    if steps and after and isinstance(found := after.fact, SitesFound) and found.hex == steps[-1].end:
        return f"{listed(found.sites)} ({found.called or found.hex})"
    return ""


def _march(view: View, steps: Sequence[Walked], finds: str, turn: int, *, is_next: bool) -> str:
    opening = _ONWARD[turn % len(_ONWARD)] if is_next else ""
    way = steps[0].way if len({step.way for step in steps}) == 1 else Road.NONE
    plainer = [replace(step, way=way, river=False, sites=_foremost_site(view, step)) for step in steps]
    return clean_line(march_in_words(plainer, view.layout, first=False, finds=finds, opening=opening, turn=turn))


def _foremost_site(view: View, step: Walked) -> tuple[str, ...]:
    """A town that they know needs no list of its inns."""
    name = landmark(view, step.end)
    return (name,) if name in step.sites else step.sites[:1]
