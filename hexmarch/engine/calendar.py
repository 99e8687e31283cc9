"""The campaign's calendar, and the one way to name a day. With nothing in it, a day has only its number."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct

from hexmarch.engine.text import joined

LEAST_PLAIN_YEAR = 100  # A smaller one is written "year 3", or it would pass for any other number.
_DAYS_IN_A_WEEK = 7


class Month(Struct, frozen=True, omit_defaults=True):
    name: str
    days: int
    season: str = ""
    leap: bool = False  # It has a day more in the years that are leap years on Earth.

    def days_in(self, year: int) -> int:
        return self.days + 1 if self.leap and _leap_years_before(year + 1) > _leap_years_before(year) else self.days


class Moon(Struct, frozen=True):
    name: str
    days: float  # From one full moon to the next.
    full_on: int = 1  # Any one day on which it is full.

    def phase_on(self, day: int) -> str:
        since_full = (day - self.full_on + 0.5) % self.days
        if since_full < 1:
            return "full"
        if since_full < self.days / 2:
            return "waning"
        return "new" if since_full < self.days / 2 + 1 else "waxing"

    def seen_on(self, day: int) -> str:
        phase = self.phase_on(day)
        return f"{phase} moon" if self.name.casefold() == "moon" else f"{self.name} {phase}"


class CalendarDate(NamedTuple):
    year: int
    month: int  # Its index among the months.
    day: int


class DayDetail(IntEnum):
    """How much of a day's name there is room for. Each has all of the one before."""

    NUMBER = 1  # Day 4
    DATE = 2  # Day 4 · 12 March
    WEEKDAY = 3  # Day 4 · Tuesday 12 March
    MOONS = 4  # Day 4 · Tuesday 12 March · full moon
    YEAR = 5  # Day 4 · Tuesday 12 March 1250 · full moon


class Calendar(Struct, frozen=True, omit_defaults=True):
    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    moons: tuple[Moon, ...] = ()
    before_play: int = 0  # The days from the start of year 1 to day 1.
    first_weekday: int = 0  # Of year 1.
    turns_the_deck: bool = False  # Whether the weather deck follows the months' seasons.

    def __bool__(self) -> bool:
        return bool(self.months or self.weekdays or self.moons)

    def name_of(self, day: int, detail: DayDetail = DayDetail.YEAR) -> str:
        """It always begins with the day's number, which is what commands take."""
        return " · ".join(filter(None, [f"Day {day}", self.date_and_moons(day, detail)]))

    def date_and_moons(self, day: int, detail: DayDetail = DayDetail.YEAR) -> str:
        date = self.date_in_words(day, detail) if detail >= DayDetail.DATE else ""
        moons = ", ".join(moon.seen_on(day) for moon in self.moons) if detail >= DayDetail.MOONS else ""
        return " · ".join(filter(None, [date, moons]))

    def in_passing(self, day: int) -> str:
        """For the middle of a sentence, as in "day 4 (Tuesday 12 March 1250)"."""
        date = self.date_in_words(day)
        return f"day {day} ({date})" if date else f"day {day}"

    def longest_name(self, day: int, fits: Callable[[str], bool]) -> str:
        """With as much detail as there is room for."""
        names = (self.name_of(day, detail) for detail in reversed(DayDetail))
        return next(filter(fits, names), self.name_of(day, DayDetail.NUMBER))

    def date_in_words(self, day: int, detail: DayDetail = DayDetail.YEAR) -> str:
        """As in "Tuesday 12 March 1250", which commands can read back."""
        weekday = self.weekdays[self.weekday_of(day)] if self.weekdays else ""
        if not self.months:
            return weekday
        date = self.date_of(day)
        month = self.months[date.month]
        words = month.name if month.days_in(date.year) == 1 else f"{date.day} {month.name}"
        if detail >= DayDetail.YEAR:
            words += f" {date.year}" if date.year >= LEAST_PLAIN_YEAR else f", year {date.year}"
        return joined(weekday, words) if detail >= DayDetail.WEEKDAY else words

    @property
    def week(self) -> int:
        return len(self.weekdays) or _DAYS_IN_A_WEEK

    def weekday_of(self, day: int) -> int:
        return (self.first_weekday + self.before_play + day - 1) % self.week

    def date_of(self, day: int) -> CalendarDate:
        """Only for a calendar that has months."""
        elapsed = self.before_play + day - 1
        year = elapsed * 400 // self._days_before(401) + 1  # Leap years repeat after 400, so this is nearly right.
        while self._days_before(year) > elapsed:
            year -= 1
        while self._days_before(year + 1) <= elapsed:
            year += 1
        month, left = 0, elapsed - self._days_before(year)
        while left >= (length := self.months[month].days_in(year)):
            month, left = month + 1, left - length
        return CalendarDate(year, month, left + 1)

    def day_of(self, date: CalendarDate) -> int:
        earlier = sum(month.days_in(date.year) for month in self.months[: date.month])
        return self._days_before(date.year) + earlier + date.day - self.before_play

    def season_on(self, day: int) -> str:
        """The season that the deck is to follow, if any. A month that names none is in that of the month before."""
        if not (self.turns_the_deck and self.months):
            return ""
        now = self.date_of(day).month
        backwards = (self.months[now - back] for back in range(len(self.months)))
        return next((month.season for month in backwards if month.season), "")

    def _days_before(self, year: int) -> int:
        leap_days = sum(month.leap for month in self.months) * _leap_years_before(year)
        return (year - 1) * sum(month.days for month in self.months) + leap_days


NO_CALENDAR = Calendar()


def _leap_years_before(year: int) -> int:
    return (year - 1) // 4 - (year - 1) // 100 + (year - 1) // 400
