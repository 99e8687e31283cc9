"""The pending encounter, from its secret roll until the GM fires or drops it."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexmarch.engine import tables
from hexmarch.engine.chance import Stream
from hexmarch.engine.events.journey import EncounterHeld
from hexmarch.engine.facts import (
    EncounterPending,
)
from hexmarch.engine.party import Encounter
from hexmarch.engine.play import Play, Position
from hexmarch.engine.rows import RowRoller
from hexmarch.engine.rules import Outcome
from hexmarch.engine.table_names import ANYWHERE
from hexmarch.engine.text import clean_line

_TRIES_FOR_SOMETHING = 1000  # Enough for a d100 table with one row that is not quiet.
_TRIES_FOR_NOVELTY = 20
_TRIES_FOR_ITS_KIND = 60
_YOURS_TO_SAY = "You have no table here. Say what they meet: meet TEXT"

UNNAMED = Encounter("", 0, Outcome.THREAT, "")
"""The game has said that there is an encounter, and no table says what."""


def roll(
    play: Play, table_name: str, total: int | None = None, *, certain: bool = False, other_than: Encounter | None = None
) -> Encounter:
    """`certain` rolls again past quiet rows, for when something else has already said that there is an encounter."""
    table, die = play.rules.tables[table_name], play.die(Stream.SECRET)
    kept = None
    for tries in range(_TRIES_FOR_SOMETHING if certain and total is None else 1):
        rolled = total if total is not None else tables.roll_on(table, die)
        roller = RowRoller(play.rules, die)
        kind, parts = roller.row_at(table_name, rolled)
        found = Encounter(table_name, rolled, kind or Outcome.THREAT, parts.text, players=parts.players)
        if found.kind is not Outcome.QUIET:
            kept = found  # If the table has nothing else, the same again is better than a quiet row.
            # The GM's odds are their own, but our filler has no reason to repeat itself.
            stale = not table.is_the_gms and found.text in play.party.lately and tries < _TRIES_FOR_NOVELTY
            if not stale and (other_than is None or found.text != other_than.text):
                break
    for flaw in roller.flaws:
        play.note("Tables", flaw)
    return kept or found


def freshened(play: Play, found: Encounter) -> Encounter:
    """A row of our filler that was met lately gives way to another of its kind, so that the odds of each kind stand."""
    lately, freshest = play.party.lately, found
    if play.rules.tables[found.table].is_the_gms or found.text not in lately:
        return found
    for other in _our_rows(play, found.table):
        if other.kind is not found.kind:
            continue
        if other.text not in lately:
            freshest = other
            break
        if lately.index(other.text) > lately.index(freshest.text):  # Failing a new one, the one met longest ago.
            freshest = other
    return replace(found, text=freshest.text, players=freshest.players)


def _our_rows(play: Play, table_name: str) -> Iterator[Encounter]:
    """Rolled as they are wanted: on one of our tables, and then on the one that fits anywhere."""
    for name in dict.fromkeys([table_name, ANYWHERE]):
        if (table := play.rules.tables.get(name)) and not table.is_the_gms:
            yield from (roll(play, name) for _ in range(_TRIES_FOR_ITS_KIND))


def hold(play: Play, encounter: Encounter) -> None:
    """Log it for the GM, and keep it pending unless it is quiet."""
    rolled = "Your own" if encounter.text else "Not rolled"
    if table := play.rules.tables.get(encounter.table):
        rolled = f"{encounter.roll} on {encounter.table} ({table.source.label}), {encounter.kind}"
    if encounter.kind is Outcome.QUIET:
        play.note("Encounter", f"{rolled}: {summary(encounter)}")
        return
    if (earlier := play.party.pending) and earlier.text:
        play.note("Encounter", f"Never fired: {summary(earlier)}")
    play.emit(EncounterHeld(encounter))
    play.note("Encounter", EncounterPending(summary(encounter), rolled, when(play, encounter)))


def warn_if_pending(play: Play) -> None:
    if pending := play.party.pending:
        play.note("Encounter", EncounterPending(summary(pending)))


def carry_over(play: Play) -> None:
    """At dawn. It stays pending, but once its moment has passed it neither pauses a day nor fills the log."""
    pending = play.party.pending
    if pending is None or not (pending.shift or pending.hex):
        return
    warn_if_pending(play)
    if pending.shift or pending.hex in play.party.trail:
        play.emit(EncounterHeld(replace(pending, hex=None, shift=None)))


def summary(encounter: Encounter, for_a_table: str = "(a roll on the {} table)") -> str:
    """Its dice and its draws on other tables wait until it is fired."""
    return clean_line(tables.as_prose(encounter.text, for_a_table)) or _YOURS_TO_SAY


def when(position: Position, encounter: Encounter) -> str:
    if encounter.shift:
        return f"in {position.procedure.shift_name} {encounter.shift}"
    return f"at {encounter.hex}" if encounter.hex else "until fired or dropped"
