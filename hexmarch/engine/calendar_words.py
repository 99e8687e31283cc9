"""A calendar's months, weekdays and moons as the GM types them, and the calendars that come ready made."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from hexmarch.engine.calendar import Calendar, Month, Moon
from hexmarch.engine.refusals import Impossible, NotUnderstood, unknown

NONE = "none"
_MOST_ITEMS, _LONGEST_NAME, _MOST_DAYS = 100, 30, 1000
_MONTH = re.compile(r"(.+) ([0-9]{1,9})(?: days?)?( leap)?(?: (\D+))?", re.IGNORECASE)
_MOON = re.compile(
    r"(.+?) ([0-9]{1,9}(?:\.[0-9]{1,6})?)(?: days)?(?: full(?: on)?(?: day)? ([0-9]{1,9}))?", re.IGNORECASE
)


class CalendarWords(NamedTuple):
    """Each is what the command of its name takes."""

    months: str
    weekdays: str
    moons: str
    today: str


READY_MADE = {
    "earth": CalendarWords(
        "January 31 winter, February 28 leap, March 31 spring, April 30, May 31, June 30 summer, July 31, August 31, "
        "September 30 autumn, October 31, November 30, December 31 winter",
        "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday",
        "Moon 29.53",
        "1 May 1250",
    ),
    "simple": CalendarWords(
        "Thaw 28 spring, Sowing 28, Blossom 28, Haying 28 summer, Swelter 28, Gleaning 28, "
        "Vintage 28 autumn, Acorn 28, Mist 28, Rime 28 winter, Embers 28, Lean 28",
        "Oakday, Ashday, Elmday, Yewday, Birchday, Thornday, Restday",
        "Moon 28",
        "Oakday 1 Thaw 300",
    ),
}


def _items(text: str, what: str) -> list[str]:
    if text.casefold() == NONE:
        return []
    items = [item.strip() for item in re.split("[,;]", text) if item.strip()]
    if len(items) > _MOST_ITEMS:
        raise Impossible(f"A calendar can have {_MOST_ITEMS} {what}s at most.")
    return items


def _check_names(names: Sequence[str], what: str) -> None:
    for name, uses in Counter(name.casefold() for name in names).items():
        if uses > 1:
            raise Impossible(f'Two {what}s are called "{name[:_LONGEST_NAME]}". Each needs a name of its own.')
        if len(name) > _LONGEST_NAME:
            advice = f"Put commas between the {what}s."
            raise NotUnderstood(f'"{name[:_LONGEST_NAME]}…" is too long for the name of a {what}. {advice}')
        if name.isdigit():
            raise NotUnderstood(f'"{name}" is a number, and would be taken for a day. Give the {what} a name.')


def _month(item: str, seasons: Collection[str]) -> Month:
    match = _MONTH.fullmatch(item)
    if match is None:
        raise NotUnderstood(f'"{item[:40]}" is not a month. Give its name and its days, as in: Thaw 30, Sowing 31')
    name, days, season = match[1], int(match[2]), match[4] or ""
    if re.search(r" [0-9]+ ", name):
        raise NotUnderstood(f'"{item[:40]}" looks like several months. Put commas between them.')
    if not 1 <= days <= _MOST_DAYS:
        raise Impossible(f"{name[:40]} must have from 1 to {_MOST_DAYS} days, not {days}.")
    known = {one.casefold(): one for one in seasons}
    if season and season.casefold() not in known:
        raise unknown("season", season, seasons, advice="To add one: new-season NAME")
    return Month(name, days, known.get(season.casefold(), ""), leap=bool(match[3]))


def read_months(text: str, seasons: Collection[str]) -> tuple[Month, ...]:
    months = tuple(_month(item, seasons) for item in _items(text, "month"))
    _check_names([month.name for month in months], "month")
    return months


def read_weekdays(text: str) -> tuple[str, ...]:
    names = _items(text, "weekday")
    if len(names) == 1:  # A week of one day is less likely than a list without its commas.
        names = _items(", ".join(names[0].split()), "weekday")
    _check_names(names, "weekday")
    return tuple(names)


def _moon(item: str, today: int) -> Moon:
    match = _MOON.fullmatch(item)
    if match is None or re.search(r" [0-9.]+ ", match[1]):
        raise NotUnderstood(f'"{item[:40]}" is not a moon. Give its name and its days, as in: Moon 28 full on day 15')
    if not 2 <= float(match[2]) <= _MOST_DAYS:
        raise Impossible(f"{match[1][:40]} must take from 2 to {_MOST_DAYS} days, not {match[2]}.")
    return Moon(match[1], float(match[2]), int(match[3] or today))


def read_moons(text: str, today: int) -> tuple[Moon, ...]:
    """One that does not say when it is full is full today."""
    moons = tuple(_moon(item, today) for item in _items(text, "moon"))
    _check_names([moon.name for moon in moons], "moon")
    return moons


def _month_in_words(month: Month) -> str:
    return " ".join(filter(None, [month.name, str(month.days), "leap" if month.leap else "", month.season]))


def calendar_in_words(calendar: Calendar, today: int) -> CalendarWords:
    return CalendarWords(
        months=", ".join(map(_month_in_words, calendar.months)),
        weekdays=", ".join(calendar.weekdays),
        moons=", ".join(f"{moon.name} {moon.days:.10g} full on day {moon.full_on}" for moon in calendar.moons),
        today=calendar.date_in_words(today),
    )
