"""Who is on the road, how they are holding up, and what they carry."""

from hexmarch.engine.roster import RATIONS, Kind, Member, Presence, Roster
from hexmarch.engine.text import counted
from hexmarch.engine.views.export import View
from hexmarch.handouts.document import Block, Document, Grid, Style, Text
from hexmarch.handouts.hex_sheet import whereabouts


def party_sheet(view: View) -> Document:
    party, sheet = view.party, view.sheet.shown(view.party)
    today = view.calendar.in_passing(view.day)
    blocks: list[Block] = [Text(f"{view.campaign}, {today}, at {whereabouts(view, view.at)}", Style.CAPTION)]
    if not party.members:
        return Document.of(view, "The party", [*blocks, Text("Nobody has joined yet.")])
    carried = [supply for supply in sheet.carried if party.tracks(supply)]
    counters = [counter.name for counter in sheet.counters]
    header = ("Name", *(word.capitalize() for word in (*counters, *carried)), "Notes")
    blocks.append(Grid([header, *(_state(view, member, carried) for member in party.members)]))
    if skills := sheet.skill_names:
        rows = [(member.name, *(_bonus(member, skill) for skill in skills)) for member in party.members]
        blocks += [Text("Skills", Style.HEADING), Grid([("Name", *map(str.capitalize, skills)), *rows])]
        blocks.append(Text("● proficient", Style.ASIDE))
    stores = [_store(party, supply) for supply in sheet.held_by(party)]
    if stores:
        blocks += [Text("Supplies", Style.HEADING), Grid([("Supply", "In all", "In the pool", "Enough for"), *stores])]
    return Document.of(view, "The party", blocks)


def _state(view: View, member: Member, carried: list[str]) -> tuple[str, ...]:
    notes = [
        member.kind if member.kind is not Kind.CHARACTER else "",
        member.presence if member.presence is not Presence.ACTIVE else "",
        *view.sheet.notes_on(member),
        *view.conditions[member.name].ailments,
    ]
    numbers = [*(counter.of(member) for counter in view.sheet.offered().counters), *map(member.carries, carried)]
    return (member.name, *map(str, numbers), "; ".join(filter(None, notes)))


def _bonus(member: Member, skill: str) -> str:
    bonus = f"{member.bonus(skill):+}"
    return f"{bonus} ●" if skill in member.proficient else bonus


def _store(party: Roster, supply: str) -> tuple[str, ...]:
    days = party.days_left(supply) if supply in RATIONS else None
    lasts = "" if days is None else counted(days, "day") if party.stock(supply) else "none left"
    return supply.capitalize(), str(party.stock(supply)), str(party.pooled(supply)), lasts
