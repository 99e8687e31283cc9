"""Step 2: the hazard die, and meeting what it brings."""

from hexmarch.engine.chance import Stream
from hexmarch.engine.commands.arguments import number
from hexmarch.engine.commands.grammar import Commands, many, optional
from hexmarch.engine.dice import parse_dice
from hexmarch.engine.log import Paragraph, Story
from hexmarch.engine.party import MeetingDice
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.dae import arithmetic, hazard_encounter
from hexmarch.engine.procedures.dae.rules import Effect, Hazard
from hexmarch.engine.procedures.dae.turn import DaePlay, DaePosition, TurnAction, TurnStage
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.text import counted

commands = Commands("Dae Empire")

_SURPRISED = (
    "The party is caught unawares.",
    "It comes as a surprise.",
    "Nobody is ready for it.",
    "There is no warning.",
)
_SURPRISING = ("The party has the surprise.", "Surprise is on the party's side.", "The party is first to be ready.")


def check_decided(play: DaePlay) -> None:
    if play.progress.stage is TurnStage.DECIDE:
        raise Impossible("The turn has no action yet. Choose: move HEX..., explore, forage, enter, camp or sleep")


def in_effect(position: DaePosition) -> Hazard | None:
    """This turn's hazard, unless there is none or the party sleeps through it."""
    turn = position.progress
    hazard = position.rules.hazards.get(str(turn.hazard))
    return hazard if hazard and (hazard.asleep or turn.action is not TurnAction.SLEEP) else None


def pass_over(play: DaePlay) -> None:
    if play.progress.stage is TurnStage.HAZARD:
        if arithmetic.hazard_is_rolled(play):
            play.note("Skipped", "The hazard check: skipped.")
        play.proceed(stage=TurnStage.RESOLVE)


@commands.add("hazard", optional(many(number("DIE", 0, 1000))))
def hazard(play: DaePlay, typed: list[int]) -> None:
    """Step 2: the hazard die; give all the dice, or just the one kept."""
    check_decided(play)
    turn, count, sides = play.progress, arithmetic.hazard_dice(play), len(play.rules.hazards)
    if turn.stage > TurnStage.HAZARD:
        play.against_rules("This turn's hazard check is past.")
    if len(typed) not in (0, 1, count):
        advice = "Give them all, or the lowest." if count > 1 else "Give the hazard die alone."
        raise Impossible(f"This check is {counted(count, 'die', 'dice')}, not {len(typed)}. {advice}")
    if not all(1 <= face <= sides for face in typed):
        raise Impossible(f"The hazard die runs from 1 to {sides}.")
    if not typed and not arithmetic.hazard_is_rolled(play) and not play.forced:
        pass_over(play)
        return
    dice = typed or [play.die(Stream.SECRET)(sides) for _ in range(count)]
    play.proceed(stage=max(turn.stage, TurnStage.RESOLVE), dice=tuple(dice), hazard_taken_up=False)
    face = in_effect(play)
    rolled = f"{min(dice)} (lowest of {', '.join(map(str, dice))})" if len(dice) > 1 else str(dice[0])
    meaning = f"{face.name} ({face.source.label}). {face.text}" if face else "the party sleeps through it."
    play.note("Hazard", f"Turn {turn.number}: {rolled}, {meaning}".strip())
    if face and face.effect is Effect.ENCOUNTER:
        hazard_encounter.draw(play)


def suggests(position: DaePosition) -> Effect:
    """What this turn's hazard leaves to the GM, until they have taken it up."""
    hazard = in_effect(position)
    return hazard.effect if hazard and not position.progress.hazard_taken_up else Effect.NONE


def take_up(play: DaePlay, effect: Effect) -> None:
    if suggests(play) is effect:
        play.proceed(hazard_taken_up=True)


def meet(play: DaePlay, typed: MeetingDice) -> None:
    """Surprise, distance and reaction. The players see the first two; the mood is the GM's to play."""
    meeting, die = play.rules.meeting, play.die(Stream.SECRET)
    ours, theirs = typed.surprise or (die(6), die(6))
    party_surprised, others_surprised = ours <= meeting.surprise_in_6, theirs <= meeting.surprise_in_6
    dice = meeting.surprised_yards if party_surprised or others_surprised else meeting.yards
    yards = parse_dice(dice).roll(die).total if typed.distance is None else typed.distance
    surprise = {
        (False, False): "Neither side is surprised",
        (True, False): "The party is surprised",
        (False, True): "The party has the surprise",
        (True, True): "Both sides are surprised",
    }[party_surprised, others_surprised]
    said = f"{surprise}, at {yards} yards."
    sentence = ""
    if party_surprised and not others_surprised:
        sentence = in_turn(play, *_SURPRISED)
    elif others_surprised and not party_surprised:
        sentence = in_turn(play, *_SURPRISING)
    play.tell("Encounter", said, story=Story(sentence, small_print=said, paragraph=Paragraph.TOPIC))
    rolled = typed.reaction or die(6) + die(6)
    total = rolled + typed.modifier
    reaction = next((one for one in meeting.reactions if total <= one.up_to), meeting.reactions[-1]).text
    mood = f"{total} ({rolled}{typed.modifier:+})" if typed.modifier else str(total)
    dice = dice if typed.distance is None else "as you gave it"
    play.note(
        "Encounter", f"Reaction {mood}: {reaction}. Surprise dice: party {ours}, others {theirs}; distance {dice}."
    )
