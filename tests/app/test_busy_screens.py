"""A long path, a long notice and a busy turn all fit half a monitor."""

import pytest

from hexmarch.engine.views.checklist import Row
from tests.app.gm import in_app
from tests.memory_game import campaign_in
from widgets.map_pane import Inspector


@pytest.fixture
def dae(tmp_path):
    campaign = campaign_in(tmp_path, "dae", attended=True)
    campaign.do("terrain 0102 0202 0302 0402 0502 0303 0403 grassland")
    return campaign


def map_of(gm):
    return "\n".join(line[: gm.screen.query_one("#map").region.width] for line in gm.text.splitlines()[2:19])


@pytest.mark.parametrize("size", [(80, 24), (90, 45)])
def test_the_party_stays_in_view_while_four_hexes_are_laid(dae, size, monkeypatch):
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")

    async def play(gm):
        await gm.press("d e d e")
        assert "move 0202 0302 0402 0502" in gm.words
        assert "@" in map_of(gm)
        assert " w " in map_of(gm)

    in_app(dae, play, size)


def test_the_panes_make_room_for_a_long_notice(dae):
    async def play(gm):
        gm.screen.say("A long notice. " * 8)
        await gm.press("")
        *_, border, first, second = gm.text.splitlines()
        assert border.startswith("╰")
        assert "notice" in first
        assert "notice" in second

    in_app(dae, play, (80, 24))


def test_steps_share_a_line_rather_than_go(dae):
    dae.do(f"key 0202 notes {'A long story. ' * 30}", "timer 9 turns The light fails")

    async def play(gm):
        await gm.press("d e d 1 enter enter 6 enter")
        assert "─ Encounter" in gm.words
        assert "─ Your notes" in gm.words
        for title in ("Decide", "Hazard", "Resolve", "End of turn"):
            assert title in gm.words

    in_app(dae, play, (80, 24))


def test_weather_that_is_drawn_for_colour_is_seen_with_no_weather_pane(dae):
    async def play(gm):
        await gm.press("m 4 enter y")
        assert gm.screen.view.position.party.weather.card in gm.words

    in_app(dae, play, (80, 24))


def test_the_terrain_gives_way_to_the_names_of_sites():
    inspector = Inspector()
    terrain = Row("0303", "Grasslands · full speed, lost 1 in 6 · road · river")
    inspector._rows = [terrain, Row("Settlement", "Alder Ford"), Row("Inn", "The Heron")]
    assert "The Heron" in "".join(span.text for line in inspector.draw(32, 3) for span in line)


@pytest.mark.parametrize(
    "look",
    [["rule hazard"], ["odds-of highlands"], ["site 0102 obvious inn The Ram", "B"], ["W S"]],
)
@pytest.mark.parametrize("players", [False, True])
def test_only_the_gm_sees_our_labels(dae, look, players):
    *prep, last = look
    for command in prep:
        dae.do(command)

    async def play(gm):
        if players:
            await gm.press("v")
        await (gm.press if last[0].isupper() else gm.rule)(last)
        assert ("filler" in gm.words) is not players
        assert "GM only" not in gm.words or last == "rule hazard"  # Only the hazard's faces are a secret.

    in_app(dae, play)
