"""What a Verdigras party can expect of today and of the days after it. The route and the forecast both start here."""

from collections import Counter
from functools import cache, partial
from typing import NamedTuple

from hexmarch.engine import weather
from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.sheet_parts import EXHAUSTION
from hexmarch.engine.procedures.verdigras import arithmetic, day_so_far, roles
from hexmarch.engine.procedures.verdigras.arithmetic import D20, Stride
from hexmarch.engine.procedures.verdigras.day import Day, DayStage, Plan, TravelAction, VerdigrasPosition
from hexmarch.engine.procedures.verdigras.exhaustion import MAX_EXHAUSTION
from hexmarch.engine.roster import Kind
from hexmarch.engine.views.checklist import RollMode
from hexmarch.engine.world import Road

Levels = tuple[int, ...]
"""The exhaustion of each member who is present."""


class Ground(NamedTuple):
    dc: int
    road: bool


class Gait(NamedTuple):
    """A day's march under way."""

    base_dc: int
    stride: Stride


class Opening(NamedTuple):
    """One way in which today's card and Lead the March may fall."""

    chance: float
    drawn: int | None  # The card's modifier, unless no card is still to be drawn today.
    gait: Gait
    exhaustion: int


class Role(NamedTuple):
    who: str
    roll: D20
    helpers: tuple[str, ...]


def role(position: VerdigrasPosition, action: TravelAction) -> Role | None:
    """Who the checklist would ask to roll."""
    duties = [duty for duty in roles.duties(position) if duty.action is action]
    member = next((position.party.find(duty.who) for duty in duties if not duty.assists), None)
    if member is None:
        return None
    helpers = tuple(duty.who for duty in duties if duty.assists and duty.who != member.name)
    return Role(member.name, day_so_far.d20(position, member, action.skill, assisted=bool(helpers)), helpers)


def _lead_roll(position: VerdigrasPosition) -> D20:
    """With nobody fit to lead, the best of the unfit does; with nobody at all, a bare d20."""
    if leader := role(position, TravelAction.LEAD):
        return leader.roll
    members, skill = [one for one in position.party.members if one.takes_roles], TravelAction.LEAD.skill
    return day_so_far.d20(position, roles.best_at(skill, members), skill) if members else D20(0, RollMode.NORMAL)


class MarchModel:
    def __init__(self, position: VerdigrasPosition) -> None:
        rules, day = position.rules, position.progress
        self.position = position
        self.present = position.party.present
        self.levels: Levels = tuple(EXHAUSTION.of(member) for member in self.present)
        self.whole_deck = sorted(rules.cards[card].modifier for card in rules.deck_for(position.setting("season")))
        self.pile = sorted(rules.cards[card].modifier for card in position.world.deck.draw if card in rules.cards)
        self.may_march = not day.arrived and day.plan is not Plan.HOLD
        self.lead_is_due = self.may_march and day.stage <= DayStage.ACTIONS and TravelAction.LEAD not in day.checks
        self.marches_today = self.lead_is_due or day_so_far.hexes_left(position) > 0
        self._hardest = max(rules.terrains.values(), key=lambda terrain: (terrain.passable, terrain.dc)).dc
        self._ignores_stop = position.is_on("road_ignores_stop")
        # Each of these is asked the same few questions many thousand times.
        self.band_chances = cache(partial(arithmetic.band_chances, rules))
        self.ground = cache(self._ground)
        self.lead_roll = cache(self._lead_roll)
        self.tired = cache(self._tired)
        self.step = cache(self._step)

    def tomorrow(self, levels: Levels) -> VerdigrasPosition:
        """A fresh day, with the same roles and this much exhaustion."""
        state = self.position.state
        members = tuple(
            member.with_count(EXHAUSTION.name, level) for member, level in zip(self.present, levels, strict=True)
        )
        state = state.with_party(members=members, progress=Day(roles=state.party.progress.roles))
        return self.position.with_state(state)

    def openings(self, first_dc: int) -> list[Opening]:
        """`first_dc` is that of the first hex, which counts unless the day has been declared."""
        position, day = self.position, self.position.progress
        today = position.party.weather or weather.on_record(position)
        base_dc = day.base_dc if day.plan else first_dc
        draws = today is None and day.stage <= DayStage.WEATHER and not day.arrived
        cards: Counter[int | None] = Counter((self.pile or self.whole_deck) if draws else [None])
        openings, roll, known = [], _lead_roll(position), today.modifier if today else 0
        for drawn, copies in cards.items():
            share = copies / cards.total()
            if not self.lead_is_due:
                earned, stride = (
                    day_so_far.band(position),
                    day_so_far.stride(position) if self.marches_today else Stride(0),
                )
                unlanded = earned.exhaustion if earned and day.stage <= DayStage.ACTIONS else 0
                openings.append(Opening(share, drawn, Gait(base_dc, stride), unlanded))
                continue
            dc = arithmetic.travel_dc(base_dc, known if drawn is None else drawn, day.ruled_dc)
            for band, chance in self.band_chances(roll, dc):
                stride = Stride(arithmetic.allowance(band.hexes, position.party.extra_hexes))
                openings.append(Opening(share * chance, drawn, Gait(base_dc, stride), band.exhaustion))
        return [opening for opening in openings if opening.chance > 0]

    def goes_on(self, gait: Gait) -> bool:
        return gait.stride.hexes_left(self.position.rules.march.road_bonus, road_ignores_stop=self._ignores_stop) > 0

    def _step(self, gait: Gait, ground: Ground) -> Gait | None:
        """The march after one more hex, or None if that is the last of the day."""
        after = Gait(gait.base_dc, gait.stride.step(road=ground.road, harder=ground.dc > gait.base_dc))
        return after if self.goes_on(after) else None

    def _ground(self, hex: Hex) -> Ground | None:
        """None where the party cannot go. An unrated hex counts as the hardest terrain, and the forecast says so."""
        place = self.position.world.get(hex)
        terrain = self.position.rules.terrains.get(place.terrain or "") if place else None
        if place is None or (terrain and not terrain.passable and hex != self.position.progress.target):
            return None
        return Ground(terrain.dc if terrain else self._hardest, place.road is Road.ROAD)

    def _lead_roll(self, levels: Levels) -> D20:
        return _lead_roll(self.tomorrow(levels))

    def _tired(self, levels: Levels, gained: int) -> Levels:
        return tuple(
            level if member.kind is Kind.ANIMAL else min(MAX_EXHAUSTION, level + gained)
            for member, level in zip(self.present, levels, strict=True)
        )
