"""One member's row in a file, laid over what the campaign has of them, field by field."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from hexmarch.engine.file_identity import columns_of
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.roster import RATIONS, Kind, Member, Presence, Roster, SheetFields
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.three_way import Verdict, judge

_Value = bool | Quantity | str
_WORDS = ("kind", "presence", "player", "note")

Clashes = list[str]
"""What was changed both in the file and in play, as in "Ash's note"."""


def sheet_of(layout: SheetLayout, member: Member, given: Collection[str]) -> SheetFields:
    """The fields that a file with these columns speaks of."""
    sheet: dict[str, _Value] = {name: getattr(member, name) for name in _WORDS if name in given}
    sheet |= {field.name: field.of(member) for field in layout.fields if field.name in given}
    sheet |= {skill: member.bonus(skill) for skill in layout.skill_names if skill in given}
    sheet |= {f"{supply} need": member.need(supply) for supply in RATIONS if f"{supply}_need" in given}
    if "proficient" in given:
        sheet |= {f"{skill} proficiency": skill in member.proficient for skill in layout.skill_names}
    return sheet


def with_fields(layout: SheetLayout, member: Member, sheet: SheetFields) -> Member:
    for name, value in sheet.items():
        member = _with(layout, member, name, value)
    return member


def merged_row(
    layout: SheetLayout, party: Roster, member: Member, row: Member, given: Collection[str]
) -> tuple[Member, Clashes]:
    """Against what files have said of them before. What play counts up and down is left alone."""
    names = [name for name, now in party.former_names.items() if now == member.name] + [member.name.casefold()]
    filed = {source: sheet for name in names for source, sheet in party.filed.get(name, {}).items()}
    filed |= party.filed.get(row.name.casefold(), {})
    ours, unfilled = sheet_of(layout, member, given), sheet_of(layout, Member(member.name), given)
    taken, clashes = {}, []
    for field, now in sheet_of(layout, row, given).items():
        if now is False and _is_unspoken(layout, field, given):
            continue
        from_files = [sheet[field] for sheet in filed.values() if field in sheet] or [unfilled[field]]
        was = filed.get(columns_of(given), {}).get(field)
        verdict = judge(was, now, ours[field], edited=ours[field] not in from_files)
        if verdict is Verdict.TAKE:
            taken[field] = now
        elif verdict is Verdict.CLASH and now not in from_files:
            clashes.append(f"{member.name}'s {field}")
    return with_fields(layout, member, taken), clashes


def merged_export(
    layout: SheetLayout, member: Member, row: Member, exported: Member, given: Collection[str]
) -> tuple[Member, Clashes]:
    """Against the member as they were exported, so whatever the GM has changed in the file is applied, packs too."""
    clashes: Clashes = []

    def takes(what: str, was: object, now: object, ours: object) -> bool:
        verdict = judge(was, now, ours, edited=True)
        if verdict is Verdict.CLASH:
            clashes.append(f"{member.name}'s {what}")
        return verdict is Verdict.TAKE

    was, now, ours = (sheet_of(layout, one, given) for one in (exported, row, member))
    changed = {field: now[field] for field in now if takes(field, was[field], now[field], ours[field])}
    merged = with_fields(layout, member, changed)
    for supply, held in row.pack.items():
        if takes(supply, exported.carries(supply), held, member.carries(supply)):
            merged = replace(merged, pack={**merged.pack, supply: held})
    for counter in _among(given, (counter.name for counter in layout.counters)):
        if takes(counter, exported.count(counter), row.count(counter), member.count(counter)):
            merged = merged.with_count(counter, row.count(counter))
    for supply, days in row.days_without.items():
        before, since = (one.days_without.get(supply, 0) for one in (exported, member))
        if takes(f"days without {supply}", before, days, since):
            merged = replace(merged, days_without={**merged.days_without, supply: days})
    return merged, clashes


def _among(given: Collection[str], names: Iterable[str]) -> list[str]:
    return [name for name in names if name in given]


def _is_unspoken(layout: SheetLayout, field: str, given: Collection[str]) -> bool:
    """A file that has some of the skills must not take away a proficiency in one that it lacks."""
    skill = field.removesuffix(" proficiency")
    return skill not in given and any(other in given for other in layout.skill_names)


def _with(layout: SheetLayout, member: Member, name: str, value: _Value) -> Member:
    if isinstance(value, str):
        read = {"kind": Kind, "presence": Presence}.get(name, str)
        return replace(member, **{name: read(value)})
    match name.split():
        case [supply, "need"]:
            return replace(member, needs={**member.needs, supply: value})
        case [skill, "proficiency"]:
            return replace(member, proficient=member.proficient | {skill} if value else member.proficient - {skill})
        case [skill] if skill in layout.skill_names:
            return replace(member, skills={**member.skills, skill: int(value)})
    field = next(field for field in layout.fields if field.name == name)
    return field.set(member, bool(value) if field.is_flag else int(value))
