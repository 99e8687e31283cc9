"""Whole days that pass in one place, and what that place is called."""

from hexmarch.engine import supplies, travel
from hexmarch.engine.facts import Stayed
from hexmarch.engine.log import Paragraph, Story
from hexmarch.engine.party import party_in_words
from hexmarch.engine.phrasing import LODGINGS_FIRST, in_turn
from hexmarch.engine.play import Play, Position
from hexmarch.engine.roster import Interval
from hexmarch.engine.terrain_words import in_the_land


def _likeliest_site(position: Position) -> str:
    """Of those that the players know here. Among several of a kind, none is guessed."""
    for kind in LODGINGS_FIRST:
        if sites := position.world.known_sites(position.party.at, kind):
            return sites[0].name if len(sites) == 1 else ""
    return ""


def where(position: Position, site: str) -> tuple[str, str]:
    """As the log says it and as the story does: at a site, or else in the party's hex."""
    at = position.party.at
    if site:
        return f"at {site} ({position.world.name_of(at)})", f"at {site}"
    return f"at {position.named(at)}", in_the_land(position)


def _deed(position: Position, stay: Stayed, place: str) -> str:
    days = "a day" if stay.days == 1 else f"{stay.days} days"
    if stay.waiting_for:
        return f"wait {days} {place} for {party_in_words(stay.waiting_for)}"
    if stay.rest:
        return in_turn(position, f"rest for {days} {place}", f"take {days} of rest {place}")
    return in_turn(position, f"spend {days} {place}", f"stay {place} for {days}")


def pass_days(play: Play, days: int, *, fed: bool, rest: bool, site: str = "", waiting_for: str = "") -> None:
    """All of them: whatever falls due on the way is logged on its day."""
    turns = play.procedure.turns_left(play)
    play.procedure.leave_day(play)
    site = site or _likeliest_site(play)
    in_log, in_story = where(play, site)
    stay = Stayed(days, in_log, rest, waiting_for, site)
    play.tell("Stay", stay, story=Story(deed=_deed(play, stay, in_story), paragraph=Paragraph.NEW))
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
