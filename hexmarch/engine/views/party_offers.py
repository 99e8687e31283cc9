"""What the GM is offered when two parties are on one hex."""

from hexmarch.engine.commands.words import quote
from hexmarch.engine.party import Party
from hexmarch.engine.play import Position
from hexmarch.engine.text import counted
from hexmarch.engine.views.checklist import Offer


def merge_offer(position: Position) -> Offer | None:
    """Hinted at only for a party that has just got here, since every new party begins beside its old one."""
    party = position.party
    here = [other for other in position.state.others if other.at == party.at]
    if not here:
        return None
    choices = tuple(choice for other in here for choice in ways_to_merge(position, party, other))
    label = f"Merge with {here[0].name}" if len(here) == 1 else "Merge"
    return Offer(label, choices=choices, quiet=len(party.trail) == 1)


def ways_to_merge(position: Position, one: Party, other: Party) -> list[Offer]:
    """The older name comes first, because an excursion comes home to those who stayed."""
    older, newer = sorted((one, other), key=lambda party: party.number)
    wait = _wait(position, one, other)
    return [
        Offer(
            f"{joins.name} joins {stays.name}", (*take_up(position, stays), f"merge {quote(joins.name)}"), detail=wait
        )
        for stays, joins in ((older, newer), (newer, older))
    ]


def take_up(position: Position, party: Party) -> tuple[str, ...]:
    """The commands that put it in play, if it is not."""
    return () if party.name == position.party.name else (f"switch {quote(party.name)}",)


def _wait(position: Position, one: Party, other: Party) -> str:
    behind, ahead = sorted((one, other), key=lambda party: party.day)
    if behind.day == ahead.day:
        return "both are on the same day"
    how = "fed and rested" if position.world.has_known_town(behind.at) else "on rations"
    return f"{behind.name} waits {counted(ahead.day - behind.day, 'day')}, {how}"
