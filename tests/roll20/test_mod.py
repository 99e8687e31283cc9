import pytest

from hexmarch.roll20 import mod
from hexmarch.roll20.game_objects import GameObjects, Handout
from tests.roll20.games import A_DAY, Roll20, exported, played


@pytest.fixture
def game():
    with Roll20() as game:
        yield game


@pytest.fixture
def vale():
    return played(f"{A_DAY} ; declare 0302 ; weather ; tell Zoë 李 sings 🎻 ; note The well is poisoned")


def order_in(game):
    names = {card["_id"]: card["name"] for card in game.all("card")}
    [order] = game.state["orders"].values()
    return [names[id] for id in order]


def test_the_script_is_ascii():
    assert mod.script().isascii()


def test_a_paste_makes_a_handout_and_says_so(game, vale):
    game.paste(exported(vale.player_view(), "log", "mod"))
    [handout] = game.all("handout")
    assert "Zoë 李 sings 🎻" in handout["notes"]
    assert handout["inplayerjournals"] == "all"
    assert game.said == ["/w gm Made the handout The Vale: Travel log."]


def test_the_gms_form_is_a_handout_of_its_own_with_nothing_that_can_be_shown(game, vale):
    game.paste(exported(vale.player_view(), "log", "mod"))
    game.paste(exported(vale.gm_view(), "log", "mod"))
    players, gms = game.all("handout")
    assert "poisoned" not in str(players)
    assert "poisoned" in gms["gmnotes"]
    assert (gms["notes"], gms["inplayerjournals"]) == ("", "")


def test_pasting_everything_twice_duplicates_nothing(game, vale):
    lines = exported(vale.gm_view(), "mod", "mod")
    game.paste(lines)
    first = game.state["objects"]
    game.paste(lines)
    assert game.state["objects"] == first
    assert {one["_type"] for one in first} == {"handout", "rollabletable", "tableitem", "macro", "deck", "card"}
    assert "failed" not in "".join(game.said)
    assert "Made" not in game.said[1]


def test_an_update_follows_the_deck_and_keeps_the_gms_own_notes(game, vale):
    game.add("handout", name="The Vale: Weather")
    game.js.eval("game.objects[0].set('gmnotes', 'mine')")
    game.paste(exported(vale.player_view(), "deck", "mod"))
    vale.do("redraw Hot ; card Foggy discard")
    game.paste(exported(vale.player_view(), "deck", "mod"))
    [handout] = game.all("handout")
    assert "<strong>Today:</strong> Hot" in handout["notes"]
    assert (handout["gmnotes"], handout["inplayerjournals"]) == ("mine", "")
    assert sorted(item["name"].rpartition(" (")[0] for item in game.all("tableitem")) == sorted(
        vale.state.world.deck.draw
    )
    assert not game.all("deck")


def test_the_gms_own_deck_is_put_in_order_whatever_its_cards_are_called(game, vale):
    deck = vale.state.world.deck
    id = game.add("deck", name="weather")
    for name in ["Joker", *sorted(deck.cards)]:
        game.add("card", _deckid=id, name=name.replace(" ", "_") + " (2).png")
    game.paste(exported(vale.gm_view(), "deck", "mod"))
    order = [name.removesuffix(" (2).png").replace("_", " ") for name in order_in(game)]
    assert order == [*deck.draw, *deck.discard, deck.face_up, "Joker"]
    assert "not in play: Joker" in game.said[0]


def test_a_deck_with_copies_is_made_if_there_is_none(game):
    vale = played("set season winter")
    assert len(set(vale.state.world.deck.draw)) < len(vale.state.world.deck.draw)
    game.paste(exported(vale.gm_view(), "deck", "mod"))
    assert order_in(game) == list(vale.state.world.deck.draw)


@pytest.mark.parametrize("refused", ["deck", "card", "shuffle"])
def test_what_roll20_refuses_is_reported_and_the_rest_is_done(game, vale, refused):
    game.js.eval(f"game.refuses.push('{refused}')")
    game.paste(exported(vale.gm_view(), "deck", "mod"))
    assert "Weather failed: Roll20 would not" in game.said[0]
    assert len(game.all("handout")) == 1


@pytest.mark.parametrize("player", ["player", "API"])
def test_only_the_gm_is_obeyed(game, vale, player):
    game.paste(exported(vale.gm_view(), "mod", "mod") + "!hexmarch", player)
    assert game.state == {"objects": [], "said": [], "orders": {}}


def test_a_long_payload_survives_any_order_repeats_and_another_paste_between(game):
    text = "".join(f"<p>{number} é</p>" for number in range(20_000))
    first, *rest = mod.mod_lines(GameObjects(handouts=(Handout("Long", text, shared=True),))).splitlines()
    assert len(rest) > 100
    assert max(map(len, rest)) < 2000
    game.paste("\n".join([*reversed(rest), rest[3]]))
    game.js.eval("wait()")
    assert not game.all("handout")
    assert f"{len(rest)} of {len(rest) + 1} lines" in game.said[0]
    game.paste(mod.mod_lines(GameObjects(handouts=(Handout("Short", "x", shared=True),))) + first)
    game.js.eval("wait()")
    assert [handout["notes"] for handout in game.all("handout")] == ["x", text]
    assert len(game.said) == 3


def test_a_line_cut_short_changes_nothing(game, vale):
    game.paste(exported(vale.player_view(), "party", "mod")[:-20])
    assert not game.state["objects"]
    assert "damaged" in game.said[0]


def test_another_version_is_turned_down(game, vale, monkeypatch):
    monkeypatch.setattr(mod, "_VERSION", 2)
    game.paste(exported(vale.player_view(), "party", "mod"))
    assert not game.state["objects"]
    assert "another version" in game.said[0]


def test_it_answers_to_its_own_name_only(game):
    game.paste("!hexmarcher\nhexmarch\n!hexmarch\n!hexmarch 00000001 1/1 A")
    assert [line[:25] for line in game.said] == ["/w gm Hexmarch is listeni", "/w gm That paste could no"]
