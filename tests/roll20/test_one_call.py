"""One call asks for the encounter roll and the day's actions, and one paste can answer it."""

import pytest

from hexmarch.campaign.rolls import read_answers
from hexmarch.engine.refusals import Impossible
from tests.memory_game import MemoryGame

_LEAD = "Sam:rolling 1d20+5 Lead the March\n(\n12\n)+5\n=\n17\n"
_ENCOUNTER = "Sam:rolling 2d6 Encounter\n(\n2\n+\n3\n)\n=\n5\n"


def pasted(text):
    game = MemoryGame()
    for command in ("declare 0202", "weather"):
        game.do(command)
    position = game.position
    prompt = position.procedure.checklist(position).prompt
    rolls = read_answers(text, prompt, position.party, position.procedure.sheet)
    return rolls.commands((*prompt.slots, *prompt.held_back))


def test_the_encounter_roll_is_entered_first_whichever_was_rolled_first():
    assert pasted(_LEAD + _ENCOUNTER) == ["encounter 2d6 5", "lead Ash 17"]


def test_an_action_pasted_alone_does_not_skip_the_encounter_roll():
    with pytest.raises(Impossible):
        pasted(_LEAD)
