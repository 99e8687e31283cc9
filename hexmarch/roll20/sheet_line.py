"""A character's numbers as one line of chat: the macro that prints it, and the command that it becomes."""

import re

from hexmarch.engine.commands.words import quote
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.engine.roster import Member, Roster
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.imports.characters import read_characters
from hexmarch.imports.source_file import SourceFile, quoted

_MARK = "Hexmarch sheet; "
_LINE = re.compile(re.escape(_MARK) + "(.*?); name=(.*)")


def sheet_skills(layout: SheetLayout) -> list[str]:
    """Those of a game's skills that a token's sheet can supply."""
    return [skill.name for skill in layout.skills if skill.on_roll20]


def sheet_macro(layout: SheetLayout) -> str:
    """The name comes last, so that it may hold anything."""
    printed = "".join(f"{name}=@{{selected|{name}}}; " for name in _attributes(layout))
    return _MARK + printed + "name=@{selected|character_name}"


def _attributes(layout: SheetLayout) -> list[str]:
    of_skills = (f"{skill}_{part}" for skill in sheet_skills(layout) for part in ("bonus", "prof"))
    return [*of_skills, *(field.roll20.attribute for field in layout.fields if field.roll20)]


def member_called(name: str, party: Roster) -> Member | None:
    """Roll20 may know Bryn as "Bryn Ashdown", or the other way about. "Bryn's wolf" is someone else."""
    words = name.casefold().split()
    near = [
        member
        for member in party.members
        if words and all(one == other for one, other in zip(words, member.name.casefold().split(), strict=False))
    ]
    return party.find(name) or (near[0] if len(near) == 1 else None)


def sheet_command(line: str, party: Roster, layout: SheetLayout) -> tuple[str, str] | None:
    """The character's name and a `join` or `sheet` command. None if the line is not the macro's."""
    match = _LINE.search(line)
    if match is None:
        return None
    pairs = (field.strip().partition("=") for field in match[1].split(";"))
    # Roll20 leaves an attribute that the sheet lacks as "selected|race".
    sheet = {key: value for key, _, value in pairs if key in _attributes(layout) and value and "|" not in value}
    skills = [skill for skill in sheet_skills(layout) if f"{skill}_bonus" in sheet]
    if not skills:
        raise NotUnderstood(f"The sheet of {quoted(match[2])} gave no skill totals. Type them in with: join or sheet")
    character = {"name": match[2], "attribs": [{"name": key, "current": value} for key, value in sheet.items()]}
    [read] = read_characters(SourceFile("The pasted sheet", b""), character, layout).roster.members
    member = member_called(read.name, party)
    # What the line cannot know stays as the GM set it: a skill that it lacks, and a yes that it does not give.
    proficient = set(read.proficient)
    if member:
        proficient |= {skill for skill in member.proficient if f"{skill}_prof" not in sheet}
    edits = [f"{skill} {read.bonus(skill)}" for skill in skills]
    for field in layout.fields:
        if field.roll20 and field.roll20.attribute in sheet and (field.of(read) or not field.is_flag):
            edits.append(f"{field.name} {field.typed(read)}")
    edits.append(f"proficient {','.join(sorted(proficient)) or 'none'}")
    return read.name, " ".join([f"sheet {quote(member.name)}" if member else f"join {quote(read.name)}", *edits])
