"""A hex as the handouts and the report name it."""

from hexmarch.engine.hexes import Hex
from hexmarch.engine.terrain_words import the
from hexmarch.engine.views.export import View
from hexmarch.handouts.hex_sheet import landmark

LONGEST_NAME = 60  # A longer one gives way to the hex's number.


def has_a_site(view: View, hex: Hex) -> bool:
    sight = view.hexes.get(hex)
    return bool(sight and any(site.known for site in sight.sites))


def place_name(view: View, hex: Hex, *, numbered: bool = True) -> str:
    """As in "Old Mill (0403)" or "the forest (0302)"."""
    name = landmark(view, hex)
    if not 0 < len(name) <= LONGEST_NAME:
        return view.name_of(hex)
    name = name if has_a_site(view, hex) else the(name)
    return f"{name} ({view.name_of(hex)})" if numbered else name


def at_place(view: View, hex: Hex, *, numbered: bool = True) -> str:
    name = place_name(view, hex, numbered=numbered)
    return f"at {name}" if has_a_site(view, hex) or name == view.name_of(hex) else f"in {name}"
