"""A stay as a rest, and what a stay or a location is called."""

import pytest

from hexmarch.engine.refusals import Refusal
from tests.memory_game import MemoryGame


def on_bare_ground(game):
    vale = MemoryGame(game, "0202")
    assert not vale.position.place(vale.state.party.at).sites
    return vale


def test_each_night_is_a_long_rest():
    game = MemoryGame()
    game.do("exhaustion all 3 ; stay 1 fed ; stay 2 fed rest")
    game.shows({"members.Ash.exhaustion": 1})


def test_in_dae_each_night_takes_off_a_fatigue():
    game = MemoryGame("dae")
    game.do("fatigue all 3 ; stay 2 rest")
    assert {member["fatigue"] for member in game.status["members"]} == {1}


def test_a_stay_is_named_for_a_known_site_only():
    game = on_bare_ground("verdigras")
    game.do("site 0202 hidden site Barrow ; stay 1 fed")
    assert "Barrow" not in game.said()
    with pytest.raises(Refusal):
        game.do("stay 1 at Barrow")
    game.do("discover Barrow ; stay 2 fed")
    assert "The party spends 2 days at Barrow (0202)." in game.said()


def test_among_several_locations_the_gm_says_which():
    game = on_bare_ground("dae")
    game.do("site 0202 hidden site Barrow ; site 0202 hidden site Well ; discover Barrow ; enter ; resolve 2 ; end")
    assert "spends 2 hours at Barrow (0202)" in game.said()
    game.do("discover Well ; enter ; resolve 3 ; end")
    assert "spends 3 hours at 0202" in game.said()
    game.together(*game.checklist.prompt.offers["enter"].choices[1].commands, "resolve 1")
    assert "spends 1 hour at Well (0202)" in game.said()


def test_an_inn_is_part_of_its_town_and_an_encounter_is_no_site():
    game = on_bare_ground("dae")
    game.do("site 0202 obvious inn Bell ; site 0202 obvious settlement Marl ; enter ; resolve 2 ; end")
    assert "spends 2 hours at Marl (0202)" in game.said()
    game.do("meet Wolves ; fire ; enter ; resolve 1")
    assert "spends 1 hour at 0202" in game.said()
