"""The lines that open and close a report. Every name has a limit, so that they always fit in a message."""

from collections import Counter
from collections.abc import Sequence

from hexmarch.engine.facts import Died, Walked
from hexmarch.engine.hexes import Hex
from hexmarch.engine.roster import RATIONS
from hexmarch.engine.text import clean_line, counted, joined, listed
from hexmarch.engine.views.export import View
from hexmarch.handouts.marches import bearing, crossing_in_words
from hexmarch.handouts.places import LONGEST_NAME, at_place, has_a_site, place_name
from hexmarch.handouts.report.happenings import entries_of

_ROOM_FOR_NAMES = 200
_MOST_LANDS = _MOST_STOPS = 2
_LOW = 3  # Days of a ration, at or under which it is worth a mention.


def title(view: View) -> str:
    first, last = _days(view)
    name = view.party_name or clean_line(view.campaign)[:LONGEST_NAME]
    return f"{name}, day {first}" if first == last else f"{name}, days {first} to {last}"


def dates(view: View) -> str:
    """Empty without a calendar."""
    words = " to ".join(dict.fromkeys(view.calendar.date_in_words(day) for day in _days(view)))
    return words if len(words) <= 2 * LONGEST_NAME else ""


def is_of_one_day(view: View) -> bool:
    first, last = _days(view)
    return first == last


def _days(view: View) -> tuple[int, int]:
    """A stay logs only its first day, and the dawn on which a night's play ends is not part of it."""
    told = [chapter.day for chapter in view.news.chapters if chapter.entries] or [view.day]
    passed = view.day if view.day == view.days.until else view.day - 1
    return min(told), max(*told, passed)


def opening(view: View) -> str:
    """Who went, and where. All of them set out, but it never says that all of them arrived."""
    names = view.news.went
    moves = [move for chapter in view.news.chapters for move in chapter.moves]
    if not moves:
        living = [name for name in names if name not in _the_dead(view)]
        return f"{_named(living) or 'The party'} {'are' if living[1:] else 'is'} {at_place(view, view.at)}."
    start = moves[0][0]
    sets_out = f"{_named(names) or 'The party'} {'set' if names[1:] else 'sets'} out from {_end(view, start)}"
    return f"{sets_out}{_journey(view, start, [end for _, end in moves])}."


def _the_dead(view: View) -> set[str]:
    return {name for _, entry in entries_of(view) if isinstance(entry.fact, Died) for name in entry.fact.who}


def _journey(view: View, start: Hex, entered: Sequence[Hex]) -> str:
    furthest = max(entered, key=lambda hex: (view.layout.distance(start, hex), has_a_site(view, hex)))
    aim = furthest if start == view.at else view.at
    stops = [hex for hex in dict.fromkeys(entered) if hex not in (start, aim) and has_a_site(view, hex)]
    names = listed(place_name(view, hex, numbered=False) for hex in stops)
    by_way_of = f", by way of {names}" if 0 < len(stops) <= _MOST_STOPS else ""
    far, way = counted(len(entered), "hex"), joined(bearing(start, aim, view.layout), _lands(view))
    if start == view.at:
        return f", on a round trip of {far}. It takes them {way} as far as {_end(view, aim)}{by_way_of}"
    return f". The way runs {way} for {far}{by_way_of}, and ends at {_end(view, aim)}"


def _end(view: View, hex: Hex) -> str:
    """Of a journey, whose lands are named together."""
    return place_name(view, hex) if has_a_site(view, hex) else f"hex {view.name_of(hex)}"


def _named(names: Sequence[str]) -> str:
    shown: list[str] = []
    for name in names:
        if len(listed([*shown, name])) <= _ROOM_FOR_NAMES:
            shown.append(name)
    if shown and (rest := len(names) - len(shown)):
        shown.append(counted(rest, "other"))
    return listed(shown)


def _lands(view: View) -> str:
    """The commonest, as in "over the hills and through the forest"."""
    steps = (entry.fact for _, entry in entries_of(view) if isinstance(entry.fact, Walked))
    lands = Counter(step.terrain for step in steps if 0 < len(step.terrain) <= LONGEST_NAME)
    most = dict(lands.most_common(_MOST_LANDS))
    return crossing_in_words(land for land in lands if land in most)


def closing(view: View) -> str:
    """Only what is amiss, which is what next week's players need to know."""
    suffering: dict[str, list[str]] = {}
    for member in view.party.present:
        condition = view.conditions[member.name]
        if troubles := ", ".join([*condition.counts, *condition.ailments]):
            suffering.setdefault(troubles, []).append(member.name)
    worn = "; ".join(f"{listed(names)} ({troubles})" for troubles, names in suffering.items())
    return joined(f"The worse for wear: {worn}." if worn else "", _shortages(view))


def _shortages(view: View) -> str:
    days = {supply: view.party.days_left(supply) for supply in RATIONS}
    out = [supply for supply, left in days.items() if left == 0]
    lows = sorted({left for left in days.values() if left and left <= _LOW})
    low = [f"{counted(left, 'day')} of {listed(one for one in days if days[one] == left)}" for left in lows]
    return joined(
        f"They are down to {listed(low)}." if low else "",
        f"There is not enough {' or '.join(out)} for another day." if out else "",
    )
