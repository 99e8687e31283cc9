"""The map as a handout in the GM's own art. The players' is framed by what they have seen, and by nothing else."""

from base64 import b64encode
from collections.abc import Collection
from io import BytesIO
from math import sqrt

from PIL import Image

from hexmarch.engine.grid_frame import HexShape
from hexmarch.engine.hexes import Hex
from hexmarch.engine.picture import GridFit
from hexmarch.engine.views.export import GmView, View
from hexmarch.handouts.pictures import flags, gm_marks, land, map_lines, sites
from hexmarch.handouts.pictures.cover import Box, box_around, cropped, is_on, seen_part
from hexmarch.handouts.pictures.drawing import INK, MIST, Key, Layer, paths
from hexmarch.handouts.pictures.frames import REGULAR, Frame
from hexmarch.handouts.pictures.lettering import Room
from hexmarch.handouts.pictures.maps import as_handout, notes_for
from hexmarch.handouts.pictures.overview import marks_from_afar

_PIXELS = 5_000_000  # Painted art packs badly, and many more would be too heavy for Roll20.
_LARGEST_ZOOM = 2
_LEAST_ZOOM = 0.6  # At which the names within a hex can be read.
_DARKENED = 'fill="#2c3263" fill-opacity=".3"'


def own_art_svg(view: View, picture: Image.Image, fit: GridFit) -> str:
    """The picture is in RGB and at its full size, since shrinking would mix hidden hexes into those beside them."""
    for_gm, seen = isinstance(view, GmView), view.seen
    frame = _frame(fit, [view.at, *view.hexes])
    zoom = min(_LARGEST_ZOOM, sqrt(_PIXELS / (frame.size.real * frame.size.imag)))
    shown = view.hexes if for_gm else seen
    painted = dict.fromkeys(hex for hex in shown if is_on(picture.size, fit, hex))
    layers = []
    if not for_gm:
        size = f'width="{frame.size.real + 8:.0f}" height="{frame.size.imag + 4:.0f}"'
        layers.append(Layer(f'<rect x="-4" y="-2" {size} rx="5" fill="{MIST}" stroke="#a0946f"/>', []))
    if painted:
        box = box_around(fit, painted)
        part = cropped(picture, box) if for_gm else seen_part(picture, fit, painted, box)
        layers.append(_laid(part, box, fit, frame, view.at, zoom))
    # The map may have grown past its picture.
    layers.append(land.ground(frame, {hex: view.hexes[hex] for hex in shown if hex not in painted}, land.Art.PLAIN))
    layers.append(_veils(view, frame, seen) if for_gm else _mist(view, frame, seen))
    layers += _marks(view, frame) if zoom >= _LEAST_ZOOM else marks_from_afar(view, frame)
    return as_handout(view, frame, layers, zoom, notes_for(view))


def _frame(fit: GridFit, hexes: Collection[Hex]) -> Frame:
    """Hexes of the picture's own shape, with one to spare on every side."""
    between_lines, across = fit.pitch if fit.layout.flat else reversed(fit.pitch)
    pitch = REGULAR.across * between_lines / across

    def places(lines: Collection[int]) -> dict[int, int]:
        return {line: place for place, line in enumerate(range(min(lines) - 1, max(lines) + 2))}

    columns, rows = places([hex.col for hex in hexes]), places([hex.row for hex in hexes])
    return Frame(fit.layout, HexShape(REGULAR.across, pitch, pitch * 2 / 3), columns, rows)


def _laid(part: Image.Image, box: Box, fit: GridFit, frame: Frame, landmark: Hex, zoom: float) -> Layer:
    scale = REGULAR.across / fit.pitch[1 if fit.layout.flat else 0]
    corner = frame.centre(landmark) + (complex(box.left, box.top) - complex(*fit.centre(landmark))) * scale
    width, height = part.width * scale, part.height * scale
    file = BytesIO()
    sized = part.resize((max(1, round(width * zoom)), max(1, round(height * zoom))), Image.Resampling.LANCZOS)
    sized.save(file, "PNG", compress_level=1)
    place = f'x="{corner.real:.2f}" y="{corner.imag:.2f}" width="{width:.2f}" height="{height:.2f}"'
    data = b64encode(file.getvalue()).decode()
    return Layer(f'<image {place} preserveAspectRatio="none" href="data:image/png;base64,{data}"/>', [])


def _mist(view: View, frame: Frame, seen: Collection[Hex]) -> Layer:
    """The hexes all round are outlined and numbered alike, whether or not the map goes on."""
    around = {other for hex in seen for other in frame.layout.neighbours(hex)}
    unseen = sorted(around.union(view.hexes).difference(seen))
    outlines = paths(f'fill="none" stroke="{INK}" stroke-opacity=".2" stroke-width=".9"', frame.hexagons(unseen))
    numbers = land.numbers(frame, unseen, view.name_of, f'fill="{INK}" fill-opacity=".7"')
    key = Key(f'<path d="{frame.hexagon()}" fill="{MIST}" stroke="{INK}" stroke-opacity=".3"/>', "Not yet seen")
    return Layer(outlines + numbers, [key])


def _veils(view: View, frame: Frame, seen: Collection[Hex]) -> Layer:
    hidden = [hex for hex in view.hexes if hex not in seen]
    veil = paths(_DARKENED, frame.hexagons(hidden)) + paths(f'stroke="{INK}" stroke-width="3"', frame.border(seen))
    return Layer(veil, [Key(paths(_DARKENED, [frame.hexagon()]), "Hidden from the players")] if hidden else [])


def _marks(view: View, frame: Frame) -> list[Layer]:
    key = view.key if isinstance(view, GmView) else {}
    return [
        map_lines.walked(frame, view.log),
        gm_marks.regions(frame, key, Room(frame.size)),
        gm_marks.danger_alone(frame, key),
        flags.ring_and_legend(view, frame),
        sites.symbols_and_names(frame, sites.marks_in(view, view.hexes), flags.flags_in(view, frame)),
    ]
