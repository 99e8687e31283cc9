"""The numbers of a Dae Empire rule pack."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from hexmarch.engine.dice import parse_dice
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.rules import DieFace, GameDie, Rule, Rules, Terrain

InSix = Annotated[int, Meta(ge=0, le=6)]
Turns = Annotated[int, Meta(ge=0, le=24)]
Factor = Annotated[float, Meta(ge=0.1, le=100)]

FORAGE_IN_6 = 1  # The base game's. The text leaves the odds open.


class DaeTerrain(Terrain, frozen=True, kw_only=True):
    lost_in_6: InSix
    challenging: bool = False
    forage_in_6: InSix = FORAGE_IN_6
    open: bool = False  # The neighbouring hexes can be seen from it.


class Clock(Rule, frozen=True, kw_only=True):
    turns: Annotated[int, Meta(ge=1, le=24)]
    hours: Annotated[int, Meta(ge=1, le=24)]
    first_hour: Annotated[int, Meta(ge=0, le=23)]
    marches: Annotated[int, Meta(ge=1, le=24)]
    sleeps: Turns


class Speed(Rule, frozen=True, kw_only=True):
    hex_miles: Factor
    move_divisor: Factor
    challenging: Factor  # Both multiply the party's speed.
    road: Factor


class Effect(StrEnum):
    ENCOUNTER = "encounter"
    FATIGUE = "fatigue"
    EXPIRY = "expiry"
    WEATHER = "weather"
    NONE = "none"


class Hazard(DieFace, frozen=True, kw_only=True):
    effect: Effect = Effect.NONE
    asleep: bool = False  # Whether it matters to a sleeping party.


class Forage(Rule, frozen=True, kw_only=True):
    food_die: Annotated[int, Meta(ge=1, le=100)]


class Reaction(Struct, frozen=True, forbid_unknown_fields=True):
    up_to: int
    text: str


class Meeting(Rule, frozen=True, kw_only=True):
    surprise_in_6: InSix
    yards: str
    surprised_yards: str
    reactions: Annotated[tuple[Reaction, ...], Meta(min_length=1)]


class DaeRules(Rules, frozen=True, kw_only=True):
    terrains: Mapping[str, DaeTerrain]
    clock: Clock
    speed: Speed
    hazards: Mapping[str, Hazard]
    forage: Forage
    meeting: Meeting

    game_die: ClassVar[GameDie | None] = GameDie(
        "hazards",
        "hazard die",
        Hazard,
        {"effect": {effect.value: effect.value for effect in Effect}, "asleep": {"yes": True, "no": False}},
    )

    def faults(self) -> list[str]:
        faults = []
        if set(self.hazards) != {str(face) for face in range(1, len(self.hazards) + 1)}:
            faults.append("hazards: the faces must be numbered 1, 2, 3 and so on, with no gap")
        for field in ("yards", "surprised_yards"):
            try:
                parse_dice(getattr(self.meeting, field))
            except Refusal as refusal:
                faults.append(f"meeting.{field}: {refusal}")
        tops = [reaction.up_to for reaction in self.meeting.reactions]
        if tops != sorted(set(tops)) or tops[-1] < 12:
            faults.append("meeting.reactions: each up_to must be higher than the last, and the last at least 12")
        return faults
