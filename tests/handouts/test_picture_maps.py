"""The handout map and the page for Roll20's grid."""

import json
import os
import re
import subprocess
import sys
from itertools import pairwise, product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexmarch.engine.grid_frame import GridFrame
from hexmarch.engine.hexes import Hex, Layout, size_of
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.text import clean_line
from hexmarch.engine.views.chapters import Chapter
from hexmarch.engine.views.drawn_hex import DrawnHex, SiteMark
from hexmarch.engine.world import Chart, Fog, Place, Road, Site, SiteKind, Tier
from hexmarch.handouts.pictures import land, png
from hexmarch.handouts.pictures.drawing import RED
from hexmarch.handouts.pictures.grid_page import GridPage
from hexmarch.handouts.pictures.lettering import measure
from hexmarch.handouts.pictures.maps import map_svg
from tests.memory_game import MemoryGame

REPO = Path(__file__).parents[2]
REAL_TOKENS = REPO.parent / "shared" / "samples" / "roll20" / "hex-centres.json"
SVG = "{http://www.w3.org/2000/svg}"
TABLE = MemoryGame()
FOREST = DrawnHex("forest", "Forest", Fog.EXPLORED)


def view_of(hexes, **changes):
    """Plain hexes are forest."""
    hexes = hexes if isinstance(hexes, dict) else dict.fromkeys(hexes, FOREST)
    corner, (columns, rows) = size_of(hexes)
    frame = GridFrame(corner, min(columns, 60), min(rows, 60)).aligned(changes.get("layout", Layout.FLAT_EVEN))
    changes = {"at": min(hexes), "frame": frame, **changes}
    return replace(TABLE.player_view(), hexes=dict(sorted(hexes.items())), **changes)


def block(columns, rows, first=(1, 1)):
    return [Hex(first[0] + col, first[1] + row) for col, row in product(range(columns), range(rows))]


def words(svg):
    return [text.text or "" for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def size(svg):
    root = ElementTree.fromstring(svg)
    return int(root.get("width")), int(root.get("height"))


def outlines(svg, attribute, value):
    """The numbers in each outline that is drawn in a style, leaving out the legend's."""
    groups = (group for group in ElementTree.fromstring(svg).iter(f"{SVG}g") if group.get(attribute) == value)
    drawn = "".join(path.get("d") for path in next(groups))
    return [[float(number) for number in re.findall(r"-?[\d.]+", part)] for part in drawn.split("M")[1:]]


def forest_boxes(svg):
    """The middle and the size of each forest hex, from its outline."""
    for numbers in outlines(svg, "fill", land.COLOURS["forest"]):
        xs, ys = ([sum(numbers[axis : end + 1 : 2]) for end in range(axis, 12, 2)] for axis in (0, 1))
        yield ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), (max(xs) - min(xs), max(ys) - min(ys))


def roll20_centre(flat, column, row):
    if flat:
        return 46.485 + column * 69.585127490377, 39.844 + row * 79.688789983504 + column % 2 * 39.844
    return 37.599 + column * 75.19856198446 + row % 2 * 37.599, 43.865 + row * 66.965827824268


def log_of(*path):
    return (Chapter(0, 1, moves=tuple(pairwise(path))),)


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("first", [(0, 0), (1, 1), (2, 5), (-3, -4)])
def test_the_grid_map_lines_up_with_roll20(layout, first):
    hexes = block(7, 6, first)
    page = GridPage(view_of(hexes, layout=layout))
    (width, height), boxes = size(page.svg()), list(forest_boxes(page.svg()))
    assert width % 140 == height % 140 == 0
    width, height = width // 2, height // 2
    for hex, (centre, box) in zip(hexes, boxes, strict=True):
        expected = roll20_centre(layout.flat, hex.col - page.corner.col, hex.row - page.corner.row)
        assert centre == pytest.approx(expected, abs=0.03)
        assert box == pytest.approx((92.97, 79.69) if layout.flat else (75.20, 87.73), abs=0.03)
        assert centre[0] + box[0] / 2 <= width
        assert centre[1] + box[1] / 2 <= height
    for fact in (str(page.corner), f"{width // 70} × {height // 70}", "Hex (H)" if layout.flat else "Hex (V)"):
        assert fact in page.setup


@pytest.mark.skipif(not REAL_TOKENS.exists(), reason="The samples are not here.")
def test_the_grid_map_agrees_with_real_tokens():
    for token in json.loads(REAL_TOKENS.read_text(encoding="utf-8")):
        layout = Layout.FLAT_ODD if token["grid_type"] == "hexr" else Layout.POINTY_ODD
        hex = Hex(token["col"], token["row"])
        # Tokens beyond the window are moved in by whole hexes, in pairs so that the shifted lines stay so.
        corner = Hex(10 * (hex.col >= 60), 10 * (hex.row >= 60))
        [(centre, _)] = forest_boxes(GridPage(view_of([hex], layout=layout), corner).svg())
        pitch = (69.585127490377, 79.688789983504) if layout.flat else (75.19856198446, 66.965827824268)
        found = [(along + skipped * step) for along, skipped, step in zip(centre, corner, pitch, strict=True)]
        scale = token["snapping_increment"]
        assert found == pytest.approx([token["left"] / scale, token["top"] / scale], abs=0.03)


def test_a_chosen_corner_steps_back_if_roll20_would_shift_the_wrong_columns():
    view = view_of(block(9, 9), layout=Layout.FLAT_EVEN)
    assert GridPage(view, Hex(3, 4)).corner == GridPage(view, Hex(4, 4)).corner == Hex(3, 4)
    assert "0304, not 0404, whose column sits half a hex lower" in GridPage(view, Hex(4, 4)).setup
    assert "0304. Set" in GridPage(view, Hex(3, 4)).setup
    assert "0204" not in words(GridPage(view, Hex(3, 4)).svg())


def test_a_window_on_nothing_is_refused():
    with pytest.raises(Impossible, match="nothing in the 60×60 hexes from 5050"):
        GridPage(view_of(block(3, 3)), Hex(50, 50))


@pytest.mark.parametrize("layout", Layout)
def test_courses_run_out_of_a_window_unharmed(layout):
    hexes = block(5, 5)
    around = {hex: tuple(other for other in layout.neighbours(hex) if other in hexes) for hex in hexes}
    sights = {
        hex: replace(FOREST, river=True, flows=others, road=Road.ROAD, ways=tuple((one, Road.ROAD) for one in others))
        for hex, others in around.items()
    }
    page = GridPage(view_of(sights, layout=layout, log=log_of(Hex(1, 1), Hex(4, 4), Hex(4, 5))), Hex(4, 4))
    shown = [hex for hex in block(page.columns, page.rows, page.corner) if hex in hexes]
    assert len(outlines(page.svg(), "stroke", "#8fc9e2")) == sum(len(around[hex]) for hex in shown)


def test_every_terrain_has_art_of_its_own():
    terrains = TABLE.position.rules.terrains
    sights = {
        Hex(col, 1): DrawnHex(id, terrain.name, Fog.EXPLORED) for col, (id, terrain) in enumerate(terrains.items())
    }
    svg = map_svg(view_of(sights))
    used, defined = set(re.findall(r'href="#([^"]+)"', svg)), re.findall(r' id="([^"]+)"', svg)
    assert used <= set(defined)
    assert len(defined) == len(set(defined))
    assert {f"{id}-{variant}" for id in terrains for variant in range(3)} <= set(defined)
    assert {terrain.name for terrain in terrains.values()} <= set(words(svg))


def test_the_legend_has_just_what_is_shown():
    sights = {
        Hex(1, 1): replace(FOREST, road=Road.TRAIL, sites=(SiteMark("The Stag", SiteKind.INN, True),)),
        Hex(1, 2): DrawnHex("glass", "Glass Waste", Fog.SEEN),
    }
    assert {word for word in words(map_svg(view_of(sights))) if not word.isdigit()} == {
        *("The Vale", "Day 1 · the party is at 0101", "The Stag"),
        *("Forest", "Glass Waste", "Explored", "Seen from afar", "Trail, course", "unknown", "The party", "Inn"),
    }


def test_the_whole_way_is_drawn_once_without_a_break():
    way = [Hex(1, 1), Hex(1, 2), Hex(2, 2), Hex(3, 2)]
    svg = map_svg(view_of(block(3, 3), log=log_of(*way[:2]) + log_of(*way[1:]) + log_of(*way[::-1])))
    halves = outlines(svg, "stroke", RED)
    assert len(halves) == 6
    assert len({tuple(half[:2]) for half in halves}) == 4
    assert len({tuple(half[-2:]) for half in halves}) == 3


def secretive(name, extent):
    places = dict.fromkeys(block(extent, extent), Place("forest", river=True, road=Road.ROAD, notes=name))
    sites = tuple(Site(f"{name} {tier}", tier) for tier in (Tier.HIDDEN, Tier.SECRET))
    places[Hex(1, 2)] = Place("hills", sites=sites)
    places[Hex(extent, extent)] = Place("swamp", sites=(Site(name),))
    return MemoryGame(chart=Chart(places), seed=extent)


@pytest.mark.parametrize("draw", [map_svg, lambda view: GridPage(view).svg()])
def test_only_the_gm_s_map_has_the_secrets(draw):
    one, other = secretive("Crypt", 6), secretive("Lair", 9)
    assert draw(one.player_view()) == draw(other.player_view())
    assert "GM ONLY" not in words(draw(one.player_view()))
    assert {"GM ONLY", "0606", "Crypt", "O", "H", "S"} <= set(words(draw(one.gm_view())))


def test_a_map_with_nothing_known_is_still_drawn():
    view = replace(TABLE.player_view(), hexes={})
    assert "The Vale" in words(map_svg(view))
    assert "0102" in words(GridPage(view).svg())


@settings(max_examples=40, deadline=None)
@given(st.sampled_from(["Ash [/] x", "Zoë 李", "<script>", "&", "]]>", '"\x00']) | st.text(max_size=5))
def test_users_text_stays_text(name):
    def drawn(name):
        sight = DrawnHex("forest", name, Fog.SEEN, sites=(SiteMark(name, SiteKind.SITE, True),))
        return map_svg(view_of({Hex(1, 1): sight}, campaign=name))

    def elements(svg):
        return [node.tag for node in ElementTree.fromstring(svg).iter() if node.tag not in (f"{SVG}text", f"{SVG}g")]

    assert elements(drawn(name)) == elements(drawn("Ash"))
    assert not clean_line(name) or words(drawn(name)).count(clean_line(name)) >= 3


def test_a_crowded_hex_counts_the_sites_that_do_not_fit():
    sites = tuple(SiteMark(f"Tomb {number}", SiteKind.SITE, True) for number in range(9))
    svg = map_svg(view_of({Hex(1, 1): replace(FOREST, sites=sites)}))
    assert {"Tomb 4", "+4"} <= set(words(svg))
    assert "Tomb 7; Tomb 8</title>" in svg


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("names", [["The Old Tower of Netherwallop"], ["The Landlord's Oak", "W" * 40], ["Tomb"] * 9])
def test_names_stay_inside_their_hex_and_under_its_number(layout, names):
    sites = tuple(SiteMark(name, SiteKind.SITE, True) for name in names)
    svg = GridPage(view_of({Hex(1, 1): replace(FOREST, sites=sites)}, layout=layout)).svg()
    [hex] = (group for group in ElementTree.fromstring(svg).iter(f"{SVG}g") if group.find(f"{SVG}title") is not None)
    lines, height = hex[-1], float(hex[-1].get("font-size"))
    assert len(lines) >= 2
    for line in lines:
        x, y = measure(line.text) * height / 2, float(line.get("y")) + height / 5
        assert y - height > -20
        assert y <= 39.85 and x <= 46.49 - y * 23.39 / 39.85 if layout.flat else x <= 37.6 and y <= 43.87 - x * 0.552


def test_a_course_with_no_known_neighbour_points_nowhere():
    svg = map_svg(view_of({Hex(1, 1): replace(FOREST, river=True, road=Road.ROAD)}))
    for colour in ("#8fc9e2", "#f3dfae"):
        [ring] = outlines(svg, "stroke", colour)
        assert ring[2:] == [6, 6, 0, 0, 0, 12, 0, 6, 6, 0, 0, 0, -12, 0]
    assert "River, course unknown Road, course unknown" in " ".join(words(svg))


@pytest.mark.parametrize("extent", [4, 90])
def test_danger_and_regions_are_on_the_gms_map_alone(extent):
    places = {
        hex: Place("forest", danger=hex.row % 3, region="The Weald" if hex.col < 3 else "The Marches")
        for hex in block(extent, extent)
    }
    vale, marks = (
        MemoryGame(chart=Chart(places)),
        {"The Weald", "The Marches", "Edge of a region", "Danger 1", "Danger 2"},
    )
    svg = map_svg(vale.gm_view())
    assert marks <= set(words(svg))
    assert len(outlines(svg, "fill", "#d3261b")) == 2 * sum(place.danger == 2 for place in places.values())
    assert not marks & set(words(map_svg(vale.player_view())))


def test_a_png_has_only_the_detail_that_it_can_show_and_an_svg_has_all():
    middling, large = view_of(block(50, 50)), view_of(block(100, 100))
    assert "#forest-" not in map_svg(middling) + GridPage(middling).svg()
    assert "#forest-" in GridPage(middling).svg(zoomable=True)
    assert "4849" in words(map_svg(middling))
    assert "4849" not in words(map_svg(large))
    assert "4849" in words(map_svg(large, zoomable=True))


def test_the_heaviest_art_is_drawn_once(monkeypatch):
    jungle = DrawnHex("jungle", "Jungle", Fog.EXPLORED)
    svg, limit = map_svg(view_of(dict.fromkeys(block(30, 20), jungle))), png.MAX_BYTES
    monkeypatch.setattr(png, "MAX_BYTES", 10**9)
    assert len(png.to_png(svg)) < limit


def test_far_apart_lands_are_brought_together():
    svg = map_svg(view_of(block(2, 2) + block(2, 2, (90_000, 70_001))))
    assert max(size(svg)) < 2500
    assert {"0101", "90001.70002"} <= set(words(svg))
    assert "left out" in " ".join(words(svg))


def test_a_huge_map_is_an_overview_of_few_elements():
    sights = dict.fromkeys(block(130, 100), FOREST)
    sights[Hex(5, 5)] = replace(FOREST, sites=(SiteMark("Netherby", SiteKind.SETTLEMENT, True),))
    svg = map_svg(view_of(sights, log=log_of(Hex(1, 1), Hex(1, 2))))
    assert len(list(forest_boxes(svg))) == len(sights)
    assert svg.count("<") < len(sights) / 5
    assert {"Netherby", "5050", "125", "The party’s way"} <= set(words(svg))


def test_the_pictures_are_the_same_in_every_run():
    script = (
        "from zlib import crc32; from tests.memory_game import MemoryGame\n"
        "from hexmarch.handouts.pictures import grid_page, maps, png\n"
        "view = MemoryGame().gm_view()\n"
        "print(crc32(maps.map_svg(view).encode()), crc32(png.to_png(grid_page.GridPage(view).svg())))"
    )
    runs = {
        subprocess.check_output([sys.executable, "-c", script], cwd=REPO, env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    }
    assert len(runs) == 1
