"""Forming, switching and merging, and the one sky over them all."""

import pytest

from hexmarch.engine.refusals import AgainstRules, Impossible
from tests.memory_game import MemoryGame

A_DAY = "hold ; weather ; camp ; rest"


@pytest.fixture
def vale():
    return MemoryGame()


@pytest.fixture
def dae():
    return MemoryGame("dae")


def names(game):
    return [member.name for member in game.state.party.members]


def test_a_party_left_in_mid_step_is_taken_up_exactly_as_it_was(vale):
    vale.do("form Alpha Ash Bryn ; goal 0402 ; declare 0202 ; weather Hot ; lead Ash 11 ; meet 4 bandits")
    left, asked = vale.state.party, vale.checklist
    vale.do(f"switch Party ; exhaustion all 2 ; {A_DAY} ; {A_DAY} ; switch Alpha")
    assert vale.state.party == left
    assert (vale.checklist.steps, vale.checklist.alerts) == (asked.steps, asked.alerts)


def test_parties_stay_in_the_order_that_they_were_formed(vale):
    vale.do("form Zeta Ash ; switch Party ; form Alpha Bryn ; switch Zeta")
    assert [party["name"] for party in vale.status["parties"]] == ["Party", "Zeta", "Alpha"]


def test_whoever_is_picked_to_go_is_no_longer_away(vale):
    vale.do("member Ash away ; member Bryn passive ; form Alpha Bryn Ash Ash")
    vale.shows({"members.#": 2, "members.Ash.presence": "active", "members.Bryn.presence": "passive"})


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("form party Ash", "already a party called Party"),
        ("merge Alpha", "Alpha is the party in play"),
        ("food Cor 3", "Cor is in Party, and Alpha is in play"),
        ("join Cor", "Cor is already in"),
        ("take Party gold 11", "only 10 gold in the pool of Party"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(vale, command, cause):
    vale.do("gold 10 ; form Alpha Ash")
    with pytest.raises(Impossible, match=cause):
        vale.do(command)


def test_the_dead_go_on_no_excursion(vale):
    vale.do("member Ash dead")
    with pytest.raises(Impossible, match="Ash is dead"):
        vale.do("form Alpha Ash")


@pytest.mark.parametrize("command", ["merge Party", "send Party Ash", "share Party", "take Party gold 1"])
def test_nothing_passes_between_hexes_unless_it_is_forced(vale, command):
    vale.do("gold 10 ; form Alpha Ash Bryn ; place 0202")
    with pytest.raises(AgainstRules, match="Party is at 0102, and Alpha at 0202"):
        vale.do(command)
    assert f"Forced: {command}" in vale.do(f"force {command}").lines[-1].text


@pytest.mark.parametrize(
    ("command", "ours", "theirs"),
    [
        ("share Party", {"gold": 3.33, "food": 2}, {"gold": 6.67, "food": 7.5}),
        ("share Party 50%", {"gold": 5, "food": 4}, {"gold": 5, "food": 5.5}),
        ("share Party 100", {"gold": 10, "food": 9.5}, {"gold": 0, "food": 0}),
        ("take Party gold 5sp", {"gold": 0.5, "food": 0}, {"gold": 9.5, "food": 9.5}),
    ],
)
def test_a_share_of_the_pool(vale, command, ours, theirs):
    vale.do(f"sheet Dov kind animal ; gold 10 ; food 9.5 ; form Alpha Ash ; {command}")
    pools = [{supply: party.pooled(supply) for supply in ours} for party in vale.state.parties]
    assert pools == [theirs, ours]


def test_a_later_party_reads_the_card_and_leaves_the_deck_alone(vale):
    vale.do("form Alpha Ash ; hold ; weather Foggy ; camp ; rest ; hold ; weather Hot ; switch Party")
    deck = vale.state.world.deck
    vale.do("hold ; weather")
    vale.shows({"weather": "Foggy", "deck.discard": ("Foggy", "Hot")})
    vale.do("camp ; rest ; hold ; weather")
    assert (vale.status["weather"], vale.state.world.deck) == ("Hot", deck)


def test_a_card_named_for_a_later_party_is_for_it_alone(vale):
    vale.do("form Alpha Ash ; switch Party ; form Beta Bryn ; hold ; weather Foggy")
    vale.do("switch Alpha ; hold ; weather Hot ; redraw Windy ; switch Party ; hold ; weather")
    assert [party.weather.card for party in vale.state.parties] == ["Foggy", "Windy", "Foggy"]


def test_the_first_party_may_redraw_the_record(vale):
    vale.do("form Alpha Ash ; hold ; weather Foggy ; redraw Hot ; switch Party ; hold ; weather")
    vale.shows({"weather": "Hot"})


def test_the_sky_is_read_even_where_cards_are_drawn_in_roll20(vale):
    vale.do("set weather_from roll20 ; form Alpha Ash ; hold ; weather Foggy ; switch Party ; hold")
    assert vale.checklist.prompt.offers["next"].commands == ("weather",)


def test_a_lone_party_whose_day_is_corrected_draws_afresh(vale):
    vale.do("hold ; weather Foggy ; camp ; rest ; day 1 ; hold ; weather")
    assert vale.status["weather"] != "Foggy"


def test_the_record_of_the_sky_does_not_grow_with_a_lone_party(vale):
    for _ in range(40):
        vale.do("hold ; weather ; inn ; rest")
    assert list(vale.state.world.sky) == list(range(10, 41))


def test_those_who_leave_before_the_first_step_begin_a_day_of_their_own(vale):
    vale.do("declare 0202 ; weather Foggy ; lead Ash 12 ; form Alpha Bryn ; declare 0103 ; weather")
    vale.shows({"weather": "Foggy", "checks": {}})


def test_those_who_leave_after_it_have_had_the_march_and_strike_no_line_of_the_others(vale):
    vale.do("declare 0202 ; weather Foggy ; lead Ash 12 ; move 0202 ; form Alpha Bryn Cor")
    vale.shows({"hex": "0202", "weather": "Foggy", "hexes_left": 1})
    before = [line for line in vale.log if line.party == "Party"]
    vale.do("redraw Hot ; force lead Bryn 20")
    assert [line for line in vale.log if line.party == "Party"] == before


def test_a_proposed_penalty_goes_with_its_member(vale):
    vale.do(f"water all 0 ; {A_DAY} ; form Alpha Ash ; privation accept ; switch Party ; privation waive")
    assert [[one.count("exhaustion") for one in party.members] for party in vale.state.parties] == [[0, 0, 0], [1]]


def test_a_wait_in_a_settlement_is_fed_and_rested(vale):
    vale.do("site 0102 obvious settlement Home ; exhaustion all 3 ; form Alpha Ash ; stay 2 fed ; merge Party")
    vale.shows({"day": 3, "members.Bryn.exhaustion": 1, "members.Bryn.food": 3, "members.Ash.exhaustion": 3})


def test_the_party_in_play_waits_if_it_is_the_one_behind(vale):
    vale.do("place 0103 ; form Alpha Ash ; stay 2 fed ; switch Party ; merge Alpha")
    vale.shows({"party": "Party", "day": 3, "members.Bryn.food": 1, "members.Ash.food": 3})


def test_those_who_have_marched_today_do_not_march_again_by_merging(vale):
    vale.do("place 0202 ; form Alpha Ash ; place 0102 ; declare 0202 ; weather Foggy ; lead Ash 5 ; move 0202 ; camp")
    vale.do("switch Party ; merge Alpha")
    vale.shows({"weather": "Foggy", "hexes_left": 0, "supplies.food": 8})
    vale.do("rest")
    vale.shows({"members.Bryn.hungry_days": 0, "supplies.food": 8})


def test_of_two_pending_encounters_the_other_is_kept_in_the_gms_log(vale):
    vale.do("meet wolves ; form Alpha Ash ; meet bandits ; merge Party")
    assert vale.status["pending"]["text"].startswith("bandits")
    assert "Never fired on Party: wolves" in vale.said(secret=True)
    assert "wolves" not in vale.said()


def test_an_old_name_is_taken_up_again_as_it_was_spelt(vale):
    vale.do("form Alpha Ash ; switch Party ; merge Alpha ; form alpha Bryn")
    assert (vale.state.party.name, vale.state.merged_away) == ("Alpha", ())


def test_a_member_is_sent_with_their_pack(vale):
    vale.do("form Alpha Ash ; switch Party ; send Alpha Cor ; switch Alpha")
    assert (names(vale), vale.status["supplies"]["food"]) == (["Ash", "Cor"], 6)


def test_in_dae_a_split_keeps_the_hour_and_a_merge_takes_the_later(dae):
    first, *_ = names(dae)
    dae.do(f"explore ; hazard 6 ; resolve ; end ; explore ; form Alpha {first}")
    dae.shows({"turn": 2, "action": None})
    dae.do("sleep ; hazard 6 ; resolve ; end ; switch Party ; merge Alpha")
    dae.shows({"turn": 3, "action": None})


def test_the_players_see_only_their_own_party(vale):
    vale.do("form Alpha Ash ; switch Party")
    assert [member.name for member in vale.player_view().party.members] == ["Bryn", "Cor", "Dov"]
