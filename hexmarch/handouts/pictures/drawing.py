"""The pieces of SVG that every picture is made from."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from hexmarch.engine.hexes import Hex

ART = Path(__file__).parent / "art"
FONT = "Source Serif Pro"
PAPER = "#f4ead0"
MIST = "#c9c1ab"  # What covers the GM's own art.
INK = "#3b2d20"
RED = "#b3261e"
PURPLE = "#5b2a86"


class Key(NamedTuple):
    """One line of the legend. The swatch is the size of a hex, around the origin."""

    swatch: str
    meaning: str


class Layer(NamedTuple):
    """A part of the map, with what the legend must say of it."""

    svg: str
    keys: list[Key]


def document(width: float, height: float, parts: Iterable[str], zoom: float = 1) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{round(width * zoom)}" height="{round(height * zoom)}"'
        f" viewBox=\"0 0 {width:.0f} {height:.0f}\" font-family=\"'{FONT}', Cambria, 'Times New Roman', serif\""
        ' font-weight="600" stroke-linecap="round" stroke-linejoin="round">'
    )
    return "\n".join([opening, *filter(None, parts), "</svg>\n"])


@cache
def artwork(name: str) -> str:
    """What is inside a file in art/, less the comments."""
    inside = re.sub(r"</?svg[^>]*>|<!--.*?-->", "", (ART / f"{name}.svg").read_text(encoding="utf-8"), flags=re.DOTALL)
    return " ".join(inside.split())


def xy(point: complex) -> str:
    return f"{point.real:.2f} {point.imag:.2f}"


def use(name: str, at: complex = 0) -> str:
    return f'<use href="#{name}" x="{at.real:.2f}" y="{at.imag:.2f}"/>'


def placed(svg: str, at: complex, scale: float = 1) -> str:
    return f'<g transform="translate({xy(at)}) scale({scale:.4f})">{svg}</g>'


def group(style: str, parts: Iterable[str]) -> str:
    inside = "".join(parts)
    return f"<g {style}>{inside}</g>" if inside else ""


def paths(style: str, outlines: Iterable[str]) -> str:
    """Outlines in batches: an element for each is slow to draw, and one for all is more than XML readers take."""
    rest = iter(outlines)
    batches = iter(lambda: "".join(islice(rest, 200)), "")
    return group(style, (f'<path d="{batch}"/>' for batch in batches))


def whim(hex: Hex, purpose: str) -> float:
    """From 0 up to 1: looks like chance, but is always the same for a hex."""
    return crc32(f"{purpose} {hex}".encode()) ** 2 % 65521 / 65521  # Squared, or a checksum's pattern shows.
