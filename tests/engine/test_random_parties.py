"""What must hold however parties are formed, switched and merged. test_random_play.py holds that undo is exact."""

from collections import Counter
from random import Random

import pytest

from hexmarch.engine.events.journey import DateEnded
from hexmarch.engine.facts import MealServed
from hexmarch.engine.quantities import hundredths
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.views.players.position import known_checklist, known_lines, known_position
from tests.engine.random_play import PARTIES, check_sound, next_commands, ruling
from tests.memory_game import MemoryGame

GAMES = pytest.mark.parametrize("game", ["verdigras", "dae"])
BETWEEN_PARTIES = {"form", "switch", "merge", "send", "share", "take"}
SUPPLIED = "join Eli ; join Fay ; gold 100.01 ; food 40 ; water 40 ; stock torches 7"


def changes(game, seed, steps=250):
    """The state before each accepted command, its name, and the table after it."""
    vale, random = MemoryGame(game, "0304", seed=seed, attended=bool(seed % 2)), Random(seed)
    vale.do(SUPPLIED)
    for _ in range(steps):
        before = vale.state
        commands = [ruling(vale.position, random, [PARTIES])] if random.random() < 0.6 else None
        commands = commands or next_commands(vale.position, random)
        try:
            play = vale.together(*commands)
        except Refusal:
            continue
        yield before, {command.removeprefix("force ").split()[0] for command in commands}, play, vale


def goods(state):
    held = Counter()
    for party in state.parties:
        for holder in (party.pool, *(member.pack for member in party.members)):
            held.update({supply: hundredths(amount) for supply, amount in holder.items()})
    return +held


def everyone(state):
    return sorted(member.name for party in state.parties for member in party.members)


@GAMES
@pytest.mark.parametrize("seed", range(4))
def test_no_member_stock_or_coin_is_made_or_lost_between_parties(game, seed):
    seen = set()
    for before, names, play, vale in changes(game, seed):
        check_sound(vale.position)
        if names <= BETWEEN_PARTIES:
            seen |= names
            used_up = Counter()
            for meal in (line.fact for line in play.lines if isinstance(line.fact, MealServed)):
                used_up.update({supply: hundredths(amount) for supply, amount in meal.used})
            had, has = goods(before), goods(vale.state) + used_up
            if any(isinstance(event, DateEnded) for event in play.events):  # They burn while one party waits.
                assert has.pop("torches", 0) <= had.pop("torches", 0)
            assert (has, everyone(vale.state)) == (had, everyone(before))
    assert {"form", "switch", "merge"} <= seen


@GAMES
@pytest.mark.parametrize("seed", range(4, 6))
def test_nothing_of_one_party_touches_another(game, seed):
    compared = 0
    for before, names, _, vale in changes(game, seed):
        if names.isdisjoint({*BETWEEN_PARTIES, "layout"}):
            assert vale.state.others == before.others
            compared += len(before.others)
    assert compared > 20


@GAMES
@pytest.mark.parametrize("seed", range(6, 8))
def test_no_timer_reaches_the_players_untold(game, seed):
    for *_, vale in changes(game, seed):
        known = known_position(vale.position)
        assert "HUSH" not in repr((known.state, known_checklist(known)))
    assert "HUSH" in vale.said(secret=True)
    assert "HUSH" not in repr(known_lines(vale.log))
