"""Reads Roll20 characters, as VTTES, betteR20 and R20Exporter save them."""

import re
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from hexmarch.engine.quantities import MOST
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.engine.roster import FOOD, MAX_MEMBERS, Member, Roster
from hexmarch.engine.roster_file import NO_PARTY, RosterFile
from hexmarch.engine.sheet_layout import SheetLayout, Skill
from hexmarch.engine.text import clean_line, counted
from hexmarch.imports.ability_scores import MAX_BONUS, passive_bonus
from hexmarch.imports.cells import NO, YES, whole_number
from hexmarch.imports.party_list import EVERYONE, MAX_NAME
from hexmarch.imports.reports import PartyImport, PartyReport
from hexmarch.imports.source_file import SourceFile, quoted

_RATIONS = re.compile(r"\brations?\b", re.IGNORECASE)


class _Sheet(dict[str, str]):
    """A character's attributes, by their names in lower case."""

    @property
    def traits(self) -> set[str]:
        return {trait.casefold() for key, trait in self.items() if key.startswith("repeating_traits_")}

    def text(self, attribute: str) -> str:
        return self.get(attribute, "")

    def number(self, attribute: str, lowest: int, highest: int, default: int = 0) -> int:
        if not (said := self.text(attribute)):
            return default
        number = whole_number(said)
        if number is None or not lowest <= number <= highest:
            raise NotUnderstood(f"{quoted(attribute)} is {quoted(said)}. Make it a number from {lowest} to {highest:,}")
        return number


class _Attribute(Struct):
    name: object = ""
    current: object = ""


class _Details(Struct):
    name: str = ""


class _Character(Struct):
    name: str = ""
    attribs: list[_Attribute] = []
    attributes: list[_Attribute] | _Details = []  # R20Exporter keeps the sheet here, and betteR20 the name.

    def called(self) -> str:
        return clean_line(self.attributes.name if isinstance(self.attributes, _Details) else self.name)

    def sheet(self) -> _Sheet:
        attributes = self.attribs + (self.attributes if isinstance(self.attributes, list) else [])
        return _Sheet({_plain(attribute.name).lower(): _plain(attribute.current) for attribute in attributes})


class _Export(_Character):
    """Version 2 of VTTES is a character itself, version 3 holds one, and the other tools hold a list."""

    character: _Character | None = None
    characters: list[_Character] = []


def has_characters(document: object) -> bool:
    return isinstance(document, dict) and not document.keys().isdisjoint({"attribs", "character", "characters"})


def read_characters(source_file: SourceFile, document: object, layout: SheetLayout) -> PartyImport:
    try:
        export = msgspec.convert(document, _Export)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise source_file.fault(f"these are not Roll20 characters ({error}). Export them again.") from error
    characters = export.characters
    if not characters and (export.character or export.attribs):
        characters = [export.character or export]
    sheets = [(character.called(), character.sheet()) for character in characters]
    players = [(name, sheet) for name, sheet in sheets if YES.isdisjoint({sheet.get("npc"), sheet.get("is_npc")})]
    members: dict[str, Member] = {}
    skipped, read = [], []
    for name, sheet in players:
        try:
            if name.casefold() in members:
                raise NotUnderstood("another character has the same name. Rename one in Roll20")
            members[name.casefold()] = _member(name, sheet, layout)
            read.append(sheet)
        except NotUnderstood as reason:
            skipped.append(f"{quoted(name)}: {reason}.")
    if npcs := len(sheets) - len(players):
        skipped.append(f"{counted(npcs, 'NPC')}: only players' characters are read.")
    if not members:
        raise source_file.fault(f"it holds no character that can be read. {skipped[0] if skipped else 'Export one.'}")
    if len(members) > MAX_MEMBERS:
        raise source_file.too_large(f"{MAX_MEMBERS} members")
    return _result(tuple(members.values()), skipped, read, layout)


def _result(
    members: tuple[Member, ...], skipped: list[str], sheets: Sequence[_Sheet], layout: SheetLayout
) -> PartyImport:
    # Food and counters come with a new member, but are not `given`: after that, the campaign knows them better.
    given = {"name", *(skill.name for skill in layout.skills if skill.on_roll20)}
    if len(given) > 1:
        given.add("proficient")
    lacking = (skill.name.capitalize() for skill in layout.offered().skills if not skill.on_roll20)
    remarks = [f"The sheet has no {skill} skill, so set that by hand." for skill in lacking]
    for field in layout.fields:
        if field.roll20 and any(field.roll20.read(sheet) is not None for sheet in sheets):
            given.add(field.name)
            if field.roll20.remark and not field.quiet:
                remarks.append(field.roll20.remark)
    party = Roster(members, tracked=frozenset(supply for member in members for supply in member.pack))
    return PartyImport(
        RosterFile({NO_PARTY: party}, frozenset(given)),
        PartyReport("Roll20 characters", members, layout, tuple(skipped), tuple(remarks)),
    )


def _plain(value: object) -> str:
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _member(name: str, sheet: _Sheet, layout: SheetLayout) -> Member:
    if not 0 < len(name) <= MAX_NAME:
        raise NotUnderstood(f"a name needs 1 to {MAX_NAME} characters. Rename it in Roll20")
    if name.casefold() == EVERYONE:
        raise NotUnderstood("in a command, that name means the whole party. Rename it in Roll20")
    if kind := _unreadable_sheet(sheet, layout):
        raise NotUnderstood(f"{kind}. Type the numbers into a party CSV")
    rations = [
        sheet.number(key.removesuffix("name") + "count", 0, MOST, default=1)
        for key, item in sheet.items()
        if key.startswith("repeating_inventory_") and key.endswith("_itemname") and _RATIONS.search(item)
    ]
    skills = [skill for skill in layout.skills if skill.on_roll20]
    member = Member(
        name=name,
        skills={skill.name: _bonus(sheet, skill) for skill in skills},
        proficient=frozenset(one.name for one in skills if (sheet.text(f"{one.name}_prof") or "0").lower() not in NO),
        pack={FOOD: sum(rations)} if rations else {},
    )
    for field in layout.fields:
        if field.roll20 and (value := field.roll20.read(sheet)) is not None:
            member = field.set(member, value)
    for counter in layout.counters:
        if counter.roll20_attribute:
            member = member.with_count(counter.name, sheet.number(counter.roll20_attribute, 0, counter.most))
    return member


def _bonus(sheet: _Sheet, skill: Skill) -> int:
    if skill.passive_attribute and not sheet.text(f"{skill.name}_bonus"):
        return passive_bonus(sheet.number(skill.passive_attribute, 0, MAX_BONUS, default=10))
    return sheet.number(f"{skill.name}_bonus", -MAX_BONUS, MAX_BONUS)


def _unreadable_sheet(sheet: _Sheet, layout: SheetLayout) -> str:
    if any(f"{skill}_bonus" in sheet for skill in layout.skill_names):
        return ""
    if "store" in sheet:
        return "this is the 2024 sheet, which saves no skill totals"
    if "shaped" in sheet.get("character_sheet", "").lower() or any(
        key.startswith(("shaped_", "repeating_skill_")) for key in sheet
    ):
        return "this is the Shaped sheet, and only Roll20's own 2014 sheet is read"
    # A total of 0 may be left out, so any other mark of the 2014 sheet will do.
    if any(key in sheet for key in ("pb", "initiative_bonus", "athletics_bonus", "passive_wisdom")):
        return ""
    return "it has no skill totals, so it is empty or not Roll20's own 2014 sheet"
