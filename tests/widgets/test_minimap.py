"""The minimap, driven as its pane drives it."""

import asyncio
from functools import partial
from itertools import product
from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from rich.cells import cell_len
from textual import events
from textual.app import App
from textual.geometry import Region

from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.rules import Terrain
from hexmarch.engine.views.drawn_hex import drawn_hex
from hexmarch.engine.views.players.world import known_hex, known_world
from hexmarch.engine.world import Fog, Place, Road, Site, Tier, World
from widgets.inks import ASCII_CLASS
from widgets.minimap.geometry import DOWN, LEFT, RIGHT, UP, grid_for
from widgets.minimap.legend import legend
from widgets.minimap.scene import Scene
from widgets.minimap.shapes import Zoom
from widgets.minimap.terrains import ART
from widgets.minimap.widget import Minimap

PARTY = Hex(5, 5)
RULES = SimpleNamespace(terrains={look: Terrain(name=look) for look in ART if look})
LAND = {Hex(col, row): Place("forest") for col, row in product(range(11), repeat=2)}
GRIDS = list(product(Layout, Zoom, (False, True)))


@pytest.fixture(autouse=True)
def true_colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")


class Bench(App):
    def __init__(self, ascii_only):
        super().__init__()
        self.set_class(ascii_only, ASCII_CLASS)
        self.map = Minimap()
        self.clicks = []

    def compose(self):
        yield self.map

    def on_minimap_pointed(self, message):
        self.clicks.append((message.hex, message.again))

    def zoom_to(self, zoom):
        self.map.zoom_by(-len(Zoom))
        self.map.zoom_by(zoom)

    def strips(self):
        return self.map.render_lines(self.map.size.region)

    def text(self):
        return "\n".join(strip.text for strip in self.strips())

    def find(self, letter):
        return next((line.index(letter), y) for y, line in enumerate(self.text().splitlines()) if letter in line)


def on_bench(check, size=(62, 22), ascii_only=False):
    async def run():
        app = Bench(ascii_only)
        async with app.run_test(size=size) as pilot:
            await check(app, pilot)

    asyncio.run(run())


def scene_of(layout=Layout.FLAT_EVEN, places=LAND, fog=None, for_players=False, party=PARTY, **extras):
    world = World(layout, places, fog=fog or {})
    sight = partial(known_hex, known_world(world, RULES), RULES) if for_players else partial(drawn_hex, world, RULES)
    keys = dict(zip(layout.neighbours(party), "QWEDZV", strict=True))
    return Scene(layout, sight, for_players, party, keys=keys, **extras)


@pytest.mark.parametrize(("layout", "zoom", "outline"), GRIDS)
def test_every_cell_belongs_to_one_hex(layout, zoom, outline):
    grid, view = grid_for(layout, zoom, outline), Region(-15, -7, 30, 14)
    hubs = {hex: grid.hub(hex) for hex in grid.hexes_in(view)}
    cells = [(x + dx, y + dy) for hex, (x, y) in hubs.items() for dx, dy in grid.stencil(hex).cells]
    assert sorted(cell for cell in cells if view.contains(*cell)) == list(product(range(-15, 15), range(-7, 7)))


@pytest.mark.parametrize(("layout", "zoom", "outline"), GRIDS)
def test_roads_and_rivers_join_up_across_every_side(layout, zoom, outline):
    grid = grid_for(layout, zoom, outline)
    steps = {UP: (0, -1, DOWN), DOWN: (0, 1, UP), LEFT: (-1, 0, RIGHT), RIGHT: (1, 0, LEFT)}
    for start, side, river in product((Hex(2, 2), Hex(3, 3)), range(6), (False, True)):
        line = {}
        for hex, way in ((start, side), (layout.neighbours(start)[side], (side + 3) % 6)):
            x, y = grid.hub(hex)
            line |= {(x + dx, y + dy): arms for (dx, dy), arms in grid.stencil(hex).course(way, river).items()}
        assert len(line) > 2
        for (x, y), arms in line.items():
            assert all(line.get((x + dx, y + dy), 0) & back for arm, (dx, dy, back) in steps.items() if arms & arm)


@pytest.mark.parametrize("layout", Layout)
def test_a_click_on_a_key_finds_its_hex(layout):
    async def check(app, pilot):
        scene = scene_of(layout)
        app.map.show(scene)
        for zoom in Zoom:
            app.map.point(None)
            app.zoom_to(zoom)
            for hex, key in scene.keys.items():
                await pilot.click(app.map, app.find(key))
                assert app.clicks.pop() == (hex, False)
                assert app.map.cursor == hex
        await pilot.click(app.map, app.find(key))
        assert app.clicks == [(hex, True)]

    on_bench(check)


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_small_pane_keeps_the_party_and_its_keys_in_view(ascii_only):
    async def check(app, pilot):
        for layout, step in product(Layout, range(-3, 14)):
            app.map.show(scene_of(layout, party=Hex(step, step // 2)))
            assert set("@QWEDZV") <= set(app.text())

    on_bench(check, (36, 16), ascii_only)


def test_the_players_map_is_the_same_whatever_the_fog_hides():
    fog = {PARTY: Fog.EXPLORED, Hex(5, 4): Fog.SEEN}
    known = dict.fromkeys(fog, Place("hills", road=Road.ROAD, river=True))
    lair = Place("desert", road=Road.ROAD, river=True, sites=(Site("Lair"),))
    full = dict.fromkeys(LAND, lair) | known
    full[PARTY] = replace(known[PARTY], sites=(Site("Crypt", Tier.SECRET),))

    async def check(app, pilot):
        def drawn(layout, places, for_players):
            app.map.show(scene_of(layout, places, fog, for_players))
            return [list(strip) for strip in app.strips()]

        for layout, zoom in product(Layout, Zoom):
            app.zoom_to(zoom)
            assert drawn(layout, full, False) != drawn(layout, known, False)
            assert drawn(layout, full, True) == drawn(layout, known, True)

    on_bench(check)


@pytest.mark.parametrize("name", ["Zoë 李", "Ash [/] x", "李家村的古老神庙和它的钟楼", "a 李家村的古老神庙"])
def test_names_stay_as_typed_and_keep_lines_their_width(name):
    places = dict.fromkeys(LAND, Place("forest", road=Road.ROAD, sites=(Site(name),)))

    async def check(app, pilot):
        app.zoom_to(Zoom.CLOSE)
        for layout in Layout:
            app.map.show(scene_of(layout, places, marks={PARTY: "三里"}))
            assert (name if cell_len(name) < 10 else name[2:5]) in app.text()
            for _ in range(4):
                app.map.nudge(1, 0)
                assert {cell_len(line) for line in app.text().splitlines()} == {61}

    on_bench(check, (61, 22))


def test_ascii_only_draws_nothing_else():
    looks = list(ART)
    sites = (Site("Zoë 李"),), (Site("A name that is much too long for its hex"),), ()
    places = {
        hex: Place(looks[n % len(looks)], road=list(Road)[n % 3], river=n % 4 == 0, sites=sites[n % 3])
        for n, hex in enumerate(LAND)
    }
    walks = {"trail": (Hex(4, 5), PARTY), "path": (Hex(6, 5), Hex(7, 5)), "reach": 1, "route": (Hex(5, 6), Hex(5, 7))}

    async def check(app, pilot):
        for layout, zoom in product(Layout, Zoom):
            app.map.show(scene_of(layout, places, goal=Hex(5, 7), marks={PARTY: "!"}, **walks))
            app.zoom_to(zoom)
            assert app.text().isascii()
            assert {"@", "!"} <= set(app.text())
        assert all(sample.plain.isascii() for sample, _ in legend(app.map.palette))

    on_bench(check, ascii_only=True)


def test_no_color_falls_back_to_outlines(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def check(app, pilot):
        app.map.show(scene_of())
        assert "\\_____" in app.text()
        assert "[@]" in app.text()

    on_bench(check)


def test_the_cursor_leaves_the_map_and_comes_back_to_the_party():
    async def check(app, pilot):
        app.map.show(scene_of())
        at_rest = app.text()
        for _ in range(20):
            app.map.nudge(-1, 0)
        assert app.map.cursor == Hex(-15, 5)
        assert "@" not in app.text()
        app.map.point(None)
        assert app.text() == at_rest

    on_bench(check)


def test_the_wheel_and_a_drag_pan_without_pointing():
    async def check(app, pilot):
        app.map.show(scene_of())
        x, y = app.find("@")
        app.map.post_message(events.MouseScrollUp(app.map, 1, 1, 0, 0, 0, False, False, False))
        await pilot.pause()
        assert app.find("@") == (x, y + 2)
        await pilot.mouse_down(app.map, (10, 10))
        app.map.post_message(events.MouseMove(app.map, 15, 9, 5, -1, 1, False, False, False))
        app.map.post_message(events.Click(app.map, 15, 9, 0, 0, 1, False, False, False))
        await pilot.pause()
        assert app.find("@") == (x + 5, y + 1)
        assert app.clicks == []

    on_bench(check)


def test_only_hexes_in_view_are_asked_about():
    async def check(app, pilot):
        asked = []
        scene = scene_of()
        app.map.show(scene)
        app.map.show(replace(scene, sight=asked.append))
        app.map.nudge(0, 1)
        assert PARTY in asked
        assert len(asked) == len(set(asked)) < 80

    on_bench(check)


def test_a_scene_shown_while_hidden_or_tiny_is_drawn_afterwards():
    async def check(app, pilot):
        app.map.show(scene_of())
        assert len(app.text()) == 1
        await pilot.resize_terminal(62, 22)
        app.map.display = False
        await pilot.pause()
        app.map.show(scene_of(party=Hex(9, 9)))
        app.map.display = True
        await pilot.pause()
        assert "0909" in app.text()

    on_bench(check, (1, 1))
