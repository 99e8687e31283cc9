"""Whatever a row's dice come to, the party meets somebody."""

import pytest

from hexmarch.engine.rows import Parts, RowRoller
from tests.memory_game import MemoryGame


@pytest.mark.parametrize(
    ("row", "rolled"),
    [
        ("1d4-3 wolves", "1 wolves"),
        ("{1d4-1} gold dragons", "1 gold dragons"),
        ("Wolves (1d4-3)", "Wolves (1)"),
        ("1d4-1 orcs and 1d6-2 wolves", "1 orcs and 1 wolves"),
        ("A pedlar with {1d4-1} gp", "A pedlar with 0 gp"),
        ("The frost is {1d4-3} degrees", "The frost is -2 degrees"),
    ],
)
def test_the_number_met_is_at_least_one_and_other_dice_are_as_they_fall(row, rolled):
    roller = RowRoller(MemoryGame().position.rules, lambda sides: 1)
    assert roller.rolled(Parts(row, row)) == (rolled, rolled)
