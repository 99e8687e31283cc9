"""The groups of commands that every game has, in the order in which they are listed."""

from hexmarch.engine.commands import (
    calendar,
    cards,
    entry_edits,
    frame,
    key,
    log,
    lookups,
    parties,
    pending,
    picture,
    roster,
    row_edits,
    rulings,
    staying,
    stock,
    table_edits,
    timers,
)
from hexmarch.engine.commands.grammar import Commands
from hexmarch.engine.sheet_layout import SheetLayout


def shared_groups(sheet: SheetLayout) -> list[Commands]:
    return [
        rulings.commands,
        stock.commands_for(sheet),
        stock.commands,
        roster.commands_for(sheet),
        roster.commands,
        staying.commands,
        timers.commands,
        calendar.commands,
        parties.commands,
        pending.commands,
        cards.commands,
        key.commands,
        picture.commands,
        frame.commands,
        table_edits.commands,
        row_edits.commands,
        entry_edits.commands,
        log.commands,
        lookups.commands,
    ]
