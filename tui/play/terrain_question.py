"""Asking what an unrated hex is, when a command first needs to know."""

from collections.abc import Sequence

from hexmarch.engine.commands.words import quote
from hexmarch.engine.file_identity import has_no_map
from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Position
from hexmarch.engine.terrain_labels import other_names
from hexmarch.engine.views.checklist import Offer

_WAYS = ("road", "river", "trail", "road river", "trail river")


def terrain_question(position: Position, hex: Hex, commands: Sequence[str]) -> Offer:
    """Each answer rates the hex, and then runs the commands that were waiting for it."""
    place = position.world.get(hex)
    label = place.label if place else ""
    rate = f"rate {quote(label)}" if label else f"terrain {hex}"
    title = f'What terrain is "{label}"?' if label else f"What terrain is {hex}?"
    terrains = position.rules.terrains
    offers = [
        Offer(
            terrain.name,
            (f"{rate} {quote(id)}", *commands),
            detail=position.procedure.terrain_effect(position, id) + terrain.source.caveat,
            also_called=other_names(terrain),
        )
        for id, terrain in terrains.items()
    ]
    if not label and has_no_map(position.world):
        title += " Add road or river if it has one."
        offers += [
            Offer(
                f"{terrain.name} with {ways.replace(' ', ' and ')}",
                (f"{rate} {quote(id)} {ways}", *commands),
                also_called=other_names(terrain),
            )
            for ways in _WAYS
            for id, terrain in terrains.items()
        ]
    return Offer(title, choices=tuple(offers))
