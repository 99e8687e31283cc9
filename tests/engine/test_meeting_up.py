"""Nothing that a party has earned, owes or is owed goes astray when members change parties in mid-day."""

import pytest

from hexmarch.engine.refusals import AgainstRules
from tests.memory_game import MemoryGame

A_DRY_DAY = "water all 0 ; water 0 ; hold ; weather ; camp ; rest"
A_SEARCH = "explore ; hazard 6 ; resolve ; end"


def split_in_dae():
    game = MemoryGame("dae")
    game.do(f'form Alpha "{game.state.party.members[0].name}"')
    return game


@pytest.mark.parametrize("merging", ["merge Alpha", "switch Alpha ; merge Party"])
@pytest.mark.parametrize("further", ["", " ; camp"])
def test_what_both_parties_have_foraged_is_kept(merging, further):
    vale = MemoryGame()
    before = vale.status["supplies"]["provisions"]
    vale.do("form Alpha Ash ; hold ; weather ; forage Ash 30 ; switch Party")
    vale.do(f"hold ; weather ; forage Cor 30{further} ; {merging} ; rest")
    vale.shows({"supplies.provisions": before + 2})


def test_a_march_that_is_given_up_for_a_merge_tires_nobody():
    vale = MemoryGame()
    vale.do("form Alpha Ash ; declare 0202 ; weather ; lead Ash 0 ; switch Party ; hold ; weather ; camp ; merge Alpha")
    vale.shows({"members.Ash.exhaustion": 0})


def test_those_who_have_arrived_use_no_ration_in_the_camp_that_they_join():
    vale = MemoryGame()
    food = vale.status["members"][0]["food"]
    vale.do("form Alpha Ash ; declare 0202 ; weather ; lead Ash 20 ; move 0202 ; arrive ; switch Party ; place 0202")
    vale.do("hold ; weather ; camp ; merge Alpha ; rest")
    vale.shows({"members.Ash.food": food, "members.Ash.hungry_days": 0})


def test_a_member_sent_into_a_camp_does_not_go_hungry():
    vale = MemoryGame()
    vale.do("form Alpha Ash ; hold ; weather ; camp ; switch Party ; send Alpha Bryn ; switch Alpha ; rest")
    vale.shows({"members.Bryn.hungry_days": 0, "members.Bryn.dry_days": 0})


def test_nor_does_one_in_dae():
    dae = split_in_dae()
    sent = dae.state.party_named("Party").members[0].name
    dae.do(f'food 9 ; camp ; hazard 6 ; resolve ; end ; switch Party ; send Alpha "{sent}" ; switch Alpha')
    assert "food" in dae.state.party.find(sent).had_today


def test_a_proposed_penalty_goes_with_the_member_who_is_sent():
    vale = MemoryGame()
    vale.do(f"form Alpha Ash ; stay 1 fed ; switch Party ; {A_DRY_DAY} ; send Alpha Bryn")
    vale.do("switch Alpha ; privation accept")
    vale.shows({"members.Bryn.exhaustion": 1, "members.Ash.exhaustion": 0})


def test_in_a_script_switching_leaves_a_proposed_penalty_open():
    vale = MemoryGame(attended=False)
    vale.do(f"form Alpha Ash ; {A_DRY_DAY} ; switch Party ; stay 1 fed ; switch Alpha ; privation accept")
    vale.shows({"members.Ash.exhaustion": 1})


def test_in_a_script_a_proposed_penalty_does_not_hold_up_a_merge():
    vale = MemoryGame(attended=False)
    vale.do(f"form Alpha Ash ; {A_DRY_DAY} ; switch Party ; stay 2 fed ; water 9 ; merge Alpha")
    vale.shows({"parties.#": 1, "members.Ash.exhaustion": 0})


@pytest.mark.parametrize("merging", ["merge Alpha", "switch Alpha ; merge Party"])
@pytest.mark.parametrize(("days", "left"), [("", 18), ("stay 1 fed ; ", 12)])
def test_torches_burn_for_every_turn_of_a_wait(merging, days, left):
    dae = split_in_dae()
    dae.do(f"stock torches 20 ; consume torches 1 turn ; switch Party ; {days}{A_SEARCH} ; {A_SEARCH} ; {merging}")
    dae.shows({"stock.torches": left, "turn": 3})


def test_merging_gives_no_march_back():
    dae = split_in_dae()
    dae.do("move 0202 ; hazard 6 ; resolve 6 ; end ; move 0102 ; hazard 6 ; resolve 6 ; end ; switch Party")
    dae.do(f"camp ; hazard 6 ; resolve ; end ; {A_SEARCH} ; {A_SEARCH} ; merge Alpha")
    dae.shows({"marches": 2, "turn": 4})
    assert "camp" in dae.state.party.progress.spent


@pytest.mark.parametrize("giving", ["give Ash Bryn food 1", "hand-over Ash Bryn"])
def test_nothing_is_given_to_the_dead_by_a_slip(giving):
    vale = MemoryGame()
    vale.do("member Bryn dead")
    with pytest.raises(AgainstRules, match="Bryn is dead"):
        vale.do(giving)
    vale.do(f"force {giving}")
