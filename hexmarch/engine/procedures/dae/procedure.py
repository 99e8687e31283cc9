"""Dae Empire, behind the interface that every game shares."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from hexmarch.engine.commands.grammar import Command
from hexmarch.engine.events.journey import Placed, Progressed, WeatherShared
from hexmarch.engine.events.time import TimerRemoved
from hexmarch.engine.events.world import CardDrawn
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import TimeOfDay
from hexmarch.engine.party import Encounter, MeetingDice, Party
from hexmarch.engine.paths import Costs
from hexmarch.engine.procedures.base import Article, Procedure, RouteStart, SplitDay, TripOdds
from hexmarch.engine.procedures.dae import (
    arithmetic,
    checklist,
    deciding,
    ending,
    exploring,
    forecast,
    hazard_encounter,
    hazards,
    parting,
    reference,
    resolving,
    routing,
    rulings,
)
from hexmarch.engine.procedures.dae.keys import KEYS
from hexmarch.engine.procedures.dae.public import SIDE
from hexmarch.engine.procedures.dae.rules import DaeRules, Effect
from hexmarch.engine.procedures.dae.turn import DaePlay, DaePosition, Turn, TurnAction
from hexmarch.engine.procedures.sheet_parts import (
    CON,
    EXHAUSTION,
    FATIGUE,
    MOVE,
    PROVISIONS,
    SKILLS,
    TRANCE,
    UNUSED_SKILLS,
    member_status,
)
from hexmarch.engine.roster import Member
from hexmarch.engine.rules import Outcome
from hexmarch.engine.sheet_layout import Counter, SheetLayout
from hexmarch.engine.views.checklist import Checklist

_STEPS = (deciding, hazards, resolving, exploring, ending, rulings)


class Dae(Procedure):
    name = "dae"
    rule_pack = Path("dae.toml")
    rules_type = DaeRules
    progress_type = Turn
    commands: Mapping[str, Command] = {name: command for module in _STEPS for name, command in module.commands.items()}
    shift_name = "turn"
    rolls: Mapping[str, str] = {"Forage": "1d6"}
    sheet = SheetLayout(
        skills=tuple(replace(skill, quiet=True) for skill in SKILLS),
        fields=(replace(CON, quiet=True), MOVE, replace(TRANCE, quiet=True)),
        counters=(FATIGUE, replace(EXHAUSTION, quiet=True)),
        supplies=(replace(PROVISIONS, quiet=True),),
        unused_skills=UNUSED_SKILLS,
    )
    forecasts = (EXHAUSTION.name,)
    public = SIDE
    keys = KEYS

    def shifts(self, position: DaePosition) -> range:
        return range(position.progress.number, position.rules.clock.turns + 1)

    def time_of_day(self, position: DaePosition) -> TimeOfDay:
        # What is logged as the day closes belongs to its last turn.
        return arithmetic.time_of(position, min(position.progress.number, position.rules.clock.turns))

    def turns_in_a_day(self, position: DaePosition) -> int:
        return position.rules.clock.turns

    def turns_left(self, position: DaePosition) -> int:
        return max(0, position.rules.clock.turns - len(position.progress.spent))

    def turns_under_way(self, position: DaePosition) -> int:
        return position.progress.length

    def is_night(self, position: DaePosition) -> bool:
        return hazard_encounter.is_night(position)

    def settle(self, play: DaePlay) -> None:
        rulings.tell_weather(play)
        happened = {type(event) for event in play.events[play.command_start :]}
        if happened & {CardDrawn, WeatherShared}:
            hazards.take_up(play, Effect.WEATHER)
        if TimerRemoved in happened:
            hazards.take_up(play, Effect.EXPIRY)
        if Placed in happened:
            resolving.after_placing(play)
        hazard_encounter.follow_the_path(play)

    def after_marking(self, play: DaePlay, counter: Counter) -> None:
        if counter is FATIGUE:
            hazards.take_up(play, Effect.FATIGUE)

    def leave_day(self, play: DaePlay) -> None:
        turn = play.progress
        marched = (TurnAction.MOVE,) * turn.taken(TurnAction.MOVE)
        play.emit(Progressed(Turn(spent=marched, bank=turn.bank, rest_owed=turn.rest_owed)))

    def rest_overnight(self, play: DaePlay) -> None:
        ending.ease_fatigue(play)

    def before_dawn(self, play: DaePlay, days_without: Mapping[str, Mapping[str, int]]) -> None:
        ending.turn_over(play)

    def split_day(self, position: DaePosition, leaving: Collection[str]) -> SplitDay:
        return parting.split(position)

    def how_far(self, progress: Turn) -> tuple[int, ...]:
        return parting.how_far(progress)

    def catch_up(self, play: DaePlay, ahead: Turn) -> None:
        parting.catch_up(play, ahead)

    def join_day(self, play: DaePlay, other: Party[Turn], ahead: Party[Turn]) -> None:
        parting.join(play, other.progress, ahead.progress)

    def take_in(self, play: DaePlay, theirs: Turn) -> None:
        parting.take_in(play)

    def meet(self, play: DaePlay, encounter: Encounter, dice: MeetingDice) -> None:
        if encounter.kind is Outcome.THREAT or dice != MeetingDice():
            hazards.meet(play, dice)
        play.proceed(met=True)

    def checklist(self, position: DaePosition) -> Checklist:
        return checklist.checklist(position)

    def status(self, position: DaePosition) -> dict[str, object]:
        turn = position.progress
        banked = float(turn.bank.miles if turn.bank else 0)
        return {
            "turn": turn.number,
            "action": turn.action,
            "marches": turn.taken(TurnAction.MOVE),
            "hazard": turn.hazard,
            "lost_in_6": arithmetic.lost_in_6(position),
            "banked_miles": int(banked) if banked.is_integer() else banked,
            "rest_owed": turn.rest_owed,
        }

    def member_status(self, member: Member) -> dict[str, object]:
        return member_status(member)

    def terrain_effect(self, position: DaePosition, terrain: str) -> str:
        rated = position.rules.terrains[terrain]
        speed = f"speed ×{position.rules.speed.challenging:g}" if rated.challenging else "full speed"
        return f"{speed}, lost {rated.lost_in_6} in 6" if rated.passable else "impassable"

    def costs(self, position: DaePosition) -> Costs:
        return routing.costs(position)

    def route_start(self, position: DaePosition) -> RouteStart:
        return routing.route_start(position)

    def trip_odds(self, position: DaePosition, path: Sequence[Hex]) -> TripOdds:
        return forecast.trip_odds(position, path)

    def within_known_ground(self, position: DaePosition) -> Turn:
        return forecast.within_known_ground(position)

    def reference(self, position: DaePosition) -> list[Article]:
        return reference.articles(position)
