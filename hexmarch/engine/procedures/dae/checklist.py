"""The four steps of a Dae Empire turn, under the clock of the day."""

from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.articles import source_of
from hexmarch.engine.procedures.dae import arithmetic, hazards, prompts
from hexmarch.engine.procedures.dae.turn import DaePosition, TurnAction, TurnStage
from hexmarch.engine.procedures.sheet_parts import MOVE
from hexmarch.engine.text import counted, percent
from hexmarch.engine.views import common_prompts
from hexmarch.engine.views.checklist import Checklist, Face, Prompt, Row, Status, Step, Tone, status_of


def checklist(position: DaePosition) -> Checklist:
    turn, prompt = position.progress, prompts.prompt(position)
    steps = arithmetic.legs(position, turn.path)
    miles = arithmetic.miles_left(position)
    reached, _ = arithmetic.reach(steps, miles)
    count, sides = arithmetic.hazard_dice(position), len(position.rules.hazards)
    slowest = arithmetic.slowest(position)
    alerts = common_prompts.alerts(position)
    if turn.rest_owed:
        alerts.append(Row("Forced march", "A day of rest is owed: a camp, sleep and no march", tone=Tone.BAD))
    speed = arithmetic.miles_a_turn(position, position.party.extra_hexes)
    return Checklist(
        _steps(position, _path_rows(position, steps, miles)),
        prompt,
        working=f"{counted(speed, 'mile')} a turn at {MOVE.of(slowest)}'",
        clock=_clock(position),
        alerts=tuple(alerts),
        notes=position.place(position.party.at).notes if _notes_matter(position) else "",
        roles={one.name: f"{MOVE.of(one)}'{' pace' if one is slowest else ''}" for one in position.party.present},
        path=turn.path,
        reach=reached,
        marks=_marks(position, prompt, steps) | common_prompts.encounter_marks(position),
        die_name="Hazard die" + ("", ", lower of 2", ", lowest of 3")[count - 1],
        faces=tuple(
            Face(
                face,
                position.rules.hazards[str(face)].name,
                arithmetic.chance_lowest_is(face, count, sides),
                face == turn.hazard,
            )
            for face in range(1, sides + 1)
        ),
        die_source=source_of(*position.rules.hazards.values()).label,
    )


def _notes_matter(position: DaePosition) -> bool:
    """From entering a hex until the party has chosen what to do there, and while it is searched."""
    turn = position.progress
    if turn.action is None:
        return turn.spent[-1:] == (TurnAction.MOVE,)
    return turn.action is TurnAction.EXPLORE or (turn.action is TurnAction.MOVE and turn.stage is TurnStage.END)


def _clock(position: DaePosition) -> tuple[Step, ...]:
    turn = position.progress
    actions = [*turn.spent, *[turn.action] * turn.length]
    return tuple(
        Step(
            number,
            str(arithmetic.time_of(position, number)),
            status_of(number, turn.number),
            str(actions[number - 1] or "") if number <= len(actions) else "",
        )
        for number in range(1, position.rules.clock.turns + 1)
    )


def _path_rows(position: DaePosition, steps: list[arithmetic.Leg], miles: float) -> tuple[Row, ...]:
    turn = position.progress
    if not turn.path or turn.stage is TurnStage.END:
        return ()
    reached, left = arithmetic.reach(steps, miles)
    end = position.named(turn.path[reached - 1]) if reached else "no hex yet"
    rest = f"{left:g} mi {'banked' if reached < len(steps) else 'spare'}"
    rows = [
        Row("Miles", f"{' + '.join(f'{step.miles:g}' for step in steps)} of {miles:g}"),
        Row("Reach", end, rest if left else ""),
    ]
    if odds := arithmetic.lost_in_6(position):
        rows.append(Row("Lost", f"{odds} in 6", percent(odds / 6), Tone.BAD))
    return tuple(rows)


def _steps(position: DaePosition, path_rows: tuple[Row, ...]) -> tuple[Step, ...]:
    turn, clock, face = position.progress, position.rules.clock, hazards.in_effect(position)
    unrolled = not turn.dice and (turn.stage > TurnStage.HAZARD or not arithmetic.hazard_is_rolled(position))
    current = TurnStage.RESOLVE if turn.paused or (unrolled and turn.stage is TurnStage.HAZARD) else turn.stage
    decided = f"{turn.action} {' '.join(map(position.world.name_of, turn.path))}".strip() if turn.action else ""
    rolled = f"{', '.join(map(str, sorted(turn.dice)))} · {face.name if face else 'slept through'}" if turn.dice else ""
    meaning = (Row("", face.text, tone=Tone.SECRET),) if face and face.text else ()
    odds = f"{arithmetic.forage_in_6(position)} in 6" if turn.action is TurnAction.FORAGE else ""
    budget = (
        f"march {turn.taken(TurnAction.MOVE)}/{clock.marches} · camp {turn.taken(TurnAction.CAMP)}/1"
        f" · sleep {turn.taken(TurnAction.SLEEP)}/{clock.sleeps}"
    )
    banked = (
        (Row("Banked", f"{counted(turn.bank.miles, 'mile')} towards {position.world.name_of(turn.bank.path[0])}"),)
        if turn.bank and turn.bank.miles
        else ()
    )
    return (
        Step(1, "Decide", status_of(TurnStage.DECIDE, current), decided, rows=path_rows),
        Step(2, "Hazard", status_of(TurnStage.HAZARD, current, skipped=unrolled), rolled, Tone.SECRET, meaning),
        Step(3, "Resolve", status_of(TurnStage.RESOLVE, current), turn.outcome or odds, rows=banked),
        Step(
            4,
            "End of turn",
            Status.CURRENT if current is TurnStage.END else Status.TO_COME,
            rows=(Row("", budget, tone=Tone.FAINT),),
        ),
    )


def _marks(position: DaePosition, prompt: Prompt, steps: list[arithmetic.Leg]) -> dict[Hex, str]:
    """The miles that each hex of the path costs, or would cost next, and on the party the odds of getting lost."""
    turn, start = position.progress, prompt.moves_from or position.party.at
    miles = {
        hex: arithmetic.leg(position, start, hex, arithmetic.terrain_at(position, hex)).miles
        for hex in prompt.moves
        if position.rating(hex)
    }
    miles |= {hex: step.miles for hex, step in zip(turn.path, steps, strict=True)}
    marks = {hex: f"{cost:g}mi" if cost.is_integer() else f"{cost:.1f}" for hex, cost in miles.items()}
    return marks | ({position.party.at: f"{arithmetic.lost_in_6(position)}/6"} if turn.path else {})
