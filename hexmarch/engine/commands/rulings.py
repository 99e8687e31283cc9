"""Rulings on where the party is, and on the house rules."""

from hexmarch.engine import gathering, goal, travel, weather
from hexmarch.engine.commands.areas import AREA
from hexmarch.engine.commands.arguments import AMOUNT, DESTINATION, HEX, SITE, Amount, named
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands, keyword, optional
from hexmarch.engine.commands.key import note_edit
from hexmarch.engine.commands.words import Words
from hexmarch.engine.events.campaign import SettingChanged
from hexmarch.engine.events.journey import HomeSet, PaceSet, Placed, RouteSet
from hexmarch.engine.events.world import FoggedAgain, FogSet, SitesForgotten
from hexmarch.engine.facts import SiteRevealed
from hexmarch.engine.hexes import Hex, parse_hex
from hexmarch.engine.log import Story
from hexmarch.engine.play import Play
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.text import counted
from hexmarch.engine.world import Fog, Site, Tier

commands = Commands("Rulings")

_FOG = named("|".join(Fog), "level of fog", lambda _: {word: fog for fog in Fog for word in (fog.value, fog.shown)})
_YES_AND_NO = {"yes": "true", "on": "true", "no": "false", "off": "false"}


@commands.add("place", DESTINATION)
def place(play: Play, hex: Hex) -> None:
    """Put the party on a hex, at no cost."""
    play.emit(Placed(hex))
    play.note("Travel", f"The party is at {play.named(hex)}.")
    travel.explore(play, hex)


@commands.add("fog", AREA, _FOG)
def fog(play: Play, hexes: list[Hex], fog: Fog) -> None:
    """Set how much the players know of some hexes, of the block between two corners, of a region, or of all."""
    if fog is Fog.SEEN and (left := {hex for hex in hexes if play.world.fog_at(hex) is Fog.EXPLORED}):
        play.emit(FoggedAgain(frozenset(left)))
    play.emit(FogSet(tuple(hexes), fog))
    if fog is Fog.HIDDEN:
        play.emit(SitesForgotten(frozenset((hex, site.name) for hex in hexes for site in play.place(hex).sites)))
    note_edit(play, hexes, fog.shown)


def _read_find(words: Words, position: AnyPosition) -> object:
    return (HEX if parse_hex(words.peek()) else SITE).read(words, position)


@commands.add("discover", Arg("SITE|HEX", _read_find, SITE.suggest))
def discover(play: Play, found: Hex | tuple[Hex, Site]) -> None:
    """Make a site known to the players, or all that an import has brought into a hex that they have explored."""
    if isinstance(found, Hex):
        if found not in play.world.untold:
            raise Impossible(
                f"No import has left anything untold in {found}. Name a site, or use: fog {found} explored"
            )
        if gathering.is_gathering_at(play, found):
            gathering.gather(play)
        elif play.world.fog_at(found) is Fog.EXPLORED:
            travel.explore(play, found)
        else:
            withheld = play.world.untold[found].site_texts
            travel.describe(play, found, [site for site in play.world.known_sites(found) if site.name in withheld])
        return
    hex, site = found
    is_new = not play.world.is_known(hex, site)
    if is_new and site.tier is Tier.OBVIOUS and gathering.is_gathering_at(play, hex):
        gathering.tell_where(play, [site])
        travel.discover(play, hex, [site])
    elif is_new:
        travel.discover(play, hex, [site])
        how = "discover" if hex == play.party.at else "learn of"
        play.tell("Found", SiteRevealed(play.world.name_of(hex), site.name), story=Story(deed=f"{how} {site.name}"))
    elif play.world.site_text_told(hex, site) == site.text:
        play.note("Map", f"The players already know of {site.name}.")
        return
    travel.describe(play, hex, [site])


@commands.add("goal", optional(DESTINATION))
def set_goal(play: Play, hex: Hex | None) -> None:
    """Set where the party is bound, so that Enter follows the route; alone, clear it."""
    if hex is None:
        play.emit(RouteSet(None))
        play.note("Goal", "The party has no goal.")
        return
    goal.aim_at(play, hex)
    far = counted(len(play.party.route), "hex") if play.party.route or hex == play.party.at else "no way overland"
    play.note("Goal", f"The goal is {play.landmark(hex)}: {far}.")


@commands.add("home", DESTINATION)
def home(play: Play, hex: Hex) -> None:
    """Set the hex that supplies must last the way back to."""
    play.emit(HomeSet(hex))
    play.note("Goal", f"Home is {play.landmark(hex)}.")


@commands.add("pace", AMOUNT, keyword("today"))
def pace(play: Play, amount: Amount, only_today: bool | None) -> None:
    """Add hexes from mounts or magic to each day, or to each turn in a game that has turns."""
    state = play.state
    if only_today:
        play.emit(PaceSet(state.party.pace, amount.applied_to(state.party.pace_today, -99, 99)))
    else:
        play.emit(PaceSet(amount.applied_to(state.party.pace, -99, 99), state.party.pace_today))
    play.note("Pace", f"Pace {state.party.extra_hexes:+} → {play.party.extra_hexes:+}{' today' if only_today else ''}.")


def _read_setting(words: Words, position: AnyPosition) -> tuple[str, str]:
    key = words.take_name("setting", {key: key for key in position.rules.settings})
    choices = {choice: choice for choice in position.rules.choices(key)}
    if not words:
        raise NotUnderstood(f"{key} needs a value. Choose from: {', '.join(choices)}.")
    if "true" in choices and words.peek() in _YES_AND_NO:
        return key, _YES_AND_NO[words.take().casefold()]
    return key, words.take_name(f"{key} value", choices)


def _setting_options(position: AnyPosition) -> list[str]:
    return [f"{key} {choice}" for key in position.rules.settings for choice in position.rules.choices(key)]


@commands.add("set", Arg("KEY VALUE", _read_setting, _setting_options))
def set_rule(play: Play, setting: tuple[str, str]) -> None:
    """Change a house-rule setting, from now on."""
    key, value = setting
    if value not in play.rules.choices(key):
        raise Impossible(f"{key} cannot be {value}. Choose from: {', '.join(play.rules.choices(key))}.")
    before = play.setting(key)
    if key == "season":
        weather.change_season(play, value)
    else:
        play.emit(SettingChanged(key, value))
    play.note("House rule", f"{key}: {before} → {value}.")
