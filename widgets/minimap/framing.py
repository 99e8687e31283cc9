"""Which part of the plane of hexes the minimap shows, and at what zoom."""

from collections.abc import Iterable

from textual.geometry import Region, Size, clamp

from hexmarch.engine.hexes import Hex
from widgets.minimap.geometry import HexGrid, grid_for
from widgets.minimap.scene import Scene
from widgets.minimap.shapes import Zoom

_ROOMY = Size(40, 18)  # From here up, large hexes still show a day's march.
_ROUND_A_MARK = (1, 1, 1, 1)


def zoom_for(scene: Scene, size: Size, outline: bool) -> Zoom:
    """Never one without numbers. Small hexes serve a small pane or a long path, if the numbers fit in them."""
    is_roomy = size.width >= _ROOMY.width and size.height >= _ROOMY.height
    if is_roomy and (not scene.path or fits_in(size, whole_path(grid_for(scene.layout, Zoom.DEFAULT, outline), scene))):
        return Zoom.DEFAULT
    col, row = scene.party
    widest = max(len(str(Hex(col + step, row + step))) for step in (-4, 4))
    fits = grid_for(scene.layout, Zoom.COMPACT, outline).stencil(scene.party).number_spots(widest)
    return Zoom.COMPACT if fits else Zoom.DEFAULT


def bounds_of(grid: HexGrid, hexes: Iterable[Hex]) -> Region:
    return Region.from_union([grid.bounds(hex) for hex in hexes])


def whole_path(grid: HexGrid, scene: Scene) -> Region:
    """From the party's mark to the marks of the keys that would lengthen its path."""
    hexes = (scene.party, *scene.path, *scene.layout.neighbours(scene.path[-1]))
    return Region.from_union([Region(*grid.hub(hex), 1, 1) for hex in hexes]).grow(_ROUND_A_MARK)


def fits_in(size: Size, region: Region) -> bool:
    return region.width <= size.width and region.height <= size.height


def surroundings(grid: HexGrid, scene: Scene, hex: Hex) -> Region:
    """A hex with its ring, and with those of its neighbours that there are."""
    around = [other for other in scene.layout.neighbours(hex) if other in scene.keys or _is_worth_showing(scene, other)]
    return bounds_of(grid, [hex, *around]).union(grid.bounds(hex).grow((1, 1, 1, 1)))


def view_of(grid: HexGrid, scene: Scene, hex: Hex, size: Size) -> Region:
    """Centred on a hex, or as nearly as leaves no void while there is map to show."""
    around = bounds_of(grid, scene.layout.neighbours(hex))
    view = Region(around.x + (around.width - size.width) // 2, around.y + (around.height - size.height) // 2, *size)
    left, top, right, bottom = view.corners
    if all(_is_worth_showing(scene, grid.hex_at(x, y)) for x in (left, right) for y in (top, bottom)):
        return view
    within_reach = view.grow((size.height // 2, size.width // 2) * 2)
    land = bounds_of(grid, [hex, *(other for other in grid.hexes_in(within_reach) if _is_worth_showing(scene, other))])
    land = land.union(surroundings(grid, scene, hex))
    return Region(_within(view.x, size.width, land.column_span), _within(view.y, size.height, land.line_span), *size)


def _is_worth_showing(scene: Scene, hex: Hex) -> bool:
    """The players' fog has no end, but few maps have numbers below zero, so those are not worth the room."""
    if scene.for_players and (min(hex) >= 0 or min(scene.party) < 0):
        return True
    return scene.sight(hex) is not None


def _within(start: int, length: int, land: tuple[int, int]) -> int:
    first, end = land
    if end - first < length:
        return (first + end - length) // 2
    return clamp(start, first, end - length)
