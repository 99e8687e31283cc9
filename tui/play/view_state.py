"""All that the play screen holds and the campaign does not. The parts change it, and the panes are drawn from it."""

from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Line
from hexmarch.engine.play import Position
from hexmarch.engine.views.checklist import Checklist, Offer, OpenCheck, Row
from hexmarch.engine.views.hex_rows import keyed_hex_rows, known_hex_rows
from hexmarch.engine.views.players.position import known_checklist, known_lines
from hexmarch.engine.views.timed_checklist import with_timers
from tui.actions import Context, KeyAction
from tui.play.brushes import Brush
from tui.play.in_sight import InSight
from tui.play.players_view import PlayersView
from tui.shortcuts import Handler
from widgets.minimap.widget import Minimap
from widgets.spans import Span

_LINES_OF_NEWS = 3
_LINES_RECALLED = 20


class BridgeStatus(NamedTuple):
    outage: str = ""  # Why it is down, in a few words, if it is...
    advice: str = ""  # ...and what to do about it.
    in_hand: int = 0  # Rolls that will be entered once the GM is back at the day's prompt.
    unclear: tuple[str, ...] = ()


class ViewState:
    """While the players' view is on, its position, its checklist and its log hold only what the players know."""

    def __init__(self, campaign: Campaign, map: Minimap) -> None:
        self._campaign = campaign
        self._listed: tuple[Position, Checklist] | None = None
        self.map = map  # It keeps its own cursor, zoom and scrolling, which the mouse moves too.
        self.players: PlayersView | None = None
        self.notice: Span | None = None
        self.forceable: Sequence[str] = ()  # The commands just refused on the rules, ready to be forced.
        self.to_goal = ""  # The forecast under the map.
        self.way_home = ""  # The warning that supplies may not last.
        self.posting: Event | None = None  # While a recap is on its way; setting it stops the post.
        self.bridge: BridgeStatus | None = None  # If it is set up.
        self._enter(Context.DAY)
        self.moved_on()
        self.in_sight = InSight()
        self.recall()
        self.news: Sequence[Line] = self.last_lines()

    def switch_to(self, mode: Context) -> None:
        if mode is not self.mode:
            self._enter(mode)

    def _enter(self, mode: Context) -> None:
        self.mode: Context = mode  # Which pane has the keys.
        self.typed = ""  # A number on its way into the open check, or the roster.
        self.brush: Brush | None = None
        self.roster_row, self.roster_column = 0, "food"
        self.log_line: int | None = None  # The chosen one. None is the last.
        self.every_party = False  # Whether the Log pane shows the other parties' lines too.

    def moved_on(self) -> None:
        """The position has changed, so what was being typed was meant for another."""
        self.typed = ""
        self.chosen_check = ""  # The id of the one that the GM has tabbed to.
        self.queried = "", ""  # The check and the entry that were pointed out as beyond the dice.

    def recall(self) -> None:
        """The position has changed other than by playing on. What stays in sight is the GM's, whichever view is on."""
        state = self._campaign.position.state
        lines = self._campaign.logbook.page_up_to(state.lines, _LINES_RECALLED, every_party=False, for_gm=True)
        self.in_sight.recall(state, lines)

    def allows(self, action: KeyAction) -> bool:
        return self.players is None or action.shareable

    def for_gm(self, show: Handler) -> None:
        """At once, or else when the players' view goes off."""
        if self.players:
            self.players.kept_for_gm.append(show)
        else:
            show()

    @property
    def is_bridged(self) -> bool:
        return self.bridge is not None and not self.bridge.outage

    @property
    def position(self) -> Position:
        return self.players.position if self.players else self._campaign.position

    @property
    def checklist(self) -> Checklist:
        position = self.position
        if self._listed is None or self._listed[0] is not position:
            if self.players:
                listed = known_checklist(position)
            else:
                listed = with_timers(position, position.procedure.checklist(position))
            self._listed = position, listed
        return self._listed[1]

    @property
    def cursor(self) -> Hex:
        return self.map.cursor or self.position.party.at

    def rows_of(self, hex: Hex) -> list[Row]:
        """All that may be shown of a hex."""
        return known_hex_rows(self.position, hex) if self.players else keyed_hex_rows(self.position, hex)

    @property
    def check(self) -> OpenCheck | None:
        """The one that digits go into."""
        checks = self.checklist.prompt.slots
        return next((check for check in checks if check.id == self.chosen_check), checks[0] if checks else None)

    @property
    def offers(self) -> dict[str, Offer]:
        """The checklist's, by action, as the cursor and what has been typed change them."""
        prompt, check, cursor = self.checklist.prompt, self.check, self.map.cursor
        offers = {**(check.offers if check else {}), **prompt.offers}
        if cursor or self.typed:
            offers.pop("back", None)  # Its key first clears those.
        if cursor and cursor in prompt.moves:
            offers["next"] = Offer(f"{prompt.moves_mean} {prompt.moves[cursor].label}", prompt.moves[cursor].commands)
        if check and self.typed:
            anyway = " anyway" if self.queried == (check.id, self.typed) else ""
            offers["next"] = Offer(f"Take {self.typed}{anyway}", check.filled(self.typed))
        elif self.typed:
            offers.pop("next", None)  # The Enter after a stray number must not play the next step.
        if check and "roll" not in offers:
            offers["roll"] = Offer("Roll this one", check.filled(""), quiet="next" in offers)
        if self.is_bridged and (onward := offers.get("next")) and onward.before_a_call:
            offers["next"] = Offer(onward.label, onward.before_a_call)
        return offers

    def last_lines(self, count: int = _LINES_OF_NEWS) -> list[Line]:
        return self.lines_up_to(self._campaign.position.state.lines, count)

    def lines_up_to(self, last: int, count: int) -> list[Line]:
        lines = self._campaign.logbook.page_up_to(last, count, every_party=self.every_party, for_gm=not self.players)
        return known_lines(lines) if self.players else lines

    def lines_after(self, number: int, count: int) -> list[Line]:
        lines = self._campaign.logbook.page_after(number, count, every_party=self.every_party, for_gm=not self.players)
        return known_lines(lines) if self.players else lines
