"""The hexes themselves: their colours, art, fog and numbers."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto

from hexmarch.engine.hexes import Hex
from hexmarch.engine.views.drawn_hex import DrawnHex
from hexmarch.engine.world import Fog
from hexmarch.handouts.pictures.drawing import INK, PAPER, Key, Layer, artwork, group, paths, use, whim, xy
from hexmarch.handouts.pictures.frames import Frame
from hexmarch.handouts.pictures.lettering import text

UNRATED = "unrated"
# Each has a file in art/terrain, which draws it in three ways.
COLOURS = {
    "grassland": "#cddb8b",
    "farmland": "#dfdf9c",
    "heath": "#cfc0ae",
    "hills": "#d6cb7f",
    "forest": "#a3c577",
    "thick-forest": "#7ea872",
    "jungle": "#79bf92",
    "swamp": "#a5b394",
    "highlands": "#c5b3a6",
    "mountains": "#b7b5b2",
    "desert": "#f1d489",
    "barren": "#d9ab88",
    "volcanic": "#b9a39b",
    "tundra": "#c5d5cc",
    "snow": "#e4eef5",
    "water": "#8fc1d4",
    UNRATED: "#e4dbc4",
}
# Plain art: one sign to a terrain, in strokes that start from the hex's centre.
_SIGNS = {
    "grassland": "m-10 12l-3-8m13 8v-12m10 12l3-8",
    "farmland": "m-12 2h30m-33 7h30m-33 7h30",
    "heath": "m-18 14a5 6 0 0 1 10 0m8-6a5 6 0 0 1 10 0m-6 11h12",
    "hills": "m-20 13q11-24 22 0m-2-8q10-16 20 8",
    "forest": "m0 20v-10a10 10 0 1 0 -.1 0",
    "thick-forest": "m-10 20v-6h-9l9-22l9 22h-9m20 6v-6h-9l9-22l9 22h-9",
    "jungle": "m-2 22q5-12 2-24q-9-7-16 3m16-3q9-7 16 3m-16-3q-2-8-9-10m9 10q2-8 9-10",
    "swamp": "m-18 12h36m-27 7h18m-9-7v-16m-4 16l-6-12m14 12l6-12",
    "highlands": "m-21 15l10-17h12l5 8h8l7 9",
    "mountains": "m-22 18l16-30l11 20l6-9l11 19",
    "desert": "m-19 4q10-10 20 0m-4 12q10-10 20 0",
    "barren": "m-18 8h11l6-7m-6 7l8 8h15",
    "volcanic": "m-20 18l14-24h12l14 24m-20-30v-7",
    "tundra": "m-19 6h16m-8 0v-6m13 16h16m-8 0v-6",
    "snow": "m0-3v22m-9.5-16.5l19 11m-19 0l19-11",
    "water": "m-16 6q4 6 8 0q4 6 8 0q4 6 8 0q4 6 8 0",
    UNRATED: "m-4 6h8",
}
_SIGN = f'fill="none" stroke="{INK}" stroke-opacity=".5" stroke-width="2.4"'
_VARIANTS = 3
_GRID = f'stroke="{INK}" stroke-opacity=".28" stroke-width=".8"'
_CRISP = 'shape-rendering="crispEdges"'  # Unsmoothed, which is quicker to draw and packs far smaller.
_VEILS = {Fog.SEEN: 'fill="#fbf5e4" fill-opacity=".52"', Fog.HIDDEN: 'fill="#4a5282" fill-opacity=".27"'}
_FOG_MEANINGS = {Fog.EXPLORED: "Explored", Fog.SEEN: "Seen from afar", Fog.HIDDEN: "Hidden from the players"}
NUMBER_AT = -27.5j


class Art(Enum):
    FULL = auto()
    PLAIN = auto()
    NONE = auto()


def _look_of(sight: DrawnHex) -> str:
    """A house terrain that borrows no art has a look that we do not know."""
    return sight.look if sight.look and sight.look in COLOURS else UNRATED


def ground(frame: Frame, hexes: Mapping[Hex, DrawnHex], art: Art) -> Layer:
    by_look: dict[str, dict[Hex, DrawnHex]] = defaultdict(dict)
    for hex, sight in hexes.items():
        by_look[_look_of(sight)][hex] = sight
    looks = [look for look in COLOURS if look in by_look]
    grid = {Art.FULL: _GRID, Art.PLAIN: f"{_GRID} {_CRISP}", Art.NONE: _CRISP}[art]
    parts = [paths(f'fill="{COLOURS[look]}" {grid}', frame.hexagons(by_look[look])) for look in looks]
    if art is not Art.NONE:
        parts.append(_coast(frame, by_look["water"], hexes))
    if art is Art.FULL:
        parts += [artwork(f"terrain/{look}") for look in looks]
        parts += [_full_art(frame, hex, sight) for hex, sight in hexes.items()]
    if art is Art.PLAIN:
        clear = ((hex, sight) for hex, sight in hexes.items() if not sight.sites)
        parts.append(paths(_SIGN, (f"M{xy(frame.centre(hex))}{_SIGNS[_look_of(sight)]}" for hex, sight in clear)))
    keys = [
        Key(_swatch(frame, look, art), name)
        for look in looks
        for name in sorted({sight.terrain for sight in by_look[look].values()})
    ]
    return Layer("".join(parts), keys)


def _full_art(frame: Frame, hex: Hex, sight: DrawnHex) -> str:
    look, centre = _look_of(sight), frame.centre(hex)
    art = use(f"{look}-{int(whim(hex, 'art') * _VARIANTS)}", centre)
    if not sight.sites:
        return art
    # The art stands back from a site's symbol.
    return (
        f'{art}<circle cx="{centre.real:.1f}" cy="{centre.imag:.1f}" r="36" fill="{COLOURS[look]}" fill-opacity=".55"/>'
    )


def _swatch(frame: Frame, look: str, art: Art) -> str:
    drawn = {Art.FULL: use(f"{look}-0"), Art.PLAIN: paths(_SIGN, [f"M0 -4{_SIGNS[look]}"]), Art.NONE: ""}[art]
    return f'<path d="{frame.hexagon()}" fill="{COLOURS[look]}" {_GRID}/>{drawn}'


def _coast(frame: Frame, water: Collection[Hex], hexes: Mapping[Hex, DrawnHex]) -> str:
    shore = list(frame.border(water, {hex for hex, sight in hexes.items() if _look_of(sight) != UNRATED}))
    return paths('stroke="#e9ecd0" stroke-width="6"', shore) + paths('stroke="#4f8399" stroke-width="1.4"', shore)


def fog(frame: Frame, hexes: Mapping[Hex, DrawnHex], art: Art, *, for_gm: bool) -> Layer:
    """Seen hexes are pale. On the GM's map hidden ones are dark. A line runs round what the players know."""
    by_fog = {fog: [hex for hex, sight in hexes.items() if sight.fog is fog] for fog in _FOG_MEANINGS}
    if not for_gm:
        del by_fog[Fog.HIDDEN]
    edges = "" if art is Art.FULL else _CRISP
    parts = [paths(f"{_VEILS[fog]} {edges}", frame.hexagons(some)) for fog, some in by_fog.items() if fog in _VEILS]
    known = dict.fromkeys([*by_fog[Fog.SEEN], *by_fog[Fog.EXPLORED]])
    parts.append(paths(f'stroke="{INK}" stroke-width="{2.4 if for_gm else 1.3}"', frame.border(known)))
    # The veils are shown on a terrain that the map has.
    looks = {_look_of(sight) for sight in hexes.values()}
    sample = _swatch(frame, min(looks, key=list(COLOURS).index, default=UNRATED), art)
    keys = [
        Key(sample + paths(_VEILS.get(fog, 'fill="none"'), [frame.hexagon()]), _FOG_MEANINGS[fog])
        for fog, some in by_fog.items()
        if some
    ]
    return Layer("".join(parts), keys)


def blanks(frame: Frame, hexes: Collection[Hex], name_of: Callable[[Hex], str]) -> str:
    """Numbered outlines where nothing is known, which say nothing of whether the map goes on."""
    outlines = paths(f'fill="{PAPER}" stroke="#d3c298" stroke-width=".9"', frame.hexagons(hexes))
    return outlines + numbers(frame, hexes, name_of, 'fill="#7d6b40"')


def numbers(frame: Frame, hexes: Collection[Hex], name_of: Callable[[Hex], str], style: str) -> str:
    style = f'font-size="10" text-anchor="middle" {style}'
    return group(style, (text(name_of(hex), frame.centre(hex) + NUMBER_AT) for hex in hexes))
