"""The rulings that both games share."""

import pytest

from hexmarch.engine.hexes import Hex
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.roster import Member, Roster
from tests.memory_game import MemoryGame


@pytest.fixture(params=["verdigras", "dae"])
def vale(request):
    """Ash, Bryn, Cor and Dov, each with 3 food and 4 water."""
    return MemoryGame(request.param, "0105", party="four.csv")


@pytest.mark.parametrize(
    ("script", "food", "hungry"),
    [
        ("food 2 ; stay 1", [3, 3, 2, 2], [0, 0, 0, 0]),
        ("food Ash 0 ; food Cor 9 ; stay 1", [0, 2, 7, 2], [0, 0, 0, 0]),
        ("food all 0 ; food Dov 2 ; stay 1", [0, 0, 0, 0], [0, 0, 1, 1]),
        ("food all 0 ; food 3 ; short Ash ; stay 1", [0, 0, 0, 0], [1, 0, 0, 0]),
        ("food all 0 ; stay 2 ; food 1 ; force stay 1", [0, 0, 0, 0], [0, 3, 3, 3]),
        ("food all 0 ; food 1 ; order Dov 1 ; stay 1", [0, 0, 0, 0], [0, 1, 1, 1]),
        ("sheet Ash eats 2 ; sheet Bryn eats 0 ; stay 1", [1, 3, 2, 2], [0, 0, 0, 0]),
        ("food all 0 ; food Dov 9 ; member Dov away ; stay 1", [0, 0, 0, 9], [1, 1, 1, 0]),
        ("hungry all 2 ; stay 3 fed", [3, 3, 3, 3], [0, 0, 0, 0]),
        ("food Ash -9 ; food Bryn +2 ; food Cor 7 ; give Dov Ash food 1", [1, 5, 7, 2], [0, 0, 0, 0]),
        ("food a +1", [4, 3, 3, 3], [0, 0, 0, 0]),
    ],
)
def test_who_eats_from_where(vale, script, food, hungry):
    vale.do(script)
    assert [(one["food"], one["hungry_days"]) for one in vale.status["members"]] == list(zip(food, hungry, strict=True))


def test_what_was_never_given_is_not_tracked():
    vale = MemoryGame(party=Roster((Member("Ash"),)), privation="srd")
    vale.do("stay 9 ; buy food 2 ; food -1 ; gold -5 ; stay 9")
    vale.shows({"untracked": ["food", "water", "gold"], "members.Ash.exhaustion": 0})
    vale.do("food 0 ; stay 1")
    vale.shows({"untracked": ["water", "gold"], "members.Ash.hungry_days": 1})


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("gold 10 ; buy provisions 2 ; buy food 3 for 1", {"gold": 3, "supplies.provisions": 2, "supplies.food": 15}),
        ("water Ash 1 ; water Bryn 9 ; refill", {"members.Ash.water": 4, "members.Bryn.water": 9}),
        ("exhaustion all +9 ; exhaustion Ash -2 ; exhaustion B 1", {"members.Ash.exhaustion": 4}),
        ("dry Cor 3 ; day 40 ; stay 1 fed", {"day": 41, "members.Cor.dry_days": 0}),
        ('join "Zoë 李" kind hireling survival -1 ; food zoë +2', {"members.Zoë 李.food": 2}),
        ('join "Ash 2" ; food Ash 2 ; food "Ash 2" 5', {"members.Ash.food": 2, "members.Ash 2.food": 5}),
        ("sheet Ash name Rowan move 90 ; leave Dov", {"members.Rowan.move": 90, "supplies.food": 9}),
        ("place Shrine", {"hex": "0305", "day": 1, "hexes.0305.sites.Shrine.known": True}),
        ("discover reliq", {"hexes.0305.sites.Reliquary.known": True, "hexes.0305.fog": "hidden"}),
        ("place 0305 ; discover Cellar ; fog 0305 hidden", {"hexes.0305.sites.Cellar.known": False}),
        ("discover Cellar ; rename-site Cellar Crypt", {"hexes.0305.sites.Crypt.known": True}),
        ("terrain 0305 swamp", {"hexes.0305.label": "Swampland", "hexes.0305.notes": "The priest is a ghoul"}),
        ("terrain 1105 hills ; peril 2 1105 ; region 1105 The Weald", {"hexes.1105.region": "The Weald"}),
        ("rate lake swamp", {"hexes.1003.terrain": "swamp", "hexes.1003.label": "Lake"}),
        (r"key 0305 players One.\nTwo.", {"hexes.0305.players": "One.\nTwo.", "hexes.0305.sites.#": 3}),
        ("card Hot discard ; card Foggy discard ; card Hot draw", {"deck.discard": ("Foggy",), "deck.draw.#": 10}),
        ("card Hot discard ; reshuffle", {"deck.draw.#": 11}),
        ("force weather Hot ; redraw Foggy", {"weather": "Foggy", "deck.discard": ("Hot",)}),
        ("season winter", {"deck.draw.#": 12, "settings.season": "winter"}),
        ("season summer ; force weather Blizzard ; redraw Hot", {"deck.draw.#": 11, "deck.discard": ()}),
        ("reroll ; defer 3 ; reroll ; drop", {"pending": None}),
    ],
)
def test_a_ruling(vale, script, expected):
    vale.do(script)
    vale.shows(expected)


@pytest.mark.parametrize(("setting", "discards"), [("empty", [*range(1, 11), 0, 1]), ("daily", [0] * 12)])
def test_the_deck_is_reshuffled_at_dawn(vale, setting, discards):
    vale.do(f"set reshuffle {setting}")
    found = []
    for _ in discards:
        expected = vale.state.world.deck.draw[0]
        vale.do("force weather")
        assert vale.state.world.deck.face_up == expected
        vale.do("stay 1 fed")
        found.append(len(vale.state.world.deck.discard))
    assert found == discards


@pytest.mark.parametrize(
    ("command", "kind", "words"),
    [
        ("fod +1", NotUnderstood, 'Did you mean "food"?'),
        ("food Zed +1", NotUnderstood, "Choose from: Ash, Bryn, Cor, Dov"),
        ("food Ash", NotUnderstood, "Usage: food"),
        ("place e", NotUnderstood, "nw, n, ne, se, s, sw"),
        ("card h draw", NotUnderstood, "Hot or Heat Wave or Heavy Rain"),
        ("set reshuffle never", NotUnderstood, "empty, daily"),
        ("rule zebras", NotUnderstood, "Weather"),
        ("place 4040", Impossible, "terrain 4040 NAME"),
        ("give Ash pool food 9", Impossible, "only 3 food"),
        ("join ash", Impossible, "already in the party"),
        ("join All", Impossible, "own meaning"),
        ('sheet Ash name "pool"', Impossible, "own meaning"),
        ("discover 0102", Impossible, "fog 0102 explored"),
        ("strike 2", Impossible, "from 1 to 1"),
        ("fire", Impossible, "reroll"),
        ("redraw", Impossible, "weather"),
    ],
)
def test_a_refusal_names_the_mend_and_force_does_not_help(vale, command, kind, words):
    for line in (command, f"force {command}"):
        with pytest.raises(kind) as refusal:
            vale.do(line)
        assert words in str(refusal.value)


@pytest.mark.parametrize("text", ['"Halt!"', "'Tis so'", "“Who goes there?”", '"A" and "B"'])
def test_prose_is_kept_as_typed(vale, text):
    for command in ("tell", "note"):
        assert vale.do(f"{command} {text}").lines[0].text == text
    vale.do(f"amend 1 {text} ; key 0102 notes {text}")
    assert vale.log[0].text == vale.status["hexes"]["0102"]["notes"] == text


def test_an_empty_party_says_how_to_fill_it():
    for command in ("exhaustion all +1", "food Ash 1"):
        with pytest.raises(Impossible, match="join NAME"):
            MemoryGame(party=Roster(tracked=frozenset({"food"}))).do(command)


def test_water_is_offered_at_a_river(vale):
    vale.do("water Ash 0")
    assert "refill" not in vale.checklist.prompt.offers
    vale.do("river 0105 yes")
    assert vale.checklist.prompt.offers["refill"].commands == ("refill",)


def test_a_road_follows_the_order_that_it_was_laid_in(vale):
    vale.do("road 0205 0305 0304 yes")
    world = vale.state.world
    assert [world.way_between(Hex(3, 5), hex) for hex in (Hex(2, 5), Hex(3, 4), Hex(3, 6))] == ["yes", "yes", "no"]


def test_help_lists_the_games_own_commands(vale):
    assert vale.do("help stay").answers[0].rows[0][0] == "stay N [fed] [rest] [at SITE]"
    names = {usage.split()[0] for usage, _ in vale.do("help").answers[0].rows}
    assert {"stay", "undo", *vale.position.procedure.commands} <= names
