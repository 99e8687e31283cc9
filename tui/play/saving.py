"""Making an export in the background and saving it, with a question before any file of the GM's is replaced."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from config.folders import data_folder
from config.settings import Settings
from hexmarch.campaign.campaign import Campaign
from hexmarch.campaign.exporting import GM, PLAYERS, WouldOverwrite, save, save_all
from hexmarch.campaign.news import view_with_news
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.text import counted
from hexmarch.engine.views.export import GmView, View
from hexmarch.engine.views.scope import Scope
from hexmarch.exports.export import Account, Export, File, Options
from tui import browser
from tui.dialogs.texts import paragraphs, stacked
from tui.play.ui import Ui
from tui.shortcuts import Shortcut

MAKING = "Making it. You can play on meanwhile."


class _Saving(Protocol):
    def __call__(self, *, overwrite: bool) -> str:
        """Returns what was saved, and where."""


class Saver:
    def __init__(self, campaign: Campaign, ui: Ui, settings: Settings, say: Callable[[str, str], None]) -> None:
        """`say` takes a text and an ink."""
        self._campaign, self._ui, self._say = campaign, ui, say
        self._folder = settings.exports(campaign.folder).resolve()

    def save_export(self, export: Export, view: View, options: Options, *, in_browser: bool) -> None:
        folder = self._folder / (GM if isinstance(view, GmView) else PLAYERS)

        def make_and_save(*, overwrite: bool) -> str:
            paths = save(export.make(view, options), folder, data_folder(), overwrite=overwrite)
            saved = str(paths[0]) if len(paths) == 1 else f"{counted(len(paths), 'file')} in {folder}"
            unopened = in_browser and not browser.open_in_browser(paths[0])
            return f"{saved}. Open it in a browser." if unopened else saved

        self._save(make_and_save)

    def save_everything(self, scope: Scope, accounts: Collection[Account]) -> None:
        players, gm = view_with_news(self._campaign, scope), self._campaign.gm_view(scope)
        progress = self._ui.background().progress("Making everything", lambda said: self._say(said, "plain"))

        def make_and_save(*, overwrite: bool) -> str:
            saved = save_all(
                players, gm, self._folder, data_folder(), overwrite=overwrite, accounts=accounts, progress=progress
            )
            return f"{saved.files} files in {self._folder}. {saved.remark}".strip()

        self._save(make_and_save)

    def save_file(self, file: File) -> None:
        self._save(lambda *, overwrite: str(save([file], self._folder, data_folder(), overwrite=overwrite)[0]))

    def _save(self, saving: _Saving, *, overwrite: bool = False) -> None:
        def refused(refusal: Refusal) -> None:
            if isinstance(refusal, WouldOverwrite):
                self._ask(refusal.paths, partial(self._save, saving, overwrite=True))
            else:
                self._refuse(refusal)

        self._say(MAKING, "plain")
        self._ui.background().run(partial(saving, overwrite=overwrite), self._saved, refused)

    def _ask(self, paths: Sequence[Path], overwrite: Callable[[], None]) -> None:
        self._say("Nothing was saved.", "warn")
        it = "it" if len(paths) == 1 else "them"
        warning = (
            f"The export would replace {counted(len(paths), 'file')} that you made or edited. "
            f"To keep {it}, close this, move or rename {it}, and export again."
        )
        names = "\n".join(f"  {path.relative_to(self._folder)}" for path in paths)
        text = stacked(paragraphs(warning, "warn"), paragraphs(f" \nIn {self._folder}:\n{names}"))
        # On a key that play does not use: this opens by itself, perhaps just as the GM is pressing the next one.
        self._ui.read("Overwrite your work?", text, [Shortcut("Y", f"Overwrite {it}", overwrite)])

    def _saved(self, what: str) -> None:
        self._say(f"Saved {what}", "good")

    def _refuse(self, refusal: Refusal) -> None:
        self._say(str(refusal), "bad")
