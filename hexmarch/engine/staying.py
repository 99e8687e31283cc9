"""Whole days that pass in one place, and what that place is called."""

from hexmarch.engine import supplies, travel
from hexmarch.engine.facts import MealServed, Stayed
from hexmarch.engine.log import Paragraph, Story
from hexmarch.engine.party import party_in_words
from hexmarch.engine.phrasing import LODGINGS_FIRST, in_turn
from hexmarch.engine.play import Play, Position
from hexmarch.engine.quantities import Quantity, total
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


class _Ledger:
    """What a stay uses is told once, on its last day. Running short is told on the day that it happens."""

    def __init__(self, play: Play) -> None:
        self._play, self._at_first = play, play.party
        self._eaten: dict[str, Quantity] = {}
        self._last_meal = MealServed()

    def eat(self, *, is_last: bool) -> None:
        meal = supplies.eat(self._play, again=False)
        for supply, amount in meal.used:
            self._eaten[supply] = total(self._eaten.get(supply, 0), amount)
        used = tuple(self._eaten.items()) if is_last else ()
        newly_short = meal.short if meal.short != self._last_meal.short else ()
        supplies.tell_rations(self._play, MealServed(used, newly_short))
        self._last_meal = meal

    def use_up(self, turns: int, *, is_last: bool) -> None:
        play = self._play
        burnt = supplies.burn(play, Interval.TURN, turns) + supplies.burn(play, Interval.DAY)
        supplies.tell_used(play, self._at_first, (one for one in burnt if is_last or not play.party.stock(one)))


def pass_days(play: Play, days: int, *, fed: bool, rest: bool, site: str = "", waiting_for: str = "") -> None:
    """All of them: whatever falls due on the way is logged on its day."""
    turns = play.procedure.turns_left(play)
    play.procedure.leave_day(play)
    site = site or _likeliest_site(play)
    in_log, in_story = where(play, site)
    stay = Stayed(days, in_log, rest, waiting_for, site)
    play.tell("Stay", stay, story=Story(deed=_deed(play, stay, in_story), paragraph=Paragraph.NEW))
    ledger = _Ledger(play)
    for days_left in reversed(range(days)):
        if fed:
            supplies.feed(play)
        else:
            ledger.eat(is_last=not days_left)
        if rest:
            play.procedure.rest_overnight(play)
        ledger.use_up(turns, is_last=not days_left)
        travel.end_date(play, stock_is_used=True)
        turns = play.procedure.turns_in_a_day(play)
