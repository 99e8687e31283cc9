"""Where a campaign begins. Nobody finds their own home, so its sites are named as where they are."""

from hexmarch.engine import staying, travel
from hexmarch.engine.facts import Gathered
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Story
from hexmarch.engine.phrasing import at_sites, foremost_first
from hexmarch.engine.play import Play, Position
from hexmarch.engine.story_or_prep import has_begun
from hexmarch.engine.world import Site, Tier


def is_gathering_at(position: Position, hex: Hex) -> bool:
    party = position.party
    return hex == party.at == party.home and not has_begun(position)


def gather(play: Play) -> None:
    start = play.party.at
    tell_where(play, play.world.unknown_sites(start, Tier.OBVIOUS))
    travel.explore(play, start, already_named=True)


def tell_where(play: Play, new_sites: list[Site]) -> None:
    start = play.party.at
    sites = foremost_first([*play.world.known_sites(start), *new_sites])
    in_log, in_story = staying.where(play, sites[0] if sites else "")
    story = Story(f"The expedition gathers {at_sites(sites) if sites else in_story}.", names_the_party=True)
    play.tell("Travel", Gathered(start, in_log, sites), story=story)
