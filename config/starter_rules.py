"""A rules.toml to start from: the whole rule pack, commented out, so that it changes nothing until edited."""

import json
import re

from config.rule_packs import pack_data
from hexmarch.engine.procedures.base import Procedure
from hexmarch.files import Toml

_PREAMBLE = """\
## House rules for this campaign. Hexmarch reads this file, and never rewrites it.
##
## Below are the numbers in force. To change one, take the "# " off its line and edit it. Whatever stays
## commented keeps the pack's value. A change applies from the next command on; what has been played stands.
"""
_ABOUT = {
    "settings": "The campaign's defaults. A setting changed in the app, or with `set`, wins over these.",
    "terrains": 'To add one, copy a line, give it a new id, and add looks_like = "forest" or the like for its art.',
    "cards": "Add count = 2 inside the braces for two copies, or count = 0 for none in any deck. A new name adds one.",
    "seasons": "How many of each card a season's deck has. Give a card 0 to take it out.",
    "prices": 'For one of each, as gold = 2, gold = 0.25 or gold = "5 sp". A new name can be bought with `buy`.',
}
_TABLES = """\
## Encounter tables are chosen by hex, region, the map's own label, then terrain, so name a table after one of those.
## Yours replaces ours for that terrain. Uncomment all the lines of a table together.
## A row's kind is threat, boon, site or quiet. {2d4} is rolled when it is fired; {table:name} draws from another.
## A row's text is yours alone. The players are told its players part; players = true tells them the text itself.
# [tables.forest]
# dice = "2d6"
# rows = [
#     { roll = "2-5", kind = "threat", text = "{2d4} werewolves, hunting.", players = "{2d4} wolves close in." },
#     { roll = "6-9", kind = "quiet", text = "Only birdsong." },
#     { roll = "10-12", kind = "boon", text = "You meet {table:traveller}.", players = true },
# ]

## Without dice, rows are drawn by weight.
# [tables.strays]
# rows = [{ text = "a lame hound", weight = 3 }, { text = "a lost child" }]
"""


def starter_rules(procedure: Procedure) -> str:
    pack = pack_data(procedure)
    sections = [_section(name, rules) for name, rules in pack.items() if isinstance(rules, dict) and name != "tables"]
    return "\n".join([_PREAMBLE, *sections, _TABLES])


def _section(name: str, rules: Toml) -> str:
    lines = [f"## {_ABOUT[name]}"] if name in _ABOUT else []
    lines.append(f"[{name}]")
    for key, value in rules.items():
        if name == "settings":
            lines += [f"## {value['meaning']}", f"# {key} = {_inline(value['default'])}"]
        elif key != "source":
            lines.append(f"# {_key(key)} = {_inline(value)}")
    return "\n".join(lines) + "\n"


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key)


def _inline(value: object) -> str:
    """One line to a rule, so that uncommenting it is one edit. The import keywords would swamp it."""
    if isinstance(value, dict):
        shown = (
            f"{_key(key)} = {_inline(one)}"
            for key, one in value.items()
            if key not in ("source", "keywords", "roughness")
        )
        return f"{{ {', '.join(shown)} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)
