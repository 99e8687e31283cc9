"""Step 5: moving, hex by hex, and arriving."""

from msgspec.structs import replace

from hexmarch.engine import encounters, travel
from hexmarch.engine.commands.arguments import STEP
from hexmarch.engine.commands.grammar import Commands, many
from hexmarch.engine.events.journey import EncounterHeld
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Story
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.verdigras import closing_steps, day_so_far
from hexmarch.engine.procedures.verdigras.day import DayStage, Plan, VerdigrasPlay, VerdigrasPosition
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.world import Road

commands = Commands("Verdigras")

_HALTED = (
    "The harder ground ends the day's march.",
    "The going there is too hard for more.",
    "Hard country calls a halt.",
)


def _why_not(position: VerdigrasPosition, hex: Hex) -> str | None:
    day = position.progress
    if day.arrived:
        return "The party has arrived. To march on today: resume"
    if day.stage > DayStage.MOVE:
        return "The party has stopped for the night."
    if day.plan is Plan.HOLD:
        return "The party is staying put today."
    if day_so_far.bound_for(position) not in (None, hex):
        return f"The first move is to the declared hex, {day.target}."
    if day_so_far.hexes_left(position):
        return None
    return "Harder terrain has ended today's march." if day.stopped else "Today's hexes are used up."


@commands.add("move", many(STEP))
def move(play: VerdigrasPlay, hexes: list[Hex]) -> None:
    """Step 5: enter hexes, one after another."""
    closing_steps.open_stage(play, DayStage.MOVE)
    for hex in hexes:
        if reason := _why_not(play, hex):
            play.against_rules(reason)
        travel.check_step(play, play.party.at, hex)
        _step(play, hex)


def _step(play: VerdigrasPlay, hex: Hex) -> None:
    day, terrain = play.progress, play.rules.terrains[play.terrain_id(hex)]
    # A terrain is no harder than itself, though a house rule has raised its DC since the day began.
    harder, had_left = terrain.dc > day.base_dc and play.terrain_id(hex) != day.terrain, day_so_far.hexes_left(play)
    stride = day_so_far.stride(play).step(road=play.place(hex).road is Road.ROAD, harder=harder)
    pending = play.party.pending
    if day.plan is Plan.FOLLOW and not day.walked and pending and pending.hex == play.party.at:
        play.emit(EncounterHeld(replace(pending, hex=hex)))  # Only now is it known where the tracks lead.
    travel.enter(play, hex)
    play.proceed(
        walked=(*day.walked, hex),
        stopped=stride.stopped,
        bonus_used=stride.bonus_used,
        skipped=day.skipped - {DayStage.MOVE},
    )
    closing_steps.look_out(play, hex)
    closing_steps.cover_tracks(play)
    if harder and (had_left > 1 or (stride.on_road and not stride.bonus_used)) and not day_so_far.hexes_left(play):
        said = f"The going is harder here (DC {terrain.dc}, not {day.base_dc}), and the march ends."
        play.tell("Travel", said, story=Story(in_turn(play, *_HALTED), small_print=said))
    elif day_so_far.hexes_left(play) and not stride.rolled_left() and not stride.bonus_used:
        said = "Road all the way: the party can press on."
        play.tell("Travel", said, story=Story("", small_print=said))


@commands.add("arrive")
def arrive(play: VerdigrasPlay) -> None:
    """Step 5: the party has reached its destination, and needs no camp, watch or rest."""
    if play.progress.arrived:
        raise Impossible("The party has already arrived. The next day begins with: declare HEX")
    if play.progress.stage > DayStage.CAMP:
        play.against_rules("The party has already stopped for the night.")
    closing_steps.open_stage(play, DayStage.MOVE)
    closing_steps.check_moved(play)
    come_to_rest(play)


def come_to_rest(play: VerdigrasPlay) -> None:
    state = play.state
    known = travel.names_of(state.world.known_sites(state.party.at))
    story = Story(in_turn(play, "There they halt.", "There the march is done."))
    play.tell("Arrival", f"The party arrives at {known or play.named(state.party.at)}.", story=story)
    play.proceed(arrived=True)
    encounters.warn_if_pending(play)


@commands.add("resume")
def resume(play: VerdigrasPlay) -> None:
    """Step 5: go on with the same day after arriving."""
    if not play.progress.arrived:
        raise Impossible("There is nothing to resume: the party has not arrived.")
    play.proceed(arrived=False)
    play.tell("Travel", "The party takes to the road again.", story=Story(deed="take to the road again"))
