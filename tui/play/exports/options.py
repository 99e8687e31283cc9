"""Choosing which hex, step or macro an export is of."""

from collections.abc import Callable
from functools import partial

from hexmarch.engine.hexes import parse_hex
from hexmarch.engine.views.export import View
from hexmarch.exports.catalogue import Options
from hexmarch.roll20.chat import step_topics
from hexmarch.roll20.macros import macros
from tui.dialogs.choices import Choice
from tui.dialogs.picker import Picker

OPTION_NAMES = {
    "hex": "Hex",
    "step": "Step",
    "macro": "Macro",
    "window": "Top-left hex",
}


def _values(option: str, view: View) -> dict[str, object]:
    """By label."""
    match option:
        case "step":
            return {topic: topic for topic in step_topics(view)}
        case "macro":
            return {macro.name: macro.name for macro in macros(view)}
        case "hex":
            return {f"{hex} {site.name}": hex for hex, sight in view.hexes.items() for site in sight.sites}
    return {}


def option_picker(option: str, view: View, chosen: Callable[[object], None]) -> Picker:
    def numbered(typed: str) -> list[Choice]:
        hex = parse_hex(typed.strip()) if option in ("hex", "window") else None
        return [Choice(str(hex), partial(chosen, hex))] if hex else []

    values = {"The default": getattr(Options(), option)} | _values(option, view)
    choices = [Choice(label, partial(chosen, value)) for label, value in values.items()]
    return Picker(OPTION_NAMES[option], choices, also=numbered)
