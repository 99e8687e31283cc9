"""The calendar, its dates in commands, and its seasons."""

from datetime import date, timedelta

import pytest

from hexmarch.engine.calendar import DayDetail
from hexmarch.engine.calendar_words import calendar_in_words
from hexmarch.engine.refusals import Refusal
from hexmarch.handouts.travel_log import travel_log
from hexmarch.roll20.chat import day_summary
from tests.memory_game import MemoryGame


def with_calendar(script):
    game = MemoryGame(attended=False)
    game.do(script)
    return game


def today(game, detail=DayDetail.YEAR):
    return game.state.world.calendar.name_of(game.state.party.day, detail)


def test_without_one_a_day_has_only_its_number():
    assert today(with_calendar("calendar earth ; calendar none ; day 4")) == "Day 4"


def test_earths_agrees_with_the_real_one():
    calendar = with_calendar("calendar earth ; today 25 December 1899").state.world.calendar
    for day in range(1, 40_000, 13):
        real = date(1899, 12, 25) + timedelta(day - 1)
        assert calendar.date_in_words(day) == f"{real:%A} {real.day} {real:%B %Y}"
        assert calendar.day_of(calendar.date_of(day)) == day


def test_a_calendar_of_ones_own():
    game = with_calendar("months Thaw 3, Feast 1, High Sun 30 ; weekdays Sun Moon Star ; moons Selk 8 full 2, Moon 4")
    assert today(game) == "Day 1 · Sun 1 Thaw, year 1 · Selk waxing, full moon"
    game.do("stay 3 fed")
    assert today(game, DayDetail.DATE) == "Day 4 · Feast"
    game.do("first-date Star 30 High Sun 412")
    assert today(game).startswith("Day 4 · Star 3 Thaw 413 · ")


def test_a_moon_is_full_and_new_for_one_day_each():
    (moon,) = with_calendar("moons Moon 7").state.world.calendar.moons
    assert [moon.phase_on(day) for day in range(1, 9)] == ["full", *["waning"] * 2, "new", *["waxing"] * 3, "full"]


def test_what_is_shown_for_editing_reads_back_the_same():
    game = with_calendar("calendar earth ; day 400")
    before = game.state.world.calendar
    game.together(*(f"{name} {words}" for name, words in calendar_in_words(before, 400)._asdict().items()))
    assert game.state.world.calendar == before


def test_changing_the_months_keeps_todays_date():
    game = with_calendar("calendar simple ; today Elmday 20 Haying 512 ; months Dark 100, Haying 31")
    assert today(game) == "Day 1 · Elmday 20 Haying 512 · full moon"


@pytest.mark.parametrize(
    ("typed", "day", "text"),
    [
        ("12 May Fair", 12, "Fair"),
        ("the 2nd of june: Fair", 33, "Fair"),
        ("June 2 Fair", 33, "Fair"),
        ("30 April Fair", 366, "Fair"),
        ("29 February Fair", 305, "Fair"),
        ("2 May 2028 Fair", 368, "Fair"),
        ("2 May 300 orcs", 2, "300 orcs"),
        ("Saturday Fair", 8, "Fair"),
        ("Sunday 2 May Fair", 2, "Fair"),
        ("day 5 March of the dead", 5, "March of the dead"),
        ("5 Mayhem", 5, "Mayhem"),
    ],
)
def test_on_takes_a_date(typed, day, text):
    (event,) = with_calendar(f"calendar earth ; today 1 May 2027 ; on {typed}").state.world.timers
    assert (event.day, event.text) == (day, text)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("on 31 June Fair", "June has 30 days"),
        ("on Monday 2 May Fair", "That date is Sunday"),
        ("today 4 Smarch", "not a date"),
        ("months Thaw", "not a month"),
        ("months Thaw 30 Sowing 30", "commas"),
        ("months Thaw 0", "from 1"),
        ("months Thaw 30, thaw 3", "Two months"),
        ("months Thaw 30 sprung", 'Did you mean "spring"'),
        ("moons Selk", "not a moon"),
    ],
)
def test_refusals(command, reason):
    with pytest.raises(Refusal, match=reason):
        with_calendar(f"calendar earth ; today 1 May 2027 ; {command}")


def test_the_deck_follows_the_seasons_when_asked_and_a_ruling_holds_until_the_next():
    game = with_calendar("calendar earth ; today 30 May")
    for script, season in [
        ("stay 1 fed", "all"),
        ("seasons on", "spring"),
        ("stay 1 fed", "summer"),
        ("season winter ; stay 91 fed", "winter"),
        ("stay 1 fed", "autumn"),
    ]:
        game.do(script)
        game.shows({"settings.season": season})
        assert sorted(game.state.world.deck.cards) == sorted(game.position.rules.deck_for(season))


def test_the_season_is_that_of_the_party_that_draws():
    game = with_calendar("calendar earth ; today 1 May ; seasons on ; form Alpha Ash ; stay 40 fed")
    deck = game.state.world.deck
    game.do("switch Party ; stay 1 fed")
    assert game.state.world.deck == deck
    game.do("hold ; weather")
    game.shows({"settings.season": "spring"})
    game.do("switch Alpha ; hold ; weather")
    game.shows({"settings.season": "summer"})


def test_the_players_get_the_date_in_the_chat_and_the_handouts():
    view = with_calendar("calendar earth ; today 1 May 2027 ; stay 1 fed").player_view()
    assert "Day 1 · Saturday 1 May 2027 · full moon" in day_summary(view)
    caption, heading, date, *_ = travel_log(view).blocks
    assert "On day 2 (Sunday 2 May 2027)" in caption.text
    assert (heading.text, date.text) == ("Day 1", "Saturday 1 May 2027 · full moon")
