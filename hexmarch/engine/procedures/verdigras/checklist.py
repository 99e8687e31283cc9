"""The eight steps of a Verdigras day, with their working."""

from hexmarch.engine.procedures.sheet_parts import EXHAUSTION
from hexmarch.engine.procedures.verdigras import arithmetic, day_so_far, open_checks, prompts, roles
from hexmarch.engine.procedures.verdigras.day import (
    TRAVEL_ACTIONS,
    WATCH_SKILL,
    DayStage,
    Duty,
    Night,
    Plan,
    TravelAction,
    VerdigrasPosition,
)
from hexmarch.engine.procedures.verdigras.exhaustion import MAX_EXHAUSTION
from hexmarch.engine.text import counted, listed, percent
from hexmarch.engine.views import common_prompts
from hexmarch.engine.views.checklist import Checklist, Row, Step, Tone, status_of

_TITLES = ("Declare", "Weather", "Encounter", "Actions", "Move", "Camp", "Night watch", "Short rest")


def checklist(position: VerdigrasPosition) -> Checklist:
    day = position.progress
    duties = roles.duties(position) if day.stage <= DayStage.ACTIONS else roles.entered(position)
    current, prompt = prompts.prompt(position, duties)
    skipped = set(day.skipped)
    if day.plan is Plan.HOLD and not day.walked:
        skipped.add(DayStage.MOVE)
    if day.night is Night.INN and not day.watches:
        skipped.add(DayStage.WATCH)
    if day.arrived and day.stage <= DayStage.CAMP:
        skipped |= {DayStage.CAMP, DayStage.WATCH, DayStage.REST}
    summaries = _summaries(position, duties, current)
    rows = {
        DayStage.ACTIONS: _action_rows(position, duties),
        DayStage.CAMP: _cook_rows(position),
        DayStage.WATCH: _watch_rows(position),
    }
    steps = tuple(
        Step(
            stage,
            title,
            status_of(stage, current, skipped=stage in skipped),
            summaries.get(stage, ""),
            Tone.SECRET if stage is DayStage.ENCOUNTER else Tone.PLAIN,
            tuple(rows.get(stage, ()))
            if stage <= current or (stage is DayStage.WATCH and current is DayStage.CAMP)
            else (),
            sums_up_rows=stage in (DayStage.ACTIONS, DayStage.WATCH),
        )
        for stage, title in zip(DayStage, _TITLES, strict=True)
    )
    path = (first,) if (first := day_so_far.bound_for(position)) else ()
    marks = {
        hex: f"DC{position.rules.terrains[position.terrain_id(hex)].dc}" for hex in prompt.moves if position.rating(hex)
    }
    return Checklist(
        steps,
        prompt,
        notes=position.place(position.party.at).notes if day.walked and day.stage <= DayStage.CAMP else "",
        working=day_so_far.dc_working(position),
        alerts=(*common_prompts.alerts(position), *_collapses(position), *_proposal(position)),
        roles=roles.by_member(duties),
        path=path,
        reach=len(path),
        marks=marks | common_prompts.encounter_marks(position),
    )


def _summaries(position: VerdigrasPosition, duties: list[Duty], current: DayStage) -> dict[DayStage, str]:
    day, weather = position.progress, position.party.weather
    plans = {Plan.DECLARE: "", Plan.FOLLOW: "tracks from ", Plan.HOLD: "holding at "}
    takers = (f"{duty.who} {duty.action}s" for duty in duties if not duty.assists)
    nights = {Night.CAMP: "rations", Night.COOK: "a cooked meal", Night.INN: "at an inn", None: ""}
    return {
        DayStage.DECLARE: f"{plans[day.plan]}{position.named(day.target)}" if day.plan and day.target else "",
        DayStage.WEATHER: f"{weather.card} {weather.modifier:+}" if weather else "",
        DayStage.ENCOUNTER: day.encounter,
        DayStage.ACTIONS: ", ".join(takers) if current < DayStage.ACTIONS else _verdicts(position),
        DayStage.MOVE: _march(position),
        DayStage.CAMP: nights[day.night] + (" · max Hit Dice" if day_so_far.max_hit_dice(position) else ""),
        DayStage.WATCH: " · ".join(
            f"{watch.who} {watch.total}" for watch in sorted(day.watches, key=lambda one: one.shift)
        ),
    }


def _verdicts(position: VerdigrasPosition) -> str:
    checks = position.progress.checks
    marks = {True: " ✓", False: " ✗", None: ""}
    return " ".join(f"{one}{marks[checks[one].success]}" for one in TRAVEL_ACTIONS if one in checks)


def _march(position: VerdigrasPosition) -> str:
    day, left = position.progress, day_so_far.hexes_left(position)
    parts = [" ".join(map(str, day.walked))] if day.walked else []
    if day.arrived:
        parts.append("arrived")
    elif left:
        parts.append(f"{left} left" if day_so_far.stride(position).rolled_left() else f"+{left} for the road")
    elif day.stopped:
        parts.append("harder terrain")
    return " · ".join(parts)


def _action_rows(position: VerdigrasPosition, duties: list[Duty]) -> list[Row]:
    day, dc, members = position.progress, day_so_far.travel_dc(position) or 0, roles.able(position)
    takers = {duty.action: duty.who for duty in duties if not duty.assists}
    rows = []
    for action in TRAVEL_ACTIONS:
        helping = open_checks.helpers(duties, action)
        helped = f" with {listed(helping)}" if helping else ""
        if action in day.checks:
            rows.append(_check_row(position, action, helped))
        elif action in takers:
            roll = day_so_far.d20(position, members[takers[action]], action.skill, assisted=bool(helping))
            odds = "" if action is TravelAction.COVER else percent(roll.chance(dc))
            rows.append(Row(action.capitalize(), f"{takers[action]} {roll}{helped}", odds, slot=action))
            if action is TravelAction.LEAD:
                rows += _band_rows(position, roll, dc)
    if day.stage is DayStage.ACTIONS and (idle := open_checks.could_assist(position, duties)):
        rows.append(Row("", f"{idle[0]} is idle, and could assist with {idle[1].label}", tone=Tone.FAINT))
    return rows


def _earned(hexes: int, exhaustion: int) -> str:
    return f"{counted(hexes, 'hex')}, exhausted" if exhaustion else counted(hexes, "hex")


def _band_rows(position: VerdigrasPosition, roll: arithmetic.D20, dc: int) -> list[Row]:
    odds = [
        f"{percent(chance)} {_earned(arithmetic.allowance(band.hexes, position.party.extra_hexes), band.exhaustion)}"
        for band, chance in arithmetic.band_chances(position.rules, roll, dc)
        if chance
    ]
    return [Row("", " · ".join(odds[first : first + 2]), tone=Tone.FAINT) for first in range(0, len(odds), 2)]


def _check_row(position: VerdigrasPosition, action: TravelAction, helped: str = "") -> Row:
    check, band = position.progress.checks[action], day_so_far.band(position)
    text = f"{check.who} {check.working}".strip() + helped
    if check.dc is None:
        return Row(action.capitalize(), text, f"{check.total} to follow")
    outcome = " ✓" if check.success else " ✗"
    if action is TravelAction.LEAD and band:
        outcome = f": {_earned(day_so_far.stride(position).allowed, band.exhaustion)}"
    tone = Tone.GOOD if check.success else Tone.BAD
    return Row(action.capitalize(), text, f"{check.total} vs {check.dc}{outcome}", tone)


def _cook_rows(position: VerdigrasPosition) -> list[Row]:
    if TravelAction.COOK in position.progress.checks:
        return [_check_row(position, TravelAction.COOK)]
    chef = roles.able(position).get(position.progress.chef or "")
    if chef is None or not open_checks.can_cook(position):
        return []
    roll = day_so_far.d20(position, chef, TravelAction.COOK.skill)
    return [
        Row(
            "Cook",
            f"{chef.name} {roll}",
            percent(roll.chance(day_so_far.travel_dc(position) or 0)),
            slot=TravelAction.COOK,
        )
    ]


def _watch_rows(position: VerdigrasPosition) -> list[Row]:
    day, dc, members = position.progress, day_so_far.watch_dc(position), roles.able(position)
    if not day.watches and (day.night is Night.INN or day.arrived or day.stage < DayStage.ACTIONS):
        return []
    totals = {(watch.shift, watch.who): watch.total for watch in day.watches}
    rota, rows = roles.rota(position), []
    for shift, names in rota.items():
        if not names:
            rows.append(Row(f"Shift {shift}", "nobody", tone=Tone.FAINT))
        for who in names:
            member = position.party.find(who)
            stands = sum(who in others for others in rota.values())
            weary = ", no rest" if member and stands > arithmetic.free_shifts(member, position.rules) else ""
            if (total := totals.get((shift, who))) is not None:
                mark, tone = ("✓", Tone.GOOD) if total >= dc else ("✗", Tone.BAD)
                rows.append(Row(f"Shift {shift}", who + weary, f"{total} vs {dc} {mark}", tone))
            else:
                roll = day_so_far.d20(position, members[who], WATCH_SKILL)
                rows.append(
                    Row(
                        f"Shift {shift}",
                        f"{who} {roll}{weary}",
                        percent(roll.chance(dc)),
                        slot=open_checks.watch_id(shift, who),
                    )
                )
    return rows


def _proposal(position: VerdigrasPosition) -> list[Row]:
    if not position.progress.proposed:
        return []
    return [Row("Going without", "exhaustion is proposed (privation accept|waive)", tone=Tone.BAD, is_asked=True)]


def _collapses(position: VerdigrasPosition) -> list[Row]:
    halted_at = day_so_far.edition(position).halted_at
    return [
        Row(
            member.name,
            f"exhaustion {level}: {'dead, by the SRD' if level == MAX_EXHAUSTION else 'speed 0'}",
            tone=Tone.BAD,
        )
        for member in position.party.present
        if (level := EXHAUSTION.of(member)) >= halted_at
    ]
