"""What the map can be painted with."""

from typing import NamedTuple

from hexmarch.engine.commands.words import quote
from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Position
from hexmarch.engine.terrain_labels import other_names
from hexmarch.engine.world import Fog


class Brush(NamedTuple):
    name: str
    before: str  # The command, on either side of the hexes.
    after: str = ""
    joins: bool = False  # Dragged, it runs from the last hex to this one.
    also_called: str = ""

    def on(self, *hexes: Hex) -> str:
        return " ".join([self.before, *map(str, hexes), self.after]).strip()


_BRUSHES = (
    Brush("Road", "road", "yes", joins=True),
    Brush("Trail", "road", "trail", joins=True),
    Brush("No road", "road", "no"),
    Brush("River", "river", "yes", joins=True),
    Brush("No river", "river", "no"),
    *(Brush(f"Fog: {fog.shown}", "fog", fog) for fog in Fog),
    *(Brush(f"Danger {level}", f"peril {level}") for level in range(3)),
    Brush("No region", "region"),
)


def region_brush(name: str) -> Brush:
    return Brush(f"Region: {name}", "region", quote(name))


def brushes(position: Position) -> list[Brush]:
    terrains = [
        Brush(terrain.name, "terrain", quote(id), also_called=other_names(terrain))
        for id, terrain in position.rules.terrains.items()
    ]
    regions = sorted({place.region for place in position.world.places().values()} - {""})
    return [*terrains, *_BRUSHES, *map(region_brush, regions)]
