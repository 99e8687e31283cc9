"""Writes every party as a CSV file that reads back without loss. It holds the GM's notes."""

import csv
import io
from collections.abc import Mapping, Sequence

from hexmarch.engine.party import FIRST_PARTY, Party
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.roster import GOLD, RATIONS, Member
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.stamps import roster_stamp
from hexmarch.imports.cells import shield
from hexmarch.imports.party_columns import DAYS_WITHOUT
from hexmarch.imports.party_list import name_needs_shield
from hexmarch.imports.party_stock import POOL, PURSE, RATE_ROWS, stock_column

_Row = dict[str, object]
_NOTE = "GM only: note"


def write_roster(parties: Sequence[Party], layout: SheetLayout, last_line: int) -> str:
    stamp = roster_stamp(parties, last_line)
    named = dict.fromkeys(name for party in parties for name in layout.named_stock(party))
    supplies = {supply.name: supply.name for supply in layout.stock} | {name: stock_column(name) for name in named}
    rows = [
        {**row, "party": shield(party.name), "stamp": stamp}
        for party in parties
        for row in _rows(party, layout, supplies)
    ]
    sheet = [column for column in _sheet(layout, Member("")) if column != _NOTE]
    if [party.name for party in parties] != [FIRST_PARTY]:
        sheet.insert(1, "party")
    carried = [column for column in (PURSE, *supplies.values()) if any(column in row for row in rows)]
    text = io.StringIO()
    writer = csv.DictWriter(text, [*sheet, *carried, _NOTE, "stamp"], extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _rows(party: Party, layout: SheetLayout, columns: Mapping[str, str]) -> list[_Row]:
    usual = (*layout.carried, GOLD)
    counted = [supply for supply in columns if supply in party.pool or (supply in usual and supply in party.tracked)]
    rows = []
    for member in party.members:
        pack: dict[str, Quantity] = {
            PURSE if supply == GOLD else columns[supply]: member.carries(supply)
            for supply in counted
            if member.carries(supply) or supply in usual
        }
        rows.append({**_sheet(layout, member), **pack})
    rows.append({"name": POOL, "kind": POOL, **{columns[supply]: party.pooled(supply) for supply in counted}})
    for label, period in RATE_ROWS.items():
        rates = ((columns[supply], rate) for supply, rate in party.rates.items() if supply in columns)
        if used := {column: rate.amount for column, rate in rates if rate.per is period}:
            rows.append({"name": label, "kind": label, **used})
    return rows


def _sheet(layout: SheetLayout, member: Member) -> _Row:
    """Its headings say "bonus" and "modifier", so that no number is taken for a score."""
    row: _Row = {
        "name": shield(member.name, name_needs_shield),
        "player": shield(member.player),
        "kind": member.kind,
        "presence": member.presence,
    }
    row |= {f"{skill} bonus": member.bonus(skill) for skill in layout.skill_names}
    if layout.skills:
        row["proficient"] = " ".join(sorted(member.proficient))
    for field in layout.fields:
        heading = f"{field.name} modifier" if field.ability else field.name
        row[heading] = field.typed(member) if field.is_flag else field.of(member)
    row |= {counter.name: counter.of(member) for counter in layout.counters}
    row |= {column: member.days_without.get(supply, 0) for supply, column in DAYS_WITHOUT.items()}
    row |= {f"{supply}_need": member.need(supply) for supply in RATIONS}
    return row | {_NOTE: shield(member.note)}
