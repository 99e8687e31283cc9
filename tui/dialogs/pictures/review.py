"""Looking a picture over: whether its grid fits, what terrain each look is, and who may see it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from config.folders import data_folder
from hexmarch.campaign.importing import fetch
from hexmarch.campaign.pictures import write_check
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.rules import Rules
from hexmarch.engine.terrain_labels import other_names
from hexmarch.imports.picture_fitting import Fitting, Unfitted
from hexmarch.imports.picture_map import PictureImport, read_picture, sample_of
from hexmarch.imports.pictures.picture_grid import Look, PictureGrid
from hexmarch.imports.source_file import Progress, SourceFile
from tui import browser
from tui.background import Background
from tui.dialogs.choices import Choice
from tui.dialogs.dialog import Act, Dialog, KeyBar, frame
from tui.dialogs.files import pick_file
from tui.dialogs.picker import Picker
from tui.dialogs.pictures.grid_form import GridForm, ask_for_grid
from tui.dialogs.pictures.look_list import LookList
from tui.dialogs.pictures.nudging import Nudging
from tui.dialogs.reader import Page
from tui.dialogs.texts import paragraphs, stacked
from tui.shortcuts import Handler, Shortcut
from widgets.dots import Dots
from widgets.pane import Pane
from widgets.spans import Span

if TYPE_CHECKING:
    from hexmarch.imports.picture_glimpses import Glimpses

Accept = Callable[[PictureImport, Mapping[str, str]], object]
"""Is given the picture as the GM left it, and the terrain of each look that they rated."""

_LIST_WIDTH = 39
_TALL = 36  # With so many lines, the whole picture goes beneath the close-up.


class PictureReview(Dialog):
    DEFAULT_CSS = f"""
    PictureReview Page {{ height: 1; }}
    PictureReview LookList {{ width: {_LIST_WIDTH}; height: 1fr; }}
    PictureReview Dots {{ width: 1fr; height: 1fr; padding-left: 1; }}
    PictureReview #glimpses {{ width: 1fr; }}
    """

    def __init__(
        self, imported: PictureImport, rules: Rules, exports: Path, accept: Accept, act: Act | None = None
    ) -> None:
        """The check picture is written among the `exports`."""
        super().__init__(act)
        self._imported, self._rules, self._exports, self._accept = imported, rules, exports, accept
        self._background = Background(self.call_later)
        self._glimpses: Glimpses | None = None
        self._check: Path | None = None
        self._status, self._busy = Span(""), False
        self._head, self.list, self._keys = Page(paragraphs("")), LookList(rules.terrains), KeyBar()
        self._close_up, self._whole = Dots(), Dots()
        self._beside = Vertical(self._close_up, self._whole, id="glimpses")

    def compose(self) -> ComposeResult:
        title = "Check the players' picture" if self._imported.fitting.second else "Check the picture"
        yield frame(title, self._head, Horizontal(self.list, self._beside, classes="body"), self._keys, large=True)

    def on_mount(self) -> None:
        self._take_up(self._imported, {})

    def on_resize(self) -> None:
        self._beside.styles.layout = "vertical" if self.size.height >= _TALL else "horizontal"
        self._show()

    def shortcuts(self) -> list[Shortcut]:
        cancel = Shortcut("escape", "Cancel", self._cancel)
        if self._busy:
            return [cancel]
        shortcuts = [Shortcut("enter y", "Take it", self._ask_who_sees)]
        if look := self.list.look:
            terrain = self.list.terrain_of(look)
            shortcuts = [
                Shortcut("enter", self._rules.terrains[terrain].name, partial(self.list.rate, look, terrain)),
                Shortcut("t", "Other terrain", partial(self._ask_terrain, look)),
                Shortcut("left", "Other terrain", partial(self.list.turn, look, -1)),
                Shortcut("right", "Other terrain", partial(self.list.turn, look, 1)),
                Shortcut("y", "Take it", self._ask_who_sees),
            ]
        if self.list.looks:
            shortcuts += [
                Shortcut("up shift+tab", "Look", partial(self.list.step, -1)),
                Shortcut("down tab", "Look", partial(self.list.step, 1)),
            ]
        shortcuts += [Shortcut("g", "Numbers and size", self._ask_grid), Shortcut("n", "Nudge", self._nudge)]
        return [*shortcuts, Shortcut("o", "Check picture", self._open_check), cancel]

    def act(self, handler: Handler) -> None:
        handler()
        self._show()

    def take_other_click(self, pane: Pane, target: str) -> None:
        if pane is self.list and target:
            self.act(partial(self.list.go_to, int(target)))

    def _cancel(self) -> None:
        warning = Span("Your ratings are not saved. Press esc again to throw them away.", "warn")
        if self.list.ratings and self._status != warning:
            self._status = warning
        else:
            self.close()

    def _say(self, text: object, ink: str = "plain") -> None:
        self._status = Span(str(text), ink)
        self._show()

    def _take_up(self, imported: PictureImport, ratings: Mapping[str, str]) -> None:
        def draw() -> Path:
            from hexmarch.imports.picture_glimpses import Glimpses

            self._background.report(self._glimpsed, self._glimpses or Glimpses(imported.source_file.data))
            return write_check(imported, self._exports, data_folder())

        self._imported, self._busy, self._check = imported, False, None
        self.list.offer(imported.report.to_rate, ratings)
        self._say("Drawing the check picture.")
        self._background.run(draw, partial(self._drawn, imported), partial(self._say, ink="bad"))

    def _glimpsed(self, glimpses: "Glimpses") -> None:
        self._glimpses = glimpses
        self._show()

    def _drawn(self, imported: PictureImport, check: Path) -> None:
        if imported is self._imported:
            self._check = check
            self._open_check()

    def _open_check(self) -> None:
        def told(opened: bool) -> None:
            self._say("The check picture is open in your browser." if opened else f"Open {self._check}", "faint")

        if self._check:
            self._background.run(partial(browser.open_in_browser, self._check), told, self._say)

    def _ask_terrain(self, look: Look) -> None:
        terrains = self._rules.terrains
        choices = [
            Choice(terrain.name, partial(self.list.rate, look, id), also_called=other_names(terrain))
            for id, terrain in terrains.items()
        ]
        index = list(terrains).index(self.list.terrain_of(look))
        self.shell.open(Picker(f"What terrain is {look.label}?", choices, index=index, act=self.act))

    def _ask_grid(self) -> None:
        self.shell.open(GridForm(self._imported.fitting, self._refit, self._imported.grid))

    def _nudge(self) -> None:
        def nudged(grid: PictureGrid) -> None:
            self._refit(replace(self._imported.fitting, first=grid.fit.hex, layout=None, nudged=grid))

        if self._glimpses:
            self.shell.open(Nudging(self._imported.grid, self._glimpses, nudged))

    def _refit(self, fitting: Fitting) -> None:
        earlier = self._imported
        self._read(
            partial(read_picture, earlier.source_file, fitting, earlier.onto),
            lambda imported: self._take_up(imported, imported.carried(self.list.ratings, earlier)),
            self._refused,
        )

    def _read(
        self,
        reading: Callable[[Progress], PictureImport],
        done: Callable[[PictureImport], object],
        refused: Callable[[Refusal], object],
    ) -> None:
        self._busy = True
        self._say("Reading.")
        self._background.run(partial(reading, self._background.progress("Reading", self._say)), done, refused)

    def _refused(self, refusal: Refusal) -> None:
        self._busy = False
        self._say(refusal, "bad")

    def _ask_who_sees(self) -> None:
        imported, world = self._imported, self._imported.onto
        if world and world.second_picture and not imported.fitting.second:
            self._hand_over(imported)  # The players are never shown this one.
            return
        answers = [
            Choice("No, it is for me alone", partial(self._answer, False), "they get Hexmarch's own drawing"),
            Choice("Yes, it shows no secret", partial(self._answer, True), "they get the hexes that they have seen"),
        ]
        if not imported.fitting.second:
            browse = partial(pick_file, self.shell.open, Path.cwd(), self._fetch_second)
            answers.append(Choice("I have another for them", browse, "choose it next"))
        self.shell.open(Picker("Is this picture fit for the players?", answers, index=int(imported.is_shown)))

    def _answer(self, for_players: bool) -> None:
        self._hand_over(replace(self._imported, for_players=for_players))

    def _hand_over(self, imported: PictureImport) -> None:
        self.finish(partial(self._accept, imported, self.list.ratings))

    def _fetch_second(self, address: str) -> None:
        self._busy = True
        fetching = partial(fetch, address, self._background.progress("Downloading", self._say))
        self._background.run(fetching, partial(self._read_second, fitting=Fitting()), self._refused)

    def _read_second(self, source_file: SourceFile, fitting: Fitting) -> None:
        def taken(second: PictureImport, _: Mapping[str, str]) -> None:
            self._hand_over(replace(self._imported, for_players=False, second=second))

        def look_over(second: PictureImport) -> None:
            self._busy = False
            self._say("")
            self.shell.open(PictureReview(second, self._rules, self._exports, taken))

        def refused(refusal: Refusal) -> None:
            self._refused(refusal)
            if isinstance(refusal, Unfitted):
                self.shell.open(ask_for_grid(refusal, self._imported.world, partial(self._read_second, source_file)))

        self._read(partial(self._imported.read_second, source_file, fitting), look_over, refused)

    def _show(self) -> None:
        report, look, glimpses = self._imported.report, self.list.look, self._glimpses
        head = stacked(paragraphs(f"{report.grid_in_words}.", "strong"), paragraphs(" ".join(report.doubts), "warn"))
        self._head.show(head)
        self._head.styles.height = len(head(max(20, self._head.size.width or 76)))
        self._keys.offer(self.shortcuts(), self._status)
        self._close_up.display = look is not None
        if glimpses is None:
            return
        fit = report.grid.fit
        if look:
            sample = sample_of(look)
            self._close_up.show(Span(f"As in {sample}", "faint"), partial(glimpses.close_up, fit, sample))
        caption = "Where, in pink" if look else self._imported.source_file.name
        self._whole.show(Span(caption, "faint"), partial(glimpses.whole, fit, look.hexes if look else ()))
