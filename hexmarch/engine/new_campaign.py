"""Beginning a campaign."""

import re
from collections.abc import Mapping
from secrets import randbits

from msgspec import Struct

from hexmarch.engine import gathering, map_merge, party_merge, weather
from hexmarch.engine.chosen_prep import ChosenPrep, take_prep
from hexmarch.engine.commands.decide import decide
from hexmarch.engine.commands.words import quote
from hexmarch.engine.events.campaign import GlossaryKept, LinkKept, Seeded, SettingChanged
from hexmarch.engine.events.journey import DaySet, HomeSet, Placed
from hexmarch.engine.events.world import HexesLettered, LayoutSet, MapLaid
from hexmarch.engine.file_identity import source_of
from hexmarch.engine.glossary import Glossaries
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.picture_merge import ChosenPicture, keep_picture
from hexmarch.engine.play import Play, Position
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.roster_file import RosterFile
from hexmarch.engine.rules import Rules
from hexmarch.engine.state import Link, empty_state
from hexmarch.engine.world import MAX_HEXES, Chart, Place, Site, SiteKind, Tier


class Setup(Struct, frozen=True, kw_only=True):
    """All that a new campaign is made from."""

    chart: Chart
    given: frozenset[str] = frozenset()  # The fields that the map's file speaks about.
    roster: RosterFile = RosterFile()
    seed: int | None = None
    start: Hex | None = None
    layout: Layout | None = None
    day: int = 1
    settings: Mapping[str, str] = {}
    links: Mapping[str, Link] = {}
    glossaries: Glossaries = {}
    prep: ChosenPrep | None = None
    pictures: tuple[ChosenPicture, ...] = ()


def columns_and_rows(size: str) -> tuple[int, int]:
    """Of a size such as `20x15`."""
    match = re.fullmatch(r"\s*([1-9][0-9]{0,4})\s*[x×*, ]\s*([1-9][0-9]{0,4})\s*", size.casefold())
    if match is None:
        raise NotUnderstood(f'"{size}" is not a size. Give columns and rows, as in 20x15.')
    columns, rows = int(match[1]), int(match[2])
    if columns * rows > MAX_HEXES:
        raise Impossible(f"{size} is {columns * rows:,} hexes, and a map can have at most {MAX_HEXES:,}.")
    return columns, rows


def blank_chart(size: str) -> Chart:
    """A map to fill in as the party goes."""
    columns, rows = columns_and_rows(size)
    unrated = Place()
    return Chart({Hex(col, row): unrated for col in range(1, columns + 1) for row in range(1, rows + 1)})


def begin_campaign(procedure: Procedure, rules: Rules, setup: Setup) -> Play:
    play = Play(Position(procedure, rules, empty_state(procedure.progress_type())))
    chart = setup.chart
    play.emit(Seeded(randbits(62) if setup.seed is None else setup.seed))
    play.emit(DaySet(setup.day))
    layout = setup.layout or chart.layout or Layout.FLAT_EVEN
    play.emit(LayoutSet(layout, by_the_gm=layout is not (chart.layout or Layout.FLAT_EVEN)))
    play.emit(MapLaid(chart.places, source=source_of(chart, setup.given)))
    if chart.lettered:
        play.emit(HexesLettered())
    start = setup.start or _natural_start(play, chart)
    if start not in chart.places:
        raise Impossible(f"The starting hex {start} is not on the map.")
    play.emit(Placed(start))
    play.emit(HomeSet(start))
    for key, value in setup.settings.items():
        # Read just as `set` reads it, without the log line.
        for event in decide(play, [f"set {quote(key)} {quote(value)}"]).events:
            if isinstance(event, SettingChanged):
                play.emit(event)
    for what, link in setup.links.items():
        play.emit(LinkKept(what, link))
    for what, glossary in setup.glossaries.items():
        play.emit(GlossaryKept(what, glossary))
    weather.keep_deck_whole(play)
    party_merge.enrol(play, setup.roster)
    gathering.gather(play)
    map_merge.lift_fog(play, chart)
    for picture in setup.pictures:
        keep_picture(play, picture)
    if setup.prep:
        take_prep(play, setup.prep)
    procedure.settle(play)
    return play


def _natural_start(play: Play, chart: Chart) -> Hex:
    passable = [hex for hex in chart.places if play.may_enter(hex)]
    for kind in (SiteKind.SETTLEMENT, SiteKind.INN):
        for hex in passable:
            if any(_would_be_known(chart, hex, site) for site in chart.places[hex].sites_of(kind)):
                return hex
    if not passable:
        raise Impossible("The map has no hex that the party could stand on. Name one as the start.")
    return next((hex for hex in passable if play.rating(hex)), passable[0])


def _would_be_known(chart: Chart, hex: Hex, site: Site) -> bool:
    return site.tier is Tier.OBVIOUS or (hex, site.name) in chart.discovered
