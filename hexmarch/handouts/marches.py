"""Steps from hex to hex, gathered into marches and told a sentence at a time."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import atan2, tau

from hexmarch.engine.facts import Walked
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.terrain_labels import crossing
from hexmarch.engine.terrain_words import the
from hexmarch.engine.text import joined, listed
from hexmarch.engine.views.chapters import HexPair
from hexmarch.engine.world import Road

_GOINGS = {
    Road.ROAD: (("follow", "the road"), ("keep", "to the road"), ("take", "the road"), ("travel", "the road")),
    Road.TRAIL: (("take", "a trail"), ("follow", "a trail"), ("keep", "to a trail")),
    Road.NONE: (("head", ""), ("travel", ""), ("strike", ""), ("move", "on"), ("journey", "")),
}
_POINTS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


def march_in_words(
    steps: Sequence[Walked], layout: Layout, *, first: bool, finds: str = "", opening: str = "", turn: int = 0
) -> str:
    """Steps by one kind of way. `finds` is what is new at the end of them, and each `turn` has another verb."""
    goings, last = _GOINGS[steps[0].way], steps[-1]
    verb, way = goings[turn % len(goings)]
    who_goes = f"The party {verb}s" if first else f"{opening} they {verb}" if opening else f"They {verb}"
    words = joined(who_goes, way, bearing(steps[0].start, last.end, layout), _land(steps))
    if passed := dict.fromkeys(listed(step.sites) for step in steps[:-1] if step.sites):
        words += f", past {', then '.join(passed)}{',' if last.sites and not finds else ''}"
    if finds:
        return f"{words}, and {'finds' if first else 'find'} {finds}."
    if last.sites:
        return f"{words} to {listed(last.sites)}."
    return f"{words}, and {'comes' if first else 'come'} to a river." if last.river else f"{words}."


def _land(steps: Sequence[Walked]) -> str:
    terrains = list(dict.fromkeys(step.terrain for step in steps if step.terrain))
    into = f"into {the(terrains.pop())}" if terrains[1:] and terrains[-1] == steps[-1].terrain else ""
    return joined(crossing_in_words(terrains), into)


def crossing_in_words(terrains: Iterable[str]) -> str:
    return listed(f"{how} {listed(map(the, run))}" for how, run in groupby(terrains, key=crossing))


def bearing(start: Hex, end: Hex, layout: Layout) -> str:
    if start == end:
        return "out and back"
    (x, y), (to_x, to_y) = layout.centre(start), layout.centre(end)
    return _POINTS[round(atan2(to_y - y, to_x - x) / tau * len(_POINTS)) % len(_POINTS)]


def route_in_words(moves: Iterable[HexPair]) -> str:
    """The hexes in order, from the one that was left."""
    walked: list[Hex] = []
    for move in moves:
        for hex in move:
            if hex not in walked[-1:]:
                walked.append(hex)
    return " → ".join(map(str, walked))
