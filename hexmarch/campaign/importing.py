"""Taking a file or a link into a campaign. Reading and merging are slow, and can be done in any thread."""

from collections.abc import Sequence
from contextlib import closing
from hashlib import sha256
from itertools import chain, count
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.campaign.campaign import Campaign, Result
from hexmarch.engine import map_merge, party_merge
from hexmarch.engine.chosen_prep import ChosenPrep, take_prep
from hexmarch.engine.commands.decide import change, decide
from hexmarch.engine.events.campaign import GlossaryKept, LinkKept
from hexmarch.engine.glossary import Glossaries
from hexmarch.engine.party import Party
from hexmarch.engine.picture_merge import merge_picture
from hexmarch.engine.play import Play, Position
from hexmarch.engine.prep import Prep
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.state import Link
from hexmarch.engine.world import Chart, Place, World
from hexmarch.files import typed_path
from hexmarch.imports.outlines import Outline
from hexmarch.imports.own_map import without_stale_ratings
from hexmarch.imports.picture_and_key import check_numbering
from hexmarch.imports.picture_fitting import Fitting
from hexmarch.imports.picture_map import PictureImport
from hexmarch.imports.random_tables.reading import TablesImport
from hexmarch.imports.reading import Imported, MapImport, PartyImport, SourceFile, load, read_any
from hexmarch.imports.source_file import Progress
from hexmarch.imports.unclear_files import FileKind, Unidentified
from hexmarch.web.connections import host_of
from hexmarch.web.links import download
from hexmarch.web.links import is_link as is_link


class ImportSource(NamedTuple):
    """A file or a link, and what the GM has said about it."""

    address: str
    kind: FileKind | None = None
    columns: tuple[str, ...] = ()
    file: SourceFile | None = None  # Once it has been fetched, so that a link is downloaded only once.
    glossaries: Glossaries = MappingProxyType({})  # Those that the GM has added to on looking it over.
    fitting: Fitting = Fitting()

    @property
    def host(self) -> str:
        """A link may hold a token, so this is all of it that is ever shown."""
        return host_of(self.address) or ""


_NOWHERE = ImportSource("")
_PASTED = "Pasted table"


_READ_AGAIN_AS = {
    "map": FileKind.MAP,
    "key": FileKind.MAP,
    "picture": FileKind.MAP,
    "party": FileKind.PARTY,
    "table": FileKind.TABLES,
    "deck": FileKind.DECK,
}


class Incoming(NamedTuple):
    """A file that has been read, and whatever is to go in with it."""

    imported: Imported
    source: ImportSource
    exported: World | None = None  # For our own export, the map that it was made from.
    commands: tuple[str, ...] = ()  # What the GM settled on looking it over.
    prep: ChosenPrep | None = None  # Its tables, as the GM left them.
    parties_exported: Sequence[Party] = ()  # For our own export, the parties that it was made from.


class Merge(NamedTuple):
    """What an import does to one position. Nothing has been saved."""

    incoming: Incoming
    onto: Position
    play: Play

    @property
    def kind(self) -> str:
        return kind_of(self.incoming.imported)

    @property
    def is_of_a_map(self) -> bool:
        return _has_terrain(self.incoming.imported)

    @property
    def report(self) -> list[str]:
        """What it changes, and how the file was read."""
        return [*(line.text for line in self.play.lines), *self.incoming.imported.report.lines()]


def fetch(address: str, progress: Progress | None = None) -> SourceFile:
    return replace(download(address, progress), known_by=address) if is_link(address) else load(typed_path(address))


def link_to(address: str, columns: Sequence[str]) -> Link | None:
    return Link(address, tuple(columns)) if is_link(address) else None


def kind_of(imported: Imported) -> str:
    """A campaign remembers one link of each kind."""
    if isinstance(imported, PartyImport):
        return "party"
    if isinstance(imported, PictureImport):
        return "picture"
    if isinstance(imported, TablesImport):
        return " and ".join(
            kind for kind, held in (("table", imported.prep.tables), ("deck", imported.prep.decks)) if held
        )
    return "map" if _has_terrain(imported) else "key"


def _has_terrain(imported: Imported) -> bool:
    return isinstance(imported, MapImport) and "terrain" in imported.given


def remembered_links(campaign: Campaign) -> dict[str, ImportSource]:
    """By kind."""
    links = campaign.position.state.links
    return {kind: ImportSource(link.url, _READ_AGAIN_AS.get(kind), link.columns) for kind, link in links.items()}


def pasted(text: str, kind: FileKind | None = None) -> ImportSource:
    data = text.encode(errors="replace")
    return ImportSource("", kind, file=SourceFile(_PASTED, data, known_by=sha256(data).hexdigest()))


def tables_in(imported: Imported) -> TablesImport | None:
    if isinstance(imported, MapImport):
        return imported.tables
    return imported if isinstance(imported, TablesImport) else None


def merge_pasted_tables(campaign: Campaign, text: str) -> Merge:
    """Only if the text plainly is tables, and nothing else."""
    source = pasted(text)
    imported = read(campaign.position, source)
    if not isinstance(imported, TablesImport):
        raise Unidentified(SourceFile(_PASTED, b""))
    return merge(campaign, imported, source)


def read_and_merge(
    campaign: Campaign, source: ImportSource, downloading: Progress | None = None, reading: Progress | None = None
) -> Merge:
    source = source._replace(file=source.file or fetch(source.address, downloading))
    return merge(campaign, read(campaign.position, source, reading), source)


def read(position: Position, source: ImportSource, progress: Progress | None = None) -> Imported:
    places = position.world.places().values()
    imported = read_any(
        source.file or fetch(source.address),
        position.rules.terrains,
        position.procedure.sheet,
        kind=source.kind,
        columns=source.columns,
        glossaries={**position.state.glossaries, **source.glossaries},
        places={name for place in places for name in (place.region, place.label) if name},
        seasons=position.rules.choices("season"),
        fitting=source.fitting,
        world=position.world,
        progress=progress,
    )
    if isinstance(imported, TablesImport) and not source.address:
        return replace(imported, prep=_as_a_paste(position, imported.prep))
    return imported


def _as_a_paste(position: Position, prep: Prep) -> Prep:
    """One paste is no new version of another, unless it bears the same title."""
    taken = {*position.rules.tables, *(filed.said.name for filed in position.state.own.filed_tables.values())}
    names = chain([_PASTED], (f"{_PASTED} {number}" for number in count(2)))
    free = (name for name in names if name not in taken)
    tables = tuple(replace(one, name=next(free)) if one.name.startswith(_PASTED) else one for one in prep.tables)
    return replace(prep, tables=tables, file="")


def outline_of(imported: Imported) -> Outline:
    """For a file that is known to be a sheet."""
    if isinstance(imported, TablesImport | PictureImport) or imported.outline is None:
        raise Impossible("With those answers, the file has no column that says which row is which. Choose one.")
    return imported.outline


def merge(campaign: Campaign, imported: Imported, source: ImportSource = _NOWHERE) -> Merge:
    exported = None
    if isinstance(imported, PartyImport) and imported.roster.stamp:
        with closing(campaign.reopened()) as own:
            parties = own.parties_as_exported(imported.roster.stamp)
        return _merged(Incoming(imported, source, parties_exported=parties), campaign.position)
    if isinstance(imported, MapImport) and imported.chart.stamp:
        with closing(campaign.reopened()) as own:
            exported = own.map_as_exported(imported.chart.stamp)
    elif isinstance(imported, TablesImport) and imported.prep.stamps:
        with closing(campaign.reopened()) as own:
            prep = replace(imported.prep, exported=own.tables_as_exported(imported.prep.stamps))
        imported = replace(imported, prep=prep)
    return _merged(Incoming(imported, source, exported), campaign.position)


def followed_by(merged: Merge, commands: Sequence[str]) -> Merge:
    """With commands that go into the same undo."""
    play = _continued(merged.play)
    for event in decide(play, commands).events:
        play.emit(event)
    return Merge(merged.incoming._replace(commands=(*merged.incoming.commands, *commands)), merged.onto, play)


def with_prep(merged: Merge, prep: ChosenPrep) -> Merge:
    """With the file's tables, which go into the same undo once their doubts are settled."""
    play = _continued(merged.play)
    change(play, lambda: take_prep(play, prep))
    return Merge(merged.incoming._replace(prep=prep), merged.onto, play)


def _continued(earlier: Play) -> Play:
    play = Play(earlier)
    play.events += earlier.events
    play.pictures |= earlier.pictures
    return play


def caught_up(merged: Merge, position: Position) -> Merge:
    """The file is merged again only if play has moved on."""
    return merged if merged.onto is position else _merged(merged.incoming, position)


def bring_in(campaign: Campaign, merged: Merge) -> Result:
    """Save it, as one undo."""
    return campaign.commit(f"import a {merged.kind}", lambda position: caught_up(merged, position).play)


def _merged(incoming: Incoming, position: Position) -> Merge:
    play = Play(position)
    change(play, lambda: _take(play, incoming))
    merged = followed_by(Merge(incoming._replace(commands=()), position, play), incoming.commands)
    return with_prep(merged, incoming.prep) if incoming.prep else merged


def _take(play: Play, incoming: Incoming) -> None:
    imported, source, exported = incoming.imported, incoming.source, incoming.exported
    if isinstance(imported, PartyImport):
        party_merge.merge_party(play, imported.roster, incoming.parties_exported)
    elif isinstance(imported, MapImport):
        chart = _keeping(play.world, imported)
        chart = without_stale_ratings(chart, exported, play.rules.terrains) if exported else chart
        before = play.world
        map_merge.merge_map(play, chart, imported.given, exported)
        check_numbering(play, before, chart)
    elif isinstance(imported, PictureImport):
        for chosen in imported.chosen:
            merge_picture(play, chosen, imported.labels)
    # Read again from its link, the players' picture would take the place of the GM's.
    if not source.fitting.second and (link := link_to(source.address, source.columns)):
        play.emit(LinkKept(kind_of(imported), link))
    for kind, glossary in source.glossaries.items():
        play.emit(GlossaryKept(kind, glossary))


def _keeping(world: World, imported: MapImport) -> Chart:
    """A cell that was passed over erases nothing."""
    if not imported.passed_over:
        return imported.chart
    ours, places = world.places(), dict(imported.chart.places)
    for hex, fields in imported.passed_over.items():
        if hex in ours:
            kept = {field: getattr(ours[hex], field) for field in fields if field in Place.__struct_fields__}
            places[hex] = replace(places[hex], **kept)
    return replace(imported.chart, places=places)
