"""Purses, half rations, named stock, and the dead."""

import json
from random import Random

import pytest

from config.rule_packs import load_rules
from hexmarch.engine.hexes import parse_hex
from hexmarch.engine.planner.forecast import forecast
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.quantities import hundredths, read_sum
from hexmarch.engine.refusals import Refusal
from tests.memory_game import MemoryGame


@pytest.fixture
def vale():
    return MemoryGame()


@pytest.mark.parametrize(
    ("typed", "gold"),
    [
        ("2.5", "2.5"),
        ("2.50", "2.5"),
        (".5", "0.5"),
        ("2,5", "2.5"),
        ("1,200", "1200"),
        ("3.0", "3"),
        ("30sp", "3"),
        ("7 CP", "0.07"),
        ("1.5sp", "0.15"),
        ("1gp 2sp 5cp", "1.25"),
        ("1 gp 2 sp", "1.2"),
    ],
)
@pytest.mark.parametrize(
    "script",
    [
        "gold {}",
        "gold Ash +{}",
        "stock gold Ash {}",
        "gold 5000 ; give pool Ash gold {} ; gold 0",
        "gold {0} ; gold +{0} ; gold +{0} ; buy rope 2 for {0} ; hold ; weather ; inn {0}",
        "gold {0} ; gold +{0} ; price lamp oil {0} ; buy lamp oil",
    ],
)
def test_every_command_takes_a_sum_in_any_coin(vale, script, typed, gold):
    vale.do(script.format(typed))
    assert json.dumps(vale.status["gold"]) == gold


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("gold 0.005", "no finer"),
        ("gold Ash 0.5cp", "no finer"),
        ("gold Ash 3pp", "must be a number"),
        ("food 5sp", "Only gold"),
        ("provisions 1.5", "whole number"),
        ("stock provisions Ash 1", "Only the pool"),
        ("stock torches 3 ; stock torches Asj +1", 'Did you mean "Ash"'),
        ("stock 3", "Name the stock"),
        ("stock torches", "is missing"),
        ("stock torches Ash many", "must be a number"),
        ("buy rope 2", "give its price"),
        ("buy for 2", "Name the stock"),
        ("buy rope 2 for -1", "from 0"),
        ("consume food 1", "stock that you have named"),
        ("sheet Ash eats -0.5", "from 0 to 100"),
        ("member Ash Bryn", "no choice"),
    ],
)
def test_a_mistake_is_named(vale, command, reason):
    with pytest.raises(Refusal, match=reason):
        vale.do(command)


def test_sums_do_not_drift(vale):
    vale.do(" ; ".join(["gold +0.1"] * 30 + ["gold Ash +1cp"] * 7))
    assert json.dumps([vale.state.party.pooled("gold"), vale.status["gold"]]) == "[3, 3.07]"
    assert read_sum("0.30000000000000004").is_exact


def test_a_bill_is_paid_from_the_pool_and_then_evenly(vale):
    vale.do("gold 1 ; gold Ash 5 ; gold Bryn 0.2 ; gold Cor 4 ; gold Dov 9 ; member Dov away ; buy rope for 3.21")
    vale.shows({"members.Ash.gold": 3.99, "members.Bryn.gold": 0, "members.Cor.gold": 3, "members.Dov.gold": 9})
    vale.do("buy boat for 10")
    assert "6.99 paid, 3.01 owed" in vale.said()


@pytest.mark.parametrize("seed", range(10))
def test_no_coin_is_made_or_lost(vale, seed):
    random = Random(seed)
    purses = {name: random.randrange(900) for name in ("", "Ash", "Bryn", "Cor", "Dov")}
    bill = random.randrange(sum(purses.values()))
    vale.do(" ; ".join(f"gold {name} {coppers}cp" for name, coppers in purses.items()))
    vale.do(f"buy rope for {bill}cp ; food Ash 1 ; member Ash dead ; hand-over Ash all")
    assert hundredths(vale.status["gold"]) == sum(purses.values()) - bill


@pytest.mark.parametrize(
    ("script", "stock", "with_ash"),
    [
        ("stock lamp oil 3 ; stock Lamp Oil Ash +2", {"lamp oil": 5}, {"lamp oil": 2}),
        ("stock 10 foot pole ash 1", {"10 foot pole": 1}, {"10 foot pole": 1}),
        ("stock rope 1 ; stock rope ladder 2", {"rope": 1, "rope ladder": 2}, {}),
        ('stock ash staff 1 ; stock "mountain ash" 2', {"ash staff": 1, "mountain ash": 2}, {}),
        ("stock torches all 2 ; stock torch As -1 ; stock torches pool 1", {"torches": 8}, {"torches": 1}),
        ("buy iron spikes 12 for 1 ; give pool Ash iron spikes 5", {"iron spikes": 12}, {"iron spikes": 5}),
        ("buy feed for mules 2 for 1", {"feed for mules": 2}, {}),
        ("price rope 1 ; buy rope 2 ; buy bath ; buy prov 2", {"rope": 2}, {}),
        ("stock oil 2 ; stock oil -5", {"oil": 0}, {}),
        ("stock oil Ash 2 ; consume oil 1 ; remove-stock oil", {}, {}),
    ],
)
def test_any_stock_can_be_named(vale, script, stock, with_ash):
    vale.do(script)
    vale.shows({"stock": stock, "members.Ash.stock": with_ash})


def test_a_price_in_the_house_rules_may_be_in_any_coin(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text(
        '[prices]\nroom = { gold = "5 sp" }\nrope = { gold = 0.25 }\nfood = { gold = 2.0 }', encoding="utf-8"
    )
    prices = load_rules(PROCEDURES["verdigras"], file).prices
    assert [str(prices[ware].gold) for ware in ("room", "rope", "food")] == ["0.5", "0.25", "2"]
    file.write_text("[prices]\nroom = { gold = 0.001 }", encoding="utf-8")
    with pytest.raises(Refusal, match=r"prices\.room\.gold"):
        load_rules(PROCEDURES["verdigras"], file)


def test_half_a_ration_is_a_whole_meal_to_one_who_needs_no_more(vale):
    vale.do("sheet Ash eats 0.5 drinks 1/2 ; stay 3")
    vale.shows({"members.Ash.food": 1.5, "members.Ash.hungry_days": 0, "supplies.food": 1.5})
    vale.do("stay 1")
    vale.shows({"supplies.food": 0, "members.Bryn.hungry_days": 0, "members.Cor.hungry_days": 1})
    vale.do("water all 0 ; refill 3")
    vale.shows({"members.Ash.water": 1.5, "supplies.water": 10.5})


def test_days_left_and_forecasts_count_halves(vale):
    vale.do("sheet Ash eats 0.1 ; sheet Bryn eats 0.1 ; sheet Cor eats 0.1 ; sheet Dov eats 0 ; food all 0 ; food 0.9")
    assert vale.state.party.days_left("food") == 3
    vale.do("food 0 ; price food 7cp")
    journey = forecast(vale.position, parse_hex("0502"))
    assert (journey.to_buy["food"], journey.gold) == (1, 0.07)


def test_the_dead_are_frozen_and_in_no_sum(vale):
    vale.do("gold all 2 ; stock rope Bryn 3 ; member Bryn Cor dead ; stay 1")
    vale.shows({"members.Bryn.food": 3, "supplies.food": 4, "gold": 4, "stock.rope": 0})
    assert "Bryn and Cor are dead." in vale.said()
    assert set(vale.checklist.roles) <= {"Ash", "Dov"}
    vale.do("hand-over Bryn all ; member all active")
    vale.shows({"members.Ash.stock.rope": 2, "members.Dov.gold": 3, "members.Bryn.presence": "dead"})


def test_a_note_is_the_gms(vale):
    vale.do("sheet Ash player Sam note owes the guild 40 gp")
    vale.shows({"members.Ash.note": "owes the guild 40 gp", "members.Ash.player": "Sam"})
    assert "guild" not in repr(vale.player_view().party) + vale.said()


def test_stock_is_used_up_by_the_day_and_running_out_changes_nothing_else(vale):
    vale.do("stock feed 1 ; stock feed Ash 2 ; consume feed 1.25 ; hold ; weather ; camp ; rest")
    vale.shows({"stock.feed": 1.75, "members.Ash.stock.feed": 1.75})
    vale.do("stay 3 fed")
    vale.shows({"stock.feed": 0, "members.Ash.exhaustion": 0, "day": 5})
    assert vale.said().count("(none left)") == 1
    assert "Out of feed" in str(vale.checklist.alerts)
    with pytest.raises(Refusal, match="has no turns"):
        vale.do("consume feed 1 turn")


def test_stock_is_used_up_by_the_turn_in_a_stay_too():
    dae = MemoryGame("dae")
    dae.do("stock torches 20 ; consume torches 1 turn ; camp ; end")
    dae.shows({"stock.torches": 19})
    dae.do("stay 2 fed")
    dae.shows({"stock.torches": 8})


def test_stock_goes_with_its_party_and_only_the_one_in_play_uses_it(vale):
    vale.do("gold 0.1 ; stock feed 5 ; stock feed Ash 2 ; stock rope 1 ; consume feed 1 ; consume rope 1")
    vale.do("form Alpha Ash ; gold 0.2 ; stay 1 fed")
    vale.shows({"stock": {"feed": 1}})
    assert "Out of" not in str(vale.checklist.alerts)
    vale.do("merge Party")
    assert (vale.status["stock"], vale.state.party.pooled("gold")) == ({"feed": 5, "rope": 0}, 0.3)
