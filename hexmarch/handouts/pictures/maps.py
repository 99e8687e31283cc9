"""The map as a handout: how much detail it can bear, on paper with a legend."""

from collections.abc import Sequence
from math import sqrt

from hexmarch.engine.calendar import DayDetail
from hexmarch.engine.views.export import GmView, View
from hexmarch.handouts.pictures import land
from hexmarch.handouts.pictures.close_up import MOST_WITH_FULL_ART, close_up
from hexmarch.handouts.pictures.drawing import Key, Layer, artwork, paths, placed, xy
from hexmarch.handouts.pictures.frames import Frame, frame_around, gaps
from hexmarch.handouts.pictures.overview import overview
from hexmarch.handouts.pictures.paper import on_paper

_MOST_IN_A_DRAWING = 12_000  # Hexes, or sites. Past this, even an SVG in detail takes too much memory.
_PIXELS = 16_000_000  # Of the hexes, in a PNG.
_OVERVIEW_ZOOM = 0.8  # Its lettering is large, so fewer pixels serve.
_LEAST_ZOOM = 0.8  # At which the numbers and names within a hex can be read.


def map_svg(view: View, *, zoomable: bool = False) -> str:
    """Unless it is `zoomable`, it is to become a PNG, and has only the detail that its pixels can show."""
    frame, for_gm = frame_around(view.layout, view.hexes or [view.at]), isinstance(view, GmView)
    notes = notes_for(view)
    count = max(1, len(view.hexes), sum(len(sight.sites) for sight in view.hexes.values()))
    zoom = 2 if zoomable else min(2, sqrt(_PIXELS / (frame.size.real * frame.size.imag)))
    if count > _MOST_IN_A_DRAWING or zoom < _LEAST_ZOOM:
        notes.append("An overview: for every name and number, export a part as the Roll20 grid map")
        layers, zoom = overview(view, frame), zoom * _OVERVIEW_ZOOM
    else:
        full_art = zoomable or count <= MOST_WITH_FULL_ART
        if not zoomable:  # The bytes of a PNG go by the number of hexes times their width.
            zoom = min(zoom, max(1, MOST_WITH_FULL_ART / count))
        around = set() if for_gm else {other for hex in view.hexes for other in view.layout.neighbours(hex)}
        layers = [Layer(land.blanks(frame, sorted(around.difference(view.hexes)), view.name_of), [])]
        layers += close_up(view, frame, view.hexes, full_art=full_art)
    layers.append(_gaps(frame))
    return as_handout(view, frame, layers, zoom, notes)


def notes_for(view: View) -> list[str]:
    who = view.party_name or "the party is"
    notes = [f"{view.calendar.name_of(view.day, DayDetail.DATE)} · {who} at {view.name_of(view.at)}"]
    if isinstance(view, GmView):
        notes.append("The GM’s map: it shows what the players have not found")
    return notes


def as_handout(view: View, frame: Frame, layers: Sequence[Layer], zoom: float, notes: Sequence[str]) -> str:
    picture = Layer(
        "\n".join([artwork("symbols"), *(layer.svg for layer in layers)]),
        [key for layer in layers for key in layer.keys],
    )
    return on_paper(picture, frame.size, zoom, view.campaign, notes, for_gm=isinstance(view, GmView))


def _gaps(frame: Frame) -> Layer:
    style = 'stroke="#9c8758" stroke-width="2.5" stroke-dasharray="14 8 1 8"'
    lines = [
        *(f"M{xy(frame.point(place, 0))}V{frame.size.imag - 40:.0f}" for place in gaps(frame.columns)),
        *(f"M{xy(frame.point(0, place))}H{frame.size.real - 40:.0f}" for place in gaps(frame.rows)),
    ]
    keys = [Key(placed(paths(style, ["M-23 0h46"]), 0, 1.7), "A long way, left out")] if lines else []
    return Layer(paths(style, lines), keys)
