"""Whether a ruling is something that happens in the story. Where that would be a guess, it is the GM's prep."""

from hexmarch.engine.play import Position


def has_begun(position: Position) -> bool:
    """Whether any of the first day has been played."""
    party, game = position.party, position.procedure
    has_spent_a_turn = game.turns_left(position) < game.turns_in_a_day(position)
    return bool(party.date or party.trail[1:] or party.weather or has_spent_a_turn)


def is_afield(position: Position) -> bool:
    """At home or in a town, a change to the roster may only be a player coming or going."""
    party = position.party
    return has_begun(position) and party.at != party.home and not position.world.has_known_town(party.at)
