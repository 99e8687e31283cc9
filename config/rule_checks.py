"""Finding the mistake in a hand-written file, and naming its place and the valid choices."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

import msgspec
from msgspec import inspect

from hexmarch.engine import tables
from hexmarch.engine.dice import parse_dice
from hexmarch.engine.hexes import parse_hex
from hexmarch.engine.refusals import NotUnderstood, Refusal, unknown
from hexmarch.engine.rows import parts_of
from hexmarch.engine.rules import ALL_SEASONS, MAX_DECK, Rule, Rules, Source, Table
from hexmarch.engine.terrain_looks import EXTRA_LOOKS
from hexmarch.files import Toml


def check_shape(data: object, kind: type[msgspec.Struct], place: str = "") -> None:
    """msgspec does the checking, a field at a time, because its own errors leave out the keys on the way."""
    fields = {field.name: field for field in msgspec.structs.fields(kind)}
    if not isinstance(data, dict):
        raise NotUnderstood(f"{place}: expected keys in braces, as in {{ key = value }}. Its keys: {', '.join(fields)}")
    within = f"{place}." if place else ""
    for key in data:
        if key not in fields:
            raise NotUnderstood(f"{within}{key}: {unknown('key', key, fields)}")
    for name, field in fields.items():
        if name in data:
            _check_value(data[name], field.type, within + name)
        elif field.required:
            raise NotUnderstood(f"{place}: {name} is missing")


def _check_value(value: object, kind: object, place: str) -> None:
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        info = inspect.type_info(kind)
        _look_inside(value, info, place)
        raise NotUnderstood(f"{place}: expected {_in_words(info)}") from error


def _in_words(info: inspect.Type) -> str:
    """What a value of this type must be."""
    match info:
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(info, inspect.IntType) else "a number"
            return number if info.ge is None or info.le is None else f"{number} from {info.ge:,} to {info.le:,}"
        case inspect.StrType():
            return "some text, in quotes" if info.min_length else "text, in quotes"
        case inspect.BoolType():
            return "true or false"
        case inspect.UnionType():
            return ", or ".join(_in_words(one) for one in info.types if not isinstance(one, inspect.NoneType))
        case inspect.CollectionType():
            return f"a list{_length(info)}, each {_in_words(info.item_type)}"
        case inspect.DictType():
            return f"keys, each set to {_in_words(info.value_type)}"
    return "keys in braces, as in { key = value }"


def _length(info: inspect.CollectionType) -> str:
    if not info.min_length:
        return ""
    return f" of {info.min_length}" if info.min_length == info.max_length else f" of {info.min_length} or more"


def _look_inside(value: object, info: inspect.Type, place: str) -> None:
    match info, value:
        case inspect.StructType(cls=kind), _:
            check_shape(value, kind, place)
        case inspect.DictType(value_type=inspect.StructType(cls=kind)), dict(entries):
            for key, entry in entries.items():
                _check_complete(entries, key, kind, place)
                check_shape(entry, kind, f"{place}.{key}")
        case inspect.DictType(value_type=inspect.IntType(ge=int(least), le=int(most)) as bounds), dict(entries):
            for key, count in entries.items():
                if count not in range(least, most + 1):
                    raise NotUnderstood(f"{place}.{key}: expected {_in_words(bounds)}")
        case inspect.VarTupleType(item_type=inspect.StructType(cls=kind)), list(items):
            for number, item in enumerate(items, 1):
                check_shape(item, kind, f"{place}[{number}]")
        case inspect.EnumType(cls=options) | inspect.UnionType(types=(inspect.EnumType(cls=options), _)), _:
            raise NotUnderstood(f"{place}: {unknown('choice', str(value), (option.value for option in options))}")


def _check_complete(entries: Toml, key: str, kind: type[msgspec.Struct], place: str) -> None:
    """The pack's entries are complete, so one that is not is new, or has a misspelt name."""
    entry, fields = entries[key], msgspec.structs.fields(kind)
    if not isinstance(entry, dict) or entry.keys() - {field.name for field in fields}:
        return
    if missing := [field.name for field in fields if field.required and field.name not in entry]:
        others = unknown("entry", key, (other for other in entries if other != key))
        raise NotUnderstood(f"{place}.{key}: {others} A new one also needs: {', '.join(missing)}")


def faults_in(rules: Rules, pack: Toml) -> Iterator[str]:
    """Mistakes that lie between values, each with its place. A check may rely on those before it having passed."""
    yield from _setting_faults(rules, pack)
    yield from _deck_faults(rules)
    looks = [*pack["terrains"], *EXTRA_LOOKS]
    for name, terrain in rules.terrains.items():
        if terrain.looks_like not in ("", *looks):
            yield f"terrains.{name}.looks_like: {unknown('terrain', terrain.looks_like, looks)}"
    first_named = {_same_name(name): name for name in reversed(list(rules.tables))}
    for name, table in rules.tables.items():
        if (first := first_named[_same_name(name)]) != name:
            yield f'tables.{name}: this is "{first}" again'
        if not table.rows:
            yield f"tables.{name}.rows: expected a list of 1 or more"
        try:
            _check_table(table, rules)
        except Refusal as fault:
            yield f"tables.{name}: {fault}"
    yield from _loops(rules)
    yield from rules.faults()


def _same_name(name: str) -> object:
    return parse_hex(name) or name.casefold()


def _setting_faults(rules: Rules, pack: Toml) -> Iterator[str]:
    for key, setting in rules.settings.items():
        if list(setting.choices) != pack["settings"][key]["choices"]:
            yield f"settings.{key}.choices: a setting's choices cannot be changed, only its default"
        elif setting.default not in rules.choices(key):
            yield f"settings.{key}: {unknown('value', setting.default, rules.choices(key))}"


def _deck_faults(rules: Rules) -> Iterator[str]:
    if ALL_SEASONS in rules.seasons:
        yield f'seasons.{ALL_SEASONS}: the "{ALL_SEASONS}" deck is set by each card\'s count, under [cards]'
    decks = {f"seasons.{season}": mix.cards for season, mix in rules.seasons.items()}
    for place, counts in ({"cards": {name: card.count for name, card in rules.cards.items()}} | decks).items():
        for card in (card for card in counts if card not in rules.cards):
            yield f"{place}.cards: {unknown('card', card, rules.cards)}"
        if not 0 < sum(counts.values()) <= MAX_DECK:
            yield f"{place}: the deck needs at least one card, and {MAX_DECK:,} at most"


def _check_table(table: Table, rules: Rules) -> None:
    if not table.dice and any(row.roll is not None for row in table.rows):
        raise NotUnderstood('its rows have rolls, so it needs dice, as in dice = "2d6"')
    for row, span in zip(table.rows, tables.ranges(table), strict=True):
        if not span:
            raise NotUnderstood(f'The row "{row.text[:40]}" needs a roll, such as 7, "3-5" or "10+".')
    if flaws := tables.flaws(table):
        raise NotUnderstood(flaws[0])
    _check_inserts(table, rules)


def _check_inserts(table: Table, rules: Rules) -> None:
    for row in table.rows:
        told = parts_of(table, row).players
        if tables.has_stray_brace(told):
            raise NotUnderstood(f'the players\' part "{told[:40]}" has a brace without its pair, or one inside another')
    for insert in tables.inserts(table):
        if insert["table"] is None:
            parse_dice(insert["dice"])
        elif insert["table"] not in rules.tables:
            raise unknown("table", insert["table"], rules.tables)


def _references(rules: Rules) -> dict[str, list[str]]:
    return {name: list(tables.named_in_braces(table)) for name, table in rules.tables.items()}


def _loops(rules: Rules) -> list[str]:
    try:
        TopologicalSorter(_references(rules)).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        return [f"tables.{loop[0]}: these tables refer to each other in a loop: {' → '.join(loop)}"]
    return []


def house_rules(rules: Rules) -> list[str]:
    """The places of all that rules.toml changes or adds, so that a misspelt name shows up as an addition."""
    places: dict[str, object] = {}
    for section, value in msgspec.structs.asdict(rules).items():
        places[section] = value
        if isinstance(value, dict):
            places |= {f"{section}.{key}": entry for key, entry in value.items()}
    return [place for place, rule in places.items() if isinstance(rule, Rule) and rule.source is Source.HOUSE]
