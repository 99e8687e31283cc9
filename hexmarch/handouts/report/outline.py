"""The lines that open and close a report. Each has a limit, so that together they always fit in a message."""

from collections import Counter
from collections.abc import Sequence

from hexmarch.engine.facts import Walked
from hexmarch.engine.hexes import Hex
from hexmarch.engine.roster import RATIONS
from hexmarch.engine.terrain_words import the
from hexmarch.engine.text import clean_line, counted, joined, listed
from hexmarch.engine.views.export import View
from hexmarch.handouts.hex_sheet import landmark

_LONGEST_NAME, _ROOM_FOR_NAMES = 60, 240
_MOST_LANDS = 2
_LOW = 3  # Days of a ration, at or under which it is worth a mention.


def title(view: View) -> str:
    first, last = _days(view)
    name = view.party_name or clean_line(view.campaign)[:_LONGEST_NAME]
    return f"{name}, day {first}" if first == last else f"{name}, days {first} to {last}"


def dates(view: View) -> str:
    """Empty without a calendar."""
    words = " to ".join(dict.fromkeys(view.calendar.date_in_words(day) for day in _days(view)))
    return words if len(words) <= 2 * _LONGEST_NAME else ""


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
        return f"{who} {are} {_at(view, view.at)}."
    start = moves[0][0]
    covered = f"covered {counted(len(moves), 'hex')}{_lands(view)}"
    if start == view.at:
        return f"{who} set out from {_place(view, start)}, {covered}, and came back."
    return f"{who} set out from {_place(view, start)} and {covered}, ending {_at(view, view.at)}."


def _named(names: Sequence[str]) -> str:
    shown: list[str] = []
    for name in names:
        if len(listed([*shown, name])) <= _ROOM_FOR_NAMES:
            shown.append(name)
    if shown and (rest := len(names) - len(shown)):
        shown.append(counted(rest, "other"))
    return listed(shown)


def _has_a_site(view: View, hex: Hex) -> bool:
    sight = view.hexes.get(hex)
    return bool(sight and any(site.known for site in sight.sites))


def _place(view: View, hex: Hex) -> str:
    name = landmark(view, hex)
    if not 0 < len(name) <= _LONGEST_NAME:
        return str(hex)
    return f"{name} ({hex})" if _has_a_site(view, hex) else f"{the(name)} at {hex}"


def _at(view: View, hex: Hex) -> str:
    place = _place(view, hex)
    return f"at {place}" if _has_a_site(view, hex) or place == str(hex) else f"in {place}"


def _lands(view: View) -> str:
    steps = (entry.fact for chapter in view.news.chapters for entry in chapter.entries)
    lands = Counter(
        step.terrain for step in steps if isinstance(step, Walked) and 0 < len(step.terrain) <= _LONGEST_NAME
    )
    most = listed(the(land) for land, _ in lands.most_common(_MOST_LANDS))
    if not most:
        return ""
    return f", mostly in {most}" if len(lands) > _MOST_LANDS else f" of {most}"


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
    low = [f"{counted(left, 'day')} of {supply}" for supply, left in days.items() if left and left <= _LOW]
    return joined(
        f"They are down to {listed(low)}." if low else "",
        f"There is not enough {' or '.join(out)} for another day." if out else "",
    )
