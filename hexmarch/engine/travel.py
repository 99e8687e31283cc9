"""What every game does when the party enters a hex, looks around, or sees a date out."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from hexmarch.engine import encounters, falling_due, supplies, weather
from hexmarch.engine.events.journey import DateEnded, Moved
from hexmarch.engine.events.world import FogSet, SitesDiscovered, SiteTextsTold, Withheld
from hexmarch.engine.facts import (
    NotesMet,
    ReadOut,
    SitesFound,
    Walked,
)
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Story
from hexmarch.engine.phrasing import at_sites, foremost_first
from hexmarch.engine.play import Play, Unrated
from hexmarch.engine.roster import RATIONS, Interval
from hexmarch.engine.text import listed
from hexmarch.engine.world import Fog, Site, Tier, Untold

_LONGEST_OPENING, _LONGEST_REMINDER = 400, 60


def check_step(play: Play, start: Hex, end: Hex) -> None:
    """Refuse a step that is off the map, unrated, not adjacent or impassable."""
    adjacent = play.world.layout.direction(start, end) is not None
    if adjacent and play.is_yet_to_be_drawn(end):
        raise Unrated(end, "")
    play.place(end)
    if not adjacent:
        play.against_rules(f"{end} is not next to {start}.")
    if not play.rules.terrains[play.terrain_id(end)].passable:
        play.against_rules(f"{play.named(end)} is impassable.")


def enter(play: Play, hex: Hex) -> list[Site]:
    """Walk into a hex, and return the sites that the party did not know were there."""
    start, place = play.party.at, play.place(hex)
    way = play.world.way_between(start, hex)
    play.emit(Moved(hex))
    known = site_names(play.world.known_sites(hex))
    play.tell("Travel", Walked(start, hex, way, play.terrain_word(hex), known, place.river, _letters(play, hex)))
    again = play.world.fog_at(hex) is Fog.EXPLORED
    found = explore(play, hex)
    show_notes(play, hex, again=again)
    return found


def show_notes(play: Play, hex: Hex, *, again: bool = False) -> None:
    if notes := play.place(hex).notes:
        opening = _opening(notes, _LONGEST_REMINDER if again else _LONGEST_OPENING)
        play.note("Key", NotesMet(hex, play.world.name_of(hex), opening, again))


def _letters(play: Play, hex: Hex) -> str:
    return hex.lettered if play.world.lettered else ""


def _opening(notes: str, longest: int) -> str:
    text = " ".join(notes[: longest + 1].split())
    return f"{text}…" if len(notes) > longest else text


def explore(play: Play, hex: Hex, *, already_named: bool = False) -> list[Site]:
    world, place = play.world, play.place(hex)
    if world.fog_at(hex) is Fog.EXPLORED and hex not in world.untold:
        return []
    found = world.unknown_sites(hex, Tier.OBVIOUS)
    play.emit(FogSet((hex,), Fog.EXPLORED))
    if place.players and place.players != world.text_told(hex):
        _read_out(play, hex, place.players)
    if found and not already_named:
        said = (
            f"They are {at_sites(foremost_first(found))}."
            if hex == play.party.at
            else f"They learn of {names_of(found)}."
        )
        play.tell("Found", SitesFound(hex, site_names(found), _letters(play, hex)), story=Story(said))
    describe(play, hex, [site for site in play.world.known_sites(hex) if site.text != world.site_text_told(hex, site)])
    return found


def describe(play: Play, hex: Hex, sites: Collection[Site]) -> None:
    """Tell the texts of sites that the players have found."""
    withheld = play.world.untold.get(hex, Untold()).site_texts
    if names := frozenset(site.name for site in sites if site.name in withheld):
        play.emit(SiteTextsTold(hex, names))
    for site in sorted(sites, key=lambda site: site.name):
        if site.text:
            _read_out(play, hex, f"{site.name}: {site.text}")


def _read_out(play: Play, hex: Hex, text: str) -> None:
    play.tell("Found", ReadOut(hex, " ".join(text.split())))


def see(play: Play, hexes: Iterable[Hex]) -> None:
    world = play.world
    if unseen := tuple(hex for hex in hexes if world.get(hex) and world.fog_at(hex) is Fog.HIDDEN):
        play.emit(FogSet(unseen, Fog.SEEN))


def discover(play: Play, hex: Hex, sites: Iterable[Site]) -> None:
    play.emit(SitesDiscovered(frozenset((hex, site.name) for site in sites)))


def sight(play: Play, hex: Hex, sites: Collection[Site]) -> None:
    """From a distance, so that their texts wait until the party gets there."""
    untold = play.world.untold.get(hex, Untold())
    discover(play, hex, sites)
    if unheard := {site.name: "" for site in sites if site.text}:
        play.emit(Withheld({hex: replace(untold, site_texts={**untold.site_texts, **unheard})}))


def names_of(sites: Iterable[Site]) -> str:
    return listed(site_names(sites))


def site_names(sites: Iterable[Site]) -> tuple[str, ...]:
    return tuple(sorted(site.name for site in sites))


def end_date(play: Play, *, stock_is_used: bool = False) -> None:
    """Count hunger and thirst, clear the day away, and begin the next date."""
    encounters.carry_over(play)
    if not stock_is_used:
        supplies.use_up(play, Interval.DAY)
    falling_due.before_dawn(play)
    party = play.party
    days_without: dict[str, dict[str, int]] = {
        member.name: {
            supply: member.days_without.get(supply, 0) + 1
            for supply in RATIONS
            if party.tracks(supply) and member.need(supply) and supply not in member.had_today
        }
        for member in party.present
    }
    play.procedure.before_dawn(play, days_without)
    play.emit(DateEnded(days_without))
    weather.follow_calendar(play)
    weather.tidy_at_dawn(play)
    falling_due.after_day(play, party.day)
