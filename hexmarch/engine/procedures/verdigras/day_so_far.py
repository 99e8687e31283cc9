"""What can be read off a Verdigras position: the DC, the band, the hexes left."""

from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.sheet_parts import EXHAUSTION
from hexmarch.engine.procedures.verdigras import arithmetic
from hexmarch.engine.procedures.verdigras.arithmetic import D20, Stride
from hexmarch.engine.procedures.verdigras.day import DayStage, Earned, Night, Plan, TravelAction, VerdigrasPosition
from hexmarch.engine.procedures.verdigras.rules import Edition
from hexmarch.engine.roster import FOOD, RATIONS, Member
from hexmarch.engine.rules import Source
from hexmarch.engine.world import Road


def travel_dc(position: VerdigrasPosition) -> int | None:
    """None until the day's card is known."""
    day = position.progress
    if day.stage <= DayStage.WEATHER:
        return None
    return arithmetic.travel_dc(day.base_dc, position.party.weather_modifier, day.ruled_dc)


def dc_working(position: VerdigrasPosition, *, for_players: bool = False) -> str:
    day, today, dc = position.progress, position.party.weather, travel_dc(position)
    if day.plan is None:
        return ""
    terrain = position.rules.terrains.get(day.terrain)
    base = f"{day.base_dc} {terrain.name if terrain else day.terrain}"
    if for_players and day.target and position.rating(day.target):
        base = f"{day.base_dc} {position.terrain_word(day.target)}"
    elif terrain and terrain.source is Source.FILLER and not for_players:
        base += " (filler)"
    if dc is None:
        return f"DC {base} + weather"
    if day.ruled_dc is not None:
        return f"DC {dc}, by the GM's ruling"
    weather = f" {'−' if today.modifier < 0 else '+'} {abs(today.modifier)} {today.card}" if today else ""
    return f"DC {dc} = {base}{weather}"


def edition(position: VerdigrasPosition) -> Edition:
    return position.rules.editions[position.setting("edition")]


def d20(position: VerdigrasPosition, member: Member, skill: str, *, assisted: bool = False) -> D20:
    return arithmetic.d20_for(member.bonus(skill), EXHAUSTION.of(member), edition(position), assisted=assisted)


def band(position: VerdigrasPosition) -> Earned | None:
    lead = position.progress.checks.get(TravelAction.LEAD)
    return lead.earned if lead else None


def stride(position: VerdigrasPosition) -> Stride:
    day, earned = position.progress, band(position)
    unled = int(day.stage > DayStage.ACTIONS)  # Forced past Lead the March, the party still has its first move.
    allowed = arithmetic.allowance(earned.hexes, position.party.extra_hexes) if earned else unled
    rolled = day.walked[: len(day.walked) - day.bonus_used]
    on_road = all(position.place(hex).road is Road.ROAD for hex in rolled)
    return Stride(allowed, len(day.walked), day.bonus_used, on_road, day.stopped)


def hexes_left(position: VerdigrasPosition) -> int:
    day = position.progress
    if day.stage > DayStage.MOVE or day.arrived or day.plan is Plan.HOLD:
        return 0
    ignores_stop = position.is_on("road_ignores_stop")
    return stride(position).hexes_left(position.rules.march.road_bonus, road_ignores_stop=ignores_stop)


def bound_for(position: VerdigrasPosition) -> Hex | None:
    """The hex that the first move must be to, unless a ruling has since put the party elsewhere."""
    day, state = position.progress, position.state
    declared = day.target if day.plan is Plan.DECLARE and not day.walked else None
    return declared if declared in state.world.layout.neighbours(state.party.at) else None


def succeeded(position: VerdigrasPosition, action: TravelAction) -> bool:
    check = position.progress.checks.get(action)
    return bool(check and check.success)


def saved_by_cooking(position: VerdigrasPosition) -> tuple[str, ...]:
    return RATIONS if position.is_on("meal_covers_water") else (FOOD,)


def max_hit_dice(position: VerdigrasPosition) -> bool:
    return position.progress.night is Night.INN or succeeded(position, TravelAction.COOK)


def watch_dc(position: VerdigrasPosition) -> int:
    threat = position.progress.threat
    return threat if threat is not None else travel_dc(position) or 0


def encounter_is_due(position: VerdigrasPosition) -> bool:
    day, pending = position.progress, position.party.pending
    if pending is None:
        return False
    if pending.shift is None:
        here = pending.hex == position.party.at and (day.plan is None or day.plan is Plan.HOLD or bool(day.walked))
        return here or pending.hex in day.walked
    return day.stage >= DayStage.WATCH
