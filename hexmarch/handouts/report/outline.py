"""The lines that open and close a report. Every name has a limit, so that they always fit in a message."""

from collections import Counter
from collections.abc import Sequence

from hexmarch.engine.facts import Walked
from hexmarch.engine.hexes import Hex
from hexmarch.engine.roster import RATIONS
from hexmarch.engine.terrain_words import the
from hexmarch.engine.text import clean_line, counted, joined, listed
from hexmarch.engine.views.export import View
from hexmarch.handouts.places import LONGEST_NAME, at_place, has_a_site, place_name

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


def _days(view: View) -> tuple[int, int]:
    """A stay logs only its first day, and the dawn on which a night's play ends is not part of it."""
    told = [chapter.day for chapter in view.news.chapters if chapter.entries] or [view.day]
    passed = view.day if view.day == view.days.until else view.day - 1
    return min(told), max(*told, passed)


def opening(view: View) -> str:
    """Who went, and where."""
    names = view.news.went
    who, are = _named(names) or "The party", "are" if names[1:] else "is"
    moves = [move for chapter in view.news.chapters for move in chapter.moves]
    if not moves:
        return f"{who} {are} {at_place(view, view.at)}."
    start, entered = moves[0][0], [end for _, end in moves]
    if start == view.at:
        aim = max(entered, key=lambda hex: (view.layout.distance(start, hex), has_a_site(view, hex)))
        went = f"went from {_end(view, start)} to {_end(view, aim)} and back"
    else:
        aim = view.at
        went = f"went from {_end(view, start)} to {_end(view, aim)}"
    stops = [hex for hex in dict.fromkeys(entered) if hex not in (start, aim) and has_a_site(view, hex)]
    if 0 < len(stops) <= _MOST_STOPS:
        went += f", by way of {listed(place_name(view, hex, numbered=False) for hex in stops)}"
    return f"{who} {went}: {counted(len(moves), 'hex')}{_lands(view)}."


def _end(view: View, hex: Hex) -> str:
    """Of a journey, whose lands are named together afterwards."""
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
    steps = (entry.fact for chapter in view.news.chapters for entry in chapter.entries)
    lands = Counter(
        step.terrain for step in steps if isinstance(step, Walked) and 0 < len(step.terrain) <= LONGEST_NAME
    )
    most = listed(the(land) for land, _ in lands.most_common(_MOST_LANDS))
    if not most:
        return ""
    return f", mostly in {most}" if len(lands) > _MOST_LANDS else f" in {most}"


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
