"""The log of an open campaign, read by party and by span of days."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.engine.log import Line
from hexmarch.engine.party import Party
from hexmarch.engine.play import Position
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.views.scope import Scope, party_meant
from hexmarch.journal.history import History
from hexmarch.journal.log_reader import LogReader
from hexmarch.journal.store import Store
from hexmarch.journal.stretches import CAMPAIGN


class Extract(NamedTuple):
    """Some of one party's log, struck lines included, with the party as it stood at the end of it."""

    position: Position
    lines: Sequence[Line]


@dataclass(frozen=True)
class Logbook:
    """As it stands at one step."""

    store: Store
    history: History
    step: int
    position: Position

    def page_up_to(self, last: int, count: int, *, every_party: bool, for_gm: bool) -> list[Line]:
        """The party in play's lines, with those that concern every party.

        They are counted as they are shown, so that a short page never tells of the lines that were left out.
        """
        with self.store.transaction():
            return _page(self._for_a_page(every_party, for_gm).backwards(last, count), count, for_gm)[::-1]

    def page_after(self, number: int, count: int, *, every_party: bool, for_gm: bool) -> list[Line]:
        with self.store.transaction():
            return _page(self._for_a_page(every_party, for_gm).forwards(number + 1, count), count, for_gm)

    def position_of(self, party: str) -> Position:
        """With that party in play, which changes nothing in the campaign."""
        state = self.position.state
        name = party_meant(state, party)
        if name in state.merged_away:
            raise Impossible(f"{name} has merged into another party. Name one that is afield.")
        return self.position.of_party(name)

    def extract(self, scope: Scope) -> Extract:
        state, days = self.position.state, scope.days
        name = party_meant(state, scope.party)
        with self.store.transaction():
            lines = list(self._reader(name).forwards())
            if name in state.merged_away or (days.until is not None and days.until < state.party_named(name).day):
                position = self._as_it_stood(name, lines, days.until)
            else:
                position = self.position_of(name)
        days.check(position.party.day)
        return Extract(position, [line for line in lines if line.day in days])

    def day(self, party: str, day: int | None, *, for_gm: bool) -> Extract:
        """That day alone, or the latest, which costs the same however long the campaign."""
        name = party_meant(self.position.state, party)
        if name in self.position.state.merged_away:
            return self.extract(Scope(name))
        position = self.position_of(name)
        with self.store.transaction():
            return Extract(position, self._reader(name).day(day, position.party.numberings, for_gm=for_gm))

    def nights(self, party: str) -> list[int]:
        """The number of the first line of each of its game nights, the latest first."""
        with self.store.transaction():
            return list(self.history.nights.beginnings(party, self.position.state.lines))

    def party_after(self, line: Line) -> Party:
        with self.store.transaction():
            return self.history.party_after(line, None)

    def _as_it_stood(self, name: str, lines: Sequence[Line], until: int | None) -> Position:
        """Found by the players' lines alone, so that no secret decides it."""
        told = [line for line in lines if not line.secret and (until is None or line.day <= until)]
        if not told:
            raise Impossible(f"The log of {name} has nothing up to day {until}. Choose a later day.")
        then = replace(self.history.party_after(told[-1], until), pending=None)
        others = tuple(party for party in self.position.state.parties if party.name != name)
        return self.position.with_state(replace(self.position.state, party=then, others=others))

    def _for_a_page(self, every_party: bool, for_gm: bool) -> LogReader:
        if every_party:
            return self._reader()
        name = self.position.party.name
        return self._reader(name, CAMPAIGN) if for_gm else self._reader(name)

    def _reader(self, *owners: str) -> LogReader:
        state = self.position.state
        return self.history.reader(self.step, state.lines, owners if state.has_split else ())


def _page(lines: Iterator[Line], count: int, for_gm: bool) -> list[Line]:
    return list(islice((line for line in lines if not line.struck and (for_gm or not line.secret)), count))
