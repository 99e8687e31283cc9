"""Small pieces that the games build their story sentences from."""

from collections.abc import Iterable

from hexmarch.engine.play import Position
from hexmarch.engine.terrain_words import in_the_land
from hexmarch.engine.text import listed
from hexmarch.engine.world import Site, SiteKind

LODGINGS_FIRST = (SiteKind.SETTLEMENT, SiteKind.INN, SiteKind.SITE)


def in_turn(position: Position, *wordings: str) -> str:
    """Never the same on two days running. It goes by the party's clock, which hides no secret."""
    date, time = position.party.date, position.procedure.time_of_day(position)
    if time is None:
        return wordings[date % len(wordings)]
    todays = wordings[date % 2 :: 2]  # A day of turns may want several.
    return todays[(date // 2 + time.turn - 1) % len(todays)]


def here(position: Position) -> str:
    """As in "at Netherby", or outside any known settlement "in the forest"."""
    towns = sorted(site.name for site in position.world.known_sites(position.party.at, SiteKind.SETTLEMENT))
    return f"at {towns[0]}" if towns else in_the_land(position)


def foremost_first(sites: Iterable[Site]) -> tuple[str, ...]:
    return tuple(site.name for site in sorted(sites, key=lambda site: (LODGINGS_FIRST.index(site.kind), site.name)))


def at_sites(names: Iterable[str]) -> str:
    """As in "at Netherby, with The Ram close by"."""
    first, *others = names
    return f"at {first}, with {listed(others)} close by" if others else f"at {first}"
