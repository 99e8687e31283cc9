"""Hexes drawn large enough for each to hold its art, its number and the names of its sites."""

from collections.abc import Mapping

from hexmarch.engine.hexes import Hex
from hexmarch.engine.views.drawn_hex import DrawnHex
from hexmarch.engine.views.export import GmView, View
from hexmarch.handouts.pictures import flags, gm_marks, land, map_lines, sites
from hexmarch.handouts.pictures.drawing import INK, Layer
from hexmarch.handouts.pictures.frames import Frame
from hexmarch.handouts.pictures.lettering import HALO, Room

MOST_WITH_FULL_ART = 1200  # Hexes. At life size, more would make a PNG too heavy for Roll20.


def close_up(
    view: View, frame: Frame, hexes: Mapping[Hex, DrawnHex], *, full_art: bool, with_parties: bool = True
) -> list[Layer]:
    """From the lowest up."""
    art, crossed = land.Art.FULL if full_art else land.Art.PLAIN, map_lines.crossed(hexes, view.log)
    # A number gets a halo where a line may run through it.
    numbers = land.numbers(
        frame, [hex for hex in hexes if hex not in crossed], view.name_of, f'fill="{INK}" fill-opacity=".85"'
    )
    numbers += land.numbers(frame, [hex for hex in hexes if hex in crossed], view.name_of, f'fill="{INK}" {HALO}')
    key = {hex: view.key[hex] for hex in hexes} if isinstance(view, GmView) else {}
    return [
        land.ground(frame, hexes, art),
        land.fog(frame, hexes, art, for_gm=isinstance(view, GmView)),
        map_lines.rivers(frame, hexes),
        *map_lines.ways(frame, hexes),
        map_lines.walked(frame, view.log),
        gm_marks.regions(frame, key, Room(frame.size)),
        Layer(numbers, []),
        gm_marks.danger_beside_numbers(frame, key),
        flags.ring_and_legend(view, frame) if with_parties else Layer("", []),
        sites.symbols_and_names(
            frame, sites.marks_in(view, hexes), flags.flags_in(view, frame) if with_parties else {}
        ),
    ]
