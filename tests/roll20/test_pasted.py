import re

import pytest

from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.procedures.sheet_parts import CON, MOVE, TRANCE
from hexmarch.engine.roster import FOOD
from hexmarch.roll20.pasted import Paste, read_paste
from hexmarch.roll20.sheet_line import sheet_macro
from tests.roll20.games import TO_THE_CHECKS, played

SHEET = {
    "survival_bonus": "7",
    "survival_prof": "(3*1)",
    "perception_bonus": "-1",
    "perception_prof": "0",
    "stealth_bonus": "2",
    "stealth_prof": "",
    "constitution_mod": "3",
    "speed": "35 ft.",
    "race": "Wood Elf",
}


@pytest.fixture
def vale():
    return played(TO_THE_CHECKS)


def read(vale, text):
    return read_paste(text, vale.checklist.prompt.slots, vale.state.party, vale.position.procedure.sheet)


def sure(vale, text):
    return [command for match in read(vale, text).matches for command in match.commands]


def asked(vale, text):
    return [[one.commands[-1] for one in unclear.options] for unclear in read(vale, text).unclear]


def sheet_line(name, **changes):
    values = SHEET | changes | {"character_name": name}
    return "(To GM): " + re.sub(
        r"@\{selected\|(\w+)\}", lambda attribute: values[attribute[1]], sheet_macro(PROCEDURES["verdigras"].sheet)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Ash:rolling 1d20 + 5\n(\n12\n)+5\n=17",
        "Ash:\r\nrolling 1d20+5\r\n(\r\n12\r\n)+5\r\n=\r\n17\r\n",
        "5:31PMAsh (GM):rolling d20+5(12)+5= 17",
        "(From Ash):rolling 1d20+5 survival\n(\n12\n)+5\n= 17",
        "April 19, 2020 5:31PM\nAsh:\n17\n9\nSURVIVAL (5)\nAsh",
        "17 9\nSurvival (+5)\nash",
        "ASH:\n15 + 2\n9 + 2\nSURVIVAL (5)",
        "Ash:\n15 + 2 9 + 2\nSURVIVAL (5)",
        "Ash:17\nSURVIVAL (5)",
        "Sam:\n17\nSURVIVAL (5)\nAsh Greymantle",
        "Cor:\n17\nSURVIVAL (5)\nAsh",
        "Ash:here goes: wish me luck\nrolling 1d20+5\n(\n12\n)+5\n=17",
        "Sam:rolling 1d20+5 Lead the March\n(\n12\n)+5\n=17",
        "Sam:\nLead the March\nWho\tAsh\nSurvival\t17",
        "Lead the March\nWho\nAsh\nSurvival\n17",
    ],
)
def test_every_shape_of_roll_finds_its_check(vale, text):
    assert sure(vale, text) == ["lead Ash 17"]


def test_several_rolls_among_talk_fill_the_step_in_its_own_order(vale):
    paste = read(
        vale,
        "Cor:\n-1\n20\nSURVIVAL (3)\nCor\nDov:brb\nBryn:\n21\n4\nPERCEPTION (4)\n14\n3\nATHLETICS (2)\nBryn\n"
        "Ash:rolling 1d20+5\n(\n12\n)+5\n=17\nrolling 2d6\n(\n3\n+\n4\n)\n=7",
    )
    vale.together(*(command for match in paste.matches for command in match.commands))
    assert [(name, check["total"]) for name, check in vale.status["checks"].items()] == [
        ("lead", 17),
        ("scout", 21),
        ("forage", -1),
    ]
    assert paste.ignored == (
        "Bryn, Athletics: 14 and 3. It fits no open check.",
        "Ash, 2d6: 7. It fits no open check.",
    )
    assert not paste.unclear


@pytest.mark.parametrize(
    ("ruling", "total", "why"),
    [
        ("tell Dawn", 12, "the first of 12 and 19: no advantage"),
        ("role Cor lead assist", 19, "the higher of 12 and 19: advantage"),
        ("set edition 2014 ; exhaustion Ash 1", 12, "the lower of 12 and 19: disadvantage"),
    ],
)
def test_the_app_knows_which_of_two_totals_counts(vale, ruling, total, why):
    vale.do(ruling)
    [match] = read(vale, "12\n19\nSURVIVAL (5)\nAsh").matches
    assert (match.total, match.why) == (total, why)


def test_dice_of_the_wrong_mode_are_remarked_on(vale):
    [match] = read(vale, "Ash:rolling 2d20kh1+5\n(\n3\n+\n12\n)+5\n=17").matches
    assert match.why == "rolled with advantage, which was not due"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Sam:\n17\n9\nSURVIVAL (5)", [["lead Ash 17", "forage Cor 17"]]),
        ("17\nPERCEPTION (5)", [["scout Bryn 17"]]),
        ("Bryn:\n17\nPERCEPTION (5)\nBryn's wolf", [["scout Bryn 17"]]),
        ("Ash:\n3\nSURVIVAL (5)\n18\nSURVIVAL (5)", [["lead Ash 3"], ["lead Ash 18"]]),
        ("Ash:rolling 1d20+7 to attack\n(\n10\n)+7\n=17", [["lead Ash 17"]]),
        ("Dov:rolling 1d20+5 Lead the March\n(\n12\n)+5\n=17", [["lead Ash 17"]]),
    ],
)
def test_what_is_in_doubt_is_asked(vale, text, options):
    assert (sure(vale, text), asked(vale, text)) == ([], options)


def test_a_check_that_is_surely_filled_is_not_offered_again(vale):
    text = "Ash:\n17\nSURVIVAL (5)\nSam:\n8\nSURVIVAL (3)"
    assert (sure(vale, text), asked(vale, text)) == (["lead Ash 17"], [["forage Cor 8"]])


def test_anyone_may_roll_the_encounter_but_only_with_its_own_dice():
    vale = played("declare 0202 ; weather")
    assert sure(vale, "Sam:rolling 2d6\n(\n3\n+\n4\n)\n=7\nrolling 2d6+3\n(\n3\n+\n4\n)+3\n=10") == ["encounter 2d6 7"]


def test_one_member_on_two_watches_is_told_apart_by_the_buttons_title(vale):
    vale.do("lead Ash 17 ; move 0202 ; drop ; camp ; force rota 1 Bryn ; force rota 2 Bryn")
    assert sure(vale, "Bryn:rolling 1d20+4 Watch 2\n(\n5\n)+4\n=9") == ["watch 2 Bryn 9"]
    assert asked(vale, "Bryn:\n9\nPERCEPTION (4)") == [["watch 1 Bryn 9", "watch 2 Bryn 9"]]


def test_our_own_cards_and_plain_talk_hold_no_roll(vale):
    text = "Day 1: your rolls\nLead the March\tAsh: Survival against DC 12\nRoll 1d20+5 Use my token\nAsh:17\nWho knows"
    assert read(vale, text) == Paste()


def test_the_sheet_macros_line_adds_a_member(vale):
    vale.together(*read(vale, sheet_line('Zoë "Z"; name=李')).sheets)
    member = vale.state.party.members[-1]
    assert (member.name, member.skills) == ('Zoë "Z"; name=李', {"survival": 7, "perception": -1, "stealth": 2})
    assert (member.proficient, CON.of(member), MOVE.of(member), TRANCE.of(member)) == ({"survival"}, 3, 140, True)


def test_the_line_updates_a_namesake_and_leaves_what_the_campaign_tracks(vale):
    vale.do("exhaustion Dov 2")
    [command] = read(vale, sheet_line("DOV", survival_bonus="1") + "\n" + sheet_line("dov", race="Dwarf")).sheets
    vale.do(command)
    dov = vale.state.party.find("Dov")
    assert (dov.name, dov.bonus("survival"), dov.bonus("cooking"), TRANCE.of(dov)) == ("Dov", 7, 4, False)
    assert (dov.proficient, dov.count("exhaustion"), dov.carries(FOOD)) == ({"cooking", "survival"}, 2, 3)


def test_a_sheet_line_changes_the_speaker_like_any_other(vale):
    text = "Ash:hello\n" + sheet_line("Cor").replace("To GM", "From Cor") + "\n8\nSURVIVAL (3)"
    assert sure(vale, text) == ["forage Cor 8"]


def test_a_sheet_without_the_numbers_is_not_read_as_zeros(vale):
    paste = read(vale, sheet_line("Ash", **{key: f"selected|{key}" for key in SHEET}))
    assert not paste.sheets
    assert "no skill totals" in paste.ignored[0]
