"""An open campaign. Reading, deciding and appending are one transaction, committed before anything is shown."""

from collections.abc import Callable, Collection, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from hexmarch.campaign.logbook import Logbook
from hexmarch.engine.commands.decide import decide
from hexmarch.engine.log import Line
from hexmarch.engine.party import Party
from hexmarch.engine.play import Answer, Play, Position, Rewind
from hexmarch.engine.prep import NamedTable
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.refusals import Impossible, Refusal
from hexmarch.engine.rules import Rules
from hexmarch.engine.stamps import line_of, roster_stamp, stamp_of
from hexmarch.engine.state import State, empty_state
from hexmarch.engine.table_exports import stamped_among, tables_to_export
from hexmarch.engine.text import clean_line, counted
from hexmarch.engine.views.export import GmView, PlayerView, View, gm_view, player_view
from hexmarch.engine.views.scope import IN_PLAY, Scope
from hexmarch.engine.world import World
from hexmarch.journal.history import FOUNDING_STEP, Head, History
from hexmarch.journal.migrations import open_journal
from hexmarch.journal.pictures import keep_pictures, read_picture
from hexmarch.journal.store import Store


class Behind(Refusal):
    """Another window played first. The campaign has caught up, and the key meant for the old position is dropped."""


class Result(NamedTuple):
    lines: Sequence[Line] = ()
    answers: Sequence[Answer] = ()
    rewound: str = ""


def write_journal(path: Path, beginning: Play) -> None:
    with closing(Store(path, create=True)) as store, store.transaction(write=True):
        History(store, beginning.procedure).append(Head(), "new", beginning.events, beginning.state)
        keep_pictures(store, FOUNDING_STEP, beginning.pictures)


class Campaign:
    def __init__(
        self, name: str, path: Path, procedure: Procedure, rules: Rules, *, attended: bool, only_read: bool = False
    ) -> None:
        """A window is `attended`: it can be asked questions, and must not act on a position it has not shown."""
        self.name = name
        self.attended = attended
        self.rules_fault = ""  # The mistake in rules.toml that it was opened in spite of.
        self.store = open_journal(path, procedure, leave_as_it_is=only_read)
        self._history = History(self.store, procedure)
        self._jotted: dict[str, str] = {}
        self.head = Head()
        self.position = Position(procedure, rules, empty_state(procedure.progress_type()))
        try:
            self.refresh()
        except Refusal:
            self.close()
            raise

    @property
    def folder(self) -> Path:
        return self.store.path.parent

    def reopened(self) -> "Campaign":
        """With a connection of its own, for work in another thread."""
        return Campaign(self.name, self.store.path, self.position.procedure, self.position.beneath, attended=False)

    def close(self) -> None:
        if self._jotted:
            with suppress(Refusal), self.store.transaction(write=True):
                self._write_jottings()
        self.store.close()

    def use_rules(self, rules: Rules) -> None:
        self.rules_fault = ""
        self.position = Position(self.position.procedure, rules, self.position.state)

    def refresh(self) -> bool:
        """Catch up with the journal; true if there was anything new."""
        with self.store.transaction():
            return self._catch_up()

    def do(self, *commands: str, watched: bool = False) -> Result:
        """Run commands as one undo. They are `watched` if the players can see the screen."""
        return self.commit(
            "; ".join(commands), lambda position: decide(position, commands, attended=self.attended, watched=watched)
        )

    def commit(self, label: str, decided: Callable[[Position], Play]) -> Result:
        """Make any change as one undo, such as an import, which has no command."""
        with self.store.transaction(write=True):
            if self._catch_up() and self.attended:
                raise Behind(
                    "The campaign was changed from elsewhere, so that key was dropped. This is where it stands."
                )
            play = decided(self.position)
            state, rewound = play.state, ""
            if play.rewind:
                moved, rewound = self._rewound(play.rewind)
                state = self._history.rewind(moved)
            elif play.events:
                self._history.append(self.head, clean_line(label), play.events, state)
                keep_pictures(self.store, self.head.step + 1, play.pictures)
            head = self._history.head()
            if head != self.head:
                self._write_jottings()
        if head != self.head:
            self._jotted.clear()
        # Only now, with the commit behind us, may anything be shown.
        self._stand_at(head, state)
        return Result(play.lines, play.answers, rewound)

    def log(self, first: int = 1, last: int | None = None) -> list[Line]:
        """Every party's lines."""
        written = self.position.state.lines
        with self.store.transaction():
            return self._history.lines(self.head.step, first, written if last is None else min(last, written))

    def after_line(self, number: int) -> list[str]:
        """The commands that undoing to a log line would take back."""
        with self.store.transaction():
            head = self._history.head()
            return self._commands(self._history.step_of_line(number), head.step) if 0 < number <= head.lines else []

    def last_line_with(self, number: int) -> int:
        """The last line of the command that logged this one."""
        with self.store.transaction():
            return self._history.state_at(self._history.step_of_line(number)).lines

    def map_as_exported(self, stamp: str) -> World | None:
        """None unless the stamp is of a moment in this campaign's past."""
        line = line_of(stamp) or 0
        then = self._position_at(line)
        return then.world if then and stamp_of(then.world, line) == stamp else None

    def parties_as_exported(self, stamp: str) -> list[Party]:
        """There are none unless the stamp is of a moment in this campaign's past."""
        line = line_of(stamp) or 0
        then = self._position_at(line)
        return then.state.parties if then and roster_stamp(then.state.parties, line) == stamp else []

    def tables_as_exported(self, stamps: Collection[str]) -> dict[str, NamedTable]:
        """By stamp. There are none unless the stamps are of a moment in this campaign's past."""
        line = max(filter(None, map(line_of, stamps)), default=0)
        then = self._position_at(line)
        return stamped_among(tables_to_export(then.rules.tables, then.state.own.uses), line, stamps) if then else {}

    def _position_at(self, line: int) -> Position | None:
        if not 0 < line <= self.position.state.lines:
            return None
        with self.store.transaction():
            return self.position.with_state(self._history.state_at(self._history.step_of_line(line)))

    def picture_bytes(self, digest: str) -> bytes:
        """With a connection of its own, so that any thread may ask."""
        with closing(Store(self.store.path)) as store, store.transaction():
            return read_picture(store, digest)

    @property
    def logbook(self) -> Logbook:
        return Logbook(self.store, self._history, self.head.step, self.position)

    def player_view(self, scope: Scope = IN_PLAY) -> PlayerView:
        position, lines = self.logbook.extract(scope)
        return player_view(position, self.name, lines, self.picture_bytes, scope.days)

    def gm_view(self, scope: Scope = IN_PLAY) -> GmView:
        position, lines = self.logbook.extract(scope)
        return gm_view(position, self.name, lines, self.picture_bytes, scope.days)

    def view_of_day(self, day: int | None = None, *, for_gm: bool = False, party: str = "") -> View:
        """Its log holds that day alone, or the latest, so it costs the same however long the campaign."""
        position, lines = self.logbook.day(party, day, for_gm=for_gm)
        if for_gm:
            return gm_view(position, self.name, lines)
        return player_view(position, self.name, lines)

    def receipt(self, key: str) -> str | None:
        """Receipts record what has left the machine, so undo does not touch them."""
        with self.store.transaction():
            return next((str(value) for _, value in self.store.rows("receipts", "key = ?", key)), None)

    def keep_receipt(self, key: str, value: str) -> None:
        with self.store.transaction(write=True):
            self.store.put("receipts", key, value)

    def jotting(self, key: str) -> str:
        return self._jotted[key] if key in self._jotted else self.receipt(key) or ""

    def jot(self, key: str, value: str) -> None:
        """Keep something that is not worth a commit of its own. It is saved with the next change, or on closing."""
        self._jotted[key] = value

    def _write_jottings(self) -> None:
        for key, value in self._jotted.items():
            self.store.put("receipts", key, value)

    def _catch_up(self) -> bool:
        head = self._history.head()
        if head == self.head:
            return False
        self._stand_at(head, self._history.state_at(head.step))
        return True

    def _stand_at(self, head: Head, state: State) -> None:
        self.head, self.position = head, self.position.with_state(state)

    def _commands(self, after: int, last: int) -> list[str]:
        return [entry.command for entry in self._history.entries(after + 1, last)]

    def _rewound(self, rewind: Rewind) -> tuple[Head, str]:
        now = self.head.step
        leaps = dict(self.head.leaps)
        if rewind.line is not None:
            step = self._history.step_of_line(rewind.line)
        else:
            step = leaps.pop(now, now + 1) if rewind.steps > 0 else now - 1
        if step == now or not FOUNDING_STEP <= step <= self.head.steps:
            raise Impossible(f"There is nothing to {'redo' if step > now else 'undo'}.")
        if step < now - 1:
            leaps[step] = now
        commands = self._commands(min(now, step), max(now, step))
        what = commands[0] if len(commands) == 1 else counted(len(commands), "command")
        moved = self.head._replace(step=step, leaps=tuple(leaps.items()))
        return moved, f"{'Redone' if step > now else 'Undone'}: {what}"
