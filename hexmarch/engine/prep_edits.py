"""Changing the campaign's own rules, for the commands and for an import alike."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from hexmarch.engine import tables
from hexmarch.engine.events.prep import EntrySet, RowsSpliced, TableSet, UsesSet
from hexmarch.engine.hexes import hex_in_title, parse_hex
from hexmarch.engine.own_rules import TableUse
from hexmarch.engine.play import Play, Position
from hexmarch.engine.prep import Use
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.rules import ALL_SEASONS, MAX_DECK, Rules, Source, Table, TableRow
from hexmarch.engine.table_choice import key_of
from hexmarch.engine.table_names import ANYWHERE, spelling, terrain_spelt

MOST_COPIES = 100
LONGEST_NAME = 80


def known_as(name: str, names: Iterable[str]) -> str | None:
    """Letter case makes no new name."""
    return next((known for known in names if known.casefold() == name.casefold()), None)


def copy_of(table: Table) -> Table:
    """Our rows are written to be read out, but that must not go for those that the GM adds."""
    if table.is_the_gms:
        return replace(table, source=Source.HOUSE)
    rows = tuple(replace(row, players=table.players) if row.players is None else row for row in table.rows)
    return Table(rows=rows, dice=table.dice)


def own_table(play: Play, name: str) -> Table:
    """The campaign's own copy, made if the table is still ours or rules.toml's."""
    table = play.state.own.tables.get(name)
    if table is None:
        original = play.rules.tables[name]
        table = copy_of(original)
        play.emit(TableSet(name, table))
        origin = "rules.toml's" if original.is_the_gms else "Hexmarch's"
        play.note("Tables", f"{name} is now the campaign's own copy of {origin} table.")
    return table


def set_row(play: Play, name: str, index: int, row: TableRow) -> None:
    own_table(play, name)
    play.emit(RowsSpliced(name, index, index + 1, (row,)))


def tell_flaws(play: Play, name: str) -> None:
    for flaw in tables.flaws(play.rules.tables[name]):
        play.note("Tables", f"In {name}, {flaw}.")


def place_called(position: Position, where: str) -> str | None:
    """A hex, a terrain's id, or a region or a label as the map spells it."""
    if spelling(where) == spelling(ANYWHERE):
        return ANYWHERE
    hex = parse_hex(where) if position.world.lettered else hex_in_title(where)
    if hex and position.world.get(hex):
        return str(hex)
    if terrain := terrain_spelt(position.rules, where, by_keyword=False):
        return terrain
    words = map_words(position)
    on_the_map = known_as(where, words) or next((word for word in words if spelling(word) == spelling(where)), None)
    return on_the_map or terrain_spelt(position.rules, where)


def map_words(position: Position) -> list[str]:
    """Its regions and its own labels."""
    words = {word for place in position.world.places().values() for word in (place.region, place.label)}
    return sorted(word for word in words if spelling(word))


def uses_at(position: Position, use: Use) -> tuple[TableUse, ...]:
    """What has been said with `use` of the same place and time."""
    key = key_of(use.where), use.when
    return tuple(one for one in position.state.own.uses if (key_of(one.use.where), one.use.when) == key)


def set_use(play: Play, name: str, use: Use) -> None:
    play.emit(UsesSet(added=(TableUse(use, name),), removed=uses_at(play, use)))


def set_keys(play: Play, section: str, name: str, /, **keys: bool | Quantity | str | dict[str, int]) -> None:
    play.emit(EntrySet(section, name, {**play.state.own.keys_of(section, name), **keys}))


def counts_of(rules: Rules, season: str) -> dict[str, int]:
    """Every card, with its copies in one deck."""
    if season == ALL_SEASONS:
        return {name: card.count for name, card in rules.cards.items()}
    counts = rules.seasons[season].cards if season in rules.seasons else {}
    return {name: counts.get(name, 0) for name in rules.cards}


def set_counts(play: Play, season: str, counts: Mapping[str, int]) -> None:
    if not 0 < sum((counts_of(play.rules, season) | dict(counts)).values()) <= MAX_DECK:
        raise Impossible(f'The "{season}" deck needs at least one card, and {MAX_DECK:,} at most.')
    if season == ALL_SEASONS:
        for name in sorted(counts, key=lambda name: -counts[name]):  # So that it is never empty on the way.
            set_keys(play, "cards", name, count=counts[name])
        return
    given = play.state.own.keys_of("seasons", season).get("cards")
    set_keys(play, "seasons", season, cards={**(given if isinstance(given, dict) else {}), **counts})
