"""The encounter that the hazard die brings: whose table it comes from, and where on a march it falls due."""

from msgspec.structs import replace

from hexmarch.engine import encounters
from hexmarch.engine.events.journey import EncounterHeld
from hexmarch.engine.hexes import Hex
from hexmarch.engine.party import Encounter
from hexmarch.engine.procedures.dae import arithmetic
from hexmarch.engine.procedures.dae.turn import DaePlay, DaePosition, TurnAction, TurnStage
from hexmarch.engine.table_choice import table_for

_DAYLIGHT = range(6, 18)


def is_night(position: DaePosition) -> bool:
    """By the hour at which the turn begins."""
    turn = min(position.progress.number, position.rules.clock.turns)
    return arithmetic.time_of(position, turn).hour not in _DAYLIGHT


def _table(position: DaePosition, hex: Hex) -> str | None:
    return table_for(position, hex, night=is_night(position))


def draw(play: DaePlay) -> None:
    hex = arithmetic.most_dangerous(play)
    play.proceed(encounter_at=hex)
    table = _table(play, hex)
    found = encounters.freshened(play, encounters.roll(play, table, certain=True)) if table else encounters.UNNAMED
    encounters.hold(play, _placed(play, found))


def _placed(position: DaePosition, encounter: Encounter) -> Encounter:
    """A march meets it at a hex. A party that stays where it is meets it as the turn ends."""
    turn = position.progress
    if turn.action is TurnAction.MOVE:
        return replace(encounter, hex=turn.encounter_at, shift=None)
    return replace(encounter, hex=None, shift=turn.number)


def _this_turns(position: DaePosition) -> Encounter | None:
    """The encounter that this turn's hazard brought, unless the GM has fired, dropped or deferred it."""
    turn, pending = position.progress, position.party.pending
    if pending is None or turn.encounter_at is None:
        return None
    return pending if pending.hex == turn.encounter_at or pending.shift == turn.number else None


def follow_the_path(play: DaePlay) -> None:
    """Between the hazard and the march, a ruling can change which hex is the most dangerous."""
    before, pending = play.progress.encounter_at, _this_turns(play)
    if before is None or pending is None or play.progress.stage is not TurnStage.RESOLVE:
        return
    if (hex := arithmetic.most_dangerous(play)) == before:
        return
    usual = _table(play, before)
    # One that the GM has re-rolled on a table of their own choosing is kept.
    if pending.table == usual and _table(play, hex) != usual:
        draw(play)
    else:
        play.proceed(encounter_at=hex)
        _move(play, _placed(play, pending))


def find_the_lost(play: DaePlay) -> None:
    pending, at = _this_turns(play), play.party.at
    if pending and pending.hex not in (None, at):
        play.proceed(encounter_at=at)
        _move(play, replace(pending, hex=at))


def _move(play: DaePlay, encounter: Encounter) -> None:
    play.emit(EncounterHeld(encounter))
    play.note("Encounter", f"It is now pending {encounters.when(play, encounter)}.")


def waits_here(position: DaePosition) -> bool:
    pending = position.party.pending
    return pending is not None and pending.hex == position.party.at


def waits_at_the_outset(position: DaePosition) -> bool:
    """One from an earlier turn has had its moment, and does not hold the party up as it leaves."""
    return waits_here(position) and _this_turns(position) is not None


def is_due(position: DaePosition) -> bool:
    turn, pending = position.progress, position.party.pending
    if pending is None:
        return False
    if pending.shift is not None:
        return turn.stage is TurnStage.END and turn.number <= pending.shift < turn.number + turn.length
    if waits_here(position):
        return True
    if _this_turns(position):
        # Once the march is over, the party has been through the hex, or is part of the way into it.
        return turn.stage is TurnStage.END and pending.hex not in turn.path
    return pending.hex in position.party.trail[1:]
