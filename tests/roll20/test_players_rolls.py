"""Someone who rolls under their own name is taken for the member whom they play."""

from tests.roll20.games import TO_THE_CHECKS
from tests.roll20.test_whose_roll import outcome, rolling


def test_a_players_roll_goes_to_their_member():
    assert outcome(f"Sam (he/him):{rolling(5)}")[0] == []
    assert outcome(f"Sam (he/him):{rolling(5)}", f"sheet Ash player sam ; {TO_THE_CHECKS}") == (["lead Ash 17"], [])


def test_of_two_whom_they_play_the_bonus_picks_one_or_the_gm_is_asked():
    script = f"sheet Ash player Sam ; sheet Bryn player Sam ; {TO_THE_CHECKS}"
    assert outcome(f"Sam:{rolling(5)}", script) == (["lead Ash 17"], [])
    sure, asked = outcome(f"Sam:{rolling(9)}", script)
    assert (sure, len(asked)) == ([], 1)


def test_a_member_who_is_away_is_not_played():
    script = f"join Tam player Sam ; member Tam away ; sheet Ash player Sam ; {TO_THE_CHECKS}"
    assert outcome(f"Sam:{rolling(6)}", script) == (["lead Ash 17"], [])
