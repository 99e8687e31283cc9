"""Importing into the open campaign: choosing a file, settling doubts about it, and looking it over."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from hexmarch.campaign.importing import (
    ImportSource,
    Merge,
    bring_in,
    caught_up,
    followed_by,
    merge,
    merge_pasted_tables,
    outline_of,
    pasted,
    read,
    read_and_merge,
    remembered_links,
    tables_in,
    with_prep,
)
from hexmarch.campaign.pictures import kept_picture
from hexmarch.campaign.prep_preview import PrepPreview
from hexmarch.engine.chosen_prep import ChosenPrep
from hexmarch.engine.glossary import Glossary
from hexmarch.engine.refusals import Impossible, Refusal
from hexmarch.engine.text import joined
from hexmarch.engine.world import Chart
from hexmarch.imports.picture_fitting import Fitting, Unfitted
from hexmarch.imports.picture_map import PictureImport
from hexmarch.imports.random_tables.reading import TablesImport
from hexmarch.imports.reports import MapImport
from hexmarch.imports.unclear_files import FileKind, Headless, Unidentified
from tui import clipboard
from tui.dialogs.choices import Choice
from tui.dialogs.column_review import ColumnReview, doubts_in
from tui.dialogs.files import pick_file
from tui.dialogs.map_review import MapChoices, MapReview, rate_commands
from tui.dialogs.pictures.grid_form import ask_for_grid
from tui.dialogs.pictures.review import PictureReview
from tui.dialogs.table_review import TableReview
from tui.dialogs.texts import paragraphs, stacked
from tui.play.part import Part
from tui.shortcuts import Shortcut

_KINDS = {
    FileKind.MAP: "A map or a hex key",
    FileKind.PARTY: "A party",
    FileKind.TABLES: "Tables to roll on",
    FileKind.DECK: "Weather",
}
_NO_CLIPBOARD = (
    "The clipboard cannot be read, or holds no text. Paste into this list with your terminal's own paste key."
)


class Importer(Part):
    def choose(self) -> None:
        again = [
            Choice(f"Refresh the {kind}", partial(self._read, source), source.host)
            for kind, source in remembered_links(self.campaign).items()
        ]
        copied = Choice("What is on the clipboard", partial(self.ui.act, self._read_clipboard), "such as a table")
        pick_file(
            self.ui.open,
            Path.cwd(),
            lambda address: self._read(ImportSource(address)),
            [*again, copied, *self._picture_choices()],
            or_folder=True,
            pasted=lambda text: self._read(pasted(text)),
        )

    def _picture_choices(self) -> list[Choice]:
        def again(*, second: bool) -> None:
            self._read(
                ImportSource("", file=kept_picture(self.campaign, second=second), fitting=Fitting(second=second))
            )

        def for_players(address: str) -> None:
            self._read(ImportSource(address, fitting=Fitting(second=True)))

        world, choices = self.campaign.position.world, []
        if world.picture:
            choices += [
                Choice("The map's picture", partial(self.ui.act, partial(again, second=False)), "check, rate or nudge"),
                Choice(
                    "A picture for the players",
                    partial(pick_file, self.ui.open, Path.cwd(), for_players),
                    "a second one",
                ),
            ]
        if world.second_picture:
            choices.append(
                Choice("The players' picture", partial(self.ui.act, partial(again, second=True)), "check or nudge")
            )
        return choices

    def paste_table(self, text: str, refused: Callable[[Refusal], object] | None = None) -> None:
        """Preview text that the GM has said is a table, and bring it in as one undo if they take it."""

        def as_tables(refusal: Refusal) -> None:
            if isinstance(refusal, Unidentified):
                self._read(pasted(text, FileKind.TABLES), refused)
            else:
                (refused or self.runner.refuse)(refusal)

        self._read_tables(text, as_tables)

    def offer_if_a_table(self, text: str, otherwise: Refusal) -> None:
        """For a paste that may have been meant for something else."""
        advice = Impossible(f"{otherwise} To import it, press {self.ui.key('import')} and paste it there.")
        self._read_tables(text, lambda _: self.runner.refuse(advice))

    def _read_tables(self, text: str, refused: Callable[[Refusal], object]) -> None:
        self.ui.background().run(partial(merge_pasted_tables, self.campaign, text), self._offer, refused)

    def _read_clipboard(self) -> None:
        text = clipboard.paste()
        if not text:
            raise Impossible(_NO_CLIPBOARD)
        self._read(pasted(text))

    def _read(
        self,
        source: ImportSource,
        refused: Callable[[Refusal], object] | None = None,
        choices: MapChoices | None = None,
    ) -> None:
        """`choices` are those made before the file was read afresh."""
        self.ui.say("Reading. Play can go on meanwhile.")
        background = self.ui.background()
        progress = partial(background.progress, say=self.ui.say)
        work = partial(read_and_merge, self.campaign, source, progress("Downloading"), progress("Reading"))
        background.run(work, partial(self._offer, choices=choices), refused or partial(self._settle, source))

    def _settle(self, source: ImportSource, refusal: Refusal) -> None:
        self.runner.refuse(refusal)
        if isinstance(refusal, Unidentified):
            self._ask_kind(source._replace(file=refusal.source_file), refusal)
        elif isinstance(refusal, Headless):
            self._ask_columns(source._replace(file=refusal.source_file), refusal.kind)
        elif isinstance(refusal, Unfitted):
            fetched, world = source._replace(file=refusal.source_file), self.campaign.position.world
            self.ui.open(ask_for_grid(refusal, world, lambda fitting: self._read(fetched._replace(fitting=fitting))))

    def _ask_kind(self, source: ImportSource, why: Unidentified) -> None:
        buttons = [
            Shortcut(key, _KINDS[kind], partial(self._read, source._replace(kind=kind)))
            for key, kind in zip("mptw", _KINDS, strict=True)
        ]
        question = f"{why}\nSay what it is, and you will see how it reads before anything changes."
        self.ui.read("What is this file?", paragraphs(question), buttons)

    def _ask_columns(self, source: ImportSource, kind: FileKind, review: MapReview | None = None) -> None:
        position = self.campaign.position

        def explained(glossary: Glossary) -> ImportSource:
            return source._replace(kind=kind, glossaries={kind: glossary})

        def done(glossary: Glossary) -> None:
            if review:
                review.close()
            self._read(explained(glossary), choices=review.choices if review else None)

        known = {**position.state.glossaries, **source.glossaries}.get(kind, Glossary())
        self.ui.open(ColumnReview(known, lambda glossary: outline_of(read(position, explained(glossary))), done))

    def _offer(self, merged: Merge, choices: MapChoices | None = None) -> None:
        self.ui.say("")
        imported, source = merged.incoming.imported, merged.incoming.source
        if isinstance(imported, TablesImport):
            self._offer_tables(merged)
            return
        if isinstance(imported, PictureImport):
            self._offer_picture(imported, source)
            return
        kind = FileKind.MAP if isinstance(imported, MapImport) else FileKind.PARTY
        doubts = doubts_in(imported.outline, kind, "c")
        if not merged.is_of_a_map:
            buttons = [Shortcut("y enter", "Import", partial(self._offer_tables, merged))]
            if imported.outline:
                buttons.append(Shortcut("c", "Columns", partial(self._ask_columns, source, kind)))
            report = stacked(paragraphs(doubts, "warn"), paragraphs("\n".join(merged.report)))
            self.ui.read(f"Import this {merged.kind}?", report, buttons)
            return
        world = merged.play.world

        def settled(choices: MapChoices) -> None:
            self._offer_tables(merged, choices.commands(world.layout))

        chart = Chart(world.places())
        choices = choices.carried_to(chart) if choices else MapChoices(chart, world.layout)
        more = [Shortcut("c", "Columns", lambda: self._ask_columns(source, kind, review))] if imported.outline else []
        rules = self.view.position.rules
        review = MapReview(choices, rules, merged.report, settled, act=self.ui.act, more=more, doubts=doubts)
        self.ui.open(review)

    def _offer_picture(self, imported: PictureImport, source: ImportSource) -> None:
        def settled(picture: PictureImport, ratings: Mapping[str, str]) -> None:
            self._accept(merge(self.campaign, picture, source), rate_commands(ratings))

        exports = self.runner.copier.shell.settings.exports(self.campaign.folder)
        self.ui.open(PictureReview(imported, self.view.position.rules, exports, settled, self.ui.act))

    def _offer_tables(self, merged: Merge, commands: Sequence[str] = ()) -> None:
        """They go in with the map that came with them, if there is one."""
        tables = tables_in(merged.incoming.imported)
        if tables is None:
            self._accept(merged, commands)
            return
        preview = PrepPreview(followed_by(merged, commands).play, ChosenPrep(tables.prep))
        accept = partial(self._accept, merged, commands)
        self.ui.open(TableReview(preview, tables.report.lines(), accept, self.ui.act))

    def _accept(self, merged: Merge, commands: Sequence[str] = (), prep: ChosenPrep | None = None) -> None:
        position = self.campaign.position
        if commands or merged.onto is not position:
            self.ui.say("Importing...")
            self.ui.background().run(
                lambda: followed_by(caught_up(merged, position), commands),
                lambda ready: self.ui.act(partial(self._accept, ready, (), prep)),
                self.runner.refuse,
            )
            return
        result = bring_in(self.campaign, with_prep(merged, prep) if prep else merged)
        self.runner.show(result)
        said = " ".join(line.text for line in merged.play.lines)
        if isinstance(merged.incoming.imported, PictureImport):
            said = "The picture is in."  # A line for each look would fill the footer.
        if prep:
            said = joined(said, f"Imported {prep.size}.")
        self.ui.say(f"{said} ({self.ui.key('undo')} takes it back.)", "good")
