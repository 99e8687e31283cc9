"""The export screen: all that the GM's account can use, with a preview, who it is for and where it goes."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from hexmarch.campaign.campaign import Campaign
from hexmarch.campaign.news import UntoldEncounter, untold_encounters, view_with_news
from hexmarch.engine.refusals import Impossible, Refusal
from hexmarch.engine.views.export import View
from hexmarch.engine.views.scope import Scope
from hexmarch.exports.catalogue import NIGHT, REPORT, Account, Delivery, Export, File, Options
from hexmarch.exports.export import DAYS
from hexmarch.exports.pictures import NoPictureForPlayers
from tui.dialogs.choices import Choice
from tui.dialogs.dialog import Dialog, KeyBar, frame
from tui.dialogs.picker import ChoiceList
from tui.dialogs.reader import Page
from tui.dialogs.texts import Wrappable, paragraphs, stacked
from tui.play.exports.account import ask_about_account, usable
from tui.play.exports.frame_form import frame_form
from tui.play.exports.options import OPTION_NAMES, option_picker
from tui.play.exports.recap import RecapPoster
from tui.play.exports.rows import ExportRow, export_rows, tab_of
from tui.play.exports.scope_keys import ScopeKeys
from tui.play.exports.untold import ask_what_they_met, untold_in_words
from tui.play.runner import Runner
from tui.play.saving import MAKING, Saver
from tui.play.ui import Ui
from tui.play.view_state import ViewState
from tui.shortcuts import Handler, Shortcut
from widgets.minimap.scene import Scene
from widgets.minimap.shapes import Zoom
from widgets.minimap.widget import Minimap
from widgets.pane import Pane
from widgets.spans import Span, Spans, flowed, wrapped

_VERBS = {
    Delivery.CHAT: "Copy",
    Delivery.PASTE: "Copy",
    Delivery.BROWSER: "Open in the browser",
    Delivery.FILES: "Save",
}
_NO_WEBHOOK = "To post from here, give your channel's webhook under Preferences, in the palette. Or copy the report."
_ABOUT_EVERYTHING = "Every export at once, in two folders: one for the players and one for you."
_IS_IT_FIT = (
    "The picture is for you alone until you say otherwise. The players would get all that is drawn in each hex "
    "that they have seen, lairs and labels too. If that gives nothing away, press p."
)


class ExportScreen(Dialog):
    DEFAULT_CSS = """
    ExportScreen ChoiceList { width: 23; }
    ExportScreen Minimap { height: 2fr; }
    ExportScreen Page { height: 1fr; min-height: 11; }
    """

    def __init__(self, campaign: Campaign, view: ViewState, ui: Ui, runner: Runner, recap: RecapPoster) -> None:
        super().__init__(ui.act)
        self._campaign, self._ui, self._runner = campaign, ui, runner
        self._shared = view.players is not None
        self._saver = Saver(campaign, ui, self.shell.settings, self._say)
        self._scope = ScopeKeys(campaign, self.shell, self._show, self._shared)
        self._recap = recap
        self._rows: list[ExportRow] = []
        self.list = ChoiceList([])
        self._list_rows()
        self.page, self._keys = Page(paragraphs("")), KeyBar()
        self.minimap = Minimap(Zoom.COMPACT)
        self._form, self._wants_gm = 0, False
        self._options = Options(hex=view.map.cursor)
        self._views: dict[tuple[bool, Scope], View] = {}
        self._untold: list[UntoldEncounter] = []
        self._status = Span("")
        self._refusal: Refusal | None = None  # Of the export that is shown.

    def compose(self) -> ComposeResult:
        title = "Export, in the players' view" if self._shared else "Export"
        yield frame(
            title, Horizontal(self.list, Vertical(self.page, self.minimap), classes="body"), self._keys, large=True
        )

    @property
    def item(self) -> ExportRow:
        return self._rows[self.list.index]

    @property
    def export(self) -> Export | None:
        forms = self.item.forms
        return forms[self._form % len(forms)] if forms else None

    @property
    def for_gm(self) -> bool:
        return self._wants_gm or bool(self.export and self.export.gm_only)

    @property
    def _takes(self) -> tuple[str, ...]:
        return self.export.takes if self.export else DAYS

    @property
    def _view(self) -> View:
        key = for_gm, scope = self.for_gm, self._scope.scope_for(self._takes)
        if key not in self._views:
            self._views[key] = self._campaign.gm_view(scope) if for_gm else view_with_news(self._campaign, scope)
        return self._views[key]

    @property
    def _awaits_the_gms_word(self) -> bool:
        world = self._campaign.position.world
        has_picture = bool(world.picture or world.second_picture)
        return isinstance(self._refusal, NoPictureForPlayers) and has_picture and not self._shared

    def on_resize(self) -> None:
        self._show()

    def shortcuts(self) -> list[Shortcut]:
        shortcuts: list[Shortcut] = []
        if export := self.export:
            shortcuts += self._shortcuts_for(export)
        else:
            shortcuts.append(Shortcut("enter s", "Save", self._save_everything))
        return [
            *shortcuts,
            *self._scope.shortcuts(self._takes),
            Shortcut("a", "Your account", partial(ask_about_account, self.shell, self._account_changed)),
            Shortcut("up", "", partial(self._choose, -1)),
            Shortcut("down", "", partial(self._choose, 1)),
            Shortcut("pageup", "", partial(self.page.turn_pages, -1)),
            Shortcut("pagedown", "", partial(self.page.turn_pages, 1)),
            Shortcut("escape", "Close", self.close),
        ]

    def _shortcuts_for(self, export: Export) -> Iterator[Shortcut]:
        if export is NIGHT:
            yield Shortcut("enter s", "Save all four", partial(self._deliver, NIGHT, Delivery.FILES))
            yield Shortcut("c", "Copy the report", partial(self._deliver, REPORT, Delivery.PASTE))
            yield Shortcut("p", "Post it", self._post)
            if self._untold:
                yield Shortcut("M m", "Tell more", partial(ask_what_they_met, self.shell, self._untold, self._commit))
            return
        is_sent = export.delivery is Delivery.CHAT and self._runner.view.is_bridged
        verb = "Send" if is_sent else _VERBS[export.delivery]
        yield Shortcut("enter", verb, partial(self._deliver, export, export.delivery))
        if len(self.item.forms) > 1:
            yield Shortcut("left", "Format", partial(self._choose_form, self._form - 1))
            yield Shortcut("right", "Format", partial(self._choose_form, self._form + 1))
        if self._shared:
            advice = f"For the GM's form, close this and press {self._ui.key('view')} first."
            yield Shortcut("v", "", partial(self._say, advice, "warn"))
        elif not export.gm_only:
            yield Shortcut("v", "Players' form" if self.for_gm else "GM's form", self._switch_audience)
        if self._awaits_the_gms_word:
            yield Shortcut("p", "It is fit for the players", partial(self._commit, "picture players"))
        if "window" in export.takes and not self._shared:
            yield Shortcut("g", "Frame", lambda: self.shell.open(frame_form(self._view, self._commit)))
        for option in OPTION_NAMES.keys() & export.takes:
            yield Shortcut("o", OPTION_NAMES[option], partial(self._ask_option, option))
        save = "" if export.delivery is Delivery.FILES else "Save"
        yield Shortcut("s", save, partial(self._deliver, export, Delivery.FILES))

    def act(self, handler: Handler) -> None:
        self._status = Span("")
        try:
            handler()
        except Refusal as refusal:
            self._status = Span(str(refusal), "bad")
        self._show_keys()

    def take_other_click(self, pane: Pane, target: str) -> None:
        if pane is self.list and target:
            self.act(partial(self._choose, int(target) - self.list.index))
        elif pane is self.page and target:
            self.act(partial(self._choose_form, int(target)))

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        self.page.turn(message.lines * 3)

    def _choose(self, steps: int) -> None:
        """Each item starts as the players' form, so that a secret is never sent by habit."""
        self.list.step(steps)
        self._form, self._wants_gm = 0, False
        self._show()

    def _choose_form(self, index: int) -> None:
        self._form = index
        self._show()

    def _switch_audience(self) -> None:
        self._wants_gm = not self._wants_gm
        self._show()

    def _list_rows(self) -> None:
        self._rows = export_rows(usable(self.shell.settings), shared=self._shared)
        self.list.offer([Choice(row.title, lambda: None) for row in self._rows])

    def _account_changed(self) -> None:
        title = self.item.title
        self._list_rows()
        self._choose(next((index for index, row in enumerate(self._rows) if row.title == title), 0))

    def _post(self) -> None:
        if not self._recap.webhook:
            raise Impossible(_NO_WEBHOOK)
        self.finish(partial(self._recap.prepare, self._scope.chosen))

    def _save_everything(self) -> None:
        self._saver.save_everything(self._scope.chosen, usable(self.shell.settings))

    def _commit(self, command: str) -> None:
        self._runner.commit(command)
        self._views.clear()
        self._show()

    def _ask_option(self, option: str) -> None:
        self.shell.open(option_picker(option, self._view, partial(self._set_option, option)))

    def _set_option(self, option: str, value: object) -> None:
        self._options = replace(self._options, **{option: value})
        self._show()

    def _deliver(self, export: Export, how: Delivery) -> None:
        if how not in (Delivery.CHAT, Delivery.PASTE):
            self._saver.save_export(export, self._view, self._options, in_browser=how is Delivery.BROWSER)
            return

        def copy(files: list[File]) -> None:
            copier, text = self._runner.copier, files[0].data.decode()
            if how is Delivery.CHAT and self._runner.view.bridge:
                copier.send(text, f'"{export.title}"', self._say)
            else:
                self._say(f"Copied. {export.where}" if copier.copy(text, export.title) else "", "good")

        self._say(MAKING, "plain")
        make = partial(export.make, self._view, self._options)
        self._ui.background().run(make, copy, lambda refusal: self._say(str(refusal), "bad"))

    def _say(self, text: str, ink: str) -> None:
        if self in self.app.screen_stack:
            self._status = Span(text, ink)
            self._show_keys()
        else:  # The GM has gone back to the game.
            self._ui.say(text, ink)

    def _show(self) -> None:
        export = self.export
        asks = export is NIGHT and not self._shared
        self._untold = untold_encounters(self._campaign, self._scope.chosen, self._view) if asks else []
        self.page.show(
            self._described(export) if export else paragraphs(f"{_ABOUT_EVERYTHING} {self._scope.words(DAYS)}")
        )
        self.minimap.display = bool(export and export.what == "map" and not self._refusal)
        if self.minimap.display:
            view = self._view
            self.minimap.show(Scene(view.layout, view.hexes.get, not self.for_gm, view.at, lettered=view.lettered))
        self._show_keys()

    def _show_keys(self) -> None:
        self._keys.offer(self.shortcuts(), self._status)

    def _described(self, export: Export) -> Wrappable:
        self._refusal = None
        try:
            preview = paragraphs(export.preview(self._view, self._options))
        except Refusal as refusal:
            self._refusal = refusal
            preview = paragraphs(_IS_IT_FIT if self._awaits_the_gms_word else str(refusal), "warn")

        def head(width: int) -> list[Spans]:
            forms = enumerate(self.item.forms)
            tabs = (
                [Span(f" {tab_of(one)} ", "chosen" if one is export else "faint", str(index))] for index, one in forms
            )
            audience = (
                Span("For the GM alone: it holds secrets.", "secret")
                if self.for_gm
                else Span("For the players.", "good")
            )
            needs = "" if export.account is Account.ANY else f"Needs {export.account}."
            return [
                *(flowed(tabs, width, gap="") if len(self.item.forms) > 1 else ()),
                *wrapped(
                    [audience, Span(self._scope.words(export.takes), "key"), Span(needs, "faint")],
                    width,
                ),
                *wrapped([Span(export.where, "cool")], width),
                *(wrapped([Span(untold_in_words(self._untold), "warn")], width) if self._untold else ()),
                [Span("─" * width, "rule")],
            ]

        return stacked(head, preview)
