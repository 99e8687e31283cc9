"""A party that is behind another learns nothing of later days from the deck."""

import pytest

from tests.memory_game import MemoryGame


@pytest.mark.parametrize("days_ahead", [2, 9, 14])
def test_the_deck_of_a_party_that_is_behind_is_as_it_was_on_its_day(days_ahead):
    vale, a_day = MemoryGame(), "food all 9 ; water all 9 ; hold ; weather ; camp ; rest"
    vale.do(f"{a_day} ; {a_day} ; {a_day} ; form Alpha Ash ; switch Party")
    before = vale.player_view()
    vale.do(" ; ".join(["switch Alpha", *[a_day] * days_ahead, "switch Party"]))
    after = vale.player_view()
    assert len(before.spent) == 3
    assert (after.left, set(after.spent)) == (before.left, set(before.spent))
