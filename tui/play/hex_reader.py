"""Reading a hex in full, and following its notes to other hexes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from hexmarch.engine.hexes import Hex
from hexmarch.engine.note_links import NoteLink, links_from
from tui.dialogs.choices import Choice
from tui.dialogs.texts import definitions
from tui.play.ui import Ui
from tui.play.view_state import ViewState
from tui.shortcuts import Shortcut
from widgets.spans import Span

_DIGITS = "123456789"


@dataclass
class HexReader:
    view: ViewState
    ui: Ui

    def read(self, hex: Hex, came_by: Sequence[Hex] = ()) -> None:
        world, way = self.view.position.world, (*came_by, hex)
        entries = (
            (Span(row.label, "key"), Span(f"{row.text} ({row.result})" if row.result else row.text, row.tone))
            for row in self.view.rows_of(hex)
        )
        links = links_from(world, hex)
        buttons = [
            Shortcut(digit, link.name[:30], partial(self._follow, link, way))
            for digit, link in zip(_DIGITS, links, strict=False)
        ]
        if len(links) > len(_DIGITS):
            choices = [Choice(link.name, partial(self._follow, link, way)) for link in links]
            buttons.append(Shortcut("0", "All links", partial(self.ui.ask, "Follow", choices)))
        if came_by:
            back = partial(self.read, came_by[-1], came_by[:-1])
            buttons.append(Shortcut("backspace", f"Back to {world.name_of(came_by[-1])}", back))
            buttons.append(Shortcut("m", "Show on the map", partial(self.view.map.point, hex)))
        self.ui.read(f"Hex {world.name_of(hex)}", definitions(entries), buttons)

    def _follow(self, link: NoteLink, way: Sequence[Hex]) -> None:
        if len(link.hexes) == 1:
            self.read(link.hexes[0], way)
            return
        position = self.view.position
        choices = [
            Choice(position.named(hex), partial(self.read, hex, way), about=position.place(hex).notes)
            for hex in link.hexes
        ]
        self.ui.ask(link.name, choices)
