"""Sites: their symbols and their names."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from hexmarch.engine.hexes import Hex
from hexmarch.engine.text import clean_line
from hexmarch.engine.views.drawn_hex import DrawnHex
from hexmarch.engine.views.export import GmView, View
from hexmarch.engine.world import SiteKind, Tier
from hexmarch.handouts.pictures.drawing import INK, PURPLE, Key, Layer, group, placed, use
from hexmarch.handouts.pictures.flags import in_a_row
from hexmarch.handouts.pictures.frames import Frame
from hexmarch.handouts.pictures.lettering import HALO, measure, text, tooltip, wrap

_KINDS = {SiteKind.SETTLEMENT: "Settlement", SiteKind.INN: "Inn", SiteKind.SITE: "Site"}
_TIERS = {Tier.OBVIOUS: "#17587a", Tier.HIDDEN: "#9a4a00", Tier.SECRET: PURPLE}
_SYMBOL = 30  # Wide and high.
_TOP, _WIDEST_ROW = -24.5, 64  # Of the symbols, which lie just under the hex's number.
_MOST_SYMBOLS = 4
# The scale of the symbols and the size of the names, the largest first.
_SETTINGS = ((1, 12), (1, 11), (1, 10), (0.85, 10), (0.85, 9), (0.7, 9), (0.7, 8), (0.55, 8), (0.55, 7))


class Mark(NamedTuple):
    name: str
    kind: SiteKind
    tier: Tier | None  # Only on the GM's map, and only while the players do not know of the site.

    @property
    def colour(self) -> str:
        return _TIERS[self.tier] if self.tier else INK


def marks_in(view: View, hexes: Mapping[Hex, DrawnHex]) -> dict[Hex, list[Mark]]:
    """The sites of each hex, its settlements first."""
    rank = list(_KINDS).index
    return {
        hex: sorted(_marks(view, hex, sight), key=lambda mark: rank(mark.kind))
        for hex, sight in hexes.items()
        if sight.sites
    }


def _marks(view: View, hex: Hex, sight: DrawnHex) -> list[Mark]:
    tiers = {site.name: site.tier for site in view.key[hex].sites} if isinstance(view, GmView) else {}
    return [Mark(site.name, site.kind, None if site.known else tiers[site.name]) for site in sight.sites]


def symbols_and_names(frame: Frame, marks: Mapping[Hex, Sequence[Mark]], flags: Mapping[Hex, list[str]]) -> Layer:
    """Each hex keeps its own within its sides. A party's flag is one more symbol in the row."""
    parts = [
        in_a_row(some, frame.centre(hex), 1.2 if len(some) < 3 else 1)
        for hex, some in flags.items()
        if hex not in marks
    ]
    for hex, some in marks.items():
        symbols = [*flags.get(hex, ()), *map(symbol, some[:_MOST_SYMBOLS])]
        whole = tooltip("; ".join(mark.name for mark in some))
        parts.append(placed(whole + _set_out(frame, symbols, some), frame.centre(hex)))
    return Layer("".join(parts), keys_for([mark for some in marks.values() for mark in some[:_MOST_SYMBOLS]]))


def _set_out(frame: Frame, symbols: Sequence[str], marks: Sequence[Mark]) -> str:
    """As large as will fit, around the origin."""
    for most, size in _SETTINGS[0 if marks[0].kind is SiteKind.SETTLEMENT else 2 :]:
        step = min(most * _SYMBOL, _WIDEST_ROW / len(symbols))
        rooms = _rooms(frame, _TOP + step, size)
        if lines := _whole(marks, rooms):
            break
    else:
        lines = _cut_short(marks, rooms)
    first = complex(-step * (len(symbols) - 1) / 2, _TOP + step / 2)
    row = "".join(placed(one, first + step * place, step / _SYMBOL) for place, one in enumerate(symbols))
    names = (
        text(words, (_TOP + step + size * (place + 0.8)) * 1j, f'fill="{colour}"')
        for place, (words, colour) in enumerate(lines)
    )
    return row + group(f'font-size="{size}" text-anchor="middle" {HALO}', names)


def _rooms(frame: Frame, top: float, size: int) -> list[float]:
    """The width in ems of each line that the hex has room for."""
    widths = (min(frame.width_at(top + size * (line + edge)) for edge in (0, 1)) - 3 for line in range(6))
    return [width / size for width in widths if width > 3 * size]


def _whole(marks: Sequence[Mark], rooms: Sequence[float]) -> list[tuple[str, str]]:
    """The lines and their colours; none if a word would be split or left out."""
    lines: list[tuple[str, str]] = []
    for mark in marks:
        rest = clean_line(mark.name).split()
        while rest:
            room = rooms[len(lines)] if len(lines) < len(rooms) else 0
            count = max(count for count in range(min(len(rest), 12) + 1) if measure(" ".join(rest[:count])) <= room)
            if not count:
                return []
            lines.append((" ".join(rest[:count]), mark.colour))
            del rest[:count]
    return lines


def _cut_short(marks: Sequence[Mark], rooms: Sequence[float]) -> list[tuple[str, str]]:
    """Each name has an equal share of the lines, and those left over are counted."""
    shown = marks if len(marks) <= len(rooms) else marks[: len(rooms) - 1]
    share, lines = len(rooms) // len(shown), list[tuple[str, str]]()
    for mark in shown:
        lines += [(line, mark.colour) for line in wrap(mark.name, min(rooms[len(lines) :][:share]), share)]
    if len(shown) < len(marks):
        lines.append((f"+{len(marks) - len(shown)}", INK))
    return lines


def symbol(mark: Mark) -> str:
    return use(mark.kind) + (placed(_seal(mark.tier), 11 - 7j) if mark.tier else "")


def _seal(tier: Tier) -> str:
    """A letter as well as a colour, for those who cannot tell the colours apart."""
    letter = text(tier[0].upper(), 3.2j, 'font-size="9.5" text-anchor="middle" fill="#fff"')
    return f'<circle r="6.6" fill="{_TIERS[tier]}" stroke="#fff" stroke-width="1"/>{letter}'


def keys_for(marks: Collection[Mark]) -> list[Key]:
    kinds, tiers = {mark.kind for mark in marks}, {mark.tier for mark in marks}
    return [
        *(Key(placed(use(kind), 0, 2.2), meaning) for kind, meaning in _KINDS.items() if kind in kinds),
        *(Key(placed(_seal(tier), 0, 3.6), f"{tier.title()} site, not yet found") for tier in _TIERS if tier in tiers),
    ]
