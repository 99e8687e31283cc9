"""The best route to a goal, with honest odds. Pure, so that it can be worked out in a thread."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, fsum

from msgspec import Struct

from hexmarch.engine.commands.arguments import ANY_HEX, DESTINATION, is_hex
from hexmarch.engine.commands.words import Words
from hexmarch.engine.goal import route_to
from hexmarch.engine.hexes import Hex
from hexmarch.engine.planner.knowledge import known_ground, without_chance
from hexmarch.engine.play import Answer, Position
from hexmarch.engine.procedures.base import Trip
from hexmarch.engine.quantities import Quantity, times, total
from hexmarch.engine.refusals import Impossible, NotUnderstood, Refusal
from hexmarch.engine.roster import FOOD, RATIONS, WATER, Roster
from hexmarch.engine.text import clean_line, counted, listed, percent
from hexmarch.engine.views.gm_only import gm_only
from hexmarch.engine.views.players.position import known_position

_SURE = 0.9
_HEXES_NAMED = 6


class Forecast(Struct, frozen=True, kw_only=True):
    title: str
    gm_only: bool
    path: tuple[Hex, ...] = ()  # The hexes after the party's, to the goal.
    has_odds: bool = True  # If not, there is only the path.
    days_mean: float = 0.0  # The day of arrival counts, and so does today unless its marching is over.
    days_p90: int = 0
    p_out_of_food: float = 0.0
    p_out_of_water: float = 0.0
    p_rises: Mapping[str, float] = {}  # By counter: that anyone's goes up.
    quiet: frozenset[str] = frozenset()  # Those of them that the answer leaves out.
    to_buy: Mapping[str, int] = {}  # To be nine-tenths sure of every meal.
    gold: Quantity = 0  # What that costs at the rule pack's prices.
    assumptions: tuple[str, ...] = ()

    def report(self) -> dict[str, object]:
        """`route --json`. A game that gives no odds has no keys for them."""
        report: dict[str, object] = {"title": self.title, "gm_only": self.gm_only, "path": list(map(str, self.path))}
        if self.has_odds:
            report |= {
                "days_mean": self.days_mean,
                "days_p90": self.days_p90,
                "p_out_of_food": self.p_out_of_food,
                "p_out_of_water": self.p_out_of_water,
                **{f"p_{counter}": risk for counter, risk in self.p_rises.items()},
                "to_buy": self.to_buy,
                "gold": self.gold,
            }
        return report | {"assumptions": self.assumptions}

    def answer(self) -> Answer:
        title = gm_only(self.title) if self.gm_only else self.title
        if not self.path:
            return Answer(title, [("Route", "The party is already there.")])
        route = ("Route", f"{counted(len(self.path), 'hex')}: {' '.join(map(str, self.path))}")
        if not self.has_odds:
            return Answer(title, [route, ("Odds", " ".join(self.assumptions))])
        wares = listed(f"{amount} {supply}" for supply, amount in self.to_buy.items())
        price = f" ({self.gold} gp)" if self.gold else ""
        rows = [
            route,
            ("Days", f"{self.days_mean:.1f} on average; 9 times in 10, {self.days_p90} at most"),
            ("Out of food", percent(self.p_out_of_food)),
            ("Out of water", percent(self.p_out_of_water)),
            *((name.capitalize(), percent(risk)) for name, risk in self.p_rises.items() if name not in self.quiet),
            ("To buy", f"{wares}{price}, to be nine-tenths sure" if wares else "nothing"),
            ("Assumes", " ".join(self.assumptions)),
        ]
        return Answer(title, rows)


def destination(position: Position, text: str, *, for_players: bool = False) -> Hex:
    """Read a hex or a site's name. For the players, neither the answer nor a refusal tells anything new."""
    words = Words(clean_line(text), position.party.at)
    if not words:
        raise NotUnderstood("Name a hex or a site.")
    if for_players:
        hex = (ANY_HEX if is_hex(words.peek()) else DESTINATION).read(words, known_position(position))
    else:
        hex = DESTINATION.read(words, position)
    if words or not isinstance(hex, Hex):
        raise NotUnderstood(f'"{words.rest[:40]}" was not expected. Name one hex or one site.')
    return hex


def forecast(position: Position, goal: Hex, *, for_players: bool = False) -> Forecast:
    position = without_chance(known_ground(position) if for_players else position)
    path = _path(position, goal, for_players)
    title = f"To {position.landmark(goal)}{', by the hexes that the players know' if for_players else ''}"
    if not path:
        return Forecast(title=title, gm_only=not for_players, p_rises=dict.fromkeys(position.procedure.forecasts, 0.0))
    party, odds = position.party, position.procedure.trip_odds(position, path)
    if odds is None:
        plainly = f"{position.rules.title} gives no odds for a journey."
        return Forecast(title=title, gm_only=not for_players, path=tuple(path), has_odds=False, assumptions=(plainly,))
    trips = odds.trips
    runs_out = {supply: _runs_out(party, supply, trips) for supply in RATIONS}
    # Going short may slow the party down, and a party that has bought enough does not go short.
    to_buy = _to_buy(party, _well_supplied(position, path) if odds.want_slows and any(runs_out.values()) else trips)
    return Forecast(
        title=title,
        gm_only=not for_players,
        path=tuple(path),
        days_mean=round(fsum(trip.chance * trip.days for trip in trips), 3),
        days_p90=_bad_case(trips, lambda trip: trip.days),
        p_out_of_food=runs_out[FOOD],
        p_out_of_water=runs_out[WATER],
        p_rises={counter: _rises(counter, trips) for counter in position.procedure.forecasts},
        quiet=frozenset(counter.name for counter in position.procedure.sheet.counters if counter.quiet),
        to_buy=to_buy,
        gold=_cost(position, to_buy),
        assumptions=(
            *_unrated(position, path),
            "Today counts as the first day." if odds.marches_today else "Today's marching is over, and not counted.",
            *odds.assumptions,
            *_upkeep(position),
        ),
    )


def way_home(position: Position) -> str | None:
    """A warning for the GM, if supplies will more likely than not run out on the way home."""
    party, home = position.party, position.party.home
    if home is None or all(party.days_left(supply) is None for supply in RATIONS):
        return None
    try:
        journey = forecast(position, home)
    except Refusal:
        return None
    risks = {FOOD: journey.p_out_of_food, WATER: journey.p_out_of_water}
    short = listed(supply for supply, risk in risks.items() if risk > 0.5).capitalize()
    return f"{short} may not last the {counted(round(journey.days_mean), 'day')} home" if short else None


def _path(position: Position, goal: Hex, for_players: bool) -> list[Hex]:
    if for_players and position.world.get(goal) is None:
        raise Impossible(f"The players do not know {goal}. Choose a hex that they have seen.")
    position.place(goal)
    if (path := route_to(position, goal)) is not None:
        return path
    if not position.may_enter(goal):
        raise Impossible(f"{position.named(goal)} is impassable. Choose a hex beside it.")
    known = " through the hexes that the players know" if for_players else ""
    raise Impossible(f"There is no way overland from {position.party.at} to {goal}{known}.")


def _chance(trips: Sequence[Trip], happens: Callable[[Trip], bool]) -> float:
    return round(fsum(trip.chance for trip in trips if happens(trip)), 6)


def _rises(counter: str, trips: Sequence[Trip]) -> float:
    return _chance(trips, lambda trip: counter in trip.raises)


def _bad_case(trips: Sequence[Trip], measure: Callable[[Trip], int]) -> int:
    """The least that nine trips in ten do not exceed."""
    covered = 0.0
    for trip in sorted(trips, key=measure):
        covered += trip.chance
        if covered >= _SURE - 1e-9:
            break
    return measure(trip)


def _runs_out(party: Roster, supply: str, trips: Sequence[Trip]) -> float:
    days = party.days_left(supply)
    return 0.0 if days is None else _chance(trips, lambda trip: trip.rations[supply] > days)


def _well_supplied(position: Position, path: Sequence[Hex]) -> Sequence[Trip]:
    state = position.state.with_party(tracked=frozenset())
    odds = position.procedure.trip_odds(position.with_state(state), path)
    return odds.trips if odds else ()


def _to_buy(party: Roster, trips: Sequence[Trip]) -> dict[str, int]:
    def lacking(supply: str) -> int:
        """Rations are sold whole."""
        meals = _bad_case(trips, lambda trip: trip.rations[supply])
        return ceil(total(times(party.daily_need(supply), meals), -party.stock(supply)))

    return {supply: amount for supply in RATIONS if party.tracks(supply) and (amount := lacking(supply)) > 0}


def _cost(position: Position, wares: Mapping[str, int]) -> Quantity:
    """Nothing is quoted to players who have not met one of the prices."""
    prices = position.rules.prices
    if not all(supply in prices for supply in wares):
        return 0
    return total(*(times(prices[supply].gold, amount) for supply, amount in wares.items()))


def _unrated(position: Position, path: Sequence[Hex]) -> Iterator[str]:
    unrated = [str(hex) for hex in dict.fromkeys(path) if not position.rating(hex)]
    if unrated:
        which = listed(unrated) if len(unrated) <= _HEXES_NAMED else f"{len(unrated)} hexes, from {unrated[0]} on,"
        yield f"{which} {'is' if len(unrated) == 1 else 'are'} not rated, and counted as the hardest terrain."


def _upkeep(position: Position) -> Iterator[str]:
    state = position.state
    if state.party.pace or state.party.pace_today:
        today = f" ({state.party.extra_hexes:+} today)" if state.party.pace_today else ""
        yield f"The pace is {state.party.pace:+}{today}."
    yield "Encounters cost no time."
    untracked = [supply for supply in RATIONS if not state.party.tracks(supply)]
    if untracked:
        yield f"{listed(untracked).capitalize()} {'is' if len(untracked) == 1 else 'are'} not tracked."
    if len(untracked) < len(RATIONS):
        yield "Each night on the way is a camp, with nothing bought or refilled; the day of arrival needs no meal."
