"""Stock and time, in the words that come first to a GM."""

import pytest

from hexmarch.engine.refusals import NotUnderstood
from tests.memory_game import MemoryGame


@pytest.mark.parametrize(
    ("one", "many"),
    [("knife", "knives"), ("loaf", "loaves"), ("ruby", "rubies"), ("potato", "potatoes"), ("axe", "axes")],
)
def test_a_plural_makes_no_new_stock(one, many):
    for first, second in ((one, many), (many, one)):
        game = MemoryGame()
        game.do(f"stock {first} 2 ; stock {second} +1")
        game.shows({"stock": {first: 3}})


@pytest.mark.parametrize("game", ["verdigras", "dae"])
def test_rations_that_are_bought_are_food(game):
    game = MemoryGame(game)
    food = game.status["supplies"]["food"]
    game.do("buy rations 2 for 1 ; buy Ration for 5sp ; buy iron rations for 1")
    game.shows({"supplies.food": food + 3, "stock": {"iron rations": 1}})


def test_a_sum_in_an_unknown_coin_is_not_taken_for_a_member():
    with pytest.raises(NotUnderstood, match=r'must be a number.*not "\+1pp"'):
        MemoryGame().do("gold +1pp")


def test_a_wait_with_no_number_is_of_one():
    game = MemoryGame()
    game.do("every week Market ; every day Patrol")
    game.shows({"timers": [{"text": "Patrol", "day": 2, "every": 1}, {"text": "Market", "day": 8, "every": 7}]})
