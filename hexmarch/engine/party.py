"""What is a party's own: its roster, its place, its date, the day in progress and a pending encounter."""

from collections.abc import Iterable
from typing import Any, Generic

from msgspec import Struct
from typing_extensions import TypeVar

from hexmarch.engine.deck import Weather
from hexmarch.engine.hexes import Hex
from hexmarch.engine.roster import Roster
from hexmarch.engine.rules import Outcome
from hexmarch.engine.timers import Interruption, Timer, Timers

FIRST_PARTY = "Party"
MAX_PARTIES = 100
LONGEST_PARTY_NAME = 40

P = TypeVar("P", default=Any)
"""A game's own record of how far the day has got."""


def needs_no_naming(name: str, members: Iterable[str]) -> bool:
    """Once its members are named, "Party" or "Ash's party" says no more."""
    return name == FIRST_PARTY or any(name == f"{member}'s party" for member in members)


def party_in_words(name: str) -> str:
    """The first party has no name in the story."""
    return "the others" if name == FIRST_PARTY else name


class Encounter(Struct, frozen=True):
    """Rolled, and a secret until the GM fires it."""

    table: str
    roll: int
    kind: Outcome
    text: str
    hex: Hex | None = None  # Where it falls due...
    shift: int | None = None  # ...or when. With neither, it waits for the GM.
    players: str = ""  # All that they are told of it; `text` is the GM's.


class MeetingDice(Struct, frozen=True):
    """What the GM has typed on firing an encounter. The app rolls the rest."""

    their_roll: int | None = None
    surprise: tuple[int, int] | None = None  # The party's die, and the others'.
    distance: int | None = None
    reaction: int | None = None
    modifier: int = 0  # To the reaction.


class FiredRow(Struct, frozen=True):
    """The rolled text of a fired encounter, kept for the GM to edit and tell."""

    text: str
    last_line: int  # Of the log, once it had been fired.


class Party(Roster, Generic[P], frozen=True, kw_only=True):
    progress: P
    name: str = FIRST_PARTY
    number: int = 1  # Parties are listed in the order that they were formed.
    day: int = 1
    date: int = 0  # Dates played through; unlike `day`, no ruling changes it.
    trail: tuple[Hex, ...] = (Hex(0, 0),)  # Today's hexes, from where the day began to where the party is.
    heading: str | None = None
    weather: Weather | None = None
    drew_weather: bool = False  # From the deck, and not from the record of another party's day.
    home: Hex | None = None
    goal: Hex | None = None
    route: tuple[Hex, ...] = ()
    pace: int = 0
    pace_today: int = 0
    pending: Encounter | None = None
    fired: FiredRow | None = None
    timers: Timers = ()
    due: tuple[Timer, ...] = ()  # Those that have fallen due, and that the GM has yet to see.
    interruption: Interruption | None = None
    lately: tuple[str, ...] = ()  # The texts of its last few encounters.
    amended: frozenset[int] = frozenset()  # Lines that the GM has reworded today, which the app must leave standing.
    line_ids: frozenset[str] = frozenset()  # Of today's public lines, so that a repeat gets an id of its own.
    numberings: frozenset[int] = frozenset({1})  # Each value that `day - date` has had, to find a day's date by.

    @property
    def at(self) -> Hex:
        return self.trail[-1]

    @property
    def weather_modifier(self) -> int:
        return self.weather.modifier if self.weather else 0

    @property
    def extra_hexes(self) -> int:
        return self.pace + self.pace_today
