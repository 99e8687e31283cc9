"""Painting a hex from its description."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from hexmarch.engine.hexes import Hex
from hexmarch.engine.views.drawn_hex import DrawnHex, SiteMark
from hexmarch.engine.world import Fog, Road, SiteKind
from widgets.minimap.geometry import HexGrid, Stencil
from widgets.minimap.palette import Palette, Tones, style
from widgets.minimap.pens import LineStyle
from widgets.minimap.tile import Overlay, Run, Tile

_SITE_RANK = (SiteKind.SETTLEMENT, SiteKind.INN, SiteKind.SITE)


class _Face(NamedTuple):
    """A hex apart from where it lies, so that hexes which look alike are painted once."""

    land: tuple[str | None, Fog] | None  # Its look and its fog; None for a blank hex.
    ways: tuple[tuple[LineStyle, int | None], ...]
    site: SiteMark | None
    number_width: int


class Painter(NamedTuple):
    grid: HexGrid
    palette: Palette
    fogged: bool  # Whether a hex that is not drawn is fog, or nothing at all.
    lettered: bool

    def name_of(self, hex: Hex) -> str:
        return (self.lettered and hex.lettered) or str(hex)

    def can_number(self, hex: Hex) -> bool:
        return bool(self.grid.stencil(hex).number_spots(len(self.name_of(hex))))

    def paint(self, hex: Hex, drawn: DrawnHex | None, overlay: Overlay) -> list[Run]:
        """A hex's rows, placed on the plane."""
        stencil, (x, y) = self.grid.stencil(hex), self.grid.hub(hex)
        land = None if drawn is None or (self.fogged and drawn.fog is Fog.HIDDEN) else drawn
        number = self.name_of(hex) if land or self.fogged else ""
        site = min(drawn.sites, key=_rank) if drawn and drawn.sites else None
        face = _Face(
            land=(land.look, land.fog) if land else None,
            ways=_ways(self.grid, hex, land) if land else (),
            site=SiteMark(site.name if stencil.shape.name_rows else "", site.kind, site.known) if site else None,
            number_width=len(number),
        )
        runs, tones = _paint_face(stencil, self.palette, face, overlay, self.fogged)
        placed = [Run(x + dx, y + dy, width, segments) for dx, dy, width, segments, _ in runs]
        if spots := stencil.number_spots(len(number)):
            (dx, dy), written = spots[0], Segment(number, style(tones.number, tones.fill, tones.number_manner))
            placed.append(Run(x + dx, y + dy, len(number), (written,), is_number=True))
        return placed


@lru_cache(maxsize=160)
def _paint_face(
    stencil: Stencil, palette: Palette, face: _Face, overlay: Overlay, fogged: bool
) -> tuple[list[Run], Tones]:
    blank = palette.fog if fogged else palette.fog._replace(fill=palette.ground)
    tones = palette.tones(*face.land) if face.land else blank
    tile = Tile(stencil, palette, tones, stencil.number_spots(face.number_width))
    tile.draw_lines([*face.ways, *overlay.lines], calls_at_hub=face.site is not None or overlay.takes_hub)
    tile.draw_edges(overlay)
    if face.site and (face.site.name.isascii() or not palette.ascii_only):
        tile.draw_name(face.site)
    tile.draw_hub(overlay, face.site)
    tile.draw_mark(overlay.mark)
    tile.draw_others(overlay)
    if face.land:
        tile.draw_terrain(palette.glyph(face.land[0]))
    elif not fogged:
        tile.draw_off_map()
    return tile.runs(), tones


def _rank(site: SiteMark) -> tuple[int, bool]:
    return _SITE_RANK.index(site.kind), not site.known


def _ways(grid: HexGrid, hex: Hex, drawn: DrawnHex) -> tuple[tuple[LineStyle, int | None], ...]:
    """The map's own lines. One that leads nowhere has no side."""
    if not drawn.river and drawn.road is Road.NONE:
        return ()
    side_of = grid.layout.neighbours(hex).index
    ways: list[tuple[LineStyle, int | None]] = [(LineStyle.RIVER, side_of(to)) for to in drawn.flows]
    ways += [(LineStyle.ROAD if way is Road.ROAD else LineStyle.TRACK, side_of(to)) for to, way in drawn.ways]
    if drawn.river and not drawn.flows:
        ways.append((LineStyle.RIVER, None))
    if drawn.road is not Road.NONE and not drawn.ways:
        ways.append((LineStyle.ROAD if drawn.road is Road.ROAD else LineStyle.TRACK, None))
    return tuple(ways)
