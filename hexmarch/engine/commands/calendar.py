"""Setting the calendar up. A day keeps its number whatever is done here; only what it is called changes."""

from msgspec.structs import replace

from hexmarch.engine import weather
from hexmarch.engine.calendar import NO_CALENDAR, Calendar, CalendarDate
from hexmarch.engine.calendar_words import NONE, READY_MADE, read_months, read_moons, read_weekdays
from hexmarch.engine.commands.arguments import one_of, text
from hexmarch.engine.commands.days import DAY, checked_date, take_date
from hexmarch.engine.commands.grammar import Commands, optional
from hexmarch.engine.commands.words import Words
from hexmarch.engine.events.time import CalendarSet
from hexmarch.engine.play import Answer, Play
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.rules import ALL_SEASONS

commands = Commands("The calendar")

_TOPIC = "Calendar"
_ANY_YEAR = range(-999_999, 1_000_000)


def _keep(play: Play, calendar: Calendar) -> None:
    play.emit(CalendarSet(calendar))
    play.note(_TOPIC, f"Today is {calendar.name_of(play.party.day)}." if calendar else "There is no calendar.")
    weather.follow_calendar(play)


def _with_date(calendar: Calendar, day: int, date: CalendarDate) -> Calendar:
    return replace(calendar, before_play=calendar.before_play + calendar.day_of(date) - day)


def _with_weekday(calendar: Calendar, day: int, weekday: int) -> Calendar:
    shifted = calendar.first_weekday + weekday - calendar.weekday_of(day)
    return replace(calendar, first_weekday=shifted % calendar.week)


def _dated(play: Play, calendar: Calendar, day: int, said: str) -> Calendar:
    """With that day having the date, the weekday or both."""
    if not calendar.date_in_words(day):
        raise Impossible("There are no months or weekdays yet. Start with: calendar earth, or calendar simple")
    words = Words(said, play.party.at)
    written = take_date(words, calendar, _ANY_YEAR)
    if written is None or words:
        like = calendar.date_in_words(day)
        raise NotUnderstood(f'"{said[:60]}" is not a date of this calendar. Write it like this: {like}')
    if written.month is not None:
        year = calendar.date_of(day).year if written.year is None else written.year
        calendar = _with_date(calendar, day, checked_date(calendar, CalendarDate(year, written.month, written.day)))
    return calendar if written.weekday is None else _with_weekday(calendar, day, written.weekday)


@commands.add("calendar", one_of((*READY_MADE, NONE)))
def choose_calendar(play: Play, name: str) -> None:
    """Start from a ready-made calendar, or do without one."""
    if name == NONE:
        _keep(play, NO_CALENDAR)
        return
    words, today = READY_MADE[name], play.party.day
    # Its seasons are named whether or not this campaign has kept their decks.
    months = read_months(words.months, ("spring", "summer", "autumn", "winter"))
    calendar = Calendar(months, read_weekdays(words.weekdays), read_moons(words.moons, today))
    _keep(play, _dated(play, calendar, today, words.today))


@commands.add("months", text("NAME DAYS [leap] [SEASON], ..."))
def set_months(play: Play, said: str) -> None:
    """Set the months of the year, or none. A season lasts until a month names another."""
    before, today = play.world.calendar, play.party.day
    seasons = [*play.rules.choices("season"), *(month.season for month in before.months if month.season)]
    calendar = replace(before, months=read_months(said, dict.fromkeys(seasons)))
    if before.months and calendar.months:
        year, month, day = before.date_of(today)
        names = [one.name for one in calendar.months]
        name = before.months[month].name
        month = names.index(name) if name in names else min(month, len(names) - 1)
        date = CalendarDate(year, month, min(day, calendar.months[month].days_in(year)))
        calendar = _with_weekday(_with_date(calendar, today, date), today, before.weekday_of(today))
    _keep(play, calendar)


@commands.add("weekdays", text("NAME, ..."))
def set_weekdays(play: Play, said: str) -> None:
    """Set the days of the week, or none."""
    before, today = play.world.calendar, play.party.day
    calendar = replace(before, weekdays=read_weekdays(said))
    name = before.weekdays[before.weekday_of(today)] if before.weekdays else ""
    if name in calendar.weekdays:
        _keep(play, _with_weekday(calendar, today, calendar.weekdays.index(name)))
    else:
        _keep(play, _with_weekday(calendar, 1, 0))


@commands.add("moons", text("NAME DAYS [full DAY], ..."))
def set_moons(play: Play, said: str) -> None:
    """Set the moons, or none: the days from full to full, and the number of a day on which each is full."""
    _keep(play, replace(play.world.calendar, moons=read_moons(said, play.party.day)))


@commands.add("today", text("DATE"))
def set_today(play: Play, said: str) -> None:
    """Say what today's date or weekday is. No time passes."""
    _keep(play, _dated(play, play.world.calendar, play.party.day, said))


@commands.add("first-date", text("DATE"))
def set_first_date(play: Play, said: str) -> None:
    """Say what the date of day 1 was."""
    _keep(play, _dated(play, play.world.calendar, 1, said))


@commands.add("seasons", one_of(("on", "off")))
def follow_seasons(play: Play, choice: str) -> None:
    """Have the weather deck follow the calendar's seasons, or leave it to you."""
    calendar, follows = play.world.calendar, choice == "on"
    if follows and all(month.season in ("", ALL_SEASONS) for month in calendar.months):
        raise Impossible("No month has a season. Put one after a month's days, as in: Thaw 30 spring")
    play.emit(CalendarSet(replace(calendar, turns_the_deck=follows)))
    play.note(_TOPIC, f"The deck {'follows' if follows else 'does not follow'} the calendar's seasons.")
    weather.follow_calendar(play)


@commands.add("date", optional(DAY), changes_nothing=True)
def look_up_date(play: Play, day: int | None) -> None:
    """Look up a day's date and moons, or a date's day; alone, today's."""
    name = play.world.calendar.name_of(play.party.day if day is None else day)
    play.answers.append(Answer("Calendar", [("Date", name)]))
