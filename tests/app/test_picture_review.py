"""A picture as the map, by keys."""

import asyncio

import pytest
from PIL import Image

from hexmarch.engine.hexes import Hex, Layout
from tests.app.gm import in_app
from tests.app.test_first_run import fill
from tests.cli.shell import hexmarch
from tests.pictures.own_art import PAINTS, block, drawn, paint_at
from tui.campaigns import open_campaign

LAND = dict(zip(PAINTS, ("grassland", "forest", "mountains", "water"), strict=True))
OPENED = "open in your browser"


@pytest.fixture(autouse=True)
def art(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    drawn()[0].save("art.png")
    Image.new("RGB", (480, 420), "#3c8c3c").save("plain.png")


def made(tmp_path, *options):
    assert hexmarch("new", "c", "--rules", "verdigras", *options).code == 0
    return open_campaign(tmp_path / "c", attended=True)


def world(gm):
    return gm.screen.campaign.position.world


async def begin(gm, tmp_path, picture):
    await gm.press("n")
    await fill(gm, name="Art", map=picture, folder=tmp_path)


@pytest.mark.parametrize("size", [(80, 24), (90, 45)])
def test_enter_alone_takes_each_proposal_and_leaves_the_picture_the_gms(tmp_path, browsed, size):
    async def play(gm):
        await begin(gm, tmp_path, "art.png")
        await gm.sees(OPENED)
        assert all(seen in gm.words for seen in ("9 columns and 7 rows", "look 4", "Forest?", "in pink", "▀"))
        assert Image.open(browsed[0]).format == "PNG"
        assert not (tmp_path / "Art").exists()
        await gm.press("enter enter enter enter enter")
        assert "fit for the players?" in gm.words
        await gm.press("enter")
        assert {hex: place.terrain for hex, place in world(gm).places().items()} == {
            hex: LAND[paint_at(hex)] for hex in block(9, 7)
        }
        assert not world(gm).picture.for_players
        async with asyncio.timeout(20):
            while not (tmp_path / "Art/exports/gm/check-picture.png").exists():
                await gm.pilot.pause(0.02)

    in_app(None, play, size)


def test_a_rating_outlasts_a_renumbering_and_a_look_that_is_left_stays_unrated(tmp_path):
    async def play(gm):
        await begin(gm, tmp_path, "art.png")
        await gm.sees(OPENED)
        await gm.burst("t", *"jungle", "enter")
        await gm.press("escape")
        assert "not saved" in gm.words
        await gm.press("g")
        await fill(gm, first="0000")
        await gm.sees("flat-odd, with 0000")
        await gm.press("y down enter")
        assert {(place.label == "look 1", place.terrain) for place in world(gm).places().values()} == {
            (True, "jungle"),
            (False, None),
        }
        assert (min(world(gm).hexes()), world(gm).layout) == (Hex(0, 0), Layout.FLAT_ODD)
        assert "look 1" not in gm.words
        assert world(gm).picture.for_players

    in_app(None, play)


def test_art_with_no_grid_is_asked_about(tmp_path):
    async def play(gm):
        await begin(gm, tmp_path, "plain.png")
        await gm.sees("No grid")
        await fill(gm, size="6x5", layout="pointy-even")
        await gm.sees("6 columns and 5 rows, pointy-even")
        await gm.press("y enter")
        assert set(world(gm).hexes()) == set(block(6, 5))

    in_app(None, play, (80, 24))


def test_two_pictures_and_the_ratings_are_one_undo(tmp_path):
    async def play(gm):
        before = world(gm)
        await gm.burst("I", *"art.png", "enter")
        await gm.sees(OPENED)
        await gm.press("enter y up enter")
        await gm.burst(*"plain.png", "enter")
        await gm.sees("Check the players' picture")
        await gm.press("enter down enter")
        await gm.sees("takes it back")
        after = world(gm)
        assert (after.picture.for_players, after.second_picture.for_players) == (False, True)
        assert list(after.ratings) == ["look 1"]
        assert gm.screen.campaign.picture_bytes(after.second_picture.digest) == (tmp_path / "plain.png").read_bytes()
        await gm.press("u")
        assert world(gm) == before

    in_app(made(tmp_path, "--size", "9x7"), play)


def test_the_campaigns_own_picture_is_nudged_and_rated_later(tmp_path, browsed):
    async def play(gm):
        await gm.rule("picture players")
        before = world(gm)
        await gm.burst("I", *"map's", "enter")
        await gm.sees(OPENED)
        await gm.press("enter n right right tab down enter")
        await gm.sees(OPENED)
        await gm.press("y enter")
        await gm.sees("takes it back")
        old, after = before.picture.fit, world(gm)
        assert after.picture.fit.at == pytest.approx((old.at[0] + 3, old.at[1]), abs=0.1)
        assert after.picture.fit.pitch[1] > old.pitch[1]
        assert after.picture.for_players
        assert [place.label for place in after.places().values()] == [place.label for place in before.places().values()]
        assert list(after.ratings) == ["look 1"]
        assert [path.parent for path in browsed] == [(tmp_path / "c/exports/gm").resolve()] * 2

    in_app(made(tmp_path, "--map", "art.png"), play)


def test_a_party_is_checked_before_the_picture_and_both_go_in(tmp_path):
    (tmp_path / "party.csv").write_text("name,survival\nAsh,+5\n", encoding="utf-8")

    async def play(gm):
        await gm.press("n")
        await fill(gm, map="art.png", party="party.csv", folder=tmp_path)
        await gm.sees("Check the party")
        await gm.press("enter")
        await gm.sees(OPENED)
        await gm.press("y enter")
        assert [member["name"] for member in gm.status["members"]] == ["Ash"]
        assert set(world(gm).hexes()) == set(block(9, 7))

    in_app(None, play)
