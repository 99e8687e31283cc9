"""Whole days that pass in one place, and what that place is called."""

from hexmarch.engine import supplies, travel
from hexmarch.engine.facts import Stayed
from hexmarch.engine.log import Paragraph, Story
from hexmarch.engine.play import Play, Position
from hexmarch.engine.roster import Interval
from hexmarch.engine.terrain_words import in_the_land
from hexmarch.engine.world import SiteKind

_LODGINGS_FIRST = (SiteKind.SETTLEMENT, SiteKind.INN, SiteKind.SITE)


def _likeliest_site(position: Position) -> str:
    """Of those that the players know here. Among several of a kind, none is guessed."""
    for kind in _LODGINGS_FIRST:
        if sites := position.world.known_sites(position.party.at, kind):
            return sites[0].name if len(sites) == 1 else ""
    return ""


def where(position: Position, site: str) -> tuple[str, str]:
    """As the log says it and as the story does: at a site, or else in the party's hex."""
    at = position.party.at
    if site:
        return f"at {site} ({position.world.name_of(at)})", f"at {site}"
    return f"at {position.named(at)}", in_the_land(position)


def pass_days(play: Play, days: int, *, fed: bool, rest: bool, site: str = "", waiting_for: str = "") -> None:
    """All of them: whatever falls due on the way is logged on its day."""
    turns = play.procedure.turns_left(play)
    play.procedure.leave_day(play)
    in_log, in_story = where(play, site or _likeliest_site(play))
    stay = Stayed(days, in_log, rest, waiting_for)
    story = Story(f"{stay.doing()} {in_story}.", paragraph=Paragraph.NEW, names_the_party=True)
    play.tell("Stay", stay, story=story)
    for _ in range(days):
        if fed:
            supplies.feed(play)
        else:
            supplies.tell_rations(play, supplies.eat(play, again=False))
        if rest:
            play.procedure.rest_overnight(play)
        supplies.use_up(play, Interval.TURN, turns)
        travel.end_date(play)
        turns = play.procedure.turns_in_a_day(play)
