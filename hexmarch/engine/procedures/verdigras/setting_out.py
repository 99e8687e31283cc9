"""Steps 1 to 3: the declaration, the weather and the encounter roll."""

from msgspec.structs import replace

from hexmarch.engine import travel, weather
from hexmarch.engine.commands.arguments import CARD, DC, STEP, number
from hexmarch.engine.commands.grammar import Commands, keyword, optional
from hexmarch.engine.events.journey import EncounterHeld
from hexmarch.engine.events.world import FogSet
from hexmarch.engine.facts import (
    WeatherTold,
)
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Obvious, Paragraph, Story, Voice
from hexmarch.engine.phrasing import here, in_turn
from hexmarch.engine.procedures.verdigras import closing_steps, day_so_far, night, privation
from hexmarch.engine.procedures.verdigras.day import DayStage, Plan, VerdigrasPlay
from hexmarch.engine.procedures.verdigras.encounter_roll import CALLED, roll_for_the_day
from hexmarch.engine.terrain_words import the_land
from hexmarch.engine.world import Fog

commands = Commands("Verdigras")


def begin_day(play: VerdigrasPlay) -> None:
    """A day of arrival lasts until the party sets out again."""
    privation.check_answered(play)
    if play.progress.arrived:
        night.rest(play)


def withdraw(play: VerdigrasPlay) -> None:
    """Take back today's declaration. A slip of the finger must not map a hex for the players."""
    day = play.progress
    if day.plan_line:
        play.retract(day.plan_line)
    if day.target and day.target_was_hidden and play.world.fog_at(day.target) is Fog.SEEN:
        play.emit(FogSet((day.target,), Fog.HIDDEN))
    play.proceed(plan_line=0, target_was_hidden=False)


def _plan(play: VerdigrasPlay, plan: Plan, target: Hex, said: str, deed: str) -> None:
    begin_day(play)
    if play.progress.stage >= DayStage.MOVE:
        play.against_rules("Today has already been declared. End the day first: rest")
        night.rest(play)
    day = play.progress
    if day.stage > DayStage.WEATHER:
        play.against_rules("The day is under way, so its declaration stands.")
    withdraw(play)
    if day.encounter and (pending := play.party.pending) and pending.hex == day.target:
        play.emit(EncounterHeld(replace(pending, hex=target)))
    closing_steps.set_plan(play, plan, target)
    obvious = Obvious.ONCE_MOVED if plan is Plan.DECLARE else Obvious.NEVER
    story = Story(deed=deed, paragraph=Paragraph.NEW, obvious=obvious, routine=plan is Plan.HOLD)
    play.proceed(
        stage=max(day.stage, DayStage.ENCOUNTER if play.party.weather else DayStage.WEATHER),
        target_was_hidden=play.world.fog_at(target) is Fog.HIDDEN,
        plan_line=play.tell("Heading", said, story=story),
    )
    travel.see(play, [target])


@commands.add("declare", STEP)
def declare(play: VerdigrasPlay, hex: Hex) -> None:
    """Step 1: name the neighbouring hex that the party sets out for."""
    travel.check_step(play, play.party.at, hex)
    _plan(play, Plan.DECLARE, hex, f"The party sets out for {play.named(hex)}.", f"set out for {the_land(play, hex)}")


@commands.add("follow")
def follow(play: VerdigrasPlay) -> None:
    """Step 1: follow a creature's tracks instead; the party's own hex sets the DC."""
    at, verb = play.party.at, in_turn(play, "follow tracks", "take up a trail", "go after tracks")
    _plan(play, Plan.FOLLOW, at, f"The party follows a trail from {play.named(at)}.", f"{verb} {here(play)}")


@commands.add("hold")
def hold(play: VerdigrasPlay) -> None:
    """Step 1: stay put; nobody leads, and the rest of the day runs."""
    at, verb = play.party.at, in_turn(play, "stay", "spend the day", "remain")
    _plan(play, Plan.HOLD, at, f"The party stays at {play.named(at)}.", f"{verb} {here(play)}")


@commands.add("weather", optional(CARD))
def draw_weather(play: VerdigrasPlay, card: str | None) -> None:
    """Step 2: draw today's card, or name the one drawn in Roll20."""
    privation.check_answered(play)
    if play.progress.plan is None:
        play.against_rules("The day has not been declared. Start it with: declare HEX, follow or hold")
    if today := play.party.weather:
        play.against_rules(f"Today's weather is already {today.card}. To change it: redraw [CARD]")
    weather.draw(play, card)
    day = play.progress
    play.proceed(
        stage=DayStage.ENCOUNTER if day.stage is DayStage.WEATHER else day.stage,
        skipped=day.skipped - {DayStage.WEATHER},
    )


def tell_conditions(play: VerdigrasPlay) -> None:
    """Keep the log's one line on the weather and the DC true, whatever has changed them."""
    day, today = play.progress, play.party.weather
    if day.target and (rated := play.place(day.target).terrain or "") != day.terrain and rated in play.rules.terrains:
        play.proceed(terrain=rated, base_dc=play.rules.terrains[rated].dc)
    if today is None:
        return
    working = ""
    if day_so_far.travel_dc(play) is not None:
        working = f"Travel {day_so_far.dc_working(play, for_players=True)}."
    told = WeatherTold(today.card, today.modifier, working)
    if told.words() != day.weather_told:
        if day.weather_line:
            play.retract(day.weather_line)
        play.proceed(weather_told=told.words(), weather_line=play.tell("Weather", told, Voice.CHECK))


@commands.add("dc", DC)
def rule_dc(play: VerdigrasPlay, dc: int) -> None:
    """Overrule today's Travel DC."""
    play.proceed(ruled_dc=dc)
    play.note("Ruling", f"Today's Travel DC is {dc}.")


@commands.add("encounter", keyword(CALLED.name), optional(number("TOTAL", -1000, 10**6)))
def encounter(play: VerdigrasPlay, as_called: bool | None, total: int | None) -> None:
    """Step 3: the secret roll. TOTAL is on the table's own dice, or after `2d6` on the players' two."""
    closing_steps.open_stage(play, DayStage.ENCOUNTER)
    day = play.progress
    if day.stage > DayStage.ENCOUNTER:
        play.against_rules("Today's encounter roll is past. For another: reroll")
    outcome = roll_for_the_day(play, total, as_called=bool(as_called))
    play.proceed(stage=max(day.stage, DayStage.ACTIONS), skipped=day.skipped - {DayStage.ENCOUNTER}, encounter=outcome)
