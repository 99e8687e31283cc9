"""Who is on the road, how they are holding up, and what they carry."""

from hexmarch.engine.roster import GOLD, RATIONS, Kind, Member, Presence, Roster
from hexmarch.engine.text import counted, listed
from hexmarch.engine.views.condition import part_rations
from hexmarch.engine.views.export import View
from hexmarch.handouts.document import Block, Document, Grid, Style, Text
from hexmarch.handouts.places import at_place


def party_sheet(view: View) -> Document:
    party, sheet = view.party, view.sheet.shown(view.party)
    title = view.party_name or "The party"
    today = view.calendar.in_passing(view.day)
    blocks: list[Block] = [Text(f"{view.campaign}, {today}, {at_place(view, view.at)}", Style.CAPTION)]
    if not party.members:
        return Document.of(view, title, [*blocks, Text("Nobody has joined yet.")])
    carried = [supply for supply in sheet.carried if party.tracks(supply)]
    if GOLD in sheet.in_packs(party):
        carried.append(GOLD)
    counters = [counter.name for counter in sheet.counters]
    header = ("Name", *(word.capitalize() for word in (*counters, *carried)), "Notes")
    states = [_state(view, member, carried) for member in party.living]
    columns = len(header) if any(notes for *_, notes in states) else len(header) - 1
    blocks.append(Grid([row[:columns] for row in (header, *states)]))
    if skills := sheet.skill_names:
        rows = [(member.name, *(_bonus(member, skill) for skill in skills)) for member in party.living]
        blocks += [Text("Skills", Style.HEADING), Grid([("Name", *map(str.capitalize, skills)), *rows])]
        if any(skill in member.proficient for member in party.living for skill in skills):
            blocks.append(Text("● proficient", Style.ASIDE))
    stores = [_store(party, supply) for supply in sheet.held_by(party)]
    if stores:
        blocks += [Text("Supplies", Style.HEADING), Grid([("Supply", "In all", "In the pool", "Enough for"), *stores])]
    if dead := [member.name for member in party.members if member.presence is Presence.DEAD]:
        blocks += [Text("The dead", Style.HEADING), Text(f"{listed(dead)}.")]
    if noted := [(member.name, member.note) for member in party.members if member.note]:  # Only in the GM's view.
        blocks += [Text("Your notes", Style.HEADING), Grid([("Name", "Note"), *noted])]
    return Document.of(view, title, blocks)


def _state(view: View, member: Member, carried: list[str]) -> tuple[str, ...]:
    notes = [
        member.kind if member.kind is not Kind.CHARACTER else "",
        member.presence if member.presence is not Presence.ACTIVE else "",
        *view.sheet.notes_on(member),
        *view.conditions[member.name].ailments,
        *part_rations(member),
        listed(f"{member.carries(name)} {name}" for name in view.sheet.named_stock(view.party) if member.carries(name)),
    ]
    numbers = [*(counter.of(member) for counter in view.sheet.offered().counters), *map(member.carries, carried)]
    return (member.name, *map(str, numbers), "; ".join(filter(None, notes)))


def _bonus(member: Member, skill: str) -> str:
    bonus = f"{member.bonus(skill):+}"
    return f"{bonus} ●" if skill in member.proficient else bonus


def _store(party: Roster, supply: str) -> tuple[str, ...]:
    lasts = ""
    if supply in party.rates:
        lasts = counted(party.periods_left(supply), party.rates[supply].per)
    elif supply in RATIONS and (days := party.days_left(supply)) is not None:
        lasts = counted(days, "day")
    if lasts and not party.stock(supply):
        lasts = "none left"
    return supply[:1].upper() + supply[1:], str(party.stock(supply)), str(party.pooled(supply)), lasts
