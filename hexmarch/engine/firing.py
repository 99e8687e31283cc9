"""Firing an encounter: what the GM reads, and what the players are told."""

from msgspec.structs import replace

from hexmarch.engine.chance import Stream
from hexmarch.engine.events.journey import EncounterHeld, RowKept
from hexmarch.engine.facts import EncounterMet
from hexmarch.engine.log import OF_AN_ENCOUNTER
from hexmarch.engine.party import Encounter, FiredRow, MeetingDice
from hexmarch.engine.play import Play, Position
from hexmarch.engine.rows import Parts, RowRoller
from hexmarch.engine.rules import Outcome
from hexmarch.engine.text import clean_line


def rolled(play: Play, encounter: Encounter) -> Parts:
    roller = RowRoller(play.rules, play.die(Stream.SECRET))
    parts = roller.rolled(Parts(encounter.text, encounter.players))
    for flaw in roller.flaws:
        play.note("Tables", flaw)
    return Parts(clean_line(parts.text), clean_line(parts.players))


def fire(play: Play, encounter: Encounter, dice: MeetingDice, said: str | None) -> None:
    play.emit(EncounterHeld(None))
    text, players = rolled(play, encounter)
    told = EncounterMet(said or players)
    if told.words() == text:
        play.tell("Encounter", told, story=OF_AN_ENCOUNTER)
        play.procedure.meet(play, encounter, dice)
        return
    if text:
        play.note("Encounter", text)
    play.tell("Encounter", told, story=OF_AN_ENCOUNTER)
    # If only threats had to be noticed, the line on who noticed would give the row's kind away.
    play.procedure.meet(play, replace(encounter, kind=Outcome.THREAT), dice)
    play.emit(RowKept(FiredRow(text, play.state.lines)))


def just_withheld(position: Position) -> str | None:
    """The rolled text that the players were not told, until the log moves on."""
    fired = position.party.fired
    return fired.text if fired and fired.last_line == position.state.lines else None
