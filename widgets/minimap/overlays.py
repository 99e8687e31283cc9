"""Sorting a scene's party, cursor, keys and lines by the hexes that they touch."""

from collections import defaultdict
from itertools import pairwise

from hexmarch.engine.hexes import Hex
from widgets.minimap.palette import Ring
from widgets.minimap.pens import LineStyle
from widgets.minimap.scene import Scene
from widgets.minimap.tile import Overlay


def overlays(scene: Scene, cursor: Hex | None, in_view: set[Hex]) -> dict[Hex, Overlay]:
    lines = _lines(scene, in_view)
    rings = {}
    if scene.shows_party:
        rings[scene.party] = Ring.PARTY
    if cursor:
        rings[cursor] = Ring.CURSOR
    rings_beside: defaultdict[Hex, list[tuple[Ring, int]]] = defaultdict(list)
    for hex, ring in rings.items():
        for side, other in enumerate(scene.layout.neighbours(hex)):
            rings_beside[other].append((ring, _opposite(side)))
    return {
        hex: Overlay(
            lines=tuple(lines[hex]),
            ring=rings.get(hex),
            rings_beside=tuple(rings_beside[hex]),
            party=hex == scene.party and scene.shows_party,
            others=scene.others.get(hex, ""),
            goal=hex == scene.goal,
            key=scene.keys.get(hex, ""),
            mark=scene.marks.get(hex, ""),
        )
        for hex in in_view & {*lines, *rings, *rings_beside, *scene.keys, *scene.marks, *scene.others, scene.goal}
    }


def _lines(scene: Scene, in_view: set[Hex]) -> defaultdict[Hex, list[tuple[LineStyle, int]]]:
    path = (scene.party, *scene.path)
    walks = {
        LineStyle.TRAIL: (*scene.trail, scene.party),
        LineStyle.PATH: path[: scene.reach + 1],
        LineStyle.LATER: path[scene.reach :],
        LineStyle.ROUTE: (scene.party, *scene.route),
    }
    lines: defaultdict[Hex, list[tuple[LineStyle, int]]] = defaultdict(list)
    for line, walk in walks.items():
        for start, end in pairwise(walk):
            # A ruling can set the party down far away, which leaves a gap in its trail.
            if (start in in_view or end in in_view) and end in (around := scene.layout.neighbours(start)):
                lines[start].append((line, around.index(end)))
                lines[end].append((line, _opposite(around.index(end))))
    return lines


def _opposite(side: int) -> int:
    return (side + 3) % 6
