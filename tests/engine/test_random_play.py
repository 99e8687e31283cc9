"""What must hold in every position that play can reach."""

import json
from contextlib import closing, suppress
from random import Random

import pytest

from hexmarch.engine.commands.decide import decide
from hexmarch.engine.refusals import AgainstRules, Impossible, Refusal
from tests.engine.random_play import check_sound, next_commands, offered, onward, positions
from tests.memory_game import campaign_in
from tui.campaigns import open_campaign

GAMES = pytest.mark.parametrize("game", ["verdigras", "dae"])


def check_drawable(vale):
    check_sound(vale.position)
    players, gm = vale.player_view(), vale.gm_view()
    assert set(players.hexes) <= set(gm.hexes)
    assert not any(entry.secret for chapter in players.log for entry in chapter.entries)
    assert json.loads(json.dumps(vale.status))["hex"] == str(vale.state.party.at)
    assert vale.checklist.steps


def check_offers(position):
    """An offer may be against the rules, since the GM can force it, but it is never misunderstood."""
    for commands in offered(position.procedure.checklist(position).prompt):
        with suppress(AgainstRules, Impossible):
            decide(position, commands)


def check_enter_ends_the_day(position):
    date, pressed = position.party.date, []
    while position.party.date == date:
        pressed.append(onward(position.procedure.checklist(position).prompt))
        assert len(pressed) < 60, pressed
        position = decide(position, pressed[-1])


@GAMES
@pytest.mark.parametrize("seed", range(3))
def test_every_position_is_sound_and_can_be_drawn(game, seed):
    for vale in positions(game, seed, 160):
        check_drawable(vale)
    assert max(party.date for party in vale.state.parties) > 1


@GAMES
@pytest.mark.parametrize("seed", range(3, 5))
def test_every_offer_is_accepted_or_refused_cleanly(game, seed):
    for vale in positions(game, seed, 80):
        check_offers(vale.position)
    assert max(party.date for party in vale.state.parties) > 0


@GAMES
@pytest.mark.parametrize("seed", range(5, 8))
def test_enter_is_never_stuck(game, seed):
    for vale in positions(game, seed, 90):
        check_enter_ends_the_day(vale.position)


@GAMES
@pytest.mark.parametrize("seed", range(2))
def test_undo_restores_exactly_and_replay_equals_the_live_state(game, seed, tmp_path):
    random = Random(seed)
    with closing(campaign_in(tmp_path, game, "0304", seed=seed)) as campaign:

        def moment(of=campaign):
            return of.position.state, of.log()

        moments = [moment()]
        for step in range(160):
            if step % 20 == 19:  # The next command abandons a branch.
                for _ in range(min(3, len(moments) - 1)):
                    campaign.do("undo")
                    moments.pop()
                    assert moment() == moments[-1]
            head = campaign.head
            with suppress(Refusal):
                campaign.do(*next_commands(campaign.position, random))
            if campaign.head != head:
                moments.append(moment())
            assert moment() == moments[-1]
        with closing(open_campaign(tmp_path)) as reopened:
            for expected in moments[:0:-1]:
                assert moment(reopened) == expected
                reopened.do("undo")
            assert moment(reopened) == moments[0]
            for expected in moments[1:]:
                reopened.do("redo")
                assert moment(reopened) == expected
    assert len(moments) > 60
