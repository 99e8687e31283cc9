"""What a GM must be able to read off the minimap: its numbers, its fog and its parties."""

import re
from itertools import product

import pytest
from msgspec.structs import replace

from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.world import Fog, Place, Road, Site
from tests.widgets.test_minimap import LAND, PARTY, on_bench, scene_of, true_colour  # noqa: F401
from widgets.minimap.geometry import grid_for
from widgets.minimap.palette import NIGHT, WHITE, Depth, Palette
from widgets.minimap.shapes import Zoom
from widgets.minimap.terrains import ART

NUMBERED = (Zoom.COMPACT, Zoom.DEFAULT, Zoom.CLOSE)
PALETTES = [Palette(depth, WHITE if light else NIGHT, light=light) for depth in Depth for light in (False, True)]
BUSY = Place("forest", road=Road.ROAD, river=True, sites=(Site("Keep"),))


def land_around(centre, place):
    return {Hex(centre.col + x, centre.row + y): place for x, y in product(range(-8, 9), repeat=2)}


@pytest.mark.parametrize("ascii_only", [False, True])
@pytest.mark.parametrize("size", [(34, 17), (44, 25), (74, 20)])
@pytest.mark.parametrize("party", [Hex(12, 12), Hex(120, 45), Hex(120, 145)])
def test_the_party_and_its_neighbours_have_whole_numbers_unasked(party, size, ascii_only):
    async def check(app, pilot):
        for layout, for_players in product(Layout, (False, True)):
            app.map.show(scene_of(layout, land_around(party, BUSY), for_players=for_players, party=party))
            assert all(str(hex) in app.text() for hex in (party, *layout.neighbours(party)))

    on_bench(check, size, ascii_only)


@pytest.mark.parametrize("ascii_only", [False, True])
def test_nothing_on_a_busy_hex_hides_its_number_its_key_or_another_party(ascii_only):
    async def check(app, pilot):
        for layout, zoom in product(Layout, NUMBERED):
            around = layout.neighbours(PARTY)
            marks, others = dict.fromkeys(around, "DC27"), dict(zip(around, "ABGHJM", strict=True))
            app.map.show(scene_of(layout, dict.fromkeys(LAND, BUSY), marks=marks, others=others, lettered=True))
            app.zoom_to(zoom)
            text = app.text()
            assert all(hex.lettered in text for hex in around)
            assert text.count("27") == 6
            assert set("QWEDZVABGHJM") <= set(text)

    on_bench(check, (70, 30), ascii_only)


@pytest.mark.parametrize(("layout", "zoom", "outline"), list(product(Layout, NUMBERED[1:], (False, True))))
def test_roads_and_rivers_go_round_the_numbers(layout, zoom, outline):
    for hex, side, river in product((Hex(2, 2), Hex(3, 3)), range(6), (False, True)):
        stencil = grid_for(layout, zoom, outline).stencil(hex)
        assert stencil.course(side, river).keys().isdisjoint(stencil.number_spots(4))


def test_a_number_that_the_pane_cuts_is_left_out():
    async def check(app, pilot):
        for width in range(30, 40):
            await pilot.resize_terminal(width, 20)
            app.map.show(scene_of())
            assert {len(number) for number in re.findall(r"\d+", app.text())} == {4}

    on_bench(check)


@pytest.mark.parametrize(("zoom", "party"), [(Zoom.OVERVIEW, Hex(15, 12)), (Zoom.COMPACT, Hex(121, 45))])
def test_hexes_too_small_for_their_numbers_have_them_at_the_edges(zoom, party):
    async def check(app, pilot):
        app.map.show(scene_of(places=land_around(party, Place("forest")), party=party))
        app.zoom_to(zoom)
        (x, y), lines = app.find("@"), app.text().splitlines()
        assert (lines[0][x - 1 : x + 3].strip(), lines[y][:2]) == (str(party.col), str(party.row))

    on_bench(check)


@pytest.mark.parametrize("corner", [Hex(0, 0), Hex(10, 0), Hex(0, 10), Hex(10, 10)])
@pytest.mark.parametrize("layout", Layout)
def test_the_map_fills_the_pane_at_the_edge_of_the_world(layout, corner):
    async def check(app, pilot):
        app.map.show(replace(scene_of(layout), keys={}))
        inland = len(re.findall(r"\d{4}", app.text()))
        app.map.show(replace(scene_of(layout, party=corner), keys={}))
        assert "@" in app.text()
        assert len(re.findall(r"\d{4}", app.text())) >= 0.75 * inland

    on_bench(check, (44, 25))


def test_where_the_gms_view_stopped_tells_the_players_nothing():
    fog, texts = {Hex(10, 10): Fog.EXPLORED}, []

    async def check(app, pilot):
        app.map.show(replace(scene_of(places=places, fog=fog, party=Hex(10, 10)), keys={}))
        app.map.show(replace(scene_of(places=places, fog=fog, for_players=True, party=Hex(10, 10)), keys={}))
        texts.append(app.text())

    for places in (LAND, land_around(Hex(10, 10), Place("forest"))):  # noqa: B007
        on_bench(check)
    assert texts[0] == texts[1]
    assert "1211" in texts[0]


@pytest.mark.parametrize(("letters", "sign"), [("R", "@R"), ("RB", "@RB"), ("RBG", "@3"), ("X" * 19, "@19")])
def test_other_parties_on_one_hex(letters, sign):
    async def check(app, pilot):
        app.map.show(scene_of(others={Hex(7, 5): letters}))
        assert sign in app.text()

    on_bench(check)


def test_a_light_theme_has_a_light_map():
    async def check(app, pilot):
        app.theme = "textual-light"
        app.map.show(scene_of())
        papers = [segment.style.bgcolor.triplet for strip in app.strips() for segment in strip for _ in segment.text]
        assert sum(luminance(paper) > 0.5 for paper in papers) > 0.8 * len(papers)

    on_bench(check)


def luminance(triplet):
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in triplet)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(ink, paper):
    lower, upper = sorted(luminance(bytes.fromhex(colour[1:])) + 0.05 for colour in (ink, paper))
    return upper / lower


@pytest.mark.parametrize("palette", PALETTES)
def test_every_hex_can_be_read_and_its_fog_told(palette):
    for look in ART:
        tones = {fog: palette.tones(look, fog) for fog in Fog}
        assert len({(one.fill, one.number, one.number_manner) for one in tones.values()}) == len(Fog)
        assert all(contrast(one.number, one.fill) >= 3 for one in tones.values()), look
        assert contrast(tones[Fog.HIDDEN].number, tones[Fog.HIDDEN].fill) >= 4.5
        assert contrast(tones[Fog.HIDDEN].glyph, tones[Fog.HIDDEN].fill) >= 2.8, look
    assert contrast(palette.fog.number, palette.fog.fill) >= 4.5
