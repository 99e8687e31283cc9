"""Rulings on the members of the party."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from hexmarch.engine.commands.arguments import AMOUNT, WHO, WHO_OR_ALL, Amount, number, one_of, read_number
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands, many, optional
from hexmarch.engine.commands.stock_arguments import read_need
from hexmarch.engine.commands.words import Words
from hexmarch.engine.counting import set_count
from hexmarch.engine.events.roster import MemberChanged, RosterSet
from hexmarch.engine.facts import (
    CountChanged,
    Died,
    SheetSaved,
)
from hexmarch.engine.log import Paragraph, Story
from hexmarch.engine.play import Play
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.roster import FOOD, MAX_MEMBERS, MOST_NEED, RESERVED_NAMES, WATER, Kind, Member, Presence
from hexmarch.engine.sheet_layout import Counter, SheetLayout
from hexmarch.engine.story_or_prep import has_begun, is_afield
from hexmarch.engine.text import listed

commands = Commands("The party")

Edit = Callable[[Member], Member]
_MOST_BONUS = 30
_NEEDS = {"eats": FOOD, "drinks": WATER}
_TEXTS = ("player", "note")


def commands_for(sheet: SheetLayout) -> Commands:
    """One for each counter, and the one whose help names the game's fields."""
    made = Commands(commands.group)
    for counter in sheet.counters:
        made.add(counter.name, WHO_OR_ALL, AMOUNT, help=counter.help, quiet=counter.quiet)(partial(_count, counter))
    *most, last = _field_names(sheet.offered())
    made.add("sheet", WHO, EDITS, help=f"Change a member's {', '.join(most)} or {last}.")(_change_sheet)
    return made


def _count(counter: Counter, play: Play, members: list[Member], amount: Amount) -> None:
    for member in members:
        count = amount.applied_to(counter.of(member), most=counter.most)
        set_count(play, member, counter, count, is_story=amount.relative and has_begun(play))
        if count > counter.of(member):
            play.procedure.after_marking(play, counter)


def _count_days(play: Play, members: list[Member], supply: str, amount: Amount) -> None:
    for member in members:
        before = member.days_without.get(supply, 0)
        after = amount.applied_to(before)
        play.change_member(member, days_without={**member.days_without, supply: after})
        play.note("Supplies", CountChanged(f"days without {supply}", before, after, member.name))


@commands.add("hungry", WHO_OR_ALL, AMOUNT)
def hungry(play: Play, members: list[Member], amount: Amount) -> None:
    """Correct the days gone without food."""
    _count_days(play, members, FOOD, amount)


@commands.add("dry", WHO_OR_ALL, AMOUNT)
def dry(play: Play, members: list[Member], amount: Amount) -> None:
    """Correct the days gone without water."""
    _count_days(play, members, WATER, amount)


def _read_several(words: Words, position: AnyPosition) -> list[Member]:
    """Every word but the last, so that `a` or `Dead Tom` can still be a member."""
    everyone = {member.name: member for member in position.party.members}
    members: list[Member] = []
    while words and (not members or " " in words.rest):
        if words.take_if("all"):
            members += position.party.living
        else:
            members.append(words.take_name("member", everyone))
    if not members:
        raise Impossible("Nobody is with the party. Add a member with: join NAME")
    return list({member.name: member for member in members}.values())


@commands.add("member", replace(WHO, label="WHO...", read=_read_several), one_of(Presence))
def presence(play: Play, members: list[Member], presence: Presence) -> None:
    """Passive travels and eats but is given nothing to do; away is frozen, pack and all; so is dead, off the pane."""
    for member in members:
        play.change_member(member, presence=presence)
    names = tuple(member.name for member in members)
    if presence is not Presence.DEAD:
        play.note("Party", f"{listed(names)} {'are' if names[1:] else 'is'} {presence}.")
    elif dying := tuple(member.name for member in members if member.presence is not Presence.DEAD):
        play.tell(
            "Party",
            Died(dying),
            story=Story(f"{listed(dying)} {'die' if dying[1:] else 'dies'}.", paragraph=Paragraph.OWN),
        )
    else:
        play.note("Party", f"{listed(names)} {'were' if names[1:] else 'was'} dead already.")


def _read_name(words: Words, _: AnyPosition) -> str:
    if name := words.take().strip():
        return name
    raise NotUnderstood("A member needs a name.")


def _check_free(play: Play, name: str, member: Member | None = None) -> None:
    if name.casefold() in RESERVED_NAMES:
        raise Impossible(f'"{name}" has its own meaning in commands, so no member can be called that. Choose another.')
    party = play.state.party_of(name)
    namesake = party.find(name) if party else None
    if party is None or namesake is None or namesake is member:
        return
    if namesake.presence is Presence.DEAD:
        raise Impossible(f"{namesake.name} is on the record as dead. Choose another name.")
    if party is not play.party:
        raise Impossible(f"{namesake.name} is already in {party.name}. Choose another name.")
    raise Impossible(f"{namesake.name} is already in the party. Choose another name, or change them with: sheet")


def _field_names(sheet: SheetLayout) -> list[str]:
    names = ["name", "kind", *sheet.skill_names, *(field.name for field in sheet.fields), *_NEEDS, *_TEXTS]
    return [*names, "proficient"] if sheet.skills else names


def _read_edit(words: Words, position: AnyPosition) -> Edit:
    sheet = position.procedure.sheet
    names = _field_names(sheet)
    if not any(name.startswith(words.peek()) for name in names):
        names = _field_names(sheet.offered())  # For the refusal to list.
    name = words.take_name("field", {name: name for name in names})
    if not words:
        raise NotUnderstood(f"{name} needs a value.")
    if name == "name":
        return partial(replace, name=_read_name(words, position))
    if name == "player":
        return partial(replace, player=words.take().strip())
    if name == "note":
        return partial(replace, note=words.take().strip() if words.peek().startswith('"') else words.take_rest())
    if name == "kind":
        return partial(replace, kind=words.take_name("kind", {str(kind): kind for kind in Kind}))
    if name == "proficient":
        return partial(replace, proficient=_read_skills(words, sheet))
    if name in _NEEDS:
        need = read_need(words, name, MOST_NEED)
        return lambda member: replace(member, needs={**member.needs, _NEEDS[name]: need})
    if name in sheet.skill_names:
        bonus = read_number(words.take(), name, -_MOST_BONUS, _MOST_BONUS)
        return lambda member: replace(member, skills={**member.skills, name: bonus})
    field = next(field for field in sheet.fields if field.name == name)
    if field.is_flag:
        return partial(field.set, value=words.take_name("choice", {"yes": True, "no": False}))
    return partial(field.set, value=read_number(words.take(), name, field.least, field.most))


def _read_skills(words: Words, sheet: SheetLayout) -> frozenset[str]:
    listing = Words(words.take().replace(",", " "), words.hex)
    skills = set()
    while listing:
        skills.add(listing.take_name("skill", {skill: skill for skill in (*sheet.skill_names, "none")}))
    return frozenset(skills - {"none"})


EDITS = many(Arg("FIELD VALUE", _read_edit, lambda position: _field_names(position.procedure.sheet.offered())))


def _save(play: Play, member: Member, edits: list[Edit]) -> Member:
    changed = member
    for edit in edits:
        changed = edit(changed)
    if changed.name != member.name:
        _check_free(play, changed.name, member)
    play.emit(MemberChanged(member.name, changed))
    return changed


@commands.add("join", Arg("NAME", _read_name), optional(EDITS))
def join(play: Play, name: str, edits: list[Edit]) -> None:
    """Add a member, as in: join "Old Tam" kind hireling eats 2"""
    if len(play.party.members) >= MAX_MEMBERS:
        raise Impossible(f"A party holds at most {MAX_MEMBERS} members.")
    _check_free(play, name)
    _log_company(play, SheetSaved(_save(play, Member(name), edits).name, is_new=True), is_story=is_afield(play))


def _log_company(play: Play, what: SheetSaved | str, *, is_story: bool) -> None:
    if is_story:
        play.tell("Party", what)
    else:
        play.note("Party", what)


def _change_sheet(play: Play, member: Member, edits: list[Edit]) -> None:
    changed = _save(play, member, edits)
    if changed.name != member.name:
        play.procedure.rename(play, member.name, changed.name)
        play.note("Party", f"{member.name} is now called {changed.name}.")
    else:
        play.note("Party", SheetSaved(member.name))


@commands.add("leave", WHO)
def leave(play: Play, member: Member) -> None:
    """Take a member, and their pack, off the roster."""
    play.emit(RosterSet(tuple(other.name for other in play.party.members if other is not member)))
    _log_company(play, f"{member.name} leaves the party.", is_story=member.is_present and is_afield(play))


@commands.add("order", WHO, number("PLACE", 1, MAX_MEMBERS))
def order(play: Play, member: Member, place: int) -> None:
    """Move a member up or down the roster; the last are the first to go short."""
    names = [other.name for other in play.party.members if other is not member]
    names.insert(place - 1, member.name)
    play.emit(RosterSet(tuple(names)))
    play.note("Party", f"The roster runs {listed(names)}.")
