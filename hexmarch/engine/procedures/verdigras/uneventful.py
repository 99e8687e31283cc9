"""Uneventful days: whole days through explored country, with no card, check or encounter."""

from collections.abc import Sequence

from hexmarch.engine import falling_due, supplies, travel
from hexmarch.engine.commands.arguments import HEX, WHO
from hexmarch.engine.commands.grammar import Commands, keyword, many, optional
from hexmarch.engine.commands.words import quote
from hexmarch.engine.events.time import Interrupted
from hexmarch.engine.facts import EasyDay
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Paragraph, Story
from hexmarch.engine.paths import Costs, cheapest
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.sheet_parts import PROVISIONS
from hexmarch.engine.procedures.verdigras import arithmetic, closing_steps, day_so_far, marching, night, setting_out
from hexmarch.engine.procedures.verdigras.day import DayStage, Plan, VerdigrasPlay, VerdigrasPosition
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import RATIONS, Member
from hexmarch.engine.text import joined, listed
from hexmarch.engine.timers import Interruption
from hexmarch.engine.world import Fog, Road, SiteKind

commands = Commands("Verdigras")


def is_explored(position: VerdigrasPosition, hex: Hex) -> bool:
    return position.world.fog_at(hex) is Fog.EXPLORED


def explored_route(position: VerdigrasPosition) -> list[Hex]:
    """As much of the route to the goal as lies through explored hexes."""
    route = position.party.route
    return list(route[: next((index for index, hex in enumerate(route) if not is_explored(position, hex)), len(route))])


def _way(play: VerdigrasPlay, start: Hex, end: Hex) -> list[Hex]:
    layout, march = play.world.layout, play.rules.march
    if not is_explored(play, end):
        play.against_rules(f"{end} is not explored, and uneventful days keep to explored hexes.")
    if layout.direction(start, end):
        return [end]
    by_road = 1 / (march.uneventful_hexes + march.road_bonus)

    def through_explored(_: Hex, hex: Hex) -> float | None:
        if hex != end and not (is_explored(play, hex) and play.may_enter(hex)):
            return None
        return by_road if play.place(hex).road is Road.ROAD else 1 / march.uneventful_hexes

    way = cheapest(layout, start, end, Costs(through_explored, by_road))
    if way is None:
        play.against_rules(f"No way from {start} to {end} keeps to explored hexes.")
        way = cheapest(layout, start, end, play.procedure.costs(play))
    if way is None:
        raise Impossible(f"There is no way overland from {start} to {end}.")
    return way


def day_length(position: VerdigrasPosition, ahead: Sequence[Hex]) -> int:
    march = position.rules.march
    hexes = arithmetic.allowance(march.uneventful_hexes, position.party.extra_hexes)
    return hexes + march.road_bonus * all(position.place(hex).road is Road.ROAD for hex in ahead[:hexes])


def _lacking(position: VerdigrasPosition, *, cooking: bool) -> list[str]:
    saved = day_so_far.saved_by_cooking(position) if cooking else ()
    party = position.party
    eaten = (supply for supply in RATIONS if supply not in saved and party.tracks(supply))
    return [supply for supply in eaten if supplies.serve(party, supply, again=False).short]


@commands.add("uneventful", optional(many(HEX)), keyword("cook", WHO), keyword("inns"))
def uneventful(play: VerdigrasPlay, stops: list[Hex], chef: Member | None, use_inns: bool | None) -> None:
    """Gloss over whole days through explored hexes; with no hexes, along the route to the goal."""
    already_due = play.party.due
    setting_out.begin_day(play)
    if play.progress.stage > DayStage.WEATHER:
        play.against_rules("Today is already under way. Uneventful days begin at dawn: rest")
        night.rest(play)
    setting_out.withdraw(play)
    path = _path(play, stops or explored_route(play))
    first_day = play.party.date
    while path:
        if play.party.due != already_due and falling_due.may_halt(play):
            _interrupt(play, path, chef, use_inns=bool(use_inns))
            return
        leg = path[: day_length(play, path)]
        path = path[len(leg) :]
        arriving = not path and leg[-1] == play.party.goal
        lodging = bool(use_inns and play.world.known_sites(leg[-1], SiteKind.INN))
        cooking = chef is not None and play.party.stock(PROVISIONS.name) > 0
        if not arriving and not lodging and (lacking := _lacking(play, cooking=cooking)):
            if play.party.date > first_day and not play.forced:
                play.tell("Travel", f"The easy days end here: there is not enough {listed(lacking)} for another.")
                return
            play.against_rules(f"There is not enough {listed(lacking)} for an uneventful day.")
        _walk(play, leg)
        if arriving:
            marching.come_to_rest(play)
            return
        _spend_night(play, chef if cooking else None, lodging=lodging)


def _interrupt(play: VerdigrasPlay, path: list[Hex], chef: Member | None, *, use_inns: bool) -> None:
    cook, inns = f"cook {quote(chef.name)}" if chef else "", "inns" if use_inns else ""
    rest_of_it = joined("uneventful", *map(str, path), cook, inns)
    play.emit(Interrupted(Interruption(f"Travel on to {play.world.name_of(path[-1])}", rest_of_it)))


def _path(play: VerdigrasPlay, stops: list[Hex]) -> list[Hex]:
    path = [play.party.at]
    for stop in stops:
        if stop == path[-1]:
            continue
        for hex in _way(play, path[-1], stop):
            travel.check_step(play, path[-1], hex)
            path.append(hex)
    if len(path) == 1:
        raise Impossible("Name hexes to go to, or set a goal that explored hexes lead towards.")
    return path[1:]


def _walk(play: VerdigrasPlay, leg: list[Hex]) -> None:
    sentence = in_turn(play, "It is an uneventful day.", "The day passes quietly.", "Nothing troubles them today.")
    play.tell("Heading", EasyDay(), story=Story(sentence, paragraph=Paragraph.NEW, routine=True))
    for hex in leg:
        travel.enter(play, hex)
    closing_steps.set_plan(play, Plan.DECLARE, leg[-1])
    unrolled = frozenset({DayStage.DECLARE, DayStage.WEATHER, DayStage.ENCOUNTER, DayStage.ACTIONS})
    play.proceed(stage=DayStage.CAMP, skipped=unrolled, walked=tuple(leg))


def _spend_night(play: VerdigrasPlay, chef: Member | None, *, lodging: bool) -> None:
    if lodging:
        night.lodge(play)
    elif chef:
        night.cook_meal(play, play.party.find(chef.name) or chef, None, play.progress.base_dc)
    else:
        closing_steps.make_camp(play)
    night.sleep(play)
