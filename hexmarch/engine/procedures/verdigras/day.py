"""How far a Verdigras day has got."""

from collections.abc import Mapping
from enum import IntEnum, StrEnum

from msgspec import Struct

from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Play, Position
from hexmarch.engine.procedures.verdigras.exhaustion import Cause
from hexmarch.engine.procedures.verdigras.rules import VerdigrasRules


class DayStage(IntEnum):
    """The eight steps."""

    DECLARE = 1
    WEATHER = 2
    ENCOUNTER = 3
    ACTIONS = 4
    MOVE = 5
    CAMP = 6
    WATCH = 7
    REST = 8


class Plan(StrEnum):
    DECLARE = "declare"
    FOLLOW = "follow"
    HOLD = "hold"


class TravelAction(StrEnum):
    LEAD = "lead"
    TRACK = "track"
    SCOUT = "scout"
    FORAGE = "forage"
    COVER = "cover"
    COOK = "cook"

    @property
    def label(self) -> str:
        return _ACTIONS[self][0]

    @property
    def skill(self) -> str:
        return _ACTIONS[self][1]


_ACTIONS = {
    TravelAction.LEAD: ("Lead the March", "survival"),
    TravelAction.TRACK: ("Track", "survival"),
    TravelAction.SCOUT: ("Scout Ahead", "perception"),
    TravelAction.FORAGE: ("Hunt and Forage", "survival"),
    TravelAction.COVER: ("Cover Tracks", "stealth"),
    TravelAction.COOK: ("Cooking", "cooking"),
}
# In the order that they are asked for: there is no march to lead until the tracks are found.
TRAVEL_ACTIONS = (TravelAction.TRACK, TravelAction.LEAD, TravelAction.SCOUT, TravelAction.FORAGE, TravelAction.COVER)
WATCH_SKILL = "perception"


class Night(StrEnum):
    CAMP = "camp"
    COOK = "cook"
    INN = "inn"


class Earned(Struct, frozen=True):
    """What Lead the March came to, kept so that a later house rule leaves today alone."""

    hexes: int
    exhaustion: int


class Check(Struct, frozen=True, omit_defaults=True):
    who: str
    total: int
    dc: int | None  # Cover Tracks has none: its total is somebody else's DC.
    working: str = ""  # The dice, if the app rolled them.
    quarry: int | None = None
    earned: Earned | None = None
    line: int = 0  # Retracted if the check is entered again.

    @property
    def success(self) -> bool | None:
        return None if self.dc is None else self.total >= self.dc


class Duty(Struct, frozen=True, omit_defaults=True):
    who: str
    action: TravelAction | None  # None: the GM has stood this member down.
    assists: bool = False
    line: int = 0


class Watch(Struct, frozen=True):
    shift: int
    who: str
    total: int
    line: int


class Penalty(Struct, frozen=True):
    who: str
    cause: Cause
    levels: int


class Day(Struct, frozen=True, omit_defaults=True):
    stage: DayStage = DayStage.DECLARE  # The earliest step that is still open.
    skipped: frozenset[DayStage] = frozenset()
    plan: Plan | None = None
    target: Hex | None = None  # The hex that sets the Travel DC.
    target_was_hidden: bool = False
    terrain: str = ""
    base_dc: int = 0
    ruled_dc: int | None = None
    plan_line: int = 0
    weather_line: int = 0
    weather_told: str = ""
    tired_lines: tuple[int, ...] = ()  # These and the next are retracted if a check, entered again, undoes them.
    provisions_line: int = 0
    encounter: str = ""
    checks: Mapping[TravelAction, Check] = {}
    assists: tuple[Duty, ...] = ()
    passed_over: frozenset[TravelAction] = frozenset()
    trail_told: bool = False
    trail_leads_to: Hex | None = None  # As the players were told.
    walked: tuple[Hex, ...] = ()
    stopped: bool = False  # By harder terrain.
    bonus_used: int = 0
    arrived: bool = False
    chef: str | None = None
    night: Night | None = None
    watches: tuple[Watch, ...] = ()
    unwatched: frozenset[int] = frozenset()
    threat: int | None = None
    # These outlast the day.
    roles: tuple[Duty, ...] = ()
    rota: Mapping[int, tuple[str, ...]] = {}
    proposed: tuple[Penalty, ...] = ()
    relieved: tuple[Penalty, ...] = ()  # Levels of hunger or thirst that a meal has since made ready for a long rest.


VerdigrasPosition = Position[Day, VerdigrasRules]
VerdigrasPlay = Play[Day, VerdigrasRules]
