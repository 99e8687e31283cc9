"""What a journal's rows may hold, as flat paths that owe nothing to the names of our classes."""

from typing import get_args

import msgspec
from msgspec import inspect

from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.facts import Fact
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.state import State
from hexmarch.journal.codec import EVENTS, SavedLine

_EACH, _KEY = "*", "<key>"


def schema():
    """By path, as in `HexEdited.place.road`: the kinds of value there, and its default or that it is required."""
    roots = {"state": State, "line": SavedLine}
    roots |= {kind.__struct_config__.tag: kind for kind in EVENTS if kind is not Progressed}
    roots |= {f"progress:{name}": procedure.progress_type for name, procedure in PROCEDURES.items()}
    roots |= {f"fact:{kind.__struct_config__.tag}": kind for kind in get_args(Fact)}
    paths = {}
    for root, kind in roots.items():
        _describe(inspect.type_info(kind), root, paths)
    return paths


def _describe(info, path, paths):
    entry = paths.setdefault(path, {"kinds": []})
    match info:
        case inspect.UnionType():
            for option in info.types:
                _describe(option, path, paths)
        case inspect.StructType():
            entry["kinds"].append("record")
            for field in info.fields:
                _describe_field(field, f"{path}.{field.encode_name}", paths)
        case inspect.NamedTupleType():
            entry["kinds"].append("row")
            for place, field in enumerate(info.fields):
                _describe_field(field, f"{path}.{place}", paths)
        case inspect.TupleType():
            entry["kinds"].append("row")
            for place, item in enumerate(info.item_types):
                _describe(item, f"{path}.{place}", paths)
        case inspect.DictType():
            entry["kinds"].append("map")
            _describe(info.key_type, f"{path}.{_KEY}", paths)
            _describe(info.value_type, f"{path}.{_EACH}", paths)
        case inspect.CollectionType():
            entry["kinds"].append("list")
            _describe(info.item_type, f"{path}.{_EACH}", paths)
        case inspect.EnumType():
            entry["kinds"] += [f"={option.value!r}" for option in info.cls]
        case _:
            entry["kinds"].append(type(info).__name__.removesuffix("Type").lower())


def _describe_field(field, path, paths):
    _describe(field.type, path, paths)
    if field.required:
        paths[path]["required"] = True
        return
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    if not isinstance(default, msgspec.Struct):  # A record's own fields have their defaults.
        paths[path]["default"] = msgspec.json.decode(msgspec.json.encode(default))


def breaches(released, now):
    """The ways in which `now` does more than add to `released`."""
    found = []
    for path, was in released.items():
        entry = now.get(path)
        if entry is None:
            found.append(f"{path} is gone")
        elif lost := {kind for kind in was["kinds"] if not _takes(entry["kinds"], kind)}:
            found.append(f"{path} no longer takes {', '.join(sorted(lost))}")
        elif _is_of_any_fact(path):
            continue
        elif not was.get("required") and (entry.get("required") or entry.get("default") != was.get("default")):
            found.append(f"{path} has lost its default")
    added = (path for path in now if path not in released and path.rpartition(".")[0] in released)
    required = (path for path in added if now[path].get("required") and not _is_of_any_fact(path))
    return found + [f"{path} is new, and needs a default" for path in required]


def _is_of_any_fact(path):
    """A line's `fact` has the fields of every kind of fact at once, so defaults are judged under `fact:KIND`."""
    return path.rpartition(".")[0].endswith(".fact")


def _takes(kinds, kind):
    """Any text will do where one of a few words did."""
    return kind in kinds or (kind.startswith("='") and "str" in kinds)


def dropped(saved, read, path=""):
    """The paths of whatever a row holds, and is missing from it once it has been decoded and encoded again."""
    if isinstance(saved, dict) and isinstance(read, dict):
        lost = [f"{path}.{key}" for key in saved if key not in read]
        return lost + [one for key in saved if key in read for one in dropped(saved[key], read[key], f"{path}.{key}")]
    if isinstance(saved, list) and isinstance(read, list) and len(saved) == len(read):
        if sorted(map(repr, saved)) == sorted(map(repr, read)):  # A set is saved in any order.
            return []
        return [one for pair in zip(saved, read, strict=True) for one in dropped(*pair, f"{path}.{_EACH}")]
    return [] if saved == read else [path]
