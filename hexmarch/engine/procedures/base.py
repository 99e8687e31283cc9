"""The interface behind which a game hides. Nothing outside its package knows which game is being played."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.commands.grammar import Command
from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import TimeOfDay
from hexmarch.engine.party import Encounter, MeetingDice, Party
from hexmarch.engine.paths import Costs, Distance, Tally
from hexmarch.engine.play import Play, Position
from hexmarch.engine.roster import Member
from hexmarch.engine.rules import Rules, Source
from hexmarch.engine.sheet_layout import Counter, SheetLayout
from hexmarch.engine.text import capitalised, joined
from hexmarch.engine.views.checklist import Checklist


class Article(NamedTuple):
    """One rule in our own words, with the campaign's own numbers."""

    title: str
    text: str
    source: Source
    words: tuple[str, ...] = ()  # Other words that a GM might look it up by.
    table: Sequence[Sequence[str]] = ()  # The first row is the header.
    parts: Mapping[str, Source] = {}  # What has a source of its own: a row, by its first cell, or anything else.

    @property
    def labelled_text(self) -> str:
        rows = {first for first, *_ in self.table}
        others = (f"{capitalised(part)} is {source.label}." for part, source in self.parts.items() if part not in rows)
        return joined(self.text, *others)

    @property
    def labelled_table(self) -> Sequence[Sequence[str]]:
        if not self.table[1:] or any(row[0] not in self.parts for row in self.table[1:]):
            return self.table
        header, *rows = self.table
        return [(*header, "Source"), *((*row, self.parts[row[0]].label) for row in rows)]


class RouteStart(NamedTuple):
    """Where a route has to begin."""

    hexes: tuple[Hex, ...]  # Those that the party has already set out for.
    tally: Tally  # As it will stand in the last of them.


class Trip(NamedTuple):
    """One way in which a journey may go."""

    chance: float
    days: int
    rations: Mapping[str, int]  # The days of each that it calls for.
    raises: Collection[str] = ()  # The counters that it raises for anyone.


class TripOdds(NamedTuple):
    """Every way in which a journey may go."""

    trips: Sequence[Trip]
    marches_today: bool  # If not, today is not among a trip's days.
    assumptions: Sequence[str]
    want_slows: bool = False  # Whether going short of supplies can lengthen it.


class GameKey(NamedTuple):
    """A key that takes whatever the checklist offers under its id."""

    id: str
    key: str
    title: str
    help: str
    shareable: bool = False  # It works in the players' view.
    hinted_by_title: bool = False  # Its offer's label heads a list of choices, and would make a poor hint.
    member_offer: str = ""  # It is the Party pane's instead, and takes the chosen member's part of this offer.


class PublicSide(NamedTuple):
    """What a game lets through to the players. Its methods are then also run on the position that they know."""

    commands: Collection[str]  # Those of its own that may be given while they watch.
    rules: Callable[[Position[Any, Any]], Mapping[str, Any]]  # Its own fields of the rules, as they know them.
    progress: Callable[[Position[Any, Any]], Struct]  # The day so far, as they know it.
    checklist: Callable[[Position[Any, Any]], Checklist]  # Of a known position, without guesses at what is missing.
    bare_commands: Collection[str] = ()  # Those of its commands whose words would be a secret, and so take none.


class SplitDay(NamedTuple):
    """The day's progress for each half of a party that splits."""

    staying: Struct
    leaving: Struct
    is_under_way: bool = False  # If so, those who leave keep the day's weather.


class NoProgress(Struct, frozen=True):
    """For a game whose day has no steps to remember."""


class Procedure:
    """A game needs a name, a rule pack and a checklist. All the rest has a default."""

    name: str
    rule_pack: Path  # A relative path is taken from config/packs.
    rules_type: type[Rules] = Rules
    progress_type: type[Struct] = NoProgress
    commands: Mapping[str, Command] = {}
    keys: Sequence[GameKey] = ()
    sheet: SheetLayout = SheetLayout()
    public: PublicSide | None = None  # None lets nothing through.
    shift_name: str = "shift"  # The part of a day that an encounter can be deferred to.
    checks: Mapping[str, str] = {}  # The players' checks, by title, with the skill that each uses.
    rolls: Mapping[str, str] = {}  # The players' other rolls, by title, with their dice.
    forecasts: Sequence[str] = ()  # The counters whose rising a forecast gives the odds of.
    weather_counts: bool = False  # Whether a card changes any number.

    def checklist(self, position: Position[Any, Any]) -> Checklist:
        """Where the day stands, and what each key would do now."""
        raise NotImplementedError

    def shifts(self, position: Position[Any, Any]) -> range:
        """Those in which an encounter can still fall today."""
        return range(1, 2)

    def time_of_day(self, position: Position[Any, Any]) -> TimeOfDay | None:
        """For the log, in a game that has turns."""
        return None

    def turns_in_a_day(self, position: Position[Any, Any]) -> int:
        """A game that has any calls `falling_due.at_turn` as each begins."""
        return 0

    def turns_left(self, position: Position[Any, Any]) -> int:
        """Of today's, with the one in hand."""
        return self.turns_in_a_day(position)

    def turns_under_way(self, position: Position[Any, Any]) -> int:
        """How many the clock will move on by when this turn ends."""
        return 1

    def here_and_now(self, position: Position[Any, Any], encounter: Encounter) -> Encounter:
        """The encounter, due at once."""
        return replace(encounter, hex=position.party.at, shift=None)

    def is_night(self, position: Position[Any, Any]) -> bool:
        """Whether an encounter now would come from a table for the night."""
        return False

    def before_command(self, play: Play[Any, Any], name: str) -> None:
        """Deal with a question that is still open. Look-ups, undo and redo do not come through here."""

    def settle(self, play: Play[Any, Any]) -> None:
        """Catch up with whatever a command or a ruling has just changed."""

    def after_marking(self, play: Play[Any, Any], counter: Counter) -> None:
        """The GM has raised a member's counter."""

    def leave_day(self, play: Play[Any, Any]) -> None:
        """Close what is open, because the rest of the date passes off the map."""

    def rest_overnight(self, play: Play[Any, Any]) -> None:
        """Give what one night of a restful stay gives, once the day's meal has been had."""

    def before_dawn(self, play: Play[Any, Any], days_without: Mapping[str, Mapping[str, int]]) -> None:
        """Draw the consequences of the date that is ending, and clear the way for the next."""
        play.emit(Progressed(self.progress_type()))

    def split_day(self, position: Position[Any, Any], leaving: Collection[str]) -> SplitDay:
        """These members are about to go their own way."""
        return SplitDay(position.progress, self.progress_type())

    def how_far(self, progress: Any) -> tuple[int, ...]:
        """Through its day. Of two parties that merge, the day goes on from the one for which this is greater."""
        return ()

    def catch_up(self, play: Play[Any, Any], ahead: Any) -> None:
        """This party is about to give its own day up, for that of one which has made the progress `ahead`."""

    def join_day(self, play: Play[Any, Any], other: Party[Any], ahead: Party[Any]) -> None:
        """Another party, on the same date, has just been merged into this one. `ahead` is one of the two."""

    def take_in(self, play: Play[Any, Any], theirs: Any) -> None:
        """Members have just come from another party, where they had made this progress."""

    def meet(self, play: Play[Any, Any], encounter: Encounter, dice: MeetingDice) -> None:
        """Say who noticed an encounter that has just been fired."""

    def rename(self, play: Play[Any, Any], old: str, new: str) -> None:
        """Follow a member's change of name through the day's records."""

    def status(self, position: Position[Any, Any]) -> dict[str, object]:
        """This game's part of `status --json`."""
        return {}

    def member_status(self, member: Member) -> dict[str, object]:
        """A member's keys there, beyond those that the sheet gives."""
        return {}

    def effects_on(self, position: Position[Any, Any], member: Member) -> list[str]:
        """What a member's state does to them, in a few words that the players may read."""
        return []

    def terrain_effect(self, position: Position[Any, Any], terrain: str) -> str:
        """What a terrain means for travel, in a few words."""
        return "passable" if position.rules.terrains[terrain].passable else "impassable"

    def reference(self, position: Position[Any, Any]) -> list[Article]:
        return []

    def costs(self, position: Position[Any, Any]) -> Costs:
        """Roughly, the expected days for each step across the map, for this party. By default, all steps are alike."""
        return Costs(lambda here, there: 1 if position.may_enter(there) else None, least=1)

    def route_start(self, position: Position[Any, Any]) -> RouteStart:
        return RouteStart((), Distance(self.costs(position)))

    def trip_odds(self, position: Position[Any, Any], path: Sequence[Hex]) -> TripOdds | None:
        """How a journey of one hex or more may go, from the day as it stands. None if the game gives no odds."""
        return None

    def within_known_ground(self, position: Position[Any, Any]) -> Struct:
        """The day's progress for a players' forecast, given a map of only the hexes that they know."""
        progress: Struct = position.progress
        return progress
