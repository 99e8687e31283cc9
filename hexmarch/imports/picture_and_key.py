"""A key that comes after the picture which the map was made from, and may number the hexes otherwise."""

from collections import defaultdict

from hexmarch.engine.commands.picture import picture
from hexmarch.engine.picture import is_look
from hexmarch.engine.picture_merge import is_of_looks
from hexmarch.engine.play import Play
from hexmarch.engine.world import Chart, World


def check_numbering(play: Play, before: World, key: Chart) -> None:
    """Under the wrong numbers, the players would be shown the art of hidden hexes, so the picture is taken back."""
    if before.picture is None or not is_of_looks(before):
        return
    from hexmarch.imports.pictures.agreement import shift_onto

    looks = defaultdict(list)
    for hex, place in before.imported.items():
        if is_look(place.label):
            looks[place.label].append(hex)
    shift, first = shift_onto(looks.values(), key.places), before.picture.fit.hex
    if shift is None and any(before.get(hex) is None for hex in key.places):
        doubt = f"This file has hexes that the picture lacks, so the picture's top-left hex may not be {first}."
    elif shift is not None and shift.of(first) != first:
        doubt = f"By this file's terrain, the picture's top-left hex is {shift.of(first)}, and not {first}."
    else:
        return
    play.note("Map", f"{doubt} To renumber it, press I and choose The map's picture, or use import --first.")
    if (before.second_picture or before.picture).for_players:
        picture(play, "gm")
