"""The columns of a party's sheet, and how it is told from the other lists of names that a GM keeps."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from hexmarch.engine.roster import FOOD, GOLD, RATIONS, WATER, Presence
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.imports.ability_scores import abilities, passive_column, score_column
from hexmarch.imports.cells import NO, YES, stems
from hexmarch.imports.headed_sheet import HeadedSheet
from hexmarch.imports.headers import Header, Vocabulary, is_die
from hexmarch.imports.names import is_prose
from hexmarch.imports.party_stock import PURSE, STOCK
from hexmarch.imports.secrecy import is_verdict
from hexmarch.imports.titles import is_secret_title, is_sentence

# Under these a number is not what the heading alone would mean.
_OTHER_MEASURES = set(stems("passive save saving prof proficient proficiency lb kg miles km squares sp cp"))
_OF_OTHER_LISTS = set(stems("cr challenge hd chance price cost appearing encounter population"))
_OF_CHARACTERS = set(stems("class level player race"))
_OF_BESTIARIES = set(stems("ac hp armor armour hit xp attack atk damage dmg morale treasure size monster creature"))
_NAME_HEADINGS = (
    *("character name", "member name", "pc name", "character", "member"),
    *("party member", "pc", "who", "party member name"),
)
_PROFICIENCY_HEADINGS = ("proficient in", "proficiencies", "proficiency", "proficient skills", "skill proficiencies")
RACE_HEADINGS = frozenset(" ".join(stems(word)) for word in ("race", "species", "ancestry", "lineage", "subrace"))
_ENEMY = re.compile(r"\b(?:villain|enemy|foe|monster|adversary|antagonist|rival|boss|bbeg)\b", re.IGNORECASE)
_OTHERS = re.compile(
    r"\b(?:villains|enemies|foes|monsters|creatures|npcs|bestiary|adversaries|antagonists|rivals|bosses|encounters"
    r"|(?:enemy|rival|npc) part(?:y|ies))\b",
    re.IGNORECASE,
)
_TRAVELLERS = set(stems("party pc player character member heroes adventurer hireling retainer henchmen follower"))
_TRAVELLERS |= set(stems("companion sidekick porter animal mount caravan"))
DAYS_WITHOUT = {FOOD: "hungry_days", WATER: "dry_days"}
PRESENCES = {
    **dict.fromkeys(("active", "alive", "present", "here"), Presence.ACTIVE),
    "passive": Presence.PASSIVE,
    **dict.fromkeys(("away", "absent", "inactive", "retired"), Presence.AWAY),
    **dict.fromkeys(("dead", "deceased", "killed", "died"), Presence.DEAD),
}
_LESSER_HEADINGS = {
    "player": ("player name", "played by"),
    "party": ("party name",),
    "presence": ("status",),
    "note": ("gm note", "dm note", "secret note"),
    "stamp": (),
    **dict.fromkeys(DAYS_WITHOUT.values(), ()),
}


def _names_members(columns: Collection[str]) -> bool:
    return "name" in columns and "terrain" not in columns


@cache
def party_columns(layout: SheetLayout) -> Vocabulary:
    headings: dict[str, Sequence[str]] = {
        "name": _NAME_HEADINGS,
        "kind": ["type", "member type"],
        **{supply.name: supply.headings for supply in layout.supplies},
        **{counter.name: counter.headings for counter in layout.counters},
        **{field.name: field.headings for field in layout.fields},
        FOOD: ["rations", "food rations"],
        WATER: ["water rations", "waterskin", "water skin"],
        **{f"{supply}_need": [f"{supply} per day", f"daily {supply}"] for supply in RATIONS},
        GOLD: ["gp"],
        "terrain": ["biome"],  # Known only so that a key to a map is never taken for a party.
    }
    for skill in layout.skills:
        bonuses = [f"{skill.name} {word}" for word in ("bonus", "mod", "modifier", "skill")]
        headings[skill.name] = [*bonuses, *skill.headings]
        headings[passive_column(skill)] = [f"passive {skill.name} score", *skill.passive_headings]
        headings["proficient"] = _PROFICIENCY_HEADINGS
    for field in abilities(layout):
        name, ability = field.name, field.ability
        modifiers = [f"{name} mod", f"{name} modifier", f"{name} bonus", f"{ability} mod", f"{ability} modifier"]
        headings[name] = [*modifiers, ability, *field.headings]
        headings[score_column(field)] = [f"{ability} score"]
    return Vocabulary(headings, _names_members, alters=lambda aside: not _OTHER_MEASURES.isdisjoint(stems(aside)))


def party_choices(layout: SheetLayout) -> dict[str, str]:
    """What the GM can say that a column holds."""
    offered = layout.offered()
    choices = {
        "name": "The member's name",
        "kind": "Kind: character, hireling or animal",
    }
    for skill in offered.skills:
        choices[skill.name] = f"{skill.name.capitalize()} bonus"
        if skill.passive_headings:
            choices[passive_column(skill)] = f"Passive {skill.name}"
        choices["proficient"] = "Proficiencies"
    for field in offered.fields:
        choices[field.name] = field.label
        if field.ability:
            choices[score_column(field)] = f"{field.ability.capitalize()} score"
        if field.of_race:
            choices["race"] = "Race"
    choices |= {supply.name: supply.name.capitalize() for supply in offered.stock}
    choices |= {f"{supply}_need": f"{supply.capitalize()} used in a day" for supply in RATIONS}
    choices |= {counter.name: counter.name.capitalize() for counter in offered.counters}
    return choices | {
        GOLD: "Gold, for the pool",
        PURSE: "Gold, in their own purse",
        STOCK: "Other stock, named by the heading",
        "player": "Their player",
        "party": "The party that they are in",
        "presence": "Active, passive, away or dead",
        "note": "A note, for you alone",
    }


def find_lesser_columns(sheet: HeadedSheet) -> None:
    """Those whose headings any list might have, so that they do not help to tell a party's from another."""
    for column, headings in _LESSER_HEADINGS.items():
        for at in sheet.unread_under({" ".join(stems(heading)) for heading in (column, *headings)}):
            if _can_be(column, [cell.casefold() for cell in sheet.sample(at)]):
                sheet.read_as(at, column)


def _can_be(column: str, cells: Sequence[str]) -> bool:
    """`Status` may stand over "poisoned", and `Party` or `Player` over yes and no."""
    if column == "presence":
        return 2 * sum(cell in PRESENCES for cell in cells) >= len(cells)
    return column not in ("party", "player") or not cells or not all(cell in YES | NO for cell in cells)


def is_plainly_party(header: Header, layout: SheetLayout) -> bool:
    """Lists of monsters, regions and goods have a `Name` column too."""
    headings = [heading for heading in header.headings if heading.strip()]
    said = {word for heading in headings for word in stems(heading)}
    if {"presence", "stamp"} <= set(headings):  # Our own, whose stock may be called anything.
        return True
    if any(map(is_die, headings)) or said & _OF_OTHER_LISTS or is_title_of_others(header.sheet.name):
        return False
    named = stems(header.headings[header.columns["name"][0]])
    if said & _OF_BESTIARIES and not _has_marks_of_party(header, layout):
        return False
    measures = {field.name for field in layout.fields if not (field.is_flag or field.ability)}
    if header.columns.keys() - {"name", "kind", GOLD, *measures}:  # Monsters and goods have those too.
        return True
    if len(header.columns) == len(headings) and header.columns.keys() & {"kind", *measures}:
        return True
    return bool({"pc", "member"}.intersection(named) or ("character" in named and said & _OF_CHARACTERS))


def _has_marks_of_party(header: Header, layout: SheetLayout) -> bool:
    """Monsters have skills and levels too, and an `Armor Class` is no class."""
    headings = [stems(heading) for heading in header.headings]
    has_people = any(words[:1] in (["player"], ["character"], ["pc"], ["member"], stems("class")) for words in headings)
    of_travellers = {
        *RATIONS,
        *(f"{supply}_need" for supply in RATIONS),
        *(supply.name for supply in layout.supplies),
        *(counter.name for counter in layout.counters),
        *(field.name for field in layout.fields if field.is_flag),
        *(skill.name for skill in layout.skills if skill.tool),
    }
    return has_people or not of_travellers.isdisjoint(header.columns)


def is_title_of_others(title: str) -> bool:
    """Whether those listed under it are not for the players' roster."""
    return is_secret_title(title) or (_OTHERS.search(title) is not None and not is_sentence(title))


def is_kind_of_others(kind: str) -> bool:
    return is_title_of_others(kind) or _ENEMY.search(kind) is not None


def is_title_of_travellers(title: str) -> bool:
    return not _TRAVELLERS.isdisjoint(stems(title))


def prefer_character_names(sheet: HeadedSheet) -> None:
    """Beside a column for the character's name, a bare `Name` is the player's."""
    names = sheet.columns["name"]
    bare = [at for at in names if at not in sheet.answered and stems(sheet.headings[at])[:1] == ["name"]]
    if any(at in sheet.answered or _holds_characters(sheet, at) for at in names if at not in bare):
        for at in bare:
            sheet.read_as(at, "player")


def _holds_characters(sheet: HeadedSheet, at: int) -> bool:
    """`PC` may stand over yes and no, and `Character` over "kind but vain"."""
    said, cells = stems(sheet.headings[at]), sheet.sample(at)
    if "name" in said:
        return bool(cells)
    names = [cell for cell in cells if not (is_verdict(cell) or cell[0].islower() or is_prose(cell))]
    return said in (["character"], ["pc"]) and 2 * len(names) > len(cells)
