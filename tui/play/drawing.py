"""The panes: where they go, and handing each its view of the position."""

from collections.abc import Callable, Container
from typing import NamedTuple

from msgspec.structs import replace
from textual.geometry import Region, Size
from textual.widget import Widget

from hexmarch.engine.facts import DiceRolled, EncounterPending, NotesMet, WeatherTold
from hexmarch.engine.log import Line, Voice
from hexmarch.engine.views.checklist import Checklist, Row, Tone
from hexmarch.engine.views.panes import deck_view
from hexmarch.engine.views.party_pane import roster_view
from tui.actions import Context
from tui.play.arrangement import USUAL_NEEDS, Needs, arrange, lifted
from tui.play.log_keys import LogMode
from tui.play.map_scene import scene_of
from tui.play.mode import Mode
from tui.play.party_keys import PartyMode
from tui.play.view_state import ViewState
from widgets.checklist import ChecklistPane, Happenings
from widgets.log import LogPane
from widgets.map_pane import MapPane
from widgets.roster import RosterPane
from widgets.weather import WeatherPane, rows_for

_FRAME = Size(4, 2)  # A pane's border and padding.


class Floor(NamedTuple):
    """What the screen gives the panes."""

    size: Size
    lines_at_the_foot: int
    wanted: str  # The id of the pane that has the keys.


class Panes:
    def __init__(self) -> None:
        self.map = MapPane()
        self.procedure = ChecklistPane("Procedure", id="procedure")
        self.weather = WeatherPane("Weather", id="weather")
        self.party = RosterPane("Party", id="party")
        self.log = LogPane("Log", id="log")
        self.all: tuple[Widget, ...] = self.map, self.procedure, self.weather, self.party, self.log
        self._regions: dict[str, Region] = {}
        self._arranged_for: tuple[Floor, Needs] | None = None
        self._needs = USUAL_NEEDS
        self._party_kept, self._kept_for = Size(), object()
        self._drawn: tuple[Checklist, Floor] | None = None

    def arrange(self, floor: Floor) -> None:
        if (floor, self._needs) == self._arranged_for:
            return
        self._arranged_for = floor, self._needs
        size, lines_at_the_foot, wanted = floor
        self._regions = lifted(arrange(size.width, max(3, size.height - 2), wanted, self._needs), lines_at_the_foot - 1)
        for pane in self.all:
            region = self._regions.get(pane.id or "")
            pane.display = region is not None and region.area > 0
            pane.set_class(pane.id == wanted and pane is not self.procedure, "-active")
            if region:
                pane.styles.offset = region.x, region.y + 1  # Under the headline.
                pane.styles.width, pane.styles.height = region.size

    def draw(self, floor: Floor, view: ViewState, mode: Mode, key: Callable[[str], str]) -> None:
        drawn = self._drawn
        has_changed = drawn is None or drawn[0] is not view.checklist or drawn[1] != floor
        log_was_at = self._regions.get("log")
        self._drawn = None  # Until all is drawn, for reading the log can fail.
        self.arrange(floor)
        if has_changed and (self.party.display or self.weather.display):
            deck = deck_view(view.position, view.checklist)
            self._needs = self._needs._replace(weather_rows=rows_for(deck))
            self.weather.show(deck, whole_deck=view.mode is Context.WEATHER)
            self._roster = roster_view(view.position, view.checklist)
        if self.party.display:
            self.party.show(self._roster, mode.cell if isinstance(mode, PartyMode) else None, view.way_home)
            self._make_room_for_the_party(floor, view)
        if self.map.display:
            self.map.minimap.show(scene_of(view, mode))
            self.map.inspector.show(view.rows_of(view.cursor), view.to_goal)
            self.map.caption(_map_caption(view, key("read")))
        if has_changed or isinstance(mode, LogMode) or self._regions.get("log") != log_was_at:
            self._draw_log(view, mode)
        if self.procedure.display:
            self._draw_procedure(view, mode, key)
        self._drawn = view.checklist, floor

    def _make_room_for_the_party(self, floor: Floor, view: ViewState) -> None:
        """It keeps the most that it has needed until its members change, so that the panes stay put during a day."""
        whose = view.position.party.name, len(self._roster.members), view.players, floor.size
        if whose != self._kept_for:
            self._party_kept, self._kept_for = Size(), whose
        for _ in range(2):  # The width that it is given decides how many lines it takes.
            given = self._regions["party"].width if "party" in self._regions else floor.size.width
            width, height = self.party.whole_size(given - _FRAME.width) + _FRAME
            kept = self._party_kept
            self._needs = self._needs._replace(party=Size(max(width, kept.width), max(height, kept.height)))
            self.arrange(floor)
        self._party_kept = self._needs.party

    def _draw_log(self, view: ViewState, mode: Mode) -> None:
        if region := self._regions.get("log"):
            rows = region.height - _FRAME.height
            page, chosen = mode.page() if isinstance(mode, LogMode) else (view.last_lines(rows), None)
            self.log.calendar = view.position.world.calendar
            several = view.position.state.has_split
            self.log.show(page, chosen.number if chosen else None, numbered=not view.players, names_parties=several)
        else:  # Or it would keep the GM's lines until it is next shown, perhaps to the players.
            self.log.show((), None, numbered=False)

    def _draw_procedure(self, view: ViewState, mode: Mode, key: Callable[[str], str]) -> None:
        checklist, party = view.checklist, view.position.party
        if view.way_home and not self.party.display:
            checklist = replace(checklist, alerts=(*checklist.alerts, Row("Supplies", view.way_home, tone=Tone.BAD)))
        if view.bridge and view.bridge.unclear:
            checklist = replace(checklist, alerts=(*checklist.alerts, _unclear(view.bridge.unclear, key("queue"))))
        log = self._regions.get("log")
        in_the_log = self.log.in_sight(log.size - _FRAME) if log else ()
        encounter = () if view.players else view.in_sight.encounter(party)
        can_clear = encounter and view.mode is Context.DAY and "back" not in checklist.prompt.offers
        happenings = Happenings(
            news=[line for line in _news(view, in_the_log) if line not in encounter],
            encounter=encounter,
            encounter_is_past=bool(encounter) and encounter[0].date != party.date,
            key_to_clear=key("back") if can_clear else "",
            notes_are_new=view.in_sight.has_new_notes(party),
            key_to_read=key("read"),
        )
        self.procedure.show(checklist, mode.cue(), happenings)


def _map_caption(view: ViewState, key_to_read: str) -> str:
    if view.mode is Context.EDIT:
        return f"Brush: {view.brush.name}" if view.brush else "Editing"
    return "as the players know it" if view.players else f"{key_to_read} reads the hex"


def _unclear(rolls: tuple[str, ...], key: str) -> Row:
    more = f", and {len(rolls) - 1} more" if len(rolls) > 1 else ""
    return Row(f"Unclear ({key} settles)", f"{rolls[0]}{more}", tone=Tone.SECRET)


def _news(view: ViewState, in_the_log: Container[int]) -> list[Line]:
    """What the last command brought that neither the checklist nor the Log pane shows."""
    # Weather that changes no number has no step.
    in_no_step = (DiceRolled,) if view.position.procedure.weather_counts else (DiceRolled, WeatherTold)
    news = {line.text: line for line in view.news if line.voice is not Voice.CHECK or isinstance(line.fact, in_no_step)}
    is_alerted = view.position.party.pending is not None

    def is_shown(line: Line) -> bool:
        if isinstance(line.fact, NotesMet) and view.checklist.notes and line.fact.hex == view.position.party.at:
            return True
        return line.number in in_the_log or (is_alerted and isinstance(line.fact, EncounterPending))

    return [line for line in news.values() if not is_shown(line)]
