"""Loading a game's rule pack, with a campaign's own rules.toml laid over it."""

import re
import tomllib
from functools import cache
from pathlib import Path

import msgspec

from config import house_entries
from config.rule_checks import check_shape, faults_in
from hexmarch.engine.overlay import laid_over
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.quantities import MOST, read_sum
from hexmarch.engine.refusals import NotUnderstood, unknown
from hexmarch.engine.rules import GameDie, Rules, Source
from hexmarch.engine.text import clean_line
from hexmarch.files import Toml, fault_in, read_toml

PACKS = Path(__file__).parent / "packs"


@cache
def pack_data(procedure: Procedure) -> Toml:
    data: Toml = {}
    for file in ("terrains.toml", "common.toml", procedure.rule_pack, "tables.toml"):
        data = laid_over(data, tomllib.loads((PACKS / file).read_text(encoding="utf-8")))
    return data


def load_rules(procedure: Procedure, house_rules: Path | None = None) -> Rules:
    pack = pack_data(procedure)
    if house_rules is None or not house_rules.exists():
        return msgspec.convert(pack, procedure.rules_type)
    overrides = _cleaned(read_toml(house_rules))
    try:
        overrides = _spelt_as_in(pack, overrides)
        data = _with_house_rules(pack, overrides, procedure.rules_type.game_die)
        check_shape(data, procedure.rules_type)
        data = procedure.rules_type.reworded(data, pack)
        rules = house_entries.carried_through(msgspec.convert(data, procedure.rules_type), overrides)
        if first := next(faults_in(rules, pack), None):
            raise NotUnderstood(first)
    except NotUnderstood as fault:
        raise fault_in(house_rules, f"{str(fault).rstrip('.')}.") from fault
    return rules


def _spelt_as_in(pack: Toml, overrides: Toml, place: str = "") -> Toml:
    """`light_rain` means the pack's "Light Rain", and must not become a second card beside it."""

    def folded(key: str) -> str:
        return re.sub("[ _-]", "", key.casefold()) if not key[-1:].isdigit() else key.casefold()

    spellings = {folded(key): key for key in pack}
    spelt: Toml = {}
    for typed, value in overrides.items():
        key = spellings.setdefault(folded(typed), typed)
        if not key or key in spelt:
            raise NotUnderstood(f'{place}"{typed}": ' + (f'this is "{key}" again' if key else "this needs a name"))
        under = pack[key] if isinstance(pack.get(key), dict) else {}
        spelt[key] = _spelt_as_in(under, value, f"{place}{key}.") if isinstance(value, dict) else value
    return spelt


def _as_setting(key: str, value: object, pack: Toml) -> Toml:
    """`edition = 2024` is the natural way to write a setting's default."""
    if key not in pack["settings"]:
        raise NotUnderstood(f"settings.{key}: {unknown('setting', key, pack['settings'])}")
    if isinstance(value, dict):
        return value
    word = str(value).lower()
    return {"default": word if word in (*pack["settings"][key]["choices"], *pack["seasons"]) else str(value)}


def _in_gold(ware: str, price: object) -> object:
    """A price may be written in coins, as `gold = "5 sp"`."""
    if not isinstance(price, dict) or "gold" not in price:
        return price
    written = read_sum(str(price["gold"]))
    if not (written and written.is_exact and 0 <= written.quantity <= MOST):
        raise NotUnderstood(f'prices.{ware}.gold: expected a sum from 0 to {MOST:,}, as in 2, 0.25 or "5 sp"')
    return price | {"gold": written.quantity}


def _with_house_rules(pack: Toml, overrides: Toml, die: GameDie | None) -> Toml:
    settings = overrides.get("settings")
    if isinstance(settings, dict):
        overrides = overrides | {"settings": {key: _as_setting(key, one, pack) for key, one in settings.items()}}
    prices = overrides.get("prices")
    if isinstance(prices, dict):
        overrides = overrides | {"prices": {ware: _in_gold(ware, price) for ware, price in prices.items()}}
    return _marked_as_house(laid_over(house_entries.cleared(pack, overrides, die), overrides), pack, overrides)


def _marked_as_house(data: Toml, pack: Toml, overrides: Toml) -> Toml:
    """A changed number is no longer the rule text's, even if its line was copied from the pack with its source."""
    if "source" in pack and data["source"] == pack["source"] and data != pack:
        return data | {"source": Source.HOUSE.value}
    changed = (key for key in overrides if isinstance(overrides[key], dict) and isinstance(pack.get(key), dict))
    return data | {key: _marked_as_house(data[key], pack[key], overrides[key]) for key in changed}


def _cleaned(section: Toml) -> Toml:
    def clean(value: object) -> object:
        if isinstance(value, dict):
            return _cleaned(value)
        if isinstance(value, list):
            return [clean(item) for item in value]
        return clean_line(value) if isinstance(value, str) else value

    return {clean_line(key): clean(value) for key, value in section.items()}
