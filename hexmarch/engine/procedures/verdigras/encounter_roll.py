"""Step 3's roll: on which table, how the players' 2d6 is read on it, and when what it brings falls due."""

from msgspec.structs import replace

from hexmarch.engine import encounters, tables
from hexmarch.engine.chance import Stream
from hexmarch.engine.procedures.verdigras.day import VerdigrasPlay, VerdigrasPosition
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.rules import Outcome
from hexmarch.engine.table_choice import table_for
from hexmarch.engine.table_dice import carried_over, table_dice

CALLED = table_dice("2d6")  # The rule text's. The players are asked for it whatever the table, which is a secret.


def tables_today(position: VerdigrasPosition) -> tuple[str | None, str | None]:
    """By day, and by night."""
    target = position.progress.target or position.party.at
    return table_for(position, target), table_for(position, target, night=True)


def roll_for_the_day(play: VerdigrasPlay, total: int | None, *, as_called: bool) -> str:
    """Returns what the checklist shows of it."""
    if as_called and total is not None and total not in CALLED.totals:
        raise Impossible(f"2d6 runs from 2 to 12, not {total}.")
    target, shifts, die = play.progress.target or play.party.at, play.rules.watch.shifts, play.die(Stream.SECRET)
    by_day, by_night = tables_today(play)
    # Half fall by day and half by night. Where the night has a table of its own, that must be settled first.
    shift = die(2 * shifts) if by_night != by_day else None
    name = by_night if shift and shift <= shifts else by_day
    if name is None:
        rolled = CALLED.roll(die) if total is None else total
        play.note("Encounter", f"{rolled}, and you have no table for {target}. If they meet something: meet TEXT")
        return f"{rolled} · no table"
    found = encounters.roll(play, name, None if total is None else _on_its_dice(play, name, total, as_called=as_called))
    if found.kind is not Outcome.QUIET:
        found = encounters.freshened(play, found)
        shift = shift or die(2 * shifts)
        # A place can only be come upon by day, unless it is from the night's own table.
        in_daylight = shift > shifts or (found.kind is Outcome.SITE and name == by_day)
        found = replace(found, hex=target) if in_daylight else replace(found, shift=shift)
    encounters.hold(play, found)
    return f"{found.roll} · {found.kind}"


def _on_its_dice(play: VerdigrasPlay, name: str, total: int, *, as_called: bool) -> int:
    dice = tables.dice_of(play.rules.tables[name])
    if dice == CALLED and total in dice.totals:
        return total
    if not as_called:
        if total in dice.totals:
            return total
        if total not in CALLED.totals:
            raise Impossible(
                f"The {name} table takes a {dice.name}, from {dice.totals[0]} to {dice.totals[-1]}, not {total}."
            )
    carried = carried_over(total, CALLED, dice, play.die(Stream.SECRET))
    play.note("Encounter", f"{name} is rolled on {dice.name}, where the 2d6's {total} stands for {carried}.")
    return carried
