"""Bringing a roster's file into a campaign, without disturbing what play has made of its members and its parties."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from msgspec.structs import replace

from hexmarch.engine import parties
from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.events.parties import Formed, Merged, Switched
from hexmarch.engine.events.roster import MemberChanged, RateSet, SheetsFiled, StockChanged
from hexmarch.engine.file_identity import columns_of
from hexmarch.engine.party import FIRST_PARTY, Party
from hexmarch.engine.play import Play
from hexmarch.engine.quantities import Quantity, total
from hexmarch.engine.roster import Member, Roster
from hexmarch.engine.roster_file import NO_PARTY, RosterFile
from hexmarch.engine.sheet_merge import Clashes, merged_export, merged_row, sheet_of, with_fields
from hexmarch.engine.text import listed
from hexmarch.engine.three_way import Verdict, judge


def enrol(play: Play, file: RosterFile) -> None:
    """In a campaign that has no members yet."""
    _Import(play, file, ()).run()


def merge_party(play: Play, file: RosterFile, exported: Sequence[Party] = ()) -> None:
    """Update those whom the campaign knows, in whichever party they are, and enrol the rest.

    Tracked stock and counters stay, unless the file is our own and the GM has changed them since it was `exported`.
    """
    _follow_longer_names(play, Roster(file.members))
    done = _Import(play, file, exported)
    done.run()
    joined = f" ({listed(done.joined)})" if done.joined else ""
    updated = f" ({listed(done.updated)})" if done.updated else ""
    play.note("Party", f"From the file: {len(done.joined)} joined{joined}, {len(done.updated)} updated{updated}.")
    if done.gone:
        left = listed(done.gone)
        play.note("Party", f"Not brought back, having left or changed their name: {left}. To add one: join")
    if done.joined and (absent := [one.name for one in done.before.living if one.name not in done.found]):
        play.note("Party", f"Not in the file, and still in the party: {listed(absent)}.")
    if done.elsewhere:
        play.note("Party", f"Left where they are, though the file says otherwise: {listed(done.elsewhere)}.")
    if done.clashes:
        play.note("Party", f"Changed both in the file and in play, so your edit stands: {listed(done.clashes)}.")


class _Import:
    def __init__(self, play: Play, file: RosterFile, exported: Sequence[Party]) -> None:
        self.play, self.layout = play, play.procedure.sheet
        self.before = _as_one(play.state.parties)
        self.file = file.spelt_as(self.before.pool)
        self.rows = Roster(self.file.members)
        self.exported, self.as_exported = {party.name: party for party in exported}, _as_one(exported)
        self.tracked_before = {party.name: party.tracked for party in play.state.parties}
        self.joined: list[str] = []
        self.found: list[str] = []
        self.updated: list[str] = []
        self.gone: list[str] = []
        self.elsewhere: list[str] = []
        self.clashes: Clashes = []

    def run(self) -> None:
        # A new party tracks what the one in play does, so all are formed before any is stocked.
        homes = {name: self._home_for(name, rows) for name, rows in self.file.parties.items()}
        for name, rows in self.file.parties.items():
            newcomers = []
            for row in rows.members:
                if member := self._meant_by(row):
                    self._update(member, row, rows, name)
                elif row.name.casefold() in self.before.former_names:
                    self.gone.append(row.name)
                else:
                    newcomers.append(row)
            if home := homes[name]:
                with _acting_for(self.play, home):
                    self._enrol(newcomers)
                    self._stock_pool(rows, name)
        self._leave_no_empty_party(list(filter(None, homes.values())))

    def _meant_by(self, row: Member) -> Member | None:
        return _meant_by(row.name, self.before, self.rows)

    def _home_for(self, name: str, rows: Roster) -> str | None:
        """The party that takes these rows' newcomers. It is formed, here and today, if there is call for it."""
        state = self.play.state
        if name == NO_PARTY:
            return state.party.name
        if named := _party_called(self.play, name):
            return named
        # The file's name for a party may be an old one, or only what the players call themselves.
        if known := next(filter(None, map(self._meant_by, rows.members)), None):
            return _party_of(self.play, known)
        if len(self.file.parties) == 1 and not (self.before.members or self.file.stamp):
            return state.party.name
        if self.before.members and all(row.name.casefold() in self.before.former_names for row in rows.members):
            return None
        name = next((old for old in state.merged_away if old.casefold() == name.casefold()), name)
        parties.check_room_for_a_party(self.play)
        self.play.emit(Formed(name))
        with self.play.as_party(name):
            self.play.emit(Progressed(self.play.procedure.progress_type()))
        return name

    def _update(self, member: Member, row: Member, rows: Roster, filed_under: str) -> None:
        play, layout, given = self.play, self.layout, self.file.given
        self.found.append(member.name)
        party, unread = _party_of(play, member), self.file.passed_over.get(row.name, ())
        if _party_called(play, filed_under) not in (None, party):
            self.elsewhere.append(f"{member.name} in {party}")
        with _acting_for(play, party):
            if exported := self.as_exported.find(row.name):
                merged, clashes = merged_export(layout, member, row, exported, given.difference(unread))
            else:
                row = with_fields(layout, row, sheet_of(layout, member, unread))
                merged, clashes = merged_row(layout, play.party, member, row, given)
                merged = replace(merged, pack={**member.pack, **self._new_in_pack(member, row, rows)})
                self._file_sheets([row])
            self.clashes += clashes
            if merged != member:
                self.updated.append(member.name)
                play.emit(MemberChanged(member.name, merged))
                self._track(supply for supply, held in merged.pack.items() if held != member.pack.get(supply))

    def _new_in_pack(self, member: Member, row: Member, rows: Roster) -> Mapping[str, Quantity]:
        """Only what play has kept no count of: rations that were not tracked, a first purse, stock never held."""
        untracked = rows.tracked - self.tracked_before[self.play.party.name]
        usual = self.layout.carried
        return {
            supply: held
            for supply, held in row.pack.items()
            if (supply in untracked if supply in usual else held and supply not in member.pack)
        }

    def _enrol(self, newcomers: Sequence[Member]) -> None:
        parties.check_room(len(self.play.party.members) + len(newcomers))
        for row in newcomers:
            pack = {supply: held for supply, held in row.pack.items() if held or supply in self.layout.carried}
            days_without = {supply: days for supply, days in row.days_without.items() if days}
            self.play.emit(MemberChanged(row.name, replace(row, pack=pack, days_without=days_without)))
            self.joined.append(row.name)
        self._file_sheets(newcomers)

    def _stock_pool(self, rows: Roster, filed_under: str) -> None:
        play = self.play
        if exported := self.exported.get(filed_under if "party" in self.file.given else FIRST_PARTY):
            self._apply_changes_to_pool(rows, exported, filed_under)
        else:
            is_new = not self.before.members or play.party.name not in self.tracked_before
            for supply, held in rows.pool.items():
                if (is_new or supply not in self.before.tracked) and (held or supply in rows.tracked):
                    play.emit(StockChanged(supply, held))
            for supply, rate in rows.rates.items():
                if is_new or supply not in self.before.tracked:
                    play.emit(RateSet(supply, rate))
            self._track(sorted(rows.tracked))
        self._track(supply for member in play.party.members for supply, held in member.pack.items() if held)

    def _apply_changes_to_pool(self, rows: Roster, exported: Roster, filed_under: str) -> None:
        party = self.play.party

        def takes(what: str, was: object, now: object, ours: object) -> bool:
            verdict = judge(was, now, ours, edited=True)
            if verdict is Verdict.CLASH:
                self.clashes.append(what)
            return verdict is Verdict.TAKE

        for supply, held in rows.pool.items():
            if takes(f"the pool's {supply}", exported.pooled(supply), held, party.pooled(supply)):
                self.play.emit(StockChanged(supply, total(held, -party.pooled(supply))))
        stopped = {
            supply: None for supply, rate in exported.rates.items() if self.file.stops(filed_under, supply, rate)
        }
        for supply, rate in {**stopped, **rows.rates}.items():
            if takes(f"the use of {supply}", exported.rates.get(supply), rate, party.rates.get(supply)):
                self._track([supply])
                self.play.emit(RateSet(supply, rate))

    def _track(self, supplies: Iterable[str]) -> None:
        for supply in supplies:
            if supply not in self.play.party.pool:
                self.play.emit(StockChanged(supply))

    def _file_sheets(self, rows: Collection[Member]) -> None:
        given = self.file.given
        source, filed = columns_of(given), self.play.party.filed
        sheets = {row.name.casefold(): sheet_of(self.layout, row, given) for row in rows}
        if news := {name: sheet for name, sheet in sheets.items() if filed.get(name, {}).get(source) != sheet}:
            self.play.emit(SheetsFiled(source, news))

    def _leave_no_empty_party(self, homes: Sequence[str]) -> None:
        """A campaign's first party gives way to the file's, if nobody has ever been put in it."""
        first = self.play.party.name
        if homes and first not in homes and not self.before.members:
            self.play.emit(Switched(homes[0]))
            self.play.emit(Merged(first))


def _as_one(parties: Sequence[Roster]) -> Roster:
    """All the parties together, to look members and supplies up in."""
    return Roster(
        members=tuple(member for party in parties for member in party.members),
        pool={supply: 0 for party in parties for supply in party.pool},
        tracked=frozenset(supply for party in parties for supply in party.tracked),
        former_names={old: now for party in parties for old, now in party.former_names.items()},
        filed={name: sheets for party in parties for name, sheets in party.filed.items()},
    )


def _party_called(play: Play, name: str) -> str | None:
    return next((party.name for party in play.state.parties if party.name.casefold() == name.casefold()), None)


def _party_of(play: Play, member: Member) -> str:
    return (play.state.party_of(member.name) or play.party).name


def _acting_for(play: Play, party: str) -> AbstractContextManager[None]:
    return nullcontext() if party == play.party.name else play.as_party(party)


def _follow_longer_names(play: Play, file: Roster) -> None:
    """Where the file had Bryn and now has Bryn Oakheart instead, or the other way about, that is one member."""
    ours = _as_one(play.state.parties)
    meant = {row.name: _meant_by(row.name, ours, file) for row in file.members}
    strangers = [name for name, member in meant.items() if not member and name.casefold() not in ours.former_names]
    dropped = [one for one in ours.living if one.name.casefold() in ours.filed and one not in meant.values()]
    pairs = [(member, name) for member in dropped for name in strangers if _starts_alike(member.name, name)]
    for member, name in pairs:
        if sum(member is other or name == other_name for other, other_name in pairs) == 1:
            with _acting_for(play, _party_of(play, member)):
                play.emit(MemberChanged(member.name, replace(member, name=name)))
                play.procedure.rename(play, member.name, name)
            play.note("Party", f"{member.name} is now called {name}, as in the file.")


def _starts_alike(one: str, other: str) -> bool:
    return all(a == b for a, b in zip(one.casefold().split(), other.casefold().split(), strict=False))


def _meant_by(name: str, ours: Roster, file: Roster) -> Member | None:
    """A member is followed through a rename, unless the file has caught up with it."""
    renamed = ours.former_names.get(name.casefold())
    return ours.find(renamed if renamed and file.find(renamed) is None else name)
