"""Rulings and look-ups that only Dae Empire has."""

from hexmarch.engine import weather
from hexmarch.engine.commands.arguments import CARD, TERRAIN, TEXT, number
from hexmarch.engine.commands.grammar import Commands, optional
from hexmarch.engine.facts import WeatherTold
from hexmarch.engine.log import AS_TYPED, Voice
from hexmarch.engine.play import Answer
from hexmarch.engine.procedures.dae.rules import FORAGE_IN_6
from hexmarch.engine.procedures.dae.turn import DaePlay, TurnStage
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.rules import Source

commands = Commands("Dae Empire")


@commands.add("odds", number("N", 0, 6))
def odds(play: DaePlay, in_6: int) -> None:
    """Rule this turn's chance in 6 of getting lost, or of finding food."""
    if play.progress.stage is TurnStage.END:
        raise Impossible("This turn's die has been rolled. End the turn first, or undo.")
    play.proceed(ruled_odds=in_6)
    play.note("Ruling", f"This turn's odds are {in_6} in 6.")


@commands.add("danger", number("N", 0, 2))
def danger(play: DaePlay, level: int) -> None:
    """Rule this turn's danger: 1 is disadvantage on the hazard die, 2 is double."""
    if play.progress.stage > TurnStage.HAZARD:
        play.against_rules("This turn's hazard check is past. For the next turn's, first: end")
    play.proceed(ruled_danger=level)
    play.note("Ruling", f"This turn's danger is {level}.")


@commands.add("clue", TEXT)
def clue(play: DaePlay, text: str) -> None:
    """Give the players a clue to what is secret in this hex."""
    play.tell("Story", text, story=AS_TYPED)
    play.proceed(clue_given=True)


@commands.add("weather", optional(CARD))
def draw_weather(play: DaePlay, card: str | None) -> None:
    """Draw or name a weather card. It is colour only, and changes no number."""
    weather.draw(play, card)


def tell_weather(play: DaePlay) -> None:
    today = play.party.weather.card if play.party.weather else None
    if today != play.progress.weather_told:
        play.proceed(weather_told=today)
        if today:
            play.tell("Weather", WeatherTold(today), Voice.CHECK)


@commands.add("odds-of", TERRAIN, changes_nothing=True)
def odds_of(play: DaePlay, terrain_id: str) -> None:
    """What a terrain does to speed, to finding the way and to foraging."""
    terrain = play.rules.terrains[terrain_id]
    forage = Source.BASE if terrain.forage_in_6 == FORAGE_IN_6 else Source.HOUSE
    rows = [("Travel", play.procedure.terrain_effect(play, terrain_id)), *play.source_rows(terrain.source)]
    whose = "" if play.for_players else f" ({forage.label})"
    play.answers.append(Answer(terrain.name, [*rows, ("Forage", f"{terrain.forage_in_6} in 6{whose}")]))
