"""One hex in words, for the GM or as the players know it. The first row is its headline."""

from hexmarch.engine.hexes import Hex
from hexmarch.engine.picture import is_look
from hexmarch.engine.play import Position
from hexmarch.engine.terrain_labels import with_rating
from hexmarch.engine.views.checklist import Row, Tone
from hexmarch.engine.views.party_marks import other_parties
from hexmarch.engine.views.players.world import known_hex
from hexmarch.engine.world import Fog, Place, Road, Site, Tier, World


def known_hex_rows(known: Position, hex: Hex) -> list[Row]:
    world = known.world
    sight = known_hex(world, known.rules, hex)
    if sight is None:
        return [Row(world.name_of(hex), "unknown")]
    facts = [sight.terrain, *_ways(sight.road, sight.river)]
    if sight.fog is not Fog.HIDDEN:
        facts.append(_how_known(world, hex))
    rows = [Row(site.kind.capitalize(), _with_text(site.name, site.text)) for site in sight.sites]
    if sight.text:
        rows.append(Row("Read", sight.text))
    return [Row(world.name_of(hex), " · ".join(facts)), *rows]


def keyed_hex_rows(position: Position, hex: Hex) -> list[Row]:
    world = position.world
    place = world.get(hex)
    if place is None:
        return [Row(world.name_of(hex), "off the map"), *_parties(position, hex)]
    facts = [*_terrain(position, hex, place), *_ways(place.road, place.river), _how_known(world, hex)]
    if place.danger:
        facts.append(f"danger {place.danger}")
    if place.region:
        facts.append(place.region)
    rows = [Row(world.name_of(hex), " · ".join(facts)), *_parties(position, hex)]
    rows += [_site_row(world, hex, site) for site in place.sites]
    if hex in world.covered:
        rows.append(Row("Tracks", f"covered: DC {world.covered[hex]} to follow"))
    prose = (Row("Notes", place.notes, tone=Tone.SECRET), Row("Read", place.players))
    return rows + [row for row in prose if row.text]


def _parties(position: Position, hex: Hex) -> list[Row]:
    """Those that are not in play, each under its mark on the map."""
    here = [other for other in other_parties(position.state) if other.at == hex]
    return [Row(f"@{other.letter}", f"{other.name}, day {other.day}") for other in here]


def _terrain(position: Position, hex: Hex, place: Place) -> list[str]:
    terrain, word = position.rating(hex), position.terrain_word(hex)
    named = with_rating(word, terrain.name) if terrain else "unrated"
    says_no_more = place.label == place.terrain or (terrain is not None and is_look(place.label))
    if place.label.casefold() not in word.casefold() and not says_no_more:
        named += f' ("{place.label}")'
    if terrain is None:
        return [named]
    return [named, position.procedure.terrain_effect(position, place.terrain or "") + terrain.source.caveat]


def _site_row(world: World, hex: Hex, site: Site) -> Row:
    label = (site.kind if site.tier is Tier.OBVIOUS else site.tier).capitalize()
    text = _with_text(site.name, site.text)
    if not world.is_known(hex, site):
        return Row(label, text, "not yet known", Tone.SECRET)
    if world.site_text_told(hex, site) != site.text:
        return Row(label, text, "its text not yet told", Tone.SECRET)
    return Row(label, text)


def _with_text(name: str, text: str) -> str:
    return f"{name}: {text}" if text else name


def _how_known(world: World, hex: Hex) -> str:
    return "searched" if hex in world.searched else world.fog_at(hex).shown


def _ways(road: Road, river: bool) -> list[str]:
    ways = {Road.ROAD: ["road"], Road.TRAIL: ["trail"], Road.NONE: []}[road]
    return [*ways, "river"] if river else ways
