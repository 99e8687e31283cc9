"""Closing the steps of a day in order, and landing their consequences once."""

from hexmarch.engine import supplies, travel
from hexmarch.engine.encounters import summary
from hexmarch.engine.events.roster import StockChanged
from hexmarch.engine.events.world import TracksCovered
from hexmarch.engine.facts import CountChanged, SitesSighted
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Story
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.sheet_parts import PROVISIONS
from hexmarch.engine.procedures.verdigras import day_so_far, privation
from hexmarch.engine.procedures.verdigras.day import (
    DayStage,
    Night,
    Plan,
    TravelAction,
    VerdigrasPlay,
    VerdigrasPosition,
)
from hexmarch.engine.procedures.verdigras.exhaustion import Cause, causes_of, set_exhaustion
from hexmarch.engine.roster import Kind
from hexmarch.engine.text import counted, listed
from hexmarch.engine.world import Tier


def open_stage(play: VerdigrasPlay, stage: DayStage) -> None:
    """Close every step before this one. What is optional is skipped; what is required must be forced past."""
    privation.check_answered(play)
    while (current := play.progress.stage) < stage:
        _CLOSERS[current](play)
        play.proceed(stage=DayStage(current + 1))


def skip(play: VerdigrasPlay, stage: DayStage, what: str) -> None:
    play.proceed(skipped=play.progress.skipped | {stage})
    play.note("Skipped", f"{what}: skipped.")


def set_plan(play: VerdigrasPlay, plan: Plan, target: Hex) -> None:
    terrain = play.terrain_id(target)
    play.proceed(plan=plan, target=target, terrain=terrain, base_dc=play.rules.terrains[terrain].dc)


def _close_declaration(play: VerdigrasPlay) -> None:
    play.against_rules("The day has not been declared. Start it with: declare HEX, follow or hold")
    set_plan(play, Plan.HOLD, play.party.at)
    skip(play, DayStage.DECLARE, "The declaration")


def _close_weather(play: VerdigrasPlay) -> None:
    if play.party.weather is None:
        play.against_rules("The weather has not been drawn. Draw it with: weather")
        skip(play, DayStage.WEATHER, "The weather")


def _close_actions(play: VerdigrasPlay) -> None:
    day = play.progress
    if day.plan is not Plan.HOLD and TravelAction.LEAD not in day.checks:
        play.against_rules("Somebody must Lead the March first: lead WHO [TOTAL]")
    if not day.checks:
        skip(play, DayStage.ACTIONS, "Travel actions")
    elif idle := [action.label for action in (TravelAction.SCOUT, TravelAction.FORAGE) if action not in day.checks]:
        play.note("Skipped", f"{listed(idle)}: skipped.")
    land(play, 0, 0)


def check_moved(play: VerdigrasPlay) -> None:
    day = play.progress
    if not (day.walked or day.arrived or day.plan is Plan.HOLD):
        play.against_rules(f"The party has not made its first move: move {day_so_far.bound_for(play) or 'HEX'}")


def _close_move(play: VerdigrasPlay) -> None:
    day = play.progress
    if not day.walked:
        check_moved(play)
        play.proceed(skipped=day.skipped | {DayStage.MOVE})


def _close_camp(play: VerdigrasPlay) -> None:
    if play.progress.arrived:
        play.proceed(skipped=play.progress.skipped | {DayStage.CAMP})
    else:
        make_camp(play)


def _close_watch(play: VerdigrasPlay) -> None:
    day = play.progress
    if day.night is Night.INN or (day.arrived and not day.watches):
        play.proceed(skipped=day.skipped | {DayStage.WATCH})
    elif not day.watches:
        skip(play, DayStage.WATCH, "The night watch")


_CLOSERS = {
    DayStage.DECLARE: _close_declaration,
    DayStage.WEATHER: _close_weather,
    DayStage.ENCOUNTER: lambda play: skip(play, DayStage.ENCOUNTER, "The encounter roll"),
    DayStage.ACTIONS: _close_actions,
    DayStage.MOVE: _close_move,
    DayStage.CAMP: _close_camp,
    DayStage.WATCH: _close_watch,
}


def make_camp(play: VerdigrasPlay) -> None:
    """Whoever took the day's ration at a long rest needs no other, unless the GM has forced a second camp."""
    meal = supplies.eat(play, again=play.progress.night is not None)
    play.proceed(night=Night.CAMP, chef=None)
    occasion = f"Camp is made at {play.named(play.party.at)}."
    ways = (
        "At dusk they make camp.",
        "Night comes, and they camp.",
        "The day ends in camp.",
        "Camp is pitched at nightfall.",
    )
    supplies.tell_meal(play, "Camp", meal, occasion, Story(in_turn(play, *ways)))


def owed(position: VerdigrasPosition) -> tuple[int, int]:
    """The levels of exhaustion and the provisions that today's checks come to."""
    band = day_so_far.band(position)
    found = position.rules.march.forage_provisions if day_so_far.succeeded(position, TravelAction.FORAGE) else 0
    return band.exhaustion if band else 0, found


def land(play: VerdigrasPlay, levels_landed: int, provisions_landed: int) -> None:
    """Apply what the checks come to, less what has already landed, so that a late action never counts twice."""
    levels, provisions = owed(play)
    _tire(play, levels - levels_landed)
    held = play.party.pooled(PROVISIONS.name)
    if change := max(-held, provisions - provisions_landed):
        play.emit(StockChanged(PROVISIONS.name, change))
        play.record("Supplies", CountChanged(PROVISIONS.name, held, held + change), is_story=change > 0)
        play.retract(play.progress.provisions_line)
        play.proceed(provisions_line=play.state.lines if change > 0 else 0)
    day = play.progress
    vantages = (play.party.at,) if day.plan is Plan.HOLD else day.walked
    for hex in vantages:
        look_out(play, hex)
    cover_tracks(play)
    if day_so_far.succeeded(play, TravelAction.SCOUT) and (pending := play.party.pending):
        play.note("Scouting", f"You may warn the scout of: {summary(pending)}")


def _tire(play: VerdigrasPlay, levels: int) -> None:
    if not levels:
        return
    last_line, why = play.state.lines, "a gruelling march" if levels > 0 else "the march, corrected"
    for member in play.party.present:
        if member.kind is Kind.ANIMAL:
            continue
        exhaustion = [*causes_of(member), *[Cause.MARCH] * levels]
        for _ in range(min(-levels, exhaustion.count(Cause.MARCH))):
            exhaustion.remove(Cause.MARCH)
        set_exhaustion(play, member, exhaustion, why, is_story=levels > 0)
    if levels > 0:
        play.proceed(tired_lines=(*play.progress.tired_lines, *range(last_line + 1, play.state.lines + 1)))
        return
    for line in play.progress.tired_lines:
        play.retract(line)
    play.proceed(tired_lines=())


def look_out(play: VerdigrasPlay, hex: Hex) -> None:
    """After a successful Scout Ahead: reveal the neighbours of a hex, and their obvious sites."""
    if not day_so_far.succeeded(play, TravelAction.SCOUT):
        return
    scout, world = play.progress.checks[TravelAction.SCOUT].who, play.world
    around = world.layout.neighbours(hex)
    travel.see(play, around)
    for other in around:
        if sites := world.unknown_sites(other, Tier.OBVIOUS):
            travel.sight(play, other, sites)
            story = Story(f"{scout} sights {travel.names_of(sites)} in the distance.")
            play.tell("Sighted", SitesSighted(scout, world.name_of(other), travel.site_names(sites)), story=story)
    if hidden := world.unknown_sites(hex, Tier.HIDDEN):
        play.note(
            "Scouting",
            f"You may tell {scout} of {counted(len(hidden), 'hidden site')} at {hex}: {travel.names_of(hidden)}.",
        )


def cover_tracks(play: VerdigrasPlay) -> None:
    if cover := play.progress.checks.get(TravelAction.COVER):
        play.emit(TracksCovered(play.party.trail, cover.total))
