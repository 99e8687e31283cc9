"""What a GM may call a member, a terrain, a card or some lines of the log."""

import pytest

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.roster import Member, Roster
from tests.memory_game import MemoryGame

NAMES = ("Brother Tuck", "Lady Isolde de Vere", "Old Tom", "Young Tom", "Ash")


def game_of(*names):
    return MemoryGame(party=Roster(tuple(map(Member, names))))


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Tuck", "Brother Tuck"), ("isol", NAMES[1]), ("de Vere", NAMES[1]), ("old", "Old Tom"), ("Bro", "Brother Tuck")],
)
def test_any_word_of_a_name_finds_it(typed, name):
    game = game_of(*NAMES)
    game.do(f"food {typed} 9 ; member {typed} away")
    game.shows({f"members.{name}.food": 9, f"members.{name}.presence": "away"})


@pytest.mark.parametrize(
    ("names", "typed", "either"),
    [(NAMES, "Tom", "Old Tom or Young Tom"), (("Tucker", "Brother Tuck"), "Tuck", "Tucker or Brother Tuck")],
)
def test_a_word_that_could_be_two_members_is_refused(names, typed, either):
    with pytest.raises(Refusal, match=f"could be {either}"):
        game_of(*names).do(f"food {typed} 9")


def test_a_word_of_a_name_in_another_party_is_not_taken_for_someone_here():
    game = game_of("Tucker", "Brother Tuck")
    game.do("form Friars Brother ; switch Party")
    with pytest.raises(Refusal, match="Brother Tuck is in Friars"):
        game.do("food Tuck 9")


@pytest.mark.parametrize("rules", ["verdigras", "dae"])
@pytest.mark.parametrize(
    ("typed", "terrain"),
    [("woods", "forest"), ("clear", "grassland"), ("thick woods", "thick-forest"), ("Marshes", "swamp")],
)
def test_a_terrain_goes_by_the_words_that_maps_use(rules, typed, terrain):
    game = MemoryGame(rules)
    game.do(f"terrain 0101 desert ; terrain 0101 {typed} road")
    game.shows({"hexes.0101.terrain": terrain, "hexes.0101.road": True})


def test_clear_is_a_terrain_and_a_card():
    game = MemoryGame()
    assert game.do("dc-of clear clear").answers == game.do("dc-of grassland Clear Skies").answers


@pytest.mark.parametrize("lines", ["{0}-{2}", "{2}-{0}", "{0} – {2}", "{0} to {1}, {2}", "{0} {1} {2}"])
def test_a_run_of_lines_is_struck_at_once(lines):
    game = MemoryGame()
    game.do("tell before ; tell one ; tell two ; tell three ; tell after")
    game.do(f"strike {lines.format(*(line.number for line in game.log[-4:-1]))}")
    assert game.said().endswith("before\nafter")


def test_a_run_past_the_end_of_the_log_is_refused():
    with pytest.raises(Refusal, match="LINE must be from 1 to"):
        MemoryGame().do("strike 1-999")
