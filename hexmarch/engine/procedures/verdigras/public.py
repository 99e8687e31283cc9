"""What the players may know of a Verdigras day. Whatever is not named here is secret."""

from msgspec.structs import replace

from hexmarch.engine.procedures.base import PublicSide
from hexmarch.engine.procedures.verdigras import day_so_far
from hexmarch.engine.procedures.verdigras.day import Check, Day, DayStage, Duty, TravelAction, VerdigrasPosition, Watch
from hexmarch.engine.views.checklist import Checklist, Prompt, Row, Status, Step, Tone

_COMMANDS = (
    *("declare", "follow", "hold", "weather", "encounter"),
    *("lead", "scout", "forage", "cover", "track", "assist", "role", "trail"),
    *("move", "arrive", "resume", "camp", "cook", "inn", "watch", "rota", "rest"),
    *("skip", "privation", "long-rest", "dc-of", "chance"),
)


def _rules(position: VerdigrasPosition) -> dict[str, object]:
    rules = position.rules
    return {"bands": rules.bands, "march": rules.march, "watch": rules.watch, "editions": rules.editions}


def _progress(position: VerdigrasPosition) -> Day:
    day = position.progress
    dc_is_told = position.party.weather is not None and day.stage > DayStage.WEATHER
    return Day(
        stage=day.stage,
        skipped=day.skipped - {DayStage.ENCOUNTER},
        plan=day.plan,
        target=day.target,
        terrain=day.terrain,
        base_dc=day.base_dc,
        ruled_dc=day.ruled_dc if dc_is_told else None,
        checks={action: _check(action, check) for action, check in day.checks.items()},
        assists=tuple(map(_duty, day.assists)),
        passed_over=day.passed_over,
        trail_told=day.trail_told,
        trail_leads_to=day.trail_leads_to,
        walked=day.walked,
        stopped=day.stopped,
        bonus_used=day.bonus_used,
        arrived=day.arrived,
        chef=day.chef,
        night=day.night,
        watches=tuple(Watch(watch.shift, watch.who, watch.total, line=0) for watch in day.watches),
        unwatched=day.unwatched,
        roles=tuple(map(_duty, day.roles)),
        rota=day.rota,
        proposed=day.proposed,
    )


def _check(action: TravelAction, check: Check) -> Check:
    """Track has no DC, because a false trail must look the same as a true one."""
    dc = None if action is TravelAction.TRACK else check.dc
    return Check(check.who, check.total, dc, check.working, earned=check.earned)


def _duty(duty: Duty) -> Duty:
    return Duty(duty.who, duty.action, duty.assists)


def _checklist(known: VerdigrasPosition) -> Checklist:
    listed = known.procedure.checklist(known)
    steps = tuple(_step(known, step) for step in listed.steps)
    working = day_so_far.dc_working(known, for_players=True)
    return replace(listed, steps=steps, working=working, prompt=_prompt(known, listed.prompt))


def _step(known: VerdigrasPosition, step: Step) -> Step:
    if step.number == DayStage.ENCOUNTER:
        return replace(step, summary="known to the GM" if step.status is Status.DONE else "", tone=Tone.FAINT)
    if track := known.progress.checks.get(TravelAction.TRACK):
        label = TravelAction.TRACK.capitalize()
        rows = (Row(label, row.text, str(track.total)) if row.label == label else row for row in step.rows)
        return replace(step, rows=tuple(rows))
    return step


def _prompt(known: VerdigrasPosition, prompt: Prompt) -> Prompt:
    offers = dict(prompt.offers)
    if "inn" in offers and not {"room", "stabling"} <= known.rules.prices.keys():
        offers["inn"] = replace(offers["inn"], label="Inn")
    asks_for_trail = "next" in offers and offers["next"].start.split() == ["trail"]
    say = "The GM gives the trail's direction." if asks_for_trail else prompt.say
    return replace(prompt, say=say, offers=offers)


SIDE = PublicSide(_COMMANDS, _rules, _progress, _checklist)
