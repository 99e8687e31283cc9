"""The line of commands that makes a campaign: appending to it, and finding the state at any step of it."""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import filterfalse
from typing import NamedTuple, TypeVar

from msgspec import DecodeError
from msgspec.structs import replace

from hexmarch.engine.events import prep
from hexmarch.engine.events.campaign import LineMended, Logged
from hexmarch.engine.events.event import Event, replay
from hexmarch.engine.events.world import LabelRated, MapLaid, MapPatched
from hexmarch.engine.log import Line
from hexmarch.engine.own_rules import NO_OWN_RULES, OwnRules
from hexmarch.engine.party import Party
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.state import State, empty_state
from hexmarch.engine.text import clean_line
from hexmarch.engine.world import Place, World
from hexmarch.journal import snapshots
from hexmarch.journal.codec import Codec, SavedLine, decode_line, encode_line, pack, unpack
from hexmarch.journal.log_reader import LogReader
from hexmarch.journal.nights import Nights
from hexmarch.journal.store import Damaged, SqlRow, Store
from hexmarch.journal.stretches import Stretches

T = TypeVar("T")

FOUNDING_STEP = 1
_LARGE_ENTRY = 20_000  # In bytes. Such an import is worth a snapshot, to save reading it at each undo.
_MAP_EVENTS = (MapLaid, MapPatched, LabelRated)
_RULES_KEPT = 50  # They share all but what each step changed.


class Head(NamedTuple):
    step: int = 0
    steps: int = 0  # Those that can be redone included, and likewise `lines`.
    serial: int = 0  # Of the entry written last, which tells one branch from another of the same length.
    lines: int = 0
    leaps: tuple[tuple[int, int], ...] = ()  # Where each `undo to` landed, and the step that one `redo` returns to.


class JournalEntry(NamedTuple):
    step: int
    serial: int
    map_step: int  # The latest entry that laid or changed the imported map.
    rules_step: int  # The latest that changed the campaign's own rules, or 0.
    command: str
    events: bytes


def _changes_rules(event: Event) -> bool:
    return type(event).__module__ == prep.__name__


def _shared(laid: MapLaid) -> MapLaid:
    """Most hexes of a large map are one of a few, so they share."""
    alike: dict[Place, Place] = {}
    return replace(laid, places={hex: alike.setdefault(place, place) for hex, place in laid.places.items()})


def _is_past(state: State, party: str, until: int | None) -> bool:
    return party in state.merged_away or (until is not None and state.party_named(party).day > until)


class History:
    """Every method runs inside the caller's transaction."""

    def __init__(self, store: Store, procedure: Procedure) -> None:
        self._store = store
        self._game = procedure.name
        self._stretches = Stretches(store)
        self.nights = Nights(store)
        self._codec = Codec(procedure.progress_type)
        self._decode_snapshot = lru_cache(maxsize=1)(self._codec.decode_state)  # One undo after another reads the same.
        self._nothing: State = empty_state(procedure.progress_type())
        self._maps: dict[int, World] = {}  # By serial: the map as it was laid, and as it was last asked for.
        self._own_rules: dict[int, OwnRules] = {}  # By serial, the latest few.

    def head(self) -> Head:
        ((_, game, step, steps, serial, lines, leaps),) = self._run("head", "id", 1, 1)
        if game != self._game:
            raise Impossible(
                f'{self._store.path} is a game of "{game}", not of "{self._game}". A campaign cannot change its rules.'
            )
        return Head(step, steps, serial, lines, tuple((landed, left) for landed, left in unpack(leaps)))

    def move_head(self, head: Head) -> None:
        self._store.put("head", 1, self._game, head.step, head.steps, head.serial, head.lines, pack(head.leaps))

    def entries(self, first: int, last: int) -> list[JournalEntry]:
        return [JournalEntry(*row) for row in self._run("entries", "step", first, last)]

    def step_of_line(self, number: int) -> int:
        return self._written(number)[0]

    def append(self, head: Head, command: str, events: Sequence[Event], after: State) -> None:
        """Add a step after the head's."""
        if head.step < head.steps:
            self._abandon(head)
        step, serial = head.step + 1, head.serial + 1
        changes_map = any(isinstance(event, _MAP_EVENTS) for event in events)
        map_step = step if changes_map else self.entries(head.step, head.step)[0].map_step
        rules_step = step if any(map(_changes_rules, events)) else self._rules_step(head.step)
        entry = JournalEntry(step, serial, map_step, rules_step, command, self._codec.encode_events(events))
        self._store.put("entries", *entry)
        for event in events:
            if isinstance(event, Logged):
                self._write(step, SavedLine(event.line))
                self._stretches.add(event.line)
                self.nights.add(event.line, minute=int(time.time() // 60))
            elif isinstance(event, LineMended):
                logged, (line, mends) = self._written(event.number)
                self._write(logged, SavedLine(line, (*mends, (step, event.text))))
        if step in (FOUNDING_STEP, snapshots.last_due(step)) or len(entry.events) > _LARGE_ENTRY:
            self._snapshot(step, after)
            self._thin_snapshots(step)
        self.move_head(Head(step, step, serial, after.lines))

    def rewind(self, head: Head) -> State:
        """Move the head back or forward. Far back, a fresh snapshot keeps the next undo quick."""
        self.move_head(head)
        due = snapshots.last_due(head.step)
        if due and not self._store.rows("snapshots", "step = ?", due):
            self._snapshot(due, self._replayed(due))
        return self.state_at(head.step)

    def make_snapshots_again(self) -> None:
        """From the entries alone, so that a migration need not rewrite them."""
        head, state = self.head(), self._nothing
        self._store.delete("snapshots", "1")
        for entry in self.entries(FOUNDING_STEP, head.steps):
            state = replay(state, self._events(entry)).with_world(imported={}, said={})
            due = entry.step == snapshots.last_due(entry.step) and snapshots.is_worth_keeping(entry.step, head.step)
            if due or entry.step in (FOUNDING_STEP, head.step):
                self._snapshot(entry.step, state)

    def make_stretches_again(self) -> None:
        head = self.head()
        self._store.delete("stretches", "1")
        for line in self.all_lines(head.step, 1, head.lines):
            self._stretches.add(line)

    def _snapshot(self, step: int, state: State) -> None:
        self._store.put("snapshots", step, self._codec.encode_state(state))

    def _thin_snapshots(self, head: int) -> None:
        for step in self._store.keys("snapshots"):
            if step != FOUNDING_STEP and not snapshots.is_worth_keeping(step, head):
                self._store.delete("snapshots", "step = ?", step)

    def _abandon(self, head: Head) -> None:
        """What could have been redone leaves the game and the log."""
        for entry in reversed(self.entries(head.step + 1, head.steps)):
            for event in reversed(self._events(entry)):
                if isinstance(event, Logged):
                    self._store.delete("lines", "number = ?", event.line.number)
                    self._stretches.remove(event.line)
                    self.nights.remove(event.line)
                elif isinstance(event, LineMended):
                    logged, (line, mends) = self._written(event.number)
                    self._write(logged, SavedLine(line, mends[:-1]))
        for table in ("entries", "snapshots", "pictures"):
            self._store.delete(table, "step > ?", head.step)

    def state_at(self, step: int) -> State:
        state, mapped = self._replayed(step), self._map_at(self.entries(step, step)[0].map_step)
        state = state.with_world(imported=mapped.imported, said=mapped.said)
        return replace(state, own=self._own_rules_at(step))

    def party_after(self, line: Line, until: int | None) -> Party:
        """A line's party as its command left it, or as it last stood before that command took it past a day or away."""
        step = self.step_of_line(line.number)
        state = self._replayed(step - 1) if step > FOUNDING_STEP else self._nothing
        for event in filterfalse(_changes_rules, self._events(self.entries(step, step)[0])):
            after = event.apply(state)
            if state.lines >= line.number and _is_past(after, line.party, until):
                break
            state = after
        return state.party_named(line.party)

    def _rules_step(self, step: int) -> int:
        return self.entries(step, step)[0].rules_step if step else 0

    def _own_rules_at(self, step: int) -> OwnRules:
        """From the entries that changed them, going back only as far as one that is remembered."""
        own, unread = NO_OWN_RULES, []
        while step := self._rules_step(step):
            (entry,) = self.entries(step, step)
            if entry.serial in self._own_rules:
                own = self._own_rules[entry.serial]
                break
            unread.append(entry)
            step -= 1
        for entry in reversed(unread):
            own = replay(replace(self._nothing, own=own), filter(_changes_rules, self._events(entry))).own
            self._own_rules[entry.serial] = own
            if len(self._own_rules) > _RULES_KEPT:
                del self._own_rules[next(iter(self._own_rules))]
        return own

    def _replayed(self, step: int) -> State:
        """All but the imported map and the campaign's own rules, which no other event reads."""
        nearest = self._store.rows("snapshots", "step <= ? ORDER BY step DESC LIMIT 1", step)
        if not nearest or nearest[0][0] > step:
            raise Damaged(self._store.path, "a snapshot is missing")
        since, data = nearest[0]
        state = self._read(self._decode_snapshot, data)
        events = (event for entry in self.entries(since + 1, step) for event in self._events(entry))
        return replay(state, (event for event in events if not _changes_rules(event)))

    def lines(self, step: int, first: int, last: int) -> list[Line]:
        """The log as it had been mended by a step, without its struck lines."""
        return [line for line in self.all_lines(step, first, last) if not line.struck]

    def all_lines(self, step: int, first: int, last: int) -> list[Line]:
        """With the struck ones, whose moves a view still needs."""
        rows = self._run("lines", "number", max(1, first), min(last, self.head().lines))
        return [self._read(decode_line, data).at(step) for _, _, data in rows]

    def reader(self, step: int, last: int, owners: Sequence[str] = ()) -> LogReader:
        """Of the log as it stood at a step, which ended at `last`."""
        last = min(last, self.head().lines)  # Another window may have undone some, and played on.
        return LogReader(partial(self.all_lines, step), last, self._stretches, owners)

    def _map_at(self, step: int) -> World:
        """The imported map, from the entry that laid it and those that have changed it since."""
        (entry,) = self.entries(step, step)
        wanted = entry.serial
        changes: list[Event] = []
        while entry.serial not in self._maps:
            events = [event for event in self._events(entry) if isinstance(event, _MAP_EVENTS)]
            if laid := [event for event in events if isinstance(event, MapLaid)]:
                self._maps = {entry.serial: _shared(laid[-1]).apply(self._nothing).world}
            else:
                changes[:0] = events
                earlier = self.entries(entry.step - 1, entry.step - 1)[0].map_step
                (entry,) = self.entries(earlier, earlier)
        world = replay(replace(self._nothing, world=self._maps[entry.serial]), changes).world
        self._maps = dict([next(iter(self._maps.items())), (wanted, world)])
        return world

    def _events(self, entry: JournalEntry) -> list[Event]:
        return self._read(self._codec.decode_events, entry.events)

    def _read(self, decode: Callable[[bytes], T], data: bytes) -> T:
        try:
            return decode(data)
        except DecodeError as error:  # Its seal is whole, so the disk is not to blame.
            raise Impossible(
                f"{self._store.path} holds a record that this version cannot read ({clean_line(str(error))[:120]})."
                " If it was played in a newer Hexmarch, upgrade. If not, this is a fault in Hexmarch: please report it."
            ) from error

    def _written(self, number: int) -> tuple[int, SavedLine]:
        ((_, step, data),) = self._run("lines", "number", number, number)
        return step, self._read(decode_line, data)

    def _write(self, step: int, written: SavedLine) -> None:
        self._store.put("lines", written.line.number, step, encode_line(written))

    def _run(self, table: str, key: str, first: int, last: int) -> list[SqlRow]:
        """Rows numbered from `first` to `last`, every one of them."""
        rows = self._store.rows(table, f"{key} BETWEEN ? AND ? ORDER BY {key}", first, last)
        if [row[0] for row in rows] != list(range(first, last + 1)):
            raise Damaged(self._store.path, f"a row of its {table} is missing")
        return rows
