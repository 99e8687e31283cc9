"""Rolls are read from the chat page's markup, and matched as pasted ones are."""

import pytest

from hexmarch.engine.views.checklist import RollMode
from hexmarch.roll20.markup import UnknownShape, read_message
from hexmarch.roll20.pasted import match_rolls
from tests.memory_game import MemoryGame
from tests.roll20.page_markup import default, inline, message, sheet_2014, sheet_2024, talk, template, typed


def roll_in(body, by="Ash"):
    [roll] = read_message(message(body, by)).rolls
    return roll


def matched(body, by="Ash", rulings=""):
    vale = MemoryGame()
    vale.do(f"declare 0202 ; weather ; skip ; role Ash lead ; role Bryn scout ; role Cor forage{rulings}")
    position = vale.position
    rolls = read_message(message(body, by)).rolls
    return match_rolls(rolls, vale.checklist.prompt.slots, position.party, position.procedure.sheet)


@pytest.mark.parametrize(
    ("body", "by", "dice"),
    [
        (typed("1d20+5", 17, 12), "Ash", "1d20+5 [12]"),
        (typed("1d20 + 5 Lead the March", 17, 12), "Sam", "1d20 + 5 [12]"),
        (typed("2d20kh1+5", 17, 12, 9, dropped=9), "Ash (GM)", "2d20kh1+5 [12, 9 dropped]"),
        (typed("1d20+5", 17, 12, private=True), "Ash", "1d20+5 [12]"),
        (talk(inline("1d20+5", 17, 12)), "(From Ash)", "1d20+5 [12]"),
        (talk("my Survival: " + inline("1d20+5", 17, 12, attribute="original-title")), "Ash", "1d20+5 [12]"),
        (default("Lead the March", Who="Ash", Survival=inline("1d20+5", 17, 12)), "Sam", "1d20+5 [12]"),
        (default("Survival", Roll=inline("1d20+5", 17, 12), Bonus=inline("5", 5)), "Ash", "1d20+5 [12]"),
        (sheet_2014("Survival", 5, 12), "Ash", "1d20+5 [12]"),
        (sheet_2014("Survival", 5, 12, name="Ash Greymantle"), "Sam", "1d20+5 [12]"),
        (sheet_2014("Survival", 5, 10, extra=inline("1d4", 2, 2)), "Ash", "1d20+5 [10] + 1d4 [2]"),
        (sheet_2014("Survival", 5, 12, 19), "Ash", "1d20+5 [12] and 1d20+5 [19]"),
        (sheet_2014("Survival", 5, 3, 12, grey=0), "Ash", "1d20+5 [3] and 1d20+5 [12]"),
        (sheet_2014("Survival", 5, 19, 12, grey=0), "Ash", "1d20+5 [19] and 1d20+5 [12]"),
        (sheet_2024("Ash", "Survival Check", 17, 21), "Sam", "the sheet's 17 and 21"),
        (sheet_2024("Ash", "Survival", 17), "Sam", "the sheet's 17"),
    ],
)
def test_every_kind_of_roll_fills_its_check_and_shows_its_dice(body, by, dice):
    assert [(match.slot.id, match.total) for match in matched(body, by).matches] == [("lead", 17)]
    assert roll_in(body, by).dice == dice


@pytest.mark.parametrize(
    ("body", "mode"),
    [
        (sheet_2014("Survival", 5, 12), RollMode.NORMAL),
        (sheet_2014("Survival", 5, 12, 3, grey=1), RollMode.ADVANTAGE),
        (sheet_2014("Survival", 5, 12, 3, grey=0), RollMode.DISADVANTAGE),
        (sheet_2014("Survival", 5, 12, 3), None),
        (sheet_2024("Ash", "Survival Check", 17, 8), RollMode.ADVANTAGE),
        (sheet_2024("Ash", 'Survival Check<i class="dnd-2024__header--Disadvantage"></i>', 8), RollMode.DISADVANTAGE),
    ],
)
def test_advantage_is_the_sheets_own_marking(body, mode):
    assert roll_in(body).mode is mode


def test_a_roll_marked_without_the_disadvantage_that_is_due_is_asked_about():
    tired = " ; set edition 2014 ; exhaustion Ash 1"
    assert matched(sheet_2014("Survival", 5, 12, 3, grey=0), rulings=tired).matches[0].total == 8
    assert matched(sheet_2014("Survival", 5, 12, 3, grey=1), rulings=tired).unclear


@pytest.mark.parametrize(
    "body",
    [
        default("Lead the March", Who="Ash", Survival=inline("20", 20)),
        default("Lead the March", Who="Ash", Survival=inline("1d100", 20, 20)),
        talk(inline("1d20+5", 17, 12) + inline("1d20+5", 8, 3)),
        talk("I attack " + inline("1d20+5", 17, 12)),
    ],
)
def test_what_may_be_no_roll_for_the_check_is_asked_about(body):
    paste = matched(body)
    assert paste.unclear
    assert not paste.matches


@pytest.mark.parametrize(
    "body",
    [
        talk("rolling 1d20+5 (12)+5 = 17"),
        talk("Survival " + inline("17", 17)),
        talk("&lt;div class='rolled'&gt;17&lt;/div&gt;"),
        default("Day 1: your rolls", Lead='Ash: Survival <a href="!">Roll 1d20+5</a>'),
        typed("1d20/3", 4.33, 13),
    ],
)
def test_talk_holds_no_roll(body):
    assert read_message(message(body, "Ash")).rolls == ()


@pytest.mark.parametrize(
    "body",
    [
        template("ose", inline("1d6", 2, 2)),
        template("simple", inline("1d20", 2, 2)),
        sheet_2024("Ash", "Survival Check", ""),
        ("rollresult", "pending"),
        talk("<b>" * 5000),
    ],
)
def test_dice_in_an_unknown_shape_are_not_guessed_at(body):
    with pytest.raises(UnknownShape):
        read_message(message(body, "Ash"))


def test_a_continued_message_is_its_runs_speakers_and_controls_do_not_reach_the_terminal():
    [roll] = read_message(message(typed("1d20 \x1b[31m\u202ex", 7, 7)), '<span class="by">Kay\x07 (GM):</span>').rolls
    assert (roll.speaker, roll.formula) == ("Kay", "1d20 x")


def test_each_way_of_whispering_is_known():
    roll = typed("2d6", 7, 3, 4)
    whispers = [message(roll, "Ash", "private"), message(roll, "(To GM)"), message(typed("2d6", 7, private=True))]
    assert [read_message(html).whispered for html in (*whispers, message(roll, "Ash"))] == [True, True, True, False]
