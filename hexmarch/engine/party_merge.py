"""Bringing a party's file into a campaign, without disturbing what play has made of its members."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from hexmarch.engine.events.roster import MemberChanged, SheetsFiled, StockChanged
from hexmarch.engine.file_identity import columns_of
from hexmarch.engine.play import Play
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import MAX_MEMBERS, RATIONS, Kind, Member, Roster, SheetFields
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.text import listed
from hexmarch.engine.three_way import Verdict, judge


def enrol(play: Play, party: Roster, given: Collection[str]) -> None:
    """Add members who are new to the roster, and whatever their file puts in the pool."""
    if len(play.party.members) + len(party.members) > MAX_MEMBERS:
        raise Impossible(f"A party holds at most {MAX_MEMBERS} members.")
    for member in party.members:
        play.emit(MemberChanged(member.name, member))
    for supply in (one.name for one in play.procedure.sheet.stock):
        if supply in party.tracked or party.pooled(supply):
            play.emit(StockChanged(supply, party.pooled(supply)))
    _file_sheets(play, party.members, given)


def merge_party(play: Play, party: Roster, given: Collection[str]) -> None:
    """Merge the sheets of those whom the campaign knows, and enrol the rest. Tracked stock and counters stay."""
    _follow_longer_names(play, party)
    ours = play.party
    newly_tracked = party.tracked - ours.tracked
    newcomers, gone, known, clashes = [], [], [], []
    for row in party.members:
        if member := _meant_by(row.name, ours, party):
            known.append(row)
            clashes += _merge_sheet(play, member, row, given, newly_tracked)
        elif row.name.casefold() in ours.former_names:
            gone.append(row.name)
        else:
            newcomers.append(row)
    _file_sheets(play, known, given)
    pool = {supply: held for supply, held in party.pool.items() if supply in newly_tracked or not ours.members}
    enrol(play, Roster(tuple(newcomers), pool, party.tracked), given)
    joined = f" ({listed(member.name for member in newcomers)})" if newcomers else ""
    play.note("Party", f"Imported: {len(newcomers)} joined{joined}, {len(known)} updated.")
    if gone:
        play.note("Party", f"Not brought back, having left or changed their name: {listed(gone)}. To add one: join")
    listed_now = {member.name for row in known if (member := _meant_by(row.name, ours, party))}
    if newcomers and (absent := [one.name for one in ours.members if one.name not in listed_now]):
        play.note("Party", f"Not in the file, and still in the party: {listed(absent)}.")
    if clashes:
        play.note("Party", f"Changed both in the file and in play, so your edit stands: {listed(clashes)}.")


def keeping(play: Play, party: Roster, columns: Mapping[str, Collection[str]]) -> Roster:
    """The file's party, with what the campaign has in place of these columns of these members."""
    layout, rows = play.procedure.sheet, []
    for row in party.members:
        kept = row
        if member := _meant_by(row.name, play.party, party):
            for field, value in _sheet(layout, member, columns.get(row.name, ())).items():
                kept = _with(layout, kept, field, value)
        rows.append(kept)
    return replace(party, members=tuple(rows))


def _follow_longer_names(play: Play, file: Roster) -> None:
    """Where the file had Bryn and now has Bryn Oakheart instead, or the other way about, that is one member."""
    ours = play.party
    meant = {row.name: _meant_by(row.name, ours, file) for row in file.members}
    strangers = [name for name, member in meant.items() if not member and name.casefold() not in ours.former_names]
    dropped = [one for one in ours.members if one.name.casefold() in ours.filed and one not in meant.values()]
    pairs = [(member, name) for member in dropped for name in strangers if _starts_alike(member.name, name)]
    for member, name in pairs:
        if sum(member is other or name == other_name for other, other_name in pairs) == 1:
            play.emit(MemberChanged(member.name, replace(member, name=name)))
            play.procedure.rename(play, member.name, name)
            play.note("Party", f"{member.name} is now called {name}, as in the file.")


def _starts_alike(one: str, other: str) -> bool:
    return all(a == b for a, b in zip(one.casefold().split(), other.casefold().split(), strict=False))


def _meant_by(name: str, ours: Roster, file: Roster) -> Member | None:
    """A member is followed through a rename, unless the file has caught up with it."""
    renamed = ours.former_names.get(name.casefold())
    return ours.find(renamed if renamed and file.find(renamed) is None else name)


def _file_sheets(play: Play, rows: Collection[Member], given: Collection[str]) -> None:
    source, filed = columns_of(given), play.party.filed
    sheets = {row.name.casefold(): _sheet(play.procedure.sheet, row, given) for row in rows}
    if news := {name: sheet for name, sheet in sheets.items() if filed.get(name, {}).get(source) != sheet}:
        play.emit(SheetsFiled(source, news))


def _merge_sheet(
    play: Play, member: Member, row: Member, given: Collection[str], newly_tracked: Collection[str]
) -> list[str]:
    """Returns what clashed."""
    party, layout = play.party, play.procedure.sheet
    names = [name for name, now in party.former_names.items() if now == member.name] + [member.name.casefold()]
    filed = {source: sheet for name in names for source, sheet in party.filed.get(name, {}).items()}
    filed |= party.filed.get(row.name.casefold(), {})
    ours, unfilled = _sheet(layout, member, given), _sheet(layout, Member(member.name), given)
    merged, clashes = replace(member, pack={**member.pack, **{one: row.carries(one) for one in newly_tracked}}), []
    for field, now in _sheet(layout, row, given).items():
        if now is False and _is_unspoken(layout, field, given):
            continue
        from_files = [sheet[field] for sheet in filed.values() if field in sheet] or [unfilled[field]]
        was = filed.get(columns_of(given), {}).get(field)
        verdict = judge(was, now, ours[field], edited=ours[field] not in from_files)
        if verdict is Verdict.TAKE:
            merged = _with(layout, merged, field, now)
        elif verdict is Verdict.CLASH and now not in from_files:
            clashes.append(f"{member.name}'s {field}")
    if merged != member:
        play.emit(MemberChanged(member.name, merged))
    return clashes


def _sheet(layout: SheetLayout, member: Member, given: Collection[str]) -> SheetFields:
    """The fields that a file with these columns speaks of."""
    sheet: dict[str, bool | Quantity | str] = {"kind": member.kind} if "kind" in given else {}
    sheet |= {field.name: field.of(member) for field in layout.fields if field.name in given}
    sheet |= {skill: member.bonus(skill) for skill in layout.skill_names if skill in given}
    sheet |= {f"{supply} need": member.need(supply) for supply in RATIONS if f"{supply}_need" in given}
    if "proficient" in given:
        sheet |= {f"{skill} proficiency": skill in member.proficient for skill in layout.skill_names}
    return sheet


def _is_unspoken(layout: SheetLayout, field: str, given: Collection[str]) -> bool:
    """A file that has some of the skills must not take away a proficiency in one that it lacks."""
    skill = field.removesuffix(" proficiency")
    return skill not in given and any(other in given for other in layout.skill_names)


def _with(layout: SheetLayout, member: Member, name: str, value: bool | Quantity | str) -> Member:
    if isinstance(value, str):
        return replace(member, kind=Kind(value))
    match name.split():
        case [supply, "need"]:
            return replace(member, needs={**member.needs, supply: value})
        case [skill, "proficiency"]:
            return replace(member, proficient=member.proficient | {skill} if value else member.proficient - {skill})
        case [skill] if skill in layout.skill_names:
            return replace(member, skills={**member.skills, skill: int(value)})
    return next(field for field in layout.fields if field.name == name).set(
        member, value if isinstance(value, int) else int(value)
    )
