"""Rulings that move the party's clock without moving the party."""

from hexmarch.engine import falling_due, staying, weather
from hexmarch.engine.commands.arguments import KNOWN_SITE_HERE, number
from hexmarch.engine.commands.days import LAST_DAY
from hexmarch.engine.commands.grammar import Commands, keyword
from hexmarch.engine.commands.words import quote
from hexmarch.engine.events.journey import DaySet
from hexmarch.engine.events.time import Interrupted
from hexmarch.engine.play import Play
from hexmarch.engine.text import counted, joined
from hexmarch.engine.timers import Interruption

commands = Commands("Time")


@commands.add("stay", number("N", 1, 1000), keyword("fed"), keyword("rest"), keyword("at", KNOWN_SITE_HERE))
def stay(play: Play, days: int, fed: bool | None, rest: bool | None, site: str | None) -> None:
    """Let N dates pass in a dungeon or a town, on rations unless fed; with rest, each night is a long rest."""
    halt = falling_due.dawns_until_next(play) if falling_due.may_halt(play) else None
    passing = min(days, halt or days)
    staying.pass_days(play, passing, fed=bool(fed), rest=bool(rest), site=site or "")
    if left := days - passing:
        manner = joined("fed" if fed else "", "rest" if rest else "", f"at {quote(site)}" if site else "")
        play.emit(Interrupted(Interruption(f"Stay {counted(left, 'more day')}", joined(f"stay {left}", manner))))


@commands.add("day", number("N", 0, LAST_DAY))
def day(play: Play, number: int) -> None:
    """Correct the number of the day. Whatever it jumps over falls due."""
    before = play.party.day
    play.emit(DaySet(number))
    play.note("Date", f"Day {before} → {number}.")
    weather.follow_calendar(play)
    falling_due.after_renumbering(play, before)
