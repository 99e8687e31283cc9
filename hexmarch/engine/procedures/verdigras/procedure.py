"""Verdigras, behind the interface that every game shares."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from hexmarch.engine import supplies
from hexmarch.engine.commands.grammar import Command
from hexmarch.engine.hexes import Hex
from hexmarch.engine.party import Encounter, MeetingDice, Party
from hexmarch.engine.paths import Costs
from hexmarch.engine.procedures.base import Article, Procedure, RouteStart, SplitDay, TripOdds
from hexmarch.engine.procedures.sheet_parts import (
    CON,
    EXHAUSTION,
    MOVE,
    PROVISIONS,
    RESTED,
    SKILLS,
    TRANCE,
    UNUSED_SKILLS,
    member_status,
)
from hexmarch.engine.procedures.verdigras import (
    actions,
    checklist,
    closing_steps,
    day_so_far,
    forecast,
    lookups,
    marching,
    night,
    noticing,
    parting,
    privation,
    recovery,
    reference,
    routing,
    setting_out,
    skipping,
    uneventful,
)
from hexmarch.engine.procedures.verdigras.day import (
    WATCH_SKILL,
    Day,
    DayStage,
    TravelAction,
    VerdigrasPlay,
    VerdigrasPosition,
)
from hexmarch.engine.procedures.verdigras.keys import KEYS
from hexmarch.engine.procedures.verdigras.public import SIDE
from hexmarch.engine.procedures.verdigras.rules import VerdigrasRules
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import Member
from hexmarch.engine.rules import Outcome
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.views.checklist import Checklist

_STEPS = (setting_out, actions, marching, night, uneventful, privation, recovery, skipping, lookups)


class Verdigras(Procedure):
    name = "verdigras"
    rule_pack = Path("verdigras.toml")
    rules_type = VerdigrasRules
    progress_type = Day
    commands: Mapping[str, Command] = {name: command for module in _STEPS for name, command in module.commands.items()}
    sheet = SheetLayout(
        skills=SKILLS,
        fields=(CON, replace(MOVE, quiet=True), TRANCE),
        counters=(EXHAUSTION,),
        supplies=(PROVISIONS,),
        unused_skills=UNUSED_SKILLS,
    )
    forecasts = (EXHAUSTION.name,)
    public = SIDE
    keys = KEYS
    weather_counts = True
    rolls: Mapping[str, str] = {"Encounter": "2d6"}
    checks = {action.label: action.skill for action in TravelAction} | {"Night Watch": WATCH_SKILL}

    def shifts(self, position: VerdigrasPosition) -> range:
        return range(1, position.rules.watch.shifts + 1)

    def is_night(self, position: VerdigrasPosition) -> bool:
        return position.progress.stage >= DayStage.WATCH

    def here_and_now(self, position: VerdigrasPosition, encounter: Encounter) -> Encounter:
        if self.is_night(position):
            return replace(encounter, hex=None, shift=noticing.shift_now(position))
        return super().here_and_now(position, encounter)

    def before_command(self, play: VerdigrasPlay, name: str) -> None:
        privation.lapse(play, name)

    def settle(self, play: VerdigrasPlay) -> None:
        setting_out.tell_conditions(play)
        actions.judge_again(play)

    def leave_day(self, play: VerdigrasPlay) -> None:
        privation.lapse(play)  # For a party that waits to merge, while another is in play.
        privation.check_answered(play)
        if play.progress.stage is DayStage.ACTIONS:
            closing_steps.land(play, 0, 0)
        if play.progress.arrived:
            supplies.feed(play)

    def rest_overnight(self, play: VerdigrasPlay) -> None:
        recovery.recover(play)

    def before_dawn(self, play: VerdigrasPlay, days_without: Mapping[str, Mapping[str, int]]) -> None:
        night.turn_over(play, days_without)

    def split_day(self, position: VerdigrasPosition, leaving: Collection[str]) -> SplitDay:
        return parting.split(position, leaving)

    def how_far(self, progress: Day) -> tuple[int, ...]:
        return parting.how_far(progress)

    def catch_up(self, play: VerdigrasPlay, ahead: Day) -> None:
        parting.catch_up(play)

    def join_day(self, play: VerdigrasPlay, other: Party[Day], ahead: Party[Day]) -> None:
        parting.join(play, other.progress, ahead)

    def take_in(self, play: VerdigrasPlay, theirs: Day) -> None:
        parting.take_in(play, theirs)

    def meet(self, play: VerdigrasPlay, encounter: Encounter, dice: MeetingDice) -> None:
        if dice != MeetingDice(their_roll=dice.their_roll):
            raise Impossible("Verdigras rolls no surprise, distance or reaction. For their Stealth: fire vs N")
        if encounter.kind is Outcome.THREAT:
            noticing.meet(play, encounter, dice.their_roll)

    def rename(self, play: VerdigrasPlay, old: str, new: str) -> None:
        day = play.progress

        def named(name: str) -> str:
            return new if name == old else name

        play.proceed(
            checks={action: replace(check, who=named(check.who)) for action, check in day.checks.items()},
            rota={shift: tuple(map(named, names)) for shift, names in day.rota.items()},
            chef=day.chef and named(day.chef),
            **{
                field: tuple(replace(record, who=named(record.who)) for record in getattr(day, field))
                for field in ("assists", "watches", "roles", "proposed", "relieved")
            },
        )

    def checklist(self, position: VerdigrasPosition) -> Checklist:
        return checklist.checklist(position)

    def status(self, position: VerdigrasPosition) -> dict[str, object]:
        day = position.progress
        return {
            "dc": day_so_far.travel_dc(position) if position.party.weather or day.checks else None,
            "hexes_left": day_so_far.hexes_left(position),
            "max_hit_dice": day_so_far.max_hit_dice(position),
            "arrived": day.arrived,
            "checks": {
                action: {"who": check.who, "total": check.total, "dc": check.dc, "success": check.success}
                for action, check in day.checks.items()
            },
            "watches": [{"shift": watch.shift, "who": watch.who, "total": watch.total} for watch in day.watches],
        }

    def effects_on(self, position: VerdigrasPosition, member: Member) -> list[str]:
        level = EXHAUSTION.of(member)
        effect = [day_so_far.edition(position).effects[level - 1]] if level else []
        return [*filter(None, effect), *([] if RESTED.of(member) else ["no short rest"])]

    def member_status(self, member: Member) -> dict[str, object]:
        return member_status(member)

    def terrain_effect(self, position: VerdigrasPosition, terrain: str) -> str:
        rated = position.rules.terrains[terrain]
        return f"DC {rated.dc}" if rated.passable else "impassable"

    def costs(self, position: VerdigrasPosition) -> Costs:
        return routing.costs(position)

    def route_start(self, position: VerdigrasPosition) -> RouteStart:
        return routing.route_start(position)

    def trip_odds(self, position: VerdigrasPosition, path: Sequence[Hex]) -> TripOdds:
        return forecast.trip_odds(position, path)

    def within_known_ground(self, position: VerdigrasPosition) -> Day:
        return forecast.within_known_ground(position)

    def reference(self, position: VerdigrasPosition) -> list[Article]:
        return reference.articles(position)
