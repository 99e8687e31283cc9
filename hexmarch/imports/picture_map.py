"""A picture read as a map: its hexes, with their looks as labels for the GM to rate."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.hexes import Hex
from hexmarch.engine.picture import MapPicture, PictureFile, look_label
from hexmarch.engine.picture_merge import ChosenPicture, hex_at, last_look, unrated_looks
from hexmarch.engine.text import counted
from hexmarch.engine.world import Chart, Place, World
from hexmarch.imports.picture_fitting import Fitting, fitted
from hexmarch.imports.pictures.picture_grid import Look, PictureGrid
from hexmarch.imports.source_file import Progress, SourceFile


class PictureReport(Struct, frozen=True):
    grid: PictureGrid
    doubts: tuple[str, ...]
    to_rate: tuple[Look, ...]  # As the campaign will have them. Hexes that have a terrain are left out.

    @property
    def grid_in_words(self) -> str:
        grid, fit = self.grid, self.grid.fit
        size = f"{counted(grid.columns, 'column')} and {counted(grid.rows, 'row')}"
        return f"{size}, {fit.layout}, with {fit.hex} at the top left"

    def lines(self) -> list[str]:
        looks = [f"  {look.label}: {counted(len(look.hexes), 'hex')}, as in {sample_of(look)}" for look in self.to_rate]
        return [
            f"Read {counted(len(self.grid.hexes), 'hex')} (picture): {self.grid_in_words}.",
            *self.doubts,
            *(["Left for you to rate:", *looks] if looks else []),
        ]


class PictureImport(Struct, frozen=True):
    source_file: SourceFile
    fitting: Fitting
    onto: World | None  # The map that it was lined up with.
    labels: Mapping[Hex, str]
    report: PictureReport
    for_players: bool | None = None  # Once the GM has said.
    second: "PictureImport | None" = None  # The players' own, to go in with it.

    @property
    def grid(self) -> PictureGrid:
        return self.report.grid

    @property
    def has_own_numbers(self) -> bool:
        """Whether the looks to rate are numbered as the grid has them, and so as a check picture would."""
        found = {hex: look.label for look in self.grid.looks for hex in look.hexes}
        looks = self.report.to_rate
        return bool(looks) and all(found[hex] == look.label for look in looks for hex in look.hexes)

    @property
    def chart(self) -> Chart:
        places = {hex: Place(label=label) for hex, label in self.labels.items()}
        return Chart(places, self.grid.fit.layout, file=self.source_file.name)

    @property
    def chosen(self) -> tuple[ChosenPicture, ...]:
        """This picture, and then any second."""
        file = PictureFile(self.source_file.data, self.grid.size, self.grid.fit)
        own = ChosenPicture(file, self.fitting.second, self.for_players)
        return (own, *self.second.chosen) if self.second else (own,)

    @property
    def is_shown(self) -> bool:
        """Whether the campaign has this very picture, and lets the players see it."""
        world = self.onto or World()
        kept = world.second_picture if self.fitting.second else world.picture
        return kept is not None and kept.for_players and kept.digest == self.chosen[0].file.digest

    @property
    def world(self) -> World:
        """The hexes and the grid that the map will have once this is in."""
        places = {**self.chart.places, **(self.onto.places() if self.onto else {})}
        return World(self.grid.fit.layout, places, picture=MapPicture("", self.grid.size, self.grid.fit))

    def read_second(self, source_file: SourceFile, fitting: Fitting, progress: Progress | None) -> "PictureImport":
        """The players' picture, lined up with this one before either is in the campaign."""
        return read_picture(source_file, replace(fitting, second=True), self.world, progress)

    def carried(self, ratings: Mapping[str, str], earlier: "PictureImport") -> dict[str, str]:
        """After another fit, a look keeps the terrain that all its hexes had been given, or nearly all."""
        was = {hex: ratings.get(look.label) for look in earlier.report.to_rate for hex in look.hexes}
        carried = {}
        for look in self.report.to_rate:
            spots = map(self.grid.fit.centre, look.hexes)
            ((terrain, count),) = Counter(was.get(hex_at(earlier.grid.fit, spot)) for spot in spots).most_common(1)
            if terrain and count >= 0.8 * len(look.hexes):
                carried[look.label] = terrain
        return carried


def read_picture(
    source_file: SourceFile, fitting: Fitting, world: World | None = None, progress: Progress | None = None
) -> PictureImport:
    def reading(doing: str, share: float) -> None:
        if progress:
            progress(round(100 * share), 100)

    grid, doubts = fitted(source_file, fitting, world, reading)
    numbered = enumerate(grid.looks, 1 + last_look(world or World()))
    labels = dict(sorted((hex, look_label(number)) for number, look in numbered for hex in look.hexes))
    unrated: Mapping[Hex, str] = {} if fitting.second else labels
    if world and unrated:
        unrated = unrated_looks(world, PictureFile(source_file.data, grid.size, grid.fit), labels)
    report = PictureReport(grid, tuple(doubts), _looks(unrated, grid))
    return PictureImport(source_file, fitting, world, labels, report)


def sample_of(look: Look) -> Hex:
    """One that is likely to be whole, and typical: amid others of its kind."""
    hexes = set(look.hexes)
    middle_first = sorted(enumerate(look.hexes), key=lambda entry: abs(entry[0] - len(hexes) / 2))
    steps = ((-1, 0), (1, 0), (0, -1), (0, 1))
    return max(
        (hex for _, hex in middle_first[:200]),
        key=lambda hex: sum((hex.col + across, hex.row + down) in hexes for across, down in steps),
    )


def _looks(labels: Mapping[Hex, str], grid: PictureGrid) -> tuple[Look, ...]:
    """The commonest first, each in the colours of most of its hexes."""
    drawn_as = {hex: index for index, look in enumerate(grid.looks) for hex in look.hexes}
    groups = defaultdict(list)
    for hex, label in sorted(labels.items()):
        groups[label].append(hex)
    looks = []
    for label, hexes in sorted(groups.items(), key=lambda group: (-len(group[1]), len(group[0]), group[0])):
        ((index, _),) = Counter(map(drawn_as.__getitem__, hexes)).most_common(1)
        looks.append(replace(grid.looks[index], label=label, hexes=tuple(hexes)))
    return tuple(looks)
