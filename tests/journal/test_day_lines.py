"""A day is copied without reading the rest of the log, or of the map."""

from contextlib import closing

import pytest

from hexmarch.engine.refusals import Impossible
from hexmarch.engine.views import export
from hexmarch.engine.views.export import gm_view, player_view
from hexmarch.engine.views.players import world
from hexmarch.journal.history import History
from hexmarch.roll20 import chat
from tests.memory_game import MemoryGame, campaign_in


def summary(position, lines, day, for_gm):
    try:
        return chat.day_summary((gm_view if for_gm else player_view)(position, "Vale", lines), day)
    except Impossible as refusal:
        return str(refusal)


@pytest.mark.parametrize("for_gm", [False, True])
def test_one_days_lines_give_the_summary_that_the_whole_log_does(tmp_path, for_gm):
    script = (
        "stay 3 ; tell A ; day 9 ; tell B ; day 4 ; stay 1 ; day 2 ; stay 1 ; note C ; stay 1 fed ; strike 2 ; undo"
    )
    with closing(campaign_in(tmp_path / "vale")) as campaign:
        history = History(campaign.store, campaign.position.procedure)
        for command in [*script.split(" ; "), "note D"]:
            campaign.do(command)
            position, step = campaign.position, campaign.head.step
            whole = history.all_lines(step, 1, position.state.lines)
            for day in (None, *range(11)):
                some = history.reader(step, position.state.lines).day(day, position.party.numberings, for_gm=for_gm)
                assert summary(position, some, day, for_gm) == summary(position, whole, day, for_gm)


@pytest.mark.parametrize("day", [None, 20])
def test_few_lines_are_read_however_long_the_log(tmp_path, monkeypatch, day):
    with closing(campaign_in(tmp_path / "vale", "dae")) as campaign:
        campaign.do(*["stay 1"] * 500)
        history, read, rows = History(campaign.store, campaign.position.procedure), [], campaign.store.rows
        monkeypatch.setattr(campaign.store, "rows", lambda *asked: read.extend(rows(*asked)) or rows(*asked))
        assert history.reader(campaign.head.step, campaign.position.state.lines).day(day, {1}, for_gm=False)
        assert len(read) < 50 < 500 < campaign.position.state.lines


def test_a_copy_works_out_no_hex_far_from_the_party(monkeypatch):
    vale, asked = MemoryGame(), set()
    vale.do("fog 0904 0905 explored ; declare 0202 ; weather Hot")
    seen_place = world._seen_place
    monkeypatch.setattr(world, "_seen_place", lambda known, rules, hex: asked.add(hex) or seen_place(known, rules, hex))
    monkeypatch.setattr(export, "known_hex", lambda *_: pytest.fail("A hex was drawn."))
    monkeypatch.setattr(export, "drawn_hex", lambda *_: pytest.fail("A hex was drawn."))
    for view in (vale.player_view(), vale.gm_view()):
        chat.day_summary(view)
        chat.call_for_rolls(view)
    assert all(vale.state.world.layout.distance(hex, vale.state.party.at) <= 2 for hex in asked)
