"""What the party enters: a site that the players know, or a place that the GM names to them."""

from hexmarch.engine.procedures.dae.turn import DaePosition
from hexmarch.engine.world import SiteKind


def within_reach(position: DaePosition) -> list[str]:
    """An inn counts as part of its settlement."""
    sites = position.world.known_sites(position.party.at)
    if any(site.kind is SiteKind.SETTLEMENT for site in sites):
        sites = [site for site in sites if site.kind is not SiteKind.INN]
    return sorted(site.name for site in sites)


def entered(position: DaePosition) -> str:
    """The one that the GM has named, or else the only one. Zooming in on an encounter enters none."""
    turn, names = position.progress, within_reach(position)
    if turn.place_name:
        return turn.place_name
    if turn.site in (site.name for site in position.world.known_sites(position.party.at)):
        return turn.site
    return names[0] if len(names) == 1 and not turn.met else ""
