"""The panes: where they go, and handing each its view of the position."""

from collections.abc import Callable

from msgspec.structs import replace
from textual.geometry import Size
from textual.widget import Widget

from hexmarch.engine.facts import DiceRolled, EncounterPending, NotesMet
from hexmarch.engine.log import Line, Voice
from hexmarch.engine.views.checklist import Row, Tone
from hexmarch.engine.views.panes import deck_view
from hexmarch.engine.views.party_pane import roster_view
from tui.actions import Context
from tui.play.arrangement import arrange
from tui.play.log_keys import PAGE, LogMode
from tui.play.map_scene import scene_of
from tui.play.mode import Mode
from tui.play.party_keys import PartyMode
from tui.play.view_state import ViewState
from widgets.checklist import ChecklistPane
from widgets.log import LogPane
from widgets.map_pane import MapPane
from widgets.roster import RosterPane
from widgets.weather import WeatherPane

_FRAME = Size(4, 2)  # A pane's border and padding.


class Panes:
    def __init__(self) -> None:
        self.map = MapPane()
        self.procedure = ChecklistPane("Procedure", id="procedure")
        self.weather = WeatherPane("Weather", id="weather")
        self.party = RosterPane("Party", id="party")
        self.log = LogPane("Log", id="log")
        self.all: tuple[Widget, ...] = self.map, self.procedure, self.weather, self.party, self.log
        self._arranged_for: tuple[Size, str, Size] | None = None
        self._whole_party, self._party_width = Size(), 0

    def arrange(self, size: Size, wanted: str) -> None:
        """`wanted` is the id of the pane that has the keys."""
        if (size, wanted, self._whole_party) == self._arranged_for:
            return
        self._arranged_for = size, wanted, self._whole_party
        regions = arrange(size.width, max(3, size.height - 2), wanted, self._whole_party)
        if "party" in regions:
            self._party_width = regions["party"].width
        for pane in self.all:
            region = regions.get(pane.id or "")
            pane.display = region is not None and region.area > 0
            pane.set_class(pane.id == wanted and pane is not self.procedure, "-active")
            if region:
                pane.styles.offset = region.x, region.y + 1  # Under the headline.
                pane.styles.width, pane.styles.height = region.size

    def _make_room_for_the_party(self) -> None:
        """Twice over, for the width that it is given decides how many lines it takes."""
        for _ in range(2):
            self._whole_party = self.party.whole_size(self._party_width - _FRAME.width) + _FRAME
            if self._arranged_for:
                self.arrange(*self._arranged_for[:2])

    def draw(self, view: ViewState, mode: Mode, key: Callable[[str], str]) -> None:
        key_to_read = key("read")
        position, checklist = view.position, view.checklist
        if self.party.display:
            cursor = mode.cell if isinstance(mode, PartyMode) else None
            self.party.show(roster_view(position, checklist), cursor, view.way_home)
            self._make_room_for_the_party()
        if self.map.display:
            self.map.minimap.show(scene_of(view, mode))
            self.map.inspector.show(view.rows_of(view.cursor), view.to_goal)
            self.map.caption(_map_caption(view, key_to_read))
        if self.procedure.display:
            if view.way_home and not self.party.display:
                warning = Row("Supplies", view.way_home, tone=Tone.BAD)
                checklist = replace(checklist, alerts=(*checklist.alerts, warning))
            if view.bridge and view.bridge.unclear:
                checklist = replace(checklist, alerts=(*checklist.alerts, _unclear(view.bridge.unclear, key("queue"))))
            self.procedure.show(checklist, mode.cue(), _news(view), key_to_read)
        if self.weather.display:
            self.weather.show(deck_view(position, checklist))
        if self.log.display:
            page, chosen = mode.page() if isinstance(mode, LogMode) else (view.last_lines(PAGE // 2), None)
            self.log.calendar = position.world.calendar
            several = position.state.has_split
            self.log.show(page, chosen.number if chosen else None, numbered=not view.players, names_parties=several)
        elif view.players:  # Or it would keep the GM's lines, and where they were scrolled to, until it is next shown.
            self.log.show((), None, numbered=False)


def _map_caption(view: ViewState, key_to_read: str) -> str:
    if view.mode is Context.EDIT:
        return f"Brush: {view.brush.name}" if view.brush else "Editing"
    return "as the players know it" if view.players else f"{key_to_read} reads the hex"


def _unclear(rolls: tuple[str, ...], key: str) -> Row:
    more = f", and {len(rolls) - 1} more" if len(rolls) > 1 else ""
    return Row(f"Unclear ({key} settles)", f"{rolls[0]}{more}", tone=Tone.SECRET)


def _news(view: ViewState) -> list[Line]:
    """What the last command brought that the checklist does not already show."""
    news = {line.text: line for line in view.news if line.voice is not Voice.CHECK or isinstance(line.fact, DiceRolled)}
    is_alerted = view.position.party.pending is not None

    def is_shown(line: Line) -> bool:
        if isinstance(line.fact, NotesMet):
            return bool(view.checklist.notes) and line.fact.hex == view.position.party.at
        return is_alerted and isinstance(line.fact, EncounterPending)

    return [line for line in news.values() if not is_shown(line)]
