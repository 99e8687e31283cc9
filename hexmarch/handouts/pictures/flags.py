"""The parties on a map: a red banner for the one in play, and on the GM's map a blue pennant for each other."""

from collections import defaultdict

from hexmarch.engine.hexes import Hex
from hexmarch.engine.views.export import GmView, View
from hexmarch.engine.views.party_marks import PartyMark, letters_by_hex
from hexmarch.handouts.pictures.drawing import RED, Key, Layer, placed, use
from hexmarch.handouts.pictures.frames import Frame
from hexmarch.handouts.pictures.lettering import text

_BLUE = "#1f5fa8"
_MOST_PENNANTS = 2  # On one hex. More than that share one, which counts them.


def flags_in(view: View, frame: Frame) -> dict[Hex, list[str]]:
    """Each is a symbol the size of a site's."""
    flags: dict[Hex, list[str]] = defaultdict(list)
    flags[view.at].append(placed(use("banner"), -4 + 1j, 0.9))
    for hex, letters in letters_by_hex(_others(view)).items():
        flags[hex] += map(_pennant, letters if len(letters) <= _MOST_PENNANTS else [str(len(letters))])
    return {hex: some for hex, some in flags.items() if frame.holds(hex)}


def in_a_row(flags: list[str], at: complex, scale: float) -> str:
    step = 22 * scale
    return "".join(placed(flag, at + step * (place - (len(flags) - 1) / 2), scale) for place, flag in enumerate(flags))


def ring_and_legend(view: View, frame: Frame, scale: float = 1) -> Layer:
    if not frame.holds(view.at):
        return Layer("", [])
    ring = _ring(frame, RED)
    keys = [Key(ring + placed(use("banner"), -4 + 4j, 1.5), view.party_name or "The party")]
    keys += [
        Key(placed(_pennant(other.letter), 0, 2.4), f"{other.name}: {view.name_of(other.at)}, day {other.day}")
        for other in _others(view)
    ]
    elsewhere = sorted({other.at for other in _others(view) if other.at != view.at and frame.holds(other.at)})
    rings = [placed(_ring(frame, _BLUE), frame.centre(hex), scale) for hex in elsewhere]
    return Layer("".join([*rings, placed(ring, frame.centre(view.at), scale)]), keys)


def _ring(frame: Frame, colour: str) -> str:
    return f'<path d="{frame.hexagon()}" fill="none" stroke="{colour}" stroke-width="3.2"/>'


def _others(view: View) -> list[PartyMark]:
    return view.others if isinstance(view, GmView) else []


def _pennant(letter: str) -> str:
    return use("pennant") + text(letter, 1.5 - 1.5j, 'font-size="13" text-anchor="middle" fill="#fff"')
