"""The map in the GM's own art, and the cover for it."""

from itertools import count

import numpy as np
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from hexmarch.campaign.posting import recap_maker
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.new_campaign import blank_chart
from hexmarch.engine.refusals import Impossible
from hexmarch.exports.pictures import NoPictureForPlayers
from tests.app.gm import in_app
from tests.cli.shell import hexmarch
from tests.handouts.own_art import (
    FIT,
    GREEN,
    SIZE,
    count_of,
    fit_for,
    give_picture,
    noise,
    opened,
    painted,
    pixels_of,
    saved,
)
from tests.memory_game import campaign_in
from tests.roll20.games import IN_OWN_ART, exported

RED = (230, 0, 40)


@pytest.fixture
def new(tmp_path):
    numbers, made = count(), []

    def campaign(data=None, fit=FIT, size=SIZE, *, hexes="8x7", shared=True, attended=False):
        folder = tmp_path / str(next(numbers))
        one = campaign_in(folder, start="0101", chart=blank_chart(hexes), layout=fit.layout, attended=attended)
        made.append(one)
        one.do("fog 0201 0202 0302 0303 0505 seen")
        if data:
            give_picture(one, data, fit, size)
        if data and shared:
            one.do("picture players")
        return one

    yield campaign
    for one in made:
        one.close()


def handout(campaign):
    return exported(campaign.player_view(), "map", "picture")


def players_files(campaign):
    return [
        *(exported(campaign.player_view(), "map", format) for format in IN_OWN_ART),
        recap_maker(campaign)().map_png,
    ]


@pytest.mark.parametrize(
    ("layout", "misfit"), list(zip(Layout, [(6, 0), (-4, 4), (0, -6), (-5.2, -3)], strict=True)), ids=str
)
def test_twins_that_differ_in_hidden_hexes_margins_and_metadata_give_the_same_files(new, layout, misfit):
    true = fit_for(layout)
    fit = fit_for(layout, (true.at[0] + misfit[0], true.at[1] + misfit[1]))
    seen = pixels_of(new(fit=fit).player_view().seen, true)[..., None]
    words, exif = PngImagePlugin.PngInfo(), Image.Exif()
    words.add_text("Comment", "The dragon is at 0606")
    exif[ExifTags.Base.ImageDescription] = "The dragon is at 0606"
    other = saved(np.where(seen, noise(1), noise(2)), pnginfo=words, exif=exif, dpi=(300, 300), icc_profile=b"dragon")
    one, twin = new(saved(noise(1)), fit), new(other, fit)
    assert players_files(one) == players_files(twin)
    assert exported(one.gm_view(), "map", "picture") != exported(twin.gm_view(), "map", "picture")
    assert handout(one) != handout(new(saved(np.where(seen, noise(2), noise(1))), fit))


def test_a_picture_too_large_to_be_read_at_full_size_on_the_way_in_is_not_shrunk_before_it_is_covered(new):
    size = (3200, 2400)
    large = np.zeros((size[1], size[0], 3), np.uint8)
    large[: SIZE[1], : SIZE[0]] = np.where(pixels_of(new().player_view().seen)[..., None], GREEN, RED)
    assert handout(new(saved(large), size=size)) == handout(new(painted()))


def test_colour_under_transparent_pixels_stays_there(new):
    def rubbed_out(seed):
        pixels = noise(seed, channels=4)
        pixels[..., 3] = 0
        return saved(pixels)

    assert handout(new(rubbed_out(1))) == handout(new(rubbed_out(2)))


def test_a_picture_is_covered_the_way_up_that_it_is_shown(new):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    assert handout(new(saved(np.rot90(noise(1)).copy(), exif=exif))) == handout(new(saved(noise(1))))


def test_the_handout_does_not_show_where_the_map_or_its_picture_ends(new):
    cut_through = new(painted(), fit_for(at=(10.25, 2.5)), hexes="5x5")
    roomy = new(painted(size=(900, 900)), fit_for(at=(210.25, 202.5)), (900, 900), hexes="12x12")
    assert handout(cut_through) == handout(roomy)
    assert count_of(GREEN, handout(roomy)) > 30_000


def test_the_cover_is_clear_only_where_they_have_seen(new):
    view = new(painted()).player_view()
    cover = opened(exported(view, "map", "fog-png"))
    alpha = np.asarray(cover.getchannel("A"))
    assert cover.size == SIZE
    assert (alpha[~pixels_of(view.seen)] == 255).all()
    assert {int(alpha[int(y), int(x)]) for x, y in map(FIT.centre, view.seen)} == {0}
    x, y = np.mean([FIT.centre(Hex(2, 1)), FIT.centre(Hex(2, 2))], axis=0)
    assert alpha[int(y), int(x)] == 0


def test_hexes_beyond_the_picture_are_drawn_in_our_art(new):
    campaign = new(painted())
    campaign.do("terrain 3030 water", "fog 3030 explored")
    assert count_of((0x8F, 0xC1, 0xD4), handout(campaign)) > 500


def test_the_players_get_nothing_until_the_gm_says_so_and_each_new_picture_starts_afresh(new):
    campaign, without = new(painted(), shared=False), new()

    def check_kept_back():
        for format in IN_OWN_ART:
            with pytest.raises(NoPictureForPlayers, match="picture players"):
                exported(campaign.player_view(), "map", format)
        assert recap_maker(campaign)().map_png == recap_maker(without)().map_png

    check_kept_back()
    campaign.do("picture players")
    assert count_of(GREEN, recap_maker(campaign)().map_png) > 30_000
    campaign.do("picture gm")
    check_kept_back()
    campaign.do("picture players")
    give_picture(campaign, painted(RED))
    check_kept_back()
    with pytest.raises(Impossible, match="has no picture"):
        without.do("picture players")


def test_with_a_second_picture_the_players_never_see_the_first(new):
    campaign = new(painted(RED))
    give_picture(campaign, painted(), second=True)
    assert campaign.player_view().art is None
    campaign.do("picture players")
    assert handout(campaign) == handout(new(painted()))
    assert count_of(RED, exported(campaign.gm_view(), "map", "picture")) > 5_000


def test_export_all_has_them_where_they_can_be_made(new, tmp_path):
    folder, out = new(painted(), shared=False).folder, tmp_path / "out"

    def made():
        assert hexmarch("export", folder, "all", "-o", out).code == 0
        return {path.name for path in out.glob("*/map-*.png")} - {"map-gm.png"}

    assert "picture players" in hexmarch("export", folder, "map", "--format", "picture", "-o", out / "a.png").refusal
    assert made() == {"map-picture-gm.png", "map-fog-gm.png"}
    hexmarch("do", folder, "picture players")
    assert made() == {"map-picture-gm.png", "map-fog-gm.png", "map-picture.png", "map-fog.png"}


@pytest.mark.parametrize(("keys", "offered"), [("x", True), ("v x", False)])
def test_the_export_screen_offers_to_share_it_unless_the_players_are_watching(new, keys, offered):
    campaign = new(painted(), shared=False, attended=True)

    async def play(gm):
        await gm.press(keys)
        await gm.press_until("down", lambda: gm.app.screen.item.title == "Map")
        await gm.press_until("right", lambda: gm.app.screen.export.format == "picture")
        assert ("It is fit for the players" in gm.words) == offered
        assert ("press p." in gm.words) == offered
        await gm.press("p")
        assert campaign.position.world.picture.for_players == offered
        assert ("The picture of the 6 hexes" in gm.words) == offered

    in_app(campaign, play, (80, 24))
