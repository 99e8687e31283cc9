"""Timers, events on a day and events that recur."""

import pytest
from msgspec import json

from hexmarch.engine import falling_due
from hexmarch.engine.commands.decide import decide
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.views.coming import all_timers
from tests.memory_game import MemoryGame

A_TURN = "explore ; hazard 6 ; resolve ; end"


def waiting(game):
    return [(timer.text, timer.day) for timer in all_timers(game.position)]


def fell(game):
    lines = (line for line in game.log if line.text.startswith("Falls due: "))
    return [(line.text.removeprefix("Falls due: "), line.day, line.party) for line in lines]


def test_a_script_logs_each_on_its_day_and_goes_on():
    game = MemoryGame(attended=False)
    game.do("on 5 Cult ; timer 2 days Fever ; every 3 days Market")
    assert waiting(game) == [("Fever", 3), ("Market", 4), ("Cult", 5)]
    game.do("stay 7 fed")
    assert [one[:2] for one in fell(game)] == [("Fever", 3), ("Market", 4), ("Cult", 5), ("Market", 7)]
    assert (game.state.party.day, waiting(game), game.state.party.due) == (8, [("Market", 10)], ())


def test_in_the_app_a_stay_stops_and_can_be_taken_up_again():
    game = MemoryGame()
    game.do("timer 2 days Fever ; stay 9 fed rest")
    assert (game.state.party.day, [timer.text for timer in game.state.party.due]) == (3, ["Fever"])
    assert "rests for 2 days" in game.said()
    game.do(f"seen ; {game.state.party.interruption.command}")
    assert (game.state.party.day, game.state.party.interruption) == (10, None)
    assert "Fever" not in game.said()


def test_uneventful_days_stop_and_can_be_taken_up_again():
    game = MemoryGame()
    game.do("fog all explored ; food 50 ; water 50 ; timer 1 day Fever ; uneventful 0802")
    assert game.state.party.day == 2
    game.do(game.state.party.interruption.command)
    game.shows({"hex": "0802"})


@pytest.mark.parametrize("command", ["stay 9 fed", "uneventful 0802"])
def test_while_the_players_watch_nothing_stops(command):
    told = []
    for timers in ("note None", "timer 1 day Fever ; every 1 days Market"):
        game = MemoryGame()
        game.do(f"fog all explored ; food 50 ; water 50 ; {timers}")
        play = decide(game.position, [command], watched=True)
        told.append([(line.id, line.day, line.text) for line in play.lines if not line.secret])
    assert told[0] == told[1]
    assert [timer.text for timer in play.party.due] == ["Fever", "Market"]


def test_seen_tells_only_what_the_gm_gives():
    game = MemoryGame()
    game.do("on 2 The cult arrives ; on 2 A spy leaves ; stay 1 fed ; seen as Strangers come ; seen")
    assert game.said().endswith("Strangers come")
    assert game.checklist.prompt.offers["tell-more"].start == "tell A spy leaves"


def test_turns_run_over_midnight_and_through_a_location():
    game = MemoryGame("dae", attended=False)
    game.do(f"timer 2 turns Torch ; timer 7 turns Spell ; {A_TURN} ; enter ; hazard 6 ; resolve 12")
    game.do("timer 2 turns Poison ; end")
    assert [(line.text, line.time.turn) for line in game.log if "due" in line.text] == [("Falls due: Torch", 3)]
    game.do(A_TURN)
    assert waiting(game) == [("Spell", 2)]
    game.do(f"{A_TURN} ; {A_TURN}")
    assert [one[:2] for one in fell(game)] == [("Torch", 1), ("Poison", 1), ("Spell", 2)]


def test_turns_pass_in_a_stay():
    game = MemoryGame("dae")
    game.do("timer 8 turns Spell ; stay 5 fed")
    assert (game.state.party.day, fell(game)) == (3, [("Spell", 2, "Party")])


def test_a_condition_that_ends_offers_the_partys_timers_once():
    game = MemoryGame("dae")
    game.do("timer 3 days Fever ; timer 4 turns Torch ; on 9 Cult ; explore ; hazard 3")
    torch, fever = game.checklist.prompt.offers["accept"].choices
    assert (torch.label, fever.detail) == ("Torch", "3 days left")
    game.together(*fever.commands)
    assert waiting(game) == [("Torch", 1), ("Cult", 9)]
    assert "accept" not in game.checklist.prompt.offers


def test_correcting_the_day_loses_nothing():
    game = MemoryGame(attended=False)
    game.do("on 5 Cult ; every 7 days Market ; timer 40 days Curse ; day 30")
    assert "Fell due on day 5: Cult\nFell due on day 8, and 3 times since: Market" in game.said(secret=True)
    game.do("day 20")
    assert waiting(game) == [("Curse", 31), ("Market", 36)]


def test_changing_a_timer():
    game = MemoryGame()
    game.do("timer 2 days Fever ; on 5 The cult arrives ; every 1 week Market ; on today Now")
    game.do("move-timer fev 9 days ; reword-timer 2 The cult leaves ; end-timer #3")
    assert waiting(game) == [("The cult leaves", 5), ("Fever", 10), ("Market", 15)]
    game.do("cancel-timer market ; move-timer 2 day 12")
    assert [row[0] for row in game.do("timers").answers[0].rows] == ["#1", "#2"]
    assert [timer.text for timer in game.state.party.due] == ["Now", "Market"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("timer 2 turns Torch", "has no turns"),
        ("timer 2 Torch", "2 of what"),
        ("timer 0 days Torch", "from 1"),
        ("timer 2 days", "TEXT is missing"),
        ("on 3 Cult", "Day 3 has passed"),
        ("on soon Cult", "not a day"),
        ("cancel-timer 9", "No timer has the number 9"),
        ("cancel-timer Twin", "number of one: 1, 2"),
        ("seen", "Nothing has fallen due"),
    ],
)
def test_refusals(command, reason):
    game = MemoryGame()
    game.do("day 4 ; timer 2 days Twin ; timer 3 days Twin")
    with pytest.raises(Refusal, match=reason):
        game.do(command)


def test_the_worlds_fall_due_once_and_a_partys_stay_with_it():
    game = MemoryGame(attended=False)
    game.do("timer 9 days Fever ; on 3 Cult ; every 2 days Market ; form Alpha Ash ; stay 4 fed ; timer 9 days Curse")
    game.do("switch Party ; stay 6 fed ; merge Alpha")
    assert fell(game) == [("Cult", 3, "Alpha"), ("Market", 3, "Alpha"), ("Market", 5, "Alpha"), ("Market", 7, "Party")]
    assert waiting(game) == [("Market", 9), ("Fever", 10), ("Curse", 14)]


def test_what_is_set_behind_another_party_falls_due_once_on_each_of_its_days():
    game = MemoryGame(attended=False)
    game.do("form Alpha Ash ; stay 9 fed ; on 4 Cult ; switch Party ; every 3 days Market ; switch Alpha")
    assert [(timer.text, timer.day) for timer in falling_due.coming(game.position, 3)] == [("Market", 13)]
    game.do("stay 7 fed ; switch Party ; stay 19 fed")
    markets = {day: party for text, day, party in fell(game) if text == "Market"}
    assert markets == {4: "Party", 7: "Party", 10: "Party", 13: "Alpha", 16: "Alpha", 19: "Party"}
    assert len(fell(game)) == len(markets) + 1


def test_a_wait_to_merge_runs_to_its_end_and_shows_what_fell_due():
    game = MemoryGame()
    game.do("timer 2 days Fever ; form Alpha Ash ; stay 4 fed ; merge Party")
    assert (game.state.party.day, [timer.text for timer in game.state.party.due]) == (5, ["Fever"])


def test_a_commands_events_do_not_grow_with_the_timers():
    sizes = []
    for count in (10, 90):
        game = MemoryGame()
        game.together(*(f"on {500 + index} Far" for index in range(count)), "every 1 days Near")
        sizes.append(len(json.encode(game.together("timer 1 day Soon", "stay 1 fed").events)))
    assert sizes[1] < sizes[0] + 40


def test_days_that_are_forced_for_another_reason_stop_all_the_same():
    game = MemoryGame()
    game.do("food 50 ; water 50 ; timer 1 day Fever ; force uneventful 0802")
    assert game.state.party.day == 2
