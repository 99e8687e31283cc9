"""A hex or a member in one line, to show how the first rows of a sheet were read."""

from hexmarch.engine.hexes import Hex
from hexmarch.engine.roster import Member, Presence
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.text import clean_line
from hexmarch.engine.world import Place, Road
from hexmarch.imports.source_file import quoted


def hex_line(hex: Hex, place: Place) -> str:
    parts = [str(hex)]
    if place.label or place.terrain:
        parts.append(place.terrain or f"{place.label[:50]} (unrated)")
    if place.road is not Road.NONE:
        parts.append("road" if place.road is Road.ROAD else "trail")
    if place.river:
        parts.append("river")
    if place.danger:
        parts.append(f"danger {place.danger}")
    if place.region:
        parts.append(f"in {place.region[:50]}")
    parts += [f"{site.tier} {site.kind} {quoted(site.name)}" for site in place.sites[:5]]
    if place.players:
        parts.append(f"for players {quoted(place.players)}")
    if place.notes:
        parts.append(f"note {quoted(place.notes)}")
    return clean_line(" · ".join(parts))


def member_line(member: Member, layout: SheetLayout) -> str:
    parts = [member.name, member.kind]
    if member.presence is not Presence.ACTIVE:
        parts.append(member.presence)
    if member.player:
        parts.append(f"played by {member.player[:50]}")
    parts += [f"{skill} {bonus:+}" for skill, bonus in member.skills.items()]
    parts += [f"{field.name} {field.typed(member)}" for field in layout.fields if field.name in member.fields]
    parts += [f"{supply} {count}" for supply, count in member.pack.items() if count or supply in layout.carried]
    parts += [f"{counter.name} {counter.of(member)}" for counter in layout.counters if counter.of(member)]
    return " · ".join(parts)
