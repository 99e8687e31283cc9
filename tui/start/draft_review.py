"""Between the form and the new campaign: reading its files, and letting the GM look each of them over."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from config.folders import data_folder
from config.rule_packs import load_rules
from hexmarch.campaign.creating import Draft, Recipe, beginning_of, create, draft_campaign, read_for
from hexmarch.campaign.importing import outline_of
from hexmarch.campaign.pictures import write_check
from hexmarch.campaign.prep_preview import PrepPreview
from hexmarch.engine.chosen_prep import ChosenPrep
from hexmarch.engine.glossary import Glossary
from hexmarch.engine.refusals import Refusal
from hexmarch.imports.picture_fitting import Fitting, Unfitted
from hexmarch.imports.picture_map import PictureImport
from hexmarch.imports.unclear_files import FileKind, Headless
from tui.background import Background
from tui.campaigns import open_campaign
from tui.dialogs.column_review import ColumnReview, doubts_in
from tui.dialogs.form import Form
from tui.dialogs.map_review import MapChoices, MapReview
from tui.dialogs.pictures.grid_form import ask_for_grid
from tui.dialogs.pictures.review import PictureReview
from tui.dialogs.reader import Reader
from tui.dialogs.table_review import TableReview
from tui.dialogs.texts import paragraphs, stacked
from tui.shortcuts import Handler, Shortcut

_COLUMN_KEYS = {FileKind.MAP: ("c", "Columns"), FileKind.PARTY: ("p", "Party's columns")}


def _say_nothing(outcome: object) -> None:
    """Of the campaign's copy of a check picture, which the GM has already seen."""


class DraftReview:
    def __init__(self, form: Form, folder: Path) -> None:
        self._form, self._shell, self._folder = form, form.shell, folder
        self._map_review: MapReview | None = None
        self.is_reading = False

    def read(self, recipe: Recipe) -> None:
        self.is_reading = True
        background = Background(self._form.call_later)
        progress = partial(background.progress, say=self._form.refuse)
        work = partial(draft_campaign, self._folder, recipe, load_rules, progress("Downloading"), progress("Reading"))
        background.run(work, self._look_over, partial(self._settle, recipe))

    def _act(self, handler: Handler) -> None:
        try:
            handler()
        except Refusal as refusal:
            self._form.refuse(refusal)

    def _settle(self, recipe: Recipe, refusal: Refusal) -> None:
        self.is_reading = False
        self._form.refuse(refusal)
        if isinstance(refusal, Headless):
            self._ask_columns(replace(recipe, files={**recipe.files, refusal.kind: refusal.source_file}), refusal.kind)
        elif isinstance(refusal, Unfitted):
            fetched = replace(recipe, files={**recipe.files, FileKind.MAP: refusal.source_file})
            self._shell.open(ask_for_grid(refusal, None, partial(self._read_fitted, fetched)))

    def _read_fitted(self, recipe: Recipe, fitting: Fitting) -> None:
        size = "x".join(map(str, fitting.count or ()))
        self._form.refuse("")
        self.read(replace(recipe, first=fitting.first, size=size, layout=fitting.layout))

    def _ask_columns(self, recipe: Recipe, kind: FileKind) -> None:
        rules = load_rules(recipe.procedure)

        def explained(glossary: Glossary) -> Recipe:
            return replace(recipe, glossaries={**recipe.glossaries, kind: glossary})

        def done(glossary: Glossary) -> None:
            if self._map_review:
                self._map_review.close()
            self.read(explained(glossary))

        self._shell.open(
            ColumnReview(
                recipe.glossaries.get(kind, Glossary()),
                lambda glossary: outline_of(read_for(explained(glossary), rules, kind, recipe.files[kind])),
                done,
            )
        )

    def _look_over(self, draft: Draft) -> None:
        self.is_reading = False
        self._form.refuse("")
        has_map_file = bool(draft.recipe.map) and not draft.picture
        keys = _COLUMN_KEYS if has_map_file else {FileKind.PARTY: _COLUMN_KEYS[FileKind.MAP]}
        outlines = draft.outlines
        more = [Shortcut(*keys[kind], partial(self._ask_columns, draft.recipe, kind)) for kind in outlines]
        doubts = "\n".join(filter(None, (doubts_in(one, kind, keys[kind][0]) for kind, one in outlines.items())))
        if has_map_file:
            self._check_map(draft, more, doubts)
        elif draft.recipe.party:
            report = stacked(
                paragraphs(doubts, "warn"), paragraphs("\n".join(draft.read[FileKind.PARTY].report.lines()))
            )
            take = Shortcut("enter", "Take it", partial(self._check_picture, draft))
            self._shell.open(Reader("Check the party", report, [take, *more], act=self._act))
        else:
            self._act(partial(self._check_picture, draft))

    def _check_picture(self, draft: Draft) -> None:
        def settled(picture: PictureImport, ratings: Mapping[str, str]) -> None:
            self._make(draft.with_picture(picture, ratings))
            exports = self._shell.settings.exports(draft.folder)
            keep = partial(write_check, picture, exports, data_folder())
            Background(_say_nothing).run(keep, _say_nothing, _say_nothing)

        if draft.picture:
            # The campaign has no folder yet, and will have none if this is cancelled.
            self._shell.open(PictureReview(draft.picture, draft.rules, data_folder(), settled, self._act))
        else:
            self._make(draft)

    def _check_map(self, draft: Draft, more: list[Shortcut], doubts: str) -> None:
        def settled(choices: MapChoices) -> None:
            self._check_tables(draft.settled(choices.layout, choices.ratings))

        chart, earlier = draft.setup.chart, self._map_review
        choices = earlier.choices.carried_to(chart) if earlier else MapChoices(chart, draft.layout)
        self._map_review = MapReview(choices, draft.rules, draft.report, settled, self._act, more=more, doubts=doubts)
        self._shell.open(self._map_review)

    def _check_tables(self, draft: Draft) -> None:
        if tables := draft.tables:
            preview = PrepPreview(beginning_of(draft), ChosenPrep(tables.prep))
            review = TableReview(
                preview, tables.report.lines(), lambda prep: self._make(draft.with_prep(prep)), self._act
            )
            self._shell.open(review)
        else:
            self._make(draft)

    def _make(self, draft: Draft) -> None:
        create(draft)
        self._shell.play(open_campaign(draft.folder, attended=True))
