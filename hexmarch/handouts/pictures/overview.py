"""A map whose hexes are too small to write in: bold lines, numbered margins, and the names that there is room for."""

from collections.abc import Iterable, Mapping
from math import ceil

from hexmarch.engine.hexes import Hex
from hexmarch.engine.views.export import GmView, View
from hexmarch.engine.world import Road, SiteKind
from hexmarch.handouts.pictures import flags, gm_marks, land, map_lines, sites
from hexmarch.handouts.pictures.drawing import INK, RED, Key, Layer, group, paths, placed, xy
from hexmarch.handouts.pictures.frames import Frame
from hexmarch.handouts.pictures.lettering import HALO, Room, block, measure, wrap

_MOST_WITH_MARKS = 12_000  # Hexes. Past this, one is too small for anything but its colour.
_MOST_NAMES = 150


def overview(view: View, frame: Frame) -> list[Layer]:
    """From the lowest up."""
    hexes, scale = view.hexes, _scale(frame)
    marked = len(hexes) <= _MOST_WITH_MARKS
    art = land.Art.PLAIN if marked else land.Art.NONE
    # A line of no length is a dot, which is all that is known of a course with no neighbour.
    rivers = ((hex, other) for hex, one in hexes.items() if one.river for other in one.flows or [hex])
    roads = ((hex, one.ways or [(hex, one.road)]) for hex, one in hexes.items() if one.road is not Road.NONE)
    return [
        land.ground(frame, hexes, art),
        land.fog(frame, hexes, art, for_gm=isinstance(view, GmView)),
        _lines(frame, rivers, "River", "#3f86b0", 5 * scale),
        _lines(
            frame, ((hex, other) for hex, ways in roads for other, _ in ways), "Road or trail", "#5c4126", 3 * scale
        ),
        *marks_from_afar(view, frame),
    ]


def _scale(frame: Frame) -> float:
    """What must be read grows with the map."""
    return max(2.4, max(frame.size.real, frame.size.imag) / 3000)


def marks_from_afar(view: View, frame: Frame) -> list[Layer]:
    """All that lies on top of the land."""
    room, scale, marked = Room(frame.size), _scale(frame), len(view.hexes) <= _MOST_WITH_MARKS
    key = view.key if isinstance(view, GmView) else {}
    return [
        _lines(frame, map_lines.steps_in(view.log), "The party’s way", RED, 6 * scale),
        gm_marks.danger_alone(frame, key if marked else {}),
        _margins(frame, scale),
        gm_marks.regions(frame, key, room, scale),
        _numbers(view, frame, scale, room),
        _sites(view, frame, scale, room, every_symbol=marked),
        flags.ring_and_legend(view, frame, scale / 2),
        *(
            Layer(flags.in_a_row(some, frame.centre(hex), scale), [])
            for hex, some in flags.flags_in(view, frame).items()
        ),
    ]


def _lines(frame: Frame, links: Iterable[tuple[Hex, Hex]], meaning: str, colour: str, width: float) -> Layer:
    once = dict.fromkeys((min(link), max(link)) for link in links if all(map(frame.holds, link)))
    lines = [f"M{xy(frame.centre(start))}L{xy(frame.centre(end))}" for start, end in once]
    swatch = paths(f'stroke="{colour}" stroke-width="8"', ["M-32 0h64"])
    return Layer(paths(f'stroke="{colour}" stroke-width="{width:.0f}"', lines), [Key(swatch, meaning)] if lines else [])


def _margins(frame: Frame, scale: float) -> Layer:
    """The numbers of the columns above and below, and of the rows on either side."""
    size, every = round(15 * scale), 1 if scale < 3.2 else 5 * ceil(scale / 12)

    def ruled(places: Mapping[int, int]) -> list[tuple[str, int]]:
        return [(f"{line:02}", place) for line, place in list(places.items())[1:-1] if line % every == 0]

    left, right, top, bottom = (
        70 - size * 1.1,
        frame.size.real - 70 + size * 1.1,
        70 - size,
        frame.size.imag - 70 + size,
    )
    marks = [(words, complex(frame.point(x, 0).real, y)) for words, x in ruled(frame.columns) for y in (top, bottom)]
    marks += [(words, complex(x, frame.point(0, y).imag)) for words, y in ruled(frame.rows) for x in (left, right)]
    return Layer(group(f'fill="{INK}"', (block([words], at, size, "") for words, at in marks)), [])


def _numbers(view: View, frame: Frame, scale: float, room: Room) -> Layer:
    """Round numbers only, each over a dot on its hex."""
    every, marks = 10 * ceil(scale / 6), []
    for hex in view.hexes:
        if hex.col % every == hex.row % every == 0:
            room.take(frame.centre(hex) - 8j * scale, complex(measure(view.name_of(hex)), 1) * 10 * scale)
            marks.append(
                placed('<circle r="2"/>' + block([view.name_of(hex)], -8j, 10, HALO), frame.centre(hex), scale)
            )
    return Layer(group(f'fill="{INK}"', marks), [])


def _sites(view: View, frame: Frame, scale: float, room: Room, *, every_symbol: bool) -> Layer:
    """One site to a hex. Settlements have first call on the room for names, and then what is near the party."""
    firsts = {hex: marks[0] for hex, marks in sites.marks_in(view, view.hexes).items()}
    order = sorted(
        firsts, key=lambda hex: (firsts[hex].kind is not SiteKind.SETTLEMENT, view.layout.distance(view.at, hex))
    )
    names: dict[Hex, str] = {}
    for hex in order[: 4 * _MOST_NAMES]:
        lines = wrap(firsts[hex].name, 12, 1)
        size = 12 if firsts[hex].kind is SiteKind.SETTLEMENT else 10
        middle, box = frame.centre(hex) + 15j * scale, complex(measure("".join(lines)) * size + 8, 26) * scale
        if len(names) < _MOST_NAMES and (at := room.take(middle, box)):
            names[hex] = placed(block(lines, 0, size, f'fill="{firsts[hex].colour}"'), at, scale)
    shown = firsts if every_symbol else {hex: firsts[hex] for hex in names}
    symbols = "".join(placed(sites.symbol(mark), frame.centre(hex), 0.65 * scale) for hex, mark in shown.items())
    return Layer(symbols + group(HALO, names.values()), sites.keys_for(shown.values()))
