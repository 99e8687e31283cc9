"""Reading a day from a command: by its number, its date or its weekday, or as so long from now."""

import re
from typing import NamedTuple

from hexmarch.engine.calendar import LEAST_PLAIN_YEAR, Calendar, CalendarDate
from hexmarch.engine.commands.arguments import is_number, read_number
from hexmarch.engine.commands.grammar import AnyPosition, Arg
from hexmarch.engine.commands.words import Words
from hexmarch.engine.hexes import Hex
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.text import clean_line, counted

LAST_DAY = 1_000_000
_YEARS_AHEAD = 50  # A number after a date that is further off than this begins the text, as in "300 orcs".
_YEARS_TO_A_LEAP_DAY = 9  # They can be eight years apart.
_DAY_OF_MONTH = r"([0-9]{1,4})(?:st|nd|rd|th)?"
_UNITS = re.compile(r"(day|week|turn)s?")


class WrittenDate(NamedTuple):
    """As much of one as was given."""

    weekday: int | None = None
    month: int | None = None
    day: int = 1
    year: int | None = None


class Wait(NamedTuple):
    """A length of time, in days or else in turns."""

    days: int = 0
    turns: int = 0


def _take(words: Words, pattern: str) -> re.Match[str] | None:
    """Whole words, with any comma or colon after them."""
    match = re.compile(rf"\s*{pattern}[,:]?(?!\S)", re.IGNORECASE).match(words.text, words.offset)
    if match:
        words.offset = match.end()
    return match


def _any_of(names: list[str]) -> str:
    return f"({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})" if names else "(?!)()"


def _index(names: list[str], given: str) -> int:
    return next(index for index, name in enumerate(names) if re.fullmatch(re.escape(name), given, re.IGNORECASE))


def _take_day_and_month(words: Words, calendar: Calendar) -> tuple[int, int] | None:
    names = [month.name for month in calendar.months]
    if match := _take(words, f"(?:the )?{_DAY_OF_MONTH} (?:of )?{_any_of(names)}"):
        return _index(names, match[2]), int(match[1])
    if match := _take(words, _any_of([month.name for month in calendar.months if month.days == 1])):
        return _index(names, match[1]), 1
    if match := _take(words, f"{_any_of(names)} {_DAY_OF_MONTH}"):
        return _index(names, match[1]), int(match[2])
    return None


def take_date(words: Words, calendar: Calendar, years: range) -> WrittenDate | None:
    """A bare number after the month is its year only if it is one of `years`."""
    weekdays, weekday = list(calendar.weekdays), None
    found = _take_day_and_month(words, calendar)
    if not found and (match := _take(words, _any_of(weekdays))):
        weekday, found = _index(weekdays, match[1]), _take_day_and_month(words, calendar)
    if not found:
        return None if weekday is None else WrittenDate(weekday)
    before_year = words.offset
    year = _take(words, "(year )?(-?[0-9]{1,6})")
    if year and (year[1] or int(year[2]) in years):
        return WrittenDate(weekday, *found, int(year[2]))
    words.offset = before_year
    return WrittenDate(weekday, *found)


def checked_date(calendar: Calendar, date: CalendarDate) -> CalendarDate:
    month = calendar.months[date.month]
    if not 1 <= date.day <= month.days_in(date.year):
        raise Impossible(f"{month.name} has {counted(month.days_in(date.year), 'day')}, so there is no {date.day}.")
    return date


def _next_such_day(calendar: Calendar, today: int, written: WrittenDate) -> int:
    """A date with no year is today or to come. A weekday alone is to come."""
    if written.month is None:
        return today + ((written.weekday or 0) - calendar.weekday_of(today) - 1) % calendar.week + 1
    date = CalendarDate(calendar.date_of(today).year, written.month, written.day)
    if written.year is None:
        dates = (date._replace(year=date.year + ahead) for ahead in range(_YEARS_TO_A_LEAP_DAY))
        real = (one for one in dates if _is_real(calendar, one))
        date = next((one for one in real if calendar.day_of(one) >= today), date)
    else:
        date = date._replace(year=written.year)
    day = calendar.day_of(checked_date(calendar, date))
    if written.weekday not in (None, calendar.weekday_of(day)):
        raise Impossible(f"That date is {calendar.date_in_words(day)}. Leave the weekday out, or mend the date.")
    return day


def _read_day(words: Words, position: AnyPosition) -> int:
    calendar, today = position.world.calendar, position.party.day
    if _take(words, "tomorrow"):
        return today + 1
    if _take(words, "today"):
        return today
    year = calendar.date_of(today).year if calendar.months else 0
    years = range(max(LEAST_PLAIN_YEAR, year - _YEARS_AHEAD), year + _YEARS_AHEAD)
    if written := take_date(words, calendar, years):
        return _next_such_day(calendar, today, written)
    if number := _take(words, "(?:day )?([0-9]{1,9})"):
        return read_number(number[1], "The day", 0, LAST_DAY)
    or_a_date = f", or a date, as in {calendar.date_in_words(today + 3)}" if calendar.date_in_words(today) else ""
    raise NotUnderstood(f'"{words.take()[:40]}" is not a day. Give its number, as in {today + 3}{or_a_date}.')


def day_gone_by(typed: str, calendar: Calendar, today: int) -> int:
    """A day's number, or its date. Without a year, that is the latest such day up to today."""
    words = Words(typed, Hex(0, 0))
    written = take_date(words, calendar, range(LEAST_PLAIN_YEAR, LAST_DAY))
    if written and not words.rest:
        return _last_such_day(calendar, today, written)
    if number := re.fullmatch(r"(?i)\s*(?:day )?(-?[0-9]{1,9})\s*", typed):
        return int(number[1])
    date = calendar.date_in_words(today)
    or_a_date = f', or a date, as in "{date}"' if date else ""
    raise NotUnderstood(f'"{clean_line(typed)[:40]}" is not a day. Give its number, as in {today}{or_a_date}.')


def _last_such_day(calendar: Calendar, today: int, written: WrittenDate) -> int:
    if written.month is None:
        return today - (calendar.weekday_of(today) - (written.weekday or 0)) % calendar.week
    if written.year is None:
        this_year = calendar.date_of(today).year
        dates = (CalendarDate(this_year - back, written.month, written.day) for back in range(_YEARS_TO_A_LEAP_DAY))
        past = (one.year for one in dates if _is_real(calendar, one) and calendar.day_of(one) <= today)
        written = written._replace(year=next(past, this_year))
    return _next_such_day(calendar, today, written)


def _is_real(calendar: Calendar, date: CalendarDate) -> bool:
    return date.day <= calendar.months[date.month].days_in(date.year)


def _read_wait(words: Words, position: AnyPosition) -> Wait:
    is_bare = words.peek().casefold() in ("day", "week", "turn")  # As in "every week".
    count = 1 if is_bare else read_number(words.take(), "N", 1, 100_000)
    unit = _UNITS.fullmatch(words.take().casefold())
    if unit is None:
        raise NotUnderstood(f"Say {count} of what: {', '.join(_units(position))}.")
    if unit[1] != "turn":
        return Wait(days=count * position.world.calendar.week if unit[1] == "week" else count)
    if not position.procedure.turns_in_a_day(position):
        raise Impossible(f"{position.rules.title} has no turns. Count it in days.")
    return Wait(turns=count)


def _units(position: AnyPosition) -> list[str]:
    return ["days", "weeks", "turns"] if position.procedure.turns_in_a_day(position) else ["days", "weeks"]


def _read_when(words: Words, position: AnyPosition) -> Wait | int:
    count, _, unit = words.rest.casefold().partition(" ")
    if is_number(count) and _UNITS.fullmatch(unit):
        return _read_wait(words, position)
    return _read_day(words, position)


DAY = Arg("DAY", _read_day, lambda position: ("tomorrow", *position.world.calendar.weekdays))
WAIT = Arg("N days|turns", _read_wait)
WHEN = Arg("DAY|N days|N turns", _read_when, DAY.suggest)
