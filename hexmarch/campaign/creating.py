"""Making a campaign: reading what it is made from, letting the GM look that over, and writing its folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.campaign.folder import HOUSE_RULES, check_vacant, create_campaign
from hexmarch.campaign.importing import fetch, kind_of, link_to, tables_in
from hexmarch.campaign.sound_rules import RulesLoader
from hexmarch.engine.chosen_prep import ChosenPrep
from hexmarch.engine.glossary import Glossaries
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.new_campaign import Setup, begin_campaign, blank_chart, columns_and_rows
from hexmarch.engine.play import Play, Position
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.rules import Rules
from hexmarch.engine.world import Chart
from hexmarch.imports.outlines import Outline
from hexmarch.imports.picture_fitting import Fitting
from hexmarch.imports.picture_map import PictureImport
from hexmarch.imports.pictures.picture_grid import picture_format
from hexmarch.imports.random_tables.reading import TablesImport
from hexmarch.imports.reading import Imported, MapImport, PartyImport, read_any
from hexmarch.imports.source_file import Progress, SourceFile
from hexmarch.imports.unclear_files import FileKind

BLANK_SIZE = "20x15"


class Recipe(Struct, frozen=True, kw_only=True):
    """What the GM asks for. Whatever is left out has the same default wherever it was asked."""

    name: str
    procedure: Procedure
    map: str = ""  # A file or a link. Without one, the map is blank.
    party: str = ""
    size: str = ""  # The columns and rows of a blank map, or of a picture.
    first: Hex | None = None  # The number of a picture's top-left hex.
    columns: tuple[str, ...] = ()  # Of whichever file has no header.
    layout: Layout | None = None
    start: Hex | None = None  # Without it, the first settlement, or else the first passable hex.
    day: int = 1
    seed: int | None = None
    settings: Mapping[str, str] = {}
    glossaries: Glossaries = {}
    files: Mapping[FileKind, SourceFile] = {}  # Those already fetched, so that a link is downloaded only once.


class Draft(Struct, frozen=True):
    """A campaign whose files have been read. Nothing has been written."""

    folder: Path
    recipe: Recipe
    rules: Rules
    setup: Setup
    read: Mapping[FileKind, Imported]

    @property
    def report(self) -> list[str]:
        """How the files were read."""
        return [line for imported in self.read.values() for line in imported.report.lines()]

    @property
    def layout(self) -> Layout:
        return self.setup.layout or self.setup.chart.layout or Layout.FLAT_EVEN

    @property
    def outlines(self) -> dict[FileKind, Outline]:
        """Of those files that are sheets."""
        read = self.read.items()
        return {kind: one.outline for kind, one in read if isinstance(one, MapImport | PartyImport) and one.outline}

    @property
    def picture(self) -> PictureImport | None:
        imported = self.read.get(FileKind.MAP)
        return imported if isinstance(imported, PictureImport) else None

    def with_picture(self, picture: PictureImport, ratings: Mapping[str, str]) -> "Draft":
        """As the GM left it on looking it over."""
        setup = replace(self.setup, chart=rated(picture.chart, ratings), layout=None, pictures=picture.chosen)
        return replace(self, setup=setup, read={**self.read, FileKind.MAP: picture})

    @property
    def tables(self) -> TablesImport | None:
        """Those in the map's file. They go in only through `with_prep`, once their doubts are settled."""
        return tables_in(self.read[FileKind.MAP]) if FileKind.MAP in self.read else None

    def with_prep(self, prep: ChosenPrep) -> "Draft":
        return replace(self, setup=replace(self.setup, prep=prep))

    def settled(self, layout: Layout, ratings: Mapping[str, str]) -> "Draft":
        """With what the GM chose on looking the map over."""
        return replace(self, setup=replace(self.setup, chart=rated(self.setup.chart, ratings), layout=layout))


def rated(chart: Chart, ratings: Mapping[str, str]) -> Chart:
    """`ratings` gives a terrain for each label."""
    places = {
        hex: replace(place, terrain=ratings[place.label]) if place.label in ratings else place
        for hex, place in chart.places.items()
    }
    return replace(chart, places=places)


def draft_campaign(
    folder: Path,
    recipe: Recipe,
    load_rules: RulesLoader,
    downloading: Progress | None = None,
    reading: Progress | None = None,
) -> Draft:
    """Blocks while the files are fetched and read."""
    check_vacant(folder)
    rules = load_rules(recipe.procedure, folder / HOUSE_RULES)
    setup = Setup(
        chart=Chart({}) if recipe.map else blank_chart(recipe.size or BLANK_SIZE),
        seed=recipe.seed,
        start=recipe.start,
        layout=recipe.layout,
        day=recipe.day,
        settings=recipe.settings,
        glossaries=recipe.glossaries,
    )
    map_columns, party_columns = ((), recipe.columns) if _columns_are_the_partys(recipe) else (recipe.columns, ())
    read: dict[FileKind, Imported] = {}
    files, links = dict(recipe.files), {}
    for kind, address, columns in (
        (FileKind.MAP, recipe.map, map_columns),
        (FileKind.PARTY, recipe.party, party_columns),
    ):
        if not address:
            continue
        files[kind] = files.get(kind) or fetch(address, downloading)
        read[kind] = imported = read_for(recipe, rules, kind, files[kind], columns, reading)
        if isinstance(imported, MapImport):
            setup = replace(setup, chart=imported.chart, given=imported.given)
        elif isinstance(imported, PictureImport):
            setup = replace(setup, chart=imported.chart, pictures=imported.chosen)
        elif isinstance(imported, PartyImport):
            setup = replace(setup, roster=imported.roster)
        if link := link_to(address, columns):
            links[kind_of(imported)] = link
    return Draft(folder, replace(recipe, files=files), rules, replace(setup, links=links), read)


def read_for(
    recipe: Recipe,
    rules: Rules,
    kind: FileKind,
    file: SourceFile,
    columns: Sequence[str] = (),
    progress: Progress | None = None,
) -> Imported:
    return read_any(
        file,
        rules.terrains,
        recipe.procedure.sheet,
        kind=kind,
        columns=columns,
        glossaries=recipe.glossaries,
        fitting=_fitting(recipe, file) if kind is FileKind.MAP else Fitting(),
        progress=progress,
    )


def _fitting(recipe: Recipe, file: SourceFile) -> Fitting:
    if not picture_format(file.data):
        return Fitting(first=recipe.first)  # Any map may be given a layout, and a size is passed over.
    return Fitting(
        first=recipe.first, count=columns_and_rows(recipe.size) if recipe.size else None, layout=recipe.layout
    )


def _columns_are_the_partys(recipe: Recipe) -> bool:
    if not (recipe.map and recipe.party):
        return not recipe.map
    named = {column.casefold() for column in recipe.columns}
    return "name" in named and not named & {"hex", "terrain", "x", "q"}


def beginning_of(draft: Draft) -> Play:
    return begin_campaign(draft.recipe.procedure, draft.rules, draft.setup)


def create(draft: Draft) -> Position:
    """Write the folder, and return where play begins."""
    beginning = beginning_of(draft)
    create_campaign(draft.folder, draft.recipe.name, beginning)
    return beginning
