"""What the players may know of a Dae Empire turn. Whatever is not named here is secret."""

from msgspec.structs import replace

from hexmarch.engine.procedures.base import PublicSide
from hexmarch.engine.procedures.dae.rules import Hazard, Meeting
from hexmarch.engine.procedures.dae.turn import DaePosition, Turn, TurnStage
from hexmarch.engine.rules import Source
from hexmarch.engine.views.checklist import Checklist, Row, Status, Step, Tone

_COMMANDS = (
    *("move", "explore", "forage", "enter", "camp", "sleep"),
    *("clear-path", "name-place", "hazard", "resolve", "continue", "found", "end", "skip", "eat"),
    *("weather", "odds-of"),
)

_BLANK_FACE = Hazard(name="", source=Source.FILLER)


def _rules(position: DaePosition) -> dict[str, object]:
    rules, meeting = position.rules, position.rules.meeting
    return {
        "clock": rules.clock,
        "speed": rules.speed,
        "forage": rules.forage,
        "hazards": dict.fromkeys(rules.hazards, _BLANK_FACE),
        "meeting": Meeting(
            source=meeting.source,
            surprise_in_6=meeting.surprise_in_6,
            yards=meeting.yards,
            surprised_yards=meeting.surprised_yards,
            reactions=() if meeting.source is Source.HOUSE else meeting.reactions,
        ),
    }


def _progress(position: DaePosition) -> Turn:
    turn = position.progress
    return Turn(
        stage=turn.stage,
        action=turn.action,
        path=turn.path,
        paused=turn.paused,
        waylaid=turn.waylaid,  # A halt is plain to see. Without this, they would be told of a point of interest.
        miles=turn.miles,
        site=turn.site,
        place_name=turn.place_name,
        length=turn.length,
        spent=turn.spent,
        bank=turn.bank,
        met=turn.met,
        asleep=turn.asleep,
        rest_owed=turn.rest_owed,
        weather_told=turn.weather_told,
    )


def _checklist(known: DaePosition) -> Checklist:
    listed, path = known.procedure.checklist(known), known.progress.path
    decide, hazard, *later = listed.steps
    if not all(map(known.rating, path)):
        # The sums take an unseen hex for the worst going, which would pass for the truth.
        unseen = Row("", "The way ahead is unknown.", tone=Tone.FAINT)
        decide = replace(decide, rows=(unseen,) if decide.rows else ())
        marks = {hex: mark for hex, mark in listed.marks.items() if hex != known.party.at and known.rating(hex)}
        listed = replace(listed, marks=marks, reach=len(path))
    steps = (decide, _hazard_step(known, hazard), *later)
    # How many hazard dice are due is a secret, so while the players watch, only the app can roll them.
    prompt = replace(listed.prompt, slots=tuple(check for check in listed.prompt.slots if check.id != "hazard"))
    return replace(listed, steps=steps, prompt=prompt, die_name="", die_source="", faces=())


def _hazard_step(known: DaePosition, step: Step) -> Step:
    """Without its dice, a check that is past would show as skipped."""
    if known.progress.stage <= TurnStage.HAZARD:
        return Step(step.number, step.title, step.status)
    return Step(step.number, step.title, Status.DONE, "known to the GM", Tone.FAINT)


SIDE = PublicSide(_COMMANDS, _rules, _progress, _checklist, bare_commands=("hazard",))
