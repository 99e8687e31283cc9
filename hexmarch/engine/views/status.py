"""`status --json`: the GM's view, with no clock time or undo counter, so that one position gives one text."""

from hexmarch.engine import encounters, tables, weather
from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Position
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.quantities import Quantity, total
from hexmarch.engine.roster import FOOD, GOLD, WATER, Member, Roster
from hexmarch.engine.rules import Table
from hexmarch.engine.timers import Timer
from hexmarch.engine.views.coming import all_timers
from hexmarch.engine.world import Place, Road, World


def status(position: Position, *, with_hexes: bool = False) -> dict[str, object]:
    state = position.state
    party, world, pending = state.party, state.world, state.party.pending
    stock = [supply.name for supply in position.procedure.sheet.stock]
    named = position.procedure.sheet.named_stock(party)
    report: dict[str, object] = {
        "rules": position.procedure.name,
        "party": party.name,
        "parties": [
            {"name": one.name, "hex": str(one.at), "day": one.day, "members": [member.name for member in one.members]}
            for one in state.parties
        ],
        "day": state.party.day,
        "hex": str(state.party.at),
        "layout": world.layout,
        "weather": party.weather and party.weather.card,
        "deck": {"draw": state.world.deck.draw, "discard": weather.as_seen(position).discard},
        "supplies": {supply: _in_all(party, supply) for supply in stock if supply != GOLD},
        "stock": {supply: _in_all(party, supply) for supply in named},
        "gold": _in_all(party, GOLD) if party.tracks(GOLD) else None,
        "untracked": [supply for supply in stock if not party.tracks(supply)],
        "members": [_member(position.procedure, member, named) for member in party.members],
        "goal": state.party.goal and str(state.party.goal),
        "pending": pending and {"text": encounters.summary(pending, "({})"), "due": encounters.when(position, pending)},
        "timers": [_timer(timer) for timer in all_timers(position)],
        "due": [timer.text for timer in party.due],
        "date": world.calendar.date_in_words(party.day) or None,
        "moons": {moon.name: moon.phase_on(party.day) for moon in world.calendar.moons},
        "settings": {key: position.setting(key) for key in position.rules.settings},
        "tables": [_table(name, table) for name, table in position.rules.tables.items() if table.is_the_gms],
        **position.procedure.status(position),
    }
    if with_hexes:
        report["hexes"] = {str(hex): _hex(position, world, hex, place) for hex, place in sorted(world.places().items())}
    return report


def _in_all(party: Roster, supply: str) -> Quantity:
    return total(party.pooled(supply), *(member.carries(supply) for member in party.living))


def _member(procedure: Procedure, member: Member, named: list[str]) -> dict[str, object]:
    sheet = procedure.sheet
    return {
        "name": member.name,
        "kind": member.kind,
        "presence": member.presence,
        **{counter.name: counter.of(member) for counter in sheet.counters},
        "hungry_days": member.hungry_days,
        "dry_days": member.dry_days,
        "skills": {skill: member.bonus(skill) for skill in sheet.skill_names},
        "proficient": sorted(member.proficient),
        **{field.name: field.of(member) for field in sheet.fields},
        **{supply: member.carries(supply) for supply in sheet.carried},
        "gold": member.carries(GOLD),
        "stock": {supply: member.carries(supply) for supply in named if member.carries(supply)},
        "eats": member.need(FOOD),
        "drinks": member.need(WATER),
        "player": member.player,
        "note": member.note,
        **procedure.member_status(member),
    }


def _timer(timer: Timer) -> dict[str, object]:
    """Only one that is counted in turns has a turn, and only one that recurs has a period."""
    report: dict[str, object] = {"text": timer.text, "day": timer.day}
    if timer.turn:
        report["turn"] = timer.turn
    if timer.every:
        report["every"] = timer.every
    return report


def _table(name: str, table: Table) -> dict[str, object]:
    rows = [
        {
            "low": span[0] if table.dice and span else None,
            "high": span[-1] if table.dice and span else None,
            "weight": None if table.dice else row.weight,
            "text": row.text,
            "players": tables.told_of(table, row),
        }
        for row, span in zip(table.rows, tables.ranges(table), strict=True)
    ]
    return {"name": name, "dice": tables.dice_of(table).name if table.dice else None, "rows": rows}


def _hex(position: Position, world: World, hex: Hex, place: Place) -> dict[str, object]:
    return {
        "col": hex.col,
        "row": hex.row,
        "terrain": place.terrain if position.rating(hex) else None,
        "label": place.label,
        "road": place.road is Road.ROAD,
        "trail": place.road is Road.TRAIL,
        "river": place.river,
        "danger": place.danger,
        "region": place.region,
        "fog": world.fog_at(hex),
        "searched": hex in world.searched,
        "sites": [
            {"name": one.name, "tier": one.tier, "known": world.is_known(hex, one), "text": one.text}
            for one in place.sites
        ],
        "players": place.players,
        "notes": place.notes,
        "covered": world.covered.get(hex),
    }
