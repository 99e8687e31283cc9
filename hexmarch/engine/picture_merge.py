"""Bringing a picture into a campaign. It changes no terrain that a file or the GM has given."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.commands.picture import picture, take_picture
from hexmarch.engine.events.world import HexEdited, LayoutSet, MapPatched, PictureSet
from hexmarch.engine.hexes import Hex
from hexmarch.engine.merge_report import named
from hexmarch.engine.picture import GridFit, PictureFile, Pixel, is_look, number_of_look
from hexmarch.engine.play import Play
from hexmarch.engine.text import counted
from hexmarch.engine.world import Place, World

_SOURCE = "picture|"


class ChosenPicture(Struct, frozen=True):
    """A picture, and what the GM has said of it."""

    file: PictureFile
    second: bool = False
    for_players: bool | None = None  # Unless it is said, a new picture is the GM's.


def last_look(world: World) -> int:
    """A rating holds for its label ever after, so another picture's looks are numbered on from here."""
    labels = {*world.ratings, *(place.label for place in world.places().values())}
    return max((number_of_look(label) or 0 for label in labels), default=0)


def hex_at(fit: GridFit, pixel: Pixel) -> Hex:
    """The nearest along the column, or with pointy tops along the row."""
    across, down = ((pixel[axis] - fit.at[axis]) / fit.pitch[axis] for axis in (0, 1))
    near = Hex(fit.hex.col + round(across), fit.hex.row + round(down))
    shift = (fit.layout.is_shifted(near) - fit.layout.is_shifted(fit.hex)) / 2
    if fit.layout.flat:
        return near._replace(row=fit.hex.row + round(down - shift))
    return near._replace(col=fit.hex.col + round(across - shift))


def lacks_terrain(world: World) -> bool:
    """True of a blank map, and of a key that names none, even after some play."""
    places = world.places().values()
    return 2 * sum(bool(place.terrain or place.label) for place in places) < len(places)


def is_of_looks(world: World) -> bool:
    """Whether the map's terrain is mostly from a picture."""
    return 2 * sum(is_look(place.label) for place in world.imported.values()) > len(world.imported)


def unrated_looks(world: World, file: PictureFile, looks: Mapping[Hex, str]) -> dict[Hex, str]:
    """Those that the picture's hexes will have once it is in."""
    places = world.places() | _moved(world, file, looks)
    old = {hex: place.label for hex, place in places.items() if place.terrain is None and is_look(place.label)}
    return {hex: label for hex, label in old.items() if hex in looks} | _wanted(world, file, looks)


def _wanted(world: World, file: PictureFile, looks: Mapping[Hex, str]) -> dict[Hex, str]:
    """The looks of those hexes whose terrain nothing else gives."""
    moved = _moved(world, file, looks)
    grows = bool(moved) or lacks_terrain(world)

    def wants_one(hex: Hex) -> bool:
        place = world.get(hex)
        return not (place.terrain or place.label) if place else grows

    return {hex: label for hex, label in looks.items() if hex not in moved and wants_one(hex)}


def keep_picture(play: Play, chosen: ChosenPicture) -> None:
    take_picture(play, chosen.file, second=chosen.second)
    theirs = play.world.second_picture or play.world.picture
    if theirs and chosen.for_players not in (None, theirs.for_players):
        picture(play, "players" if chosen.for_players else "gm")


def merge_picture(play: Play, chosen: ChosenPicture, looks: Mapping[Hex, str]) -> None:
    """`looks` gives the label of each hex in the picture."""
    before, layout = play.world, chosen.file.fit.layout
    keep_picture(play, chosen)
    if chosen.second:
        play.note("Map", "The second picture is lined up with the map.")
        return
    _carry_second(play, before)
    wanted, moved = _wanted(before, chosen.file, looks), _moved(before, chosen.file, looks)
    _lay(play, {hex: Place(label=label) for hex, label in wanted.items()} | moved)
    if wanted:
        play.note("Map", f"The picture gives a look to {counted(len(wanted), 'hex')} that had no terrain.")
    if moved:
        play.note("Map", f"The looks of {counted(len(moved), 'hex')} have moved with the grid.")
    if not (wanted or moved):
        play.note("Map", "The picture is lined up with the map, and no terrain has changed.")
    if layout is not before.layout:
        play.emit(LayoutSet(layout))
        play.note("Map", f"The layout is now {layout}, as the picture has it.")
    if beyond := [hex for hex in before.hexes() if hex not in looks]:
        play.note("Map", f"On the map, but not in the picture: {named(beyond, most=8)}.")


def _carry_second(play: Play, before: World) -> None:
    """When the GM's picture is fitted again, the grid on the players' moves as far, or it would show other hexes."""
    old, new, second = before.picture, play.world.picture, before.second_picture
    if not (old and new and second) or old.digest != new.digest or old.fit == new.fit:
        return
    origin = second.fit.centre(old.fit.hex)
    wider, taller = (second.fit.pitch[axis] / old.fit.pitch[axis] for axis in (0, 1))
    pitch = new.fit.pitch[0] * wider, new.fit.pitch[1] * taller
    at = origin[0] + (new.fit.at[0] - old.fit.at[0]) * wider, origin[1] + (new.fit.at[1] - old.fit.at[1]) * taller
    play.emit(PictureSet(replace(second, fit=GridFit(new.fit.layout, pitch, new.fit.hex, at)), second=True))


def _moved(world: World, file: PictureFile, looks: Mapping[Hex, str]) -> dict[Hex, Place]:
    """When the same picture is fitted again, its looks and their ratings stay with the art."""
    earlier = world.picture
    if earlier is None or earlier.digest != file.digest:
        return {}
    moved = {}
    for hex in looks:
        ours, there = world.get(hex), world.imported.get(hex_at(earlier.fit, file.fit.centre(hex)))
        if there is None or not is_look(there.label):
            continue
        # A hex that the GM has rated apart from its look stays as it is.
        as_filed = ours is not None and ours.terrain == world.imported.get(hex, ours).terrain
        if ours is None or (as_filed and is_look(ours.label) and ours.label != there.label):
            moved[hex] = Place(there.terrain, there.label)
    return moved


def _lay(play: Play, ground: Mapping[Hex, Place]) -> None:
    """Only the terrain and the label are taken."""
    world = play.world

    def onto(place: Place, hex: Hex) -> Place:
        return replace(place, terrain=ground[hex].terrain, label=ground[hex].label)

    if ground:
        play.emit(MapPatched({hex: onto(world.imported.get(hex, Place()), hex) for hex in ground}, _SOURCE, {}, ()))
    for hex in sorted(ground.keys() & world.edited.keys()):
        play.emit(HexEdited(hex, onto(world.edited[hex], hex)))
