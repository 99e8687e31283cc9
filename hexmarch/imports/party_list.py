"""Reads a party from a spreadsheet, one member to a row."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.engine.party import LONGEST_PARTY_NAME, MAX_PARTIES
from hexmarch.engine.quantities import MOST
from hexmarch.engine.roster import MAX_MEMBERS, MOST_NEED, RATIONS, Kind, Member, Presence
from hexmarch.engine.roster_file import RosterFile
from hexmarch.engine.sheet_layout import SheetField, SheetLayout
from hexmarch.engine.stamps import line_of
from hexmarch.engine.text import clean_line
from hexmarch.imports.ability_scores import bonus_in, find_scores, meanings, modifier_in, stand_ins
from hexmarch.imports.cells import FLAGS, YES_OR_NO, SheetRow, literal, needs_shield, unshield
from hexmarch.imports.first_rows import member_line
from hexmarch.imports.headed_sheet import HeadedSheet
from hexmarch.imports.headers import Header
from hexmarch.imports.names import Name, read_name, without_marks
from hexmarch.imports.outlines import FIRST_ROWS
from hexmarch.imports.party_columns import (
    DAYS_WITHOUT,
    PRESENCES,
    RACE_HEADINGS,
    find_lesser_columns,
    is_kind_of_others,
    is_title_of_others,
    is_title_of_travellers,
    party_choices,
    prefer_character_names,
)
from hexmarch.imports.party_stock import StockColumns, is_shared
from hexmarch.imports.reports import PartyImport, PartyReport
from hexmarch.imports.sheets import Sheet
from hexmarch.imports.source_file import SourceFile, quoted
from hexmarch.imports.titles import Titles

EVERYONE = "all"
MAX_NAME = 60
_MEANINGS = {"note": "a note, for you alone", "sp": "silver, added to the gold", "cp": "copper, added to the gold"}

_KINDS = {
    **dict.fromkeys(("character", "pc", "player", "player character"), Kind.CHARACTER),
    **dict.fromkeys(("hireling", "retainer", "henchman", "follower", "npc"), Kind.HIRELING),
    **dict.fromkeys(("animal", "mount", "beast", "pack animal"), Kind.ANIMAL),
}
_TOTAL = re.compile(r"(?:grand |sub|party )?(?:totals?|sum|average):?", re.IGNORECASE)
_REMARK = re.compile(rf"[`~*=_/-]{{2}}|.*:|.*\s.*\s.*[.!]$|.{{{MAX_NAME + 1}}}")
_TITLE = re.compile(r"(?:the |our )?(?:party|players|roster|heroes|adventurers|company)", re.IGNORECASE)
_RANK = re.compile(r"Private [A-Z]")
_NUMBERED = re.compile(r"^[0-9]{1,3}[.)] ")
_ONE_OF_SEVERAL = re.compile(r"[^()]+\(#?[0-9]+\)")  # As in "Porter (2)".


def bare_names(sheets: Sequence[Sheet]) -> Header | None:
    """A list with a name to a line needs no header."""
    rows = [row for sheet in sheets for row in sheet.head]
    has_columns = any(cell.strip() for row in rows for cell in row[1:])
    has_hexes_or_rolls = any(_NUMBERED.sub("", row[0])[:1].isdigit() for row in rows if row)
    if has_columns or has_hexes_or_rolls:
        return None
    return Header(sheets[0], 0, ["name"], {"name": [0]})


def read_roster(source_file: SourceFile, header: Header, layout: SheetLayout) -> PartyImport:
    sheet = HeadedSheet(source_file, header)
    columns = _settle_columns(sheet, layout)
    stock = StockColumns(sheet, layout)
    members: dict[str, Member] = {}
    parties: dict[str, _PartyRows] = {}
    passed_over: dict[str, set[str]] = {}
    stamp = ""
    for row in _member_rows(sheet):
        stamp = stamp or row.line("stamp")
        if is_shared(row):
            _rows_of(parties, row).shared.append(row)
            continue
        name = _name(row)
        if reason := _why_no_member(name.text, members) or _why_no_traveller(row):
            sheet.skipped[row.number] = reason
            continue
        if name.note:
            sheet.remarks.append(f"Row {row.number}: {quoted(name.note)} is named {quoted(name.text)}.")
        member = members[name.text.casefold()] = replace(_member(name.text, row, columns, layout), pack=stock.pack(row))
        party = _rows_of(parties, row)
        party.members.append(member)
        party.rows.append(row)
        if len(party.members) > MAX_MEMBERS:
            raise source_file.too_large(f"{MAX_MEMBERS} members")
        if len(parties) > MAX_PARTIES:
            raise source_file.too_large(f"{MAX_PARTIES} parties")
        if odd := sheet.odd.passed_over.get(row.number):
            passed_over[name.text] = {stand_ins(layout).get(column, column) for column in odd}
    if not (members or line_of(stamp)):
        reason = f" {sheet.skipped_lines()[-1]}" if sheet.skipped else ""
        raise source_file.fault(f"it holds no members.{reason} Add a row for each, with a name.")
    rosters = {party.name: stock.roster(party.members, party.rows, party.shared) for party in parties.values()}
    unused = {party.name: stock.unused(party.shared) for party in parties.values()}
    roster = RosterFile(rosters, columns, passed_over, stamp if line_of(stamp) else "", unused)
    first_rows = tuple(member_line(member, layout) for member in list(members.values())[:FIRST_ROWS])
    outline = replace(sheet.outline(meanings(layout) | _MEANINGS, party_choices(layout)), first_rows=first_rows)
    remarks = tuple(sheet.remarks)
    report = PartyReport(header.sheet.format, roster.members, layout, sheet.skipped_lines(), remarks, outline.readings)
    return PartyImport(roster, report, outline)


class _PartyRows(NamedTuple):
    name: str
    members: list[Member]
    rows: list[SheetRow]
    shared: list[SheetRow]


def _rows_of(parties: dict[str, _PartyRows], row: SheetRow) -> _PartyRows:
    name = row.line("party")[:LONGEST_PARTY_NAME].strip()
    return parties.setdefault(name.casefold(), _PartyRows(name, [], [], []))


def _settle_columns(sheet: HeadedSheet, layout: SheetLayout) -> frozenset[str]:
    """Returns those that the file speaks of, in one way or another."""
    find_scores(sheet, layout)
    prefer_character_names(sheet)
    find_lesser_columns(sheet)
    inborn = [field.name for field in layout.fields if field.of_race]
    if inborn:
        for at in sheet.unread_under(RACE_HEADINGS):
            sheet.read_as(at, "race")
    plain = stand_ins(layout)
    columns = frozenset(plain.get(column, column) for column in sheet.columns)
    return (columns - {"race"}).union(inborn) if "race" in columns else columns


def _member_rows(sheet: HeadedSheet) -> Iterator[SheetRow]:
    """The players see every member. So in a document, a later table counts only if its heading says that it should."""
    titles = Titles(sheet, is_title_of_others)
    first_heading = None
    for row in sheet.rows(sheet.cells):
        if reason := _why_junk(row):
            sheet.skipped[row.number] = reason
            continue
        title = titles.over(row.number)
        if not title and first_heading is None:
            first_heading = titles.heading
        if not title and titles.heading != first_heading and not is_title_of_travellers(titles.heading):
            title = titles.heading
        if title:
            sheet.skipped[row.number] = f'it stands under {quoted(title)}. If these travel too, make that "Party"'
        elif sheet.beyond_headings(row) or (sheet.overflows(row) and sheet.columns["name"][0] > 0):
            sheet.skipped[row.number] = "it has more cells than there are headings"
        else:
            yield row


def _is_divider(row: SheetRow) -> bool:
    """As "Villains" is, alone in its row. Private Hudson is a member, and so is "Wren (secret heir)"."""
    title = without_marks(row.line("name")[: MAX_NAME + 1])
    if len(row.cells) > 1 or _RANK.match(title):
        return False
    return is_title_of_others(read_name(title).text)


def _why_junk(row: SheetRow) -> str:
    name = row.line("name")
    if not name:
        return "no name"
    if row.cells["name"][0].startswith("'") and name_needs_shield(name.lstrip("'")):
        return ""
    if _is_divider(row):
        return f"{quoted(name)} is a title, not a member"
    if _TOTAL.fullmatch(name.strip("*")):
        return "a row of totals"
    is_remark = _REMARK.match(name[: MAX_NAME + 1].strip("*") or name) or _TITLE.fullmatch(name)
    if name.startswith(("#", "---", "~~")) or (len(row.cells) == 1 and is_remark):
        return f"{quoted(name)} is a remark, not a member"
    return ""


def _name(row: SheetRow) -> Name:
    """The players see it, so an aside such as "(a spy)" is left out."""
    entry = _NUMBERED.sub("", clean_line(row.cells["name"][0]))
    if (text := literal(entry, name_needs_shield)) is not None:
        name = Name(text)
    elif _ONE_OF_SEVERAL.fullmatch(entry[: MAX_NAME + 1]):
        name = Name(without_marks(entry))
    else:
        name = read_name(entry)
    return name


def _why_no_member(name: str, members: Collection[str]) -> str:
    if not 0 < len(name) <= MAX_NAME:
        return f"it needs a name alone, of {MAX_NAME} characters at most"
    if name.casefold() == EVERYONE:
        return f"{quoted(name)} needs another name: in a command, that one means the whole party"
    if name.casefold() in members:
        return f"{quoted(name)} is in the party twice. Give each member a name of their own"
    return ""


def _why_no_traveller(row: SheetRow) -> str:
    """The players see every member."""
    kind = row.line("kind")
    if is_kind_of_others(kind) and not row.odd.ask("kind", kind, tuple(Kind), otherwise="left out of the party"):
        return f"its kind is {quoted(kind)}. If this one travels too, make that character, hireling or animal"
    return ""


def name_needs_shield(text: str) -> bool:
    is_like_junk = _TOTAL.fullmatch(text) or _NUMBERED.match(text) or text.startswith(("#", "~~"))
    return bool(is_like_junk) or needs_shield(text) or read_name(text) != Name(text)


def _member(name: str, row: SheetRow, columns: Collection[str], layout: SheetLayout) -> Member:
    needs = {supply: row.amount(f"{supply}_need", MOST_NEED) for supply in RATIONS if f"{supply}_need" in row.cells}
    member = Member(
        name=name,
        kind=row.choice("kind", _KINDS, tuple(Kind)) or Kind.CHARACTER,
        skills={skill.name: bonus_in(row, skill) for skill in layout.skills if skill.name in columns},
        proficient=_proficient(row, layout),
        needs={supply: need for supply, need in needs.items() if need is not None and need != 1},
        presence=row.choice("presence", PRESENCES, tuple(Presence)) or Presence.ACTIVE,
        days_without={
            supply: row.count(column, 0, MOST) for supply, column in DAYS_WITHOUT.items() if column in columns
        },
        player=row.line("player"),
        note=" ".join(unshield(clean_line(cell)) for cell in row.cells.get("note", ())),
    )
    for field in layout.fields:
        member = field.set(member, _value(row, field))
    for counter in layout.counters:
        member = member.with_count(counter.name, row.count(counter.name, 0, counter.most))
    return member


def _value(row: SheetRow, field: SheetField) -> int:
    if field.is_flag:
        said = row.choice(field.name, FLAGS, YES_OR_NO)
        if said is None and field.of_race:
            return field.of_race(row.line("race"))
        return field.default if said is None else said
    if "stamp" in row.cells:  # Our own file may hold whatever `sheet` takes.
        return row.count(field.name, field.least, field.most, default=field.default)
    if field.ability:
        return modifier_in(row, field)
    least = field.least if field.least_in_a_file is None else field.least_in_a_file
    return row.count(field.name, least, field.most, default=field.default)


def _proficient(row: SheetRow, layout: SheetLayout) -> frozenset[str]:
    passed_over = "|".join(map(re.escape, (*layout.unused_skills, "and", "no")))
    skills = frozenset(re.findall(r"\w+", re.sub(rf"\b(?:{passed_over})\b", "", row.line("proficient").casefold())))
    if others := sorted(skills.difference(layout.skill_names)):
        row.odd.pass_over_words(row.number, "proficient", others, f"any of {', '.join(layout.skill_names)}")
    return skills.intersection(layout.skill_names)
