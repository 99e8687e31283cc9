"""What the GM is told of an import's effect on the map."""

from collections.abc import Collection, Mapping

from hexmarch.engine.hex_merge import HexMerge
from hexmarch.engine.hexes import Hex
from hexmarch.engine.play import Play
from hexmarch.engine.text import counted, listed
from hexmarch.engine.world import Chart, Fog, Place, World

_BLANK = Place()
_MOST_NAMED = 200


def report_changes(play: Play, before: World, merges: Mapping[Hex, HexMerge]) -> None:
    after = play.world
    added = [hex for hex in merges if before.get(hex) is None]
    changed = [hex for hex in merges if before.get(hex) not in (None, after.get(hex))]
    play.note(
        "Map", f"From the file: {counted(len(added), 'hex')} added{_few(added)}, {len(changed)} changed{_few(changed)}."
    )
    findings = {
        "Changed both in the file and in play, so your edit stands": [
            f"{hex} {what}" for hex, merge in merges.items() for what in merge.clashes
        ],
        "Written both in the file and in play, so both are kept": [
            f"{hex} {what}" for hex, merge in merges.items() for what in merge.doubled
        ],
        "Gone from the file, and so from the map": [
            f"{hex} {what}" for hex, merge in merges.items() for what in merge.removed
        ],
        "Kept out of sight, as it may be a secret site under a new name or in a new place": [
            f"{hex} {what}" for hex, merge in merges.items() for what in merge.hidden
        ],
        "Kept from the players until they next enter the hex, or you use discover": [
            str(hex) for hex in changed if after.untold.get(hex) != before.untold.get(hex)
        ],
        "The players' map shows the new terrain, road or river of": [
            str(hex) for hex in changed if _looks_different(before, after, hex)
        ],
    }
    for finding, things in findings.items():
        if things:
            play.note("Map", f"{finding}: {named(things)}.")


def report_revealed(play: Play, before: World, chart: Chart) -> None:
    after = play.world
    hexes = [f"{hex} ({after.fog_at(hex)})" for hex in chart.fog if before.fog_at(hex) is not after.fog_at(hex)]
    sites = [f"{name} ({hex})" for hex, name in sorted(after.discovered - before.discovered)]
    if hexes or sites:
        play.note("Map", f"The file's fog and discovered columns make known to the players: {named(hexes + sites)}.")


def _looks_different(before: World, after: World, hex: Hex) -> bool:
    old, new = before.get(hex) or _BLANK, after.get(hex) or _BLANK
    changed = (old.terrain, old.label, old.road, old.river) != (new.terrain, new.label, new.road, new.river)
    return changed and before.fog_at(hex) is not Fog.HIDDEN


def _few(hexes: Collection[Hex]) -> str:
    return f" ({named(hexes, most=8)})" if hexes else ""


def named(things: Collection[object], most: int = _MOST_NAMED) -> str:
    names = list(map(str, things))
    return listed(names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1:,} more"])
