"""How a Verdigras journey will probably go, from playing it out many times with dice of our own."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from math import fsum
from random import Random

from msgspec.structs import replace

from hexmarch.engine import supplies, travel
from hexmarch.engine.events.campaign import SettingChanged
from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Play
from hexmarch.engine.procedures.base import Trip, TripOdds
from hexmarch.engine.procedures.sheet_parts import EXHAUSTION, PROVISIONS
from hexmarch.engine.procedures.verdigras import arithmetic, closing_steps, day_so_far, privation, roles
from hexmarch.engine.procedures.verdigras.arithmetic import Stride
from hexmarch.engine.procedures.verdigras.day import Day, DayStage, TravelAction, VerdigrasPosition
from hexmarch.engine.procedures.verdigras.exhaustion import MAX_EXHAUSTION
from hexmarch.engine.procedures.verdigras.march_model import Gait, Levels, MarchModel, role
from hexmarch.engine.roster import RATIONS, Member
from hexmarch.engine.text import counted, listed, percent

_SEED = 1
# A long journey averages its own luck out, so it needs fewer runs for the same accuracy.
_HEXES_IN_ALL, _FEWEST_RUNS, _MOST_RUNS = 120_000, 300, 20_000


class _Larder:
    """What is eaten on each night. Provisions in hand are cooked first."""

    def __init__(self, position: VerdigrasPosition) -> None:
        day = position.progress
        found = closing_steps.owed(Play(position))[1] if day.stage <= DayStage.ACTIONS else 0
        self.provisions = int(position.party.stock(PROVISIONS.name)) + found if roles.able(position) else 0
        self._settled = day.arrived or day.stage > DayStage.CAMP
        self._cooked = day_so_far.saved_by_cooking(position)
        present = position.party.present
        self._had = [supply for supply in RATIONS if all(supply in member.had_today for member in present)]
        self._play = Play(position)
        self._play.emit(SettingChanged("privation", "off"))
        self._dawns: list[list[Member]] = []

    def rations(self, nights: int, supply: str) -> int:
        cooked = self.provisions if supply in self._cooked else 0
        if self._settled:
            return max(0, nights - 1 - cooked)
        # Tonight's may have been taken early, at a long rest.
        return max(0, nights - max(cooked, int(supply in self._had)))

    def at_dawn(self, night: int) -> list[Member]:
        """The members, hungry or dry, after a night; tonight is night 0."""
        while (done := len(self._dawns)) <= night:
            eaten = [supply for supply in RATIONS if self.rations(done + 1, supply) > self.rations(done, supply)]
            supplies.eat(self._play, eaten, again=False)
            if done or not self._settled or self._play.progress.arrived:
                supplies.feed(self._play, [supply for supply in RATIONS if supply not in eaten])
            travel.end_date(self._play)
            self._dawns.append(self._play.party.present)
        return self._dawns[night]


class _Journey:
    """One path, with every sum that its days can call for worked out once."""

    def __init__(self, model: MarchModel, larder: _Larder, path: Sequence[Hex]) -> None:
        self.model, self.larder = model, larder
        self.grounds = [ground for hex in path if (ground := model.ground(hex))]
        self.openings = model.openings(self.grounds[0].dc)
        self.opening_odds = list(accumulate(opening.chance for opening in self.openings))[:-1]
        self.daily = model.position.setting("reshuffle") == "daily"
        self.privation = model.position.setting("privation") != "off"
        self.reach = cache(self._reach)
        self.day = cache(self._day)
        self.dawn = cache(self._dawn)

    def run(self, random: Callable[[], float]) -> tuple[int, Levels]:
        """The nights on the way, and the exhaustion on arriving."""
        model = self.model
        opening = self.openings[bisect(self.opening_odds, random())]
        pile = list(model.pile)
        if opening.drawn is not None:
            pile = pile or list(model.whole_deck)
            pile.remove(opening.drawn)
        walked, levels, nights = self.reach(0, opening.gait), model.tired(model.levels, opening.exhaustion), 0
        while walked < len(self.grounds):
            if self.privation:
                levels = self.dawn(nights, levels)
            nights += 1
            if self.daily or not pile:
                pile = list(model.whole_deck)
            odds, results = self.day(walked, levels, pile.pop(int(random() * len(pile))))
            walked, levels = results[bisect(odds, random())]
        return nights, levels

    def _reach(self, walked: int, gait: Gait) -> int:
        going = gait if self.model.goes_on(gait) else None
        while going and walked < len(self.grounds):
            going, walked = self.model.step(going, self.grounds[walked]), walked + 1
        return walked

    def _day(self, walked: int, levels: Levels, modifier: int) -> tuple[list[float], list[tuple[int, Levels]]]:
        model, position, dc = self.model, self.model.position, self.grounds[walked].dc
        chances = model.band_chances(model.lead_roll(levels), arithmetic.travel_dc(dc, modifier))
        results = [
            (
                self.reach(walked, Gait(dc, Stride(arithmetic.allowance(band.hexes, position.party.pace)))),
                model.tired(levels, band.exhaustion),
            )
            for band, _ in chances
        ]
        return list(accumulate(chance for _, chance in chances))[:-1], results

    def _dawn(self, night: int, levels: Levels) -> Levels:
        edition, after = day_so_far.edition(self.model.position), []
        for member, level in zip(self.larder.at_dawn(night), levels, strict=True):
            gained = arithmetic.privation_levels(member, member.hungry_days, member.dry_days, level, edition)
            after.append(min(MAX_EXHAUSTION, level + sum(gained.values())))
        return tuple(after)


def trip_odds(position: VerdigrasPosition, path: Sequence[Hex]) -> TripOdds:
    about_to_tire = bool(position.progress.proposed) and position.setting("privation") != "off"
    if about_to_tire:
        position = privation.as_accepted(position)
    model, larder = MarchModel(position), _Larder(position)
    journey = _Journey(model, larder, path)
    runs = min(_MOST_RUNS, max(_FEWEST_RUNS, _HEXES_IN_ALL // len(path)))
    random = Random(_SEED).random  # The one method whose numbers every version of Python promises to keep.
    ends = Counter(journey.run(random) for _ in range(runs))
    trips, collapses = [], []
    for (nights, levels), count in ends.items():
        rations = {supply: larder.rations(nights, supply) for supply in RATIONS}
        raised = [EXHAUSTION.name] if about_to_tire or levels != model.levels else []
        trips.append(Trip(count / runs, nights + model.marches_today, rations, raised))
        if levels.count(MAX_EXHAUSTION) > model.levels.count(MAX_EXHAUSTION):
            collapses.append(count / runs)
    assumptions = [*_marching(model), *_camping(model, larder, journey)]
    if (collapse := fsum(collapses)) >= 0.005:
        assumptions.append(f"The party walks on even at exhaustion {MAX_EXHAUSTION}, a {percent(collapse)} risk.")
    return TripOdds(trips, model.marches_today, assumptions, want_slows=journey.privation)


def _marching(model: MarchModel) -> Iterator[str]:
    position = model.position
    if leader := role(model.tomorrow(model.levels), TravelAction.LEAD):
        helped = f", assisted by {listed(leader.helpers)}" if leader.helpers else ""
        yield f"{leader.who} leads at {leader.roll}{helped}."
    else:
        yield f"Nobody is fit to lead, so the march is rolled at {model.lead_roll(model.levels)}."
    if position.setting("reshuffle") == "daily" or len(model.pile) in (0, len(model.whole_deck)):
        yield "The weather comes from the whole deck."
    else:
        yield f"The weather comes from the {counted(len(model.pile), 'card')} left, then the whole deck."
    if any(day > position.party.day for day in position.world.sky):
        yield "After today, that goes even for days whose card another party has drawn."
    yield "Every day is rolled: none is uneventful, and there is no long rest."


def _camping(model: MarchModel, larder: _Larder, journey: _Journey) -> Iterator[str]:
    position = model.position
    if not any(position.party.tracks(supply) for supply in RATIONS):
        return
    if larder.provisions:
        yield f"The party first cooks the {counted(larder.provisions, 'provision')} in hand."
    if forager := role(model.tomorrow(model.levels), TravelAction.FORAGE):
        dcs = Counter(
            arithmetic.travel_dc(ground.dc, modifier) for ground in journey.grounds for modifier in model.whole_deck
        )
        luck = percent(sum(forager.roll.chance(dc) * days for dc, days in dcs.items()) / dcs.total())
        yield f"Foraging is not counted; {forager.who} would succeed on about {luck} of days."
    yield {
        "srd": "Hunger and thirst give the SRD's exhaustion.",
        "ask": "The SRD's exhaustion for hunger and thirst is accepted whenever it is proposed.",
        "off": "Hunger and thirst give no exhaustion.",
    }[position.setting("privation")]


def within_known_ground(position: VerdigrasPosition) -> Day:
    day, state = position.progress, position.state
    return replace(
        day,
        ruled_dc=day.ruled_dc if state.party.weather and day.stage > DayStage.WEATHER else None,  # Told with the card.
        walked=tuple(hex if state.world.get(hex) else state.party.at for hex in day.walked),
    )
