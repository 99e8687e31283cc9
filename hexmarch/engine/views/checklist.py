"""A procedure's account of where play stands and what may happen next, in terms that fit any game."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from hexmarch.engine.hexes import Hex


class Status(StrEnum):
    DONE = "done"
    CURRENT = "current"
    TO_COME = "to come"
    SKIPPED = "skipped"


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    SECRET = "secret"
    FAINT = "faint"


class Row(Struct, frozen=True):
    """One line of working under a step."""

    label: str
    text: str
    result: str = ""
    tone: Tone = Tone.PLAIN
    slot: str = ""  # The id of the open slot that belongs on this line.
    is_asked: bool = False  # An alert that the prompt puts as its question, so that only a script needs it.


class Step(Struct, frozen=True):
    number: int
    title: str
    status: Status
    summary: str = ""
    tone: Tone = Tone.PLAIN
    rows: tuple[Row, ...] = ()
    sums_up_rows: bool = False  # The summary only repeats the rows, for when there is no room for them.


class Offer(Struct, frozen=True):
    """What a key does now: run commands as one undo, choose among further offers, or start a ruling for the GM."""

    label: str
    commands: tuple[str, ...] = ()
    choices: tuple["Offer", ...] = ()
    start: str = ""
    detail: str = ""
    before_a_call: tuple[str, ...] = ()  # Where it rolls a player's die along with the GM's, its commands up to that.
    also_called: str = ""  # More words that find it among choices.
    quiet: bool = False  # Its key works, but it is not worth room in the prompt just now.
    member: str = ""  # For one of a choice of members, their name.
    stem: tuple[str, ...] = ()  # For a move, its commands without the hex.
    previewed: bool = False  # It passes whole days, which the GM is shown first...
    instead: "Offer | None" = None  # ...with this other way to pass them.


class RollMode(StrEnum):
    NORMAL = "normal"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


class Call(Struct, frozen=True):
    """A roll that a player is asked to make. It holds nothing secret."""

    title: str
    who: str = ""
    skill: str = ""
    dice: str = "1d20"
    mode: RollMode = RollMode.NORMAL
    bonus: int = 0  # Less whatever the member's state takes off it...
    dc: int | None = None
    docked_for: str = ""  # ...and what to call that.


class OpenCheck(Struct, frozen=True):
    """An open check. Typed numbers are added to its last command; without them, the app rolls."""

    id: str
    ask: str
    commands: tuple[str, ...]
    call: Call | None = None
    offers: Mapping[str, Offer] = {}

    def filled(self, typed: str) -> tuple[str, ...]:
        return (*self.commands[:-1], f"{self.commands[-1]} {typed}".strip())


class Prompt(Struct, frozen=True):
    """`offers` are keyed by the id of an action in the app's table; "next" is Enter."""

    say: str = ""
    offers: Mapping[str, Offer] = {}
    slots: tuple[OpenCheck, ...] = ()
    moves: Mapping[Hex, Offer] = {}
    moves_from: Hex | None = None  # Where the direction keys start, if not from the party.
    moves_mean: str = "Go to"  # What Enter is said to do, with the cursor on one of them.
    held_back: tuple[OpenCheck, ...] = ()  # Open, but not to be filled until the prompt's question is answered.
    halted: bool = False  # No move is to be tried until then.

    @property
    def firing(self) -> tuple[str, ...]:
        """The commands of Enter, if that would fire an encounter."""
        next, fire = self.offers.get("next"), self.offers.get("fire")
        return fire.commands if next and fire and next.commands == fire.commands else ()

    @property
    def calls(self) -> list[Call]:
        """Those that are held back too, or a missing call would tell the players that something is due."""
        return [check.call for check in (*self.slots, *self.held_back) if check.call]

    def move_to(self, hex: Hex) -> Offer:
        """One that is not on offer is worded like the others, to be refused with its reason and perhaps forced."""
        stem = next((move.stem for move in self.moves.values() if move.stem), ("move",))
        return self.moves.get(hex) or Offer("", towards(stem, hex))


def towards(stem: tuple[str, ...], hex: Hex) -> tuple[str, ...]:
    return (*stem[:-1], f"{stem[-1]} {hex}")


class Face(Struct, frozen=True):
    """One side of a procedure's own die, shown beside the deck."""

    number: int
    name: str
    chance: float
    rolled: bool


class Checklist(Struct, frozen=True):
    steps: tuple[Step, ...]
    prompt: Prompt
    working: str = ""  # The sum that rules the moment, for the top line.
    clock: tuple[Step, ...] = ()  # The parts of the day, where the steps repeat within it.
    alerts: tuple[Row, ...] = ()
    coming: tuple[Row, ...] = ()  # The next few timers, each labelled with the time that it has left.
    notes: str = ""  # The GM's, on the party's hex, for as long as they bear on what happens next.
    roles: Mapping[str, str] = {}
    path: tuple[Hex, ...] = ()
    reach: int = 0
    marks: Mapping[Hex, str] = {}
    die_name: str = ""
    die_source: str = ""
    faces: tuple[Face, ...] = ()


def status_of(step: int, current: int, *, skipped: bool = False) -> Status:
    if skipped:
        return Status.SKIPPED
    return Status.DONE if step < current else Status.CURRENT if step == current else Status.TO_COME
