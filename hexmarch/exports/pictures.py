"""The catalogue's pictures. Their modules are imported only when one is asked for."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from hexmarch.engine.hexes import size_of
from hexmarch.engine.picture import NO_PICTURE
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.text import counted, listed
from hexmarch.engine.views.export import GmView, OwnArt, View
from hexmarch.exports.export import DAYS, Account, Delivery, Export, File, Options
from hexmarch.exports.formats import Content, Format
from hexmarch.handouts.document import GM_ONLY
from hexmarch.roll20 import gm_only
from hexmarch.roll20.names import distinct, file_stem
from hexmarch.roll20.tables import every_card

_BACK = "Card back"
_SVG = Format("svg", Account.ANY, Delivery.FILES, ".svg", "Not for Roll20: for printing or editing.", gm_only.in_svg)
_PNG = Format("png", Account.ANY, Delivery.FILES, ".png", "Drop it on a handout as its picture.")
_ON_GRID = "Drop it on the map layer of a page of the size and grid type given."
_OVER_ART = "Lay it over the same picture on the map layer, at the same size, in place of the last cover."
_ON_DECK = "Add a deck named Weather in the Collections tab, drop the cards on it, and give it the back."


def _png(svg: str) -> bytes:
    from hexmarch.handouts.pictures.png import to_png

    return to_png(svg)


def _picture(stem: str, format: Format, draw: Callable[..., str], view: View) -> File:
    return format.file(stem, _png(draw()) if format.ending == _PNG.ending else draw(zoomable=True), view)


def _card_stems(view: View, _: Options) -> list[str]:
    """A file for every copy, so that dropping them all in makes the right deck."""
    return distinct([_BACK, *map(file_stem, every_card(view))], "{} ({})")


def _cards(view: View, options: Options) -> list[File]:
    from hexmarch.handouts.pictures.cards import back_svg, card_svg

    with ThreadPoolExecutor(4) as pool:  # Each is drawn by a process of its own.
        back, *fronts = pool.map(_png, [back_svg(), *map(card_svg, view.cards)])
    faces = {face.name: front for face, front in zip(view.cards, fronts, strict=True)}
    pictures = [back, *(faces[name] for name in every_card(view))]
    return [File(f"{stem}.png", png) for stem, png in zip(_card_stems(view, options), pictures, strict=True)]


def _about_map(view: View, _: Options) -> str:
    columns, rows = size_of([view.at, *view.hexes])[1]
    sites = sum(len(sight.sites) for sight in view.hexes.values())
    size = f"{columns} across and {rows} down"
    return f"A map of {counted(len(view.hexes), 'hex')}, {size}, with {counted(sites, 'site')}, the trail and a legend."


def _map(format: Format) -> Export:
    def build(view: View, _: Options) -> list[File]:
        from hexmarch.handouts.pictures.maps import map_svg

        return [_picture("map", format, partial(map_svg, view), view)]

    return Content("map", "Map", "map", _about_map, str, DAYS).as_files(format, build)


def _about_grid(view: View, options: Options) -> str:
    from hexmarch.handouts.pictures.grid_page import GridPage

    grid = GridPage(view, options.window)
    audience = f", {GM_ONLY}" if isinstance(view, GmView) else ""
    size = f"{grid.columns}×{grid.rows} hexes{audience}. {grid.left_out}".strip()
    return f"{size}\n{grid.setup}\nThe command frame, as in frame 30x20, changes which hexes it shows."


def _grid(format: Format) -> Export:
    def build(view: View, options: Options) -> list[File]:
        from hexmarch.handouts.pictures.grid_page import GridPage

        grid = GridPage(view, options.window)
        return [_picture(f"grid-from-{grid.corner}", format, grid.svg, view)]

    return Content("map", "Map for the hex grid", "grid", _about_grid, str, ("window", *DAYS)).as_files(format, build)


class NoPictureForPlayers(Impossible):
    """The players' view cannot tell whether there is no picture, or only one that is kept from them."""

    def __init__(self) -> None:
        super().__init__(
            "The players have no picture of the map. If the campaign's shows no secrets, say so with the command: "
            "picture players. To add a picture: hexmarch import DIR PICTURE"
        )


def _art_of(view: View) -> OwnArt:
    if view.art is None:
        raise Impossible(NO_PICTURE) if isinstance(view, GmView) else NoPictureForPlayers()
    return view.art


def _about_handout(view: View, _: OwnArt) -> str:
    if isinstance(view, GmView):
        return "Your picture, darkened where the players have not seen it, with the trail and every site."
    seen = counted(len(view.seen), "hex")
    return f"The picture of the {seen} that they have seen, with the party, its trail and the sites that they know."


def _handout(view: View, art: OwnArt) -> bytes:
    from hexmarch.handouts.pictures.own_art import own_art_svg
    from hexmarch.imports.pictures.decoding import MOST_PIXELS, decode

    return _png(own_art_svg(view, decode(art.read(), MOST_PIXELS).image, art.fit))


def _about_cover(view: View, art: OwnArt) -> str:
    width, height = art.size
    seen = counted(len(view.seen), "hex")
    return f"A cover of {width}×{height} pixels, clear over {seen}. Like the Roll20 page, it shows the map's extent."


def _cover(view: View, art: OwnArt) -> bytes:
    from hexmarch.handouts.pictures.cover import cover_png

    return cover_png(art.size, art.fit, view.seen)


def _in_own_art(
    format: Format,
    stem: str,
    draw: Callable[[View, OwnArt], bytes],
    about: Callable[[View, OwnArt], str],
    takes: tuple[str, ...] = (),
) -> Export:
    content = Content("map", "Map in your own art", stem, lambda view, _: about(view, _art_of(view)), str, takes)
    return content.as_files(format, lambda view, _: [format.file(f"map-{stem}", draw(view, _art_of(view)), view)])


CARDS = Content(
    "deck", "Card pictures", "cards", _card_stems, lambda stems: f"{len(stems)} PNG files: {listed(stems)}."
).as_files(_PNG._replace(name="cards", where=_ON_DECK), _cards)
MAPS = (
    _map(_SVG),
    _map(_PNG),
    _grid(_SVG._replace(name="grid-svg")),
    _grid(_PNG._replace(name="grid-png", where=_ON_GRID)),
    _in_own_art(_PNG._replace(name="picture"), "picture", _handout, _about_handout, DAYS),
    _in_own_art(_PNG._replace(name="fog-png", where=_OVER_ART), "fog", _cover, _about_cover),
)
