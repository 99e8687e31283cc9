"""The kinds of line on the map, and the characters that each is drawn with."""

from enum import Enum, auto


class LineStyle(Enum):
    """In the order of drawing."""

    RIVER = auto()
    TRACK = auto()  # The map's own trail, as against the party's.
    ROAD = auto()
    ROUTE = auto()
    LATER = auto()  # The part of the path that is beyond this turn.
    PATH = auto()
    TRAIL = auto()


# Indexed by a cell's arms.
_FINE = " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"
_DASHED = " ╵╶╰╷╎╭├╴╯╌┴╮┤┬┼"
_HEAVY = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_HEAVY_DASHED = " ╹╺┗╻╏┏┣╸┛╍┻┓┫┳╋"
PENS = {
    LineStyle.RIVER: _FINE,
    LineStyle.TRACK: _DASHED,
    LineStyle.ROAD: _FINE,
    LineStyle.ROUTE: _HEAVY_DASHED,
    LineStyle.LATER: _DASHED,
    LineStyle.PATH: _HEAVY,
    LineStyle.TRAIL: _HEAVY,
}
ASCII_PENS = {
    LineStyle.RIVER: "~" * 16,
    LineStyle.TRACK: "." * 16,
    LineStyle.ROAD: " |-+||++-+-+++++",
    LineStyle.ROUTE: "x" * 16,
    LineStyle.LATER: ":" * 16,
    LineStyle.PATH: "=" * 16,
    LineStyle.TRAIL: "o" * 16,
}
