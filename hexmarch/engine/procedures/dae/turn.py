"""How far a Dae Empire turn, and its day, have got."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Play, Position
from hexmarch.engine.procedures.dae.rules import DaeRules


class TurnStage(IntEnum):
    """The four steps."""

    DECIDE = 1
    HAZARD = 2
    RESOLVE = 3
    END = 4


class TurnAction(StrEnum):
    MOVE = "move"
    EXPLORE = "explore"
    FORAGE = "forage"
    ENTER = "enter"
    CAMP = "camp"
    SLEEP = "sleep"


class Bank(Struct, frozen=True):
    """Miles left over, and the rest of the path that they were walked towards."""

    miles: float
    path: tuple[Hex, ...]


class Turn(Struct, frozen=True, omit_defaults=True):
    stage: TurnStage = TurnStage.DECIDE
    action: TurnAction | None = None
    path: tuple[Hex, ...] = ()  # What is left to walk.
    dice: tuple[int, ...] = ()  # The hazard dice; none if the check was skipped.
    ruled_odds: int | None = None
    ruled_danger: int | None = None
    lost_in_6: int | None = None  # As it stood when the die was rolled.
    danger: int | None = None  # As it stood when the march began.
    encounter_at: Hex | None = None  # The hex whose table this turn's hazard drew an encounter from.
    hazard_taken_up: bool = False  # Whatever it suggests.
    clue_given: bool = False
    paused: bool = False
    waylaid: bool = False  # The pause is only for an encounter or the GM's notes, which the players may never hear of.
    reading: bool = False  # It is for the notes.
    finds_untold: bool = False  # A search has turned up no site, or may have more to it, and the GM has yet to say.
    miles: float = 0  # Still in hand while paused.
    site: str = ""  # The one that is being entered, if the GM has said.
    place_name: str = ""  # What the GM calls it, if it is no site: a published key keeps its dungeons in the notes.
    length: int = 1  # In turns.
    outcome: str = ""
    # These outlast the turn.
    spent: tuple[TurnAction, ...] = ()  # The day's turns so far.
    bank: Bank | None = None
    met: bool = False  # An encounter was just fired, so zooming in on it needs no hazard check.
    asleep: bool = False
    rest_owed: bool = False
    weather_told: str | None = None

    @property
    def number(self) -> int:
        return len(self.spent) + 1

    @property
    def hazard(self) -> int | None:
        return min(self.dice, default=None)

    def taken(self, action: TurnAction) -> int:
        """Turns spent on an action today, counting this one once it is resolved."""
        return self.spent.count(action) + (self.action is action and self.stage is TurnStage.END)


DaePosition = Position[Turn, DaeRules]
DaePlay = Play[Turn, DaeRules]
