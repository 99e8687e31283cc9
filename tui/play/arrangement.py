"""Where the five panes go in a terminal of any size.

The Map is over the Log on the left, and the Procedure over the Party on the right. The Weather goes under the Party
while that leaves the steps their room, and otherwise with the Log.
"""

from typing import NamedTuple

from textual.geometry import Region, Size

_WIDE = 118
_NARROWEST_STEPS, _ROOMY_STEPS, _WIDEST_STEPS = 44, 48, 72  # At the first, a check's working just fits on its line.
_LOWEST_STEPS, _ALL_THE_STEPS = 17, 23
_LARGE_HEXES = Size(42, 23)  # The least Map pane that has them.
_LEAST_MAP = Size(20, 12)
_WHOLE_DECK = Size(37, 13)
_NARROWEST_WEATHER = 30
_LEAST_LOG = Size(36, 6)
_LOG_ROWS = 12


class Needs(NamedTuple):
    """What two of the panes take to show everything, frames included."""

    party: Size
    weather_rows: int  # With none, there is no such pane.


USUAL_NEEDS = Needs(Size(39, 10), 10)


def arrange(width: int, height: int, wanted: str, needs: Needs = USUAL_NEEDS) -> dict[str, Region]:
    """By pane id; those left out are hidden. `wanted` is the pane that has the keys, and is always shown."""
    side = max(_NARROWEST_STEPS, min(width - _LARGE_HEXES.width, max(_ROOMY_STEPS, width * 2 // 5), _WIDEST_STEPS))
    if wanted == "log":
        return _side_by_side(width, height, side, wanted) if width >= _WIDE else {wanted: Region(0, 0, width, height)}
    if wanted == "weather":
        needs = needs._replace(weather_rows=_WHOLE_DECK.height)
    if width >= 76 and height >= (28 if width >= _WIDE else 32):
        panes = _all_five(width, height, side, wanted, needs)
        return {id: region for id, region in panes.items() if region.area}
    if wanted == "party":
        side = max(side, needs.party.width)
    if width - side < _LEAST_MAP.width:
        return {wanted: Region(0, 0, width, height)}
    return _side_by_side(width, height, side, "procedure" if wanted == "map" else wanted)


def lifted(panes: dict[str, Region], rows: int) -> dict[str, Region]:
    """Clear of a footer that is taller by so many rows. Those at the top give way, so that none changes its place."""
    return {
        id: region.translate((0, -rows)) if region.y else region.shrink((0, 0, rows, 0)) for id, region in panes.items()
    }


def _side_by_side(width: int, height: int, side: int, beside: str) -> dict[str, Region]:
    return {"map": Region(0, 0, width - side, height), beside: Region(width - side, 0, side, height)}


def _all_five(width: int, height: int, side: int, wanted: str, needs: Needs) -> dict[str, Region]:
    party_width = max(side, min(needs.party.width, width - _LEAST_LOG.width))
    if width - party_width >= _LARGE_HEXES.width:
        side = party_width
    party_rows = min(needs.party.height, height - (_LEAST_MAP.height if wanted == "party" else _LOWEST_STEPS))
    under_party = needs.weather_rows if height - party_rows - needs.weather_rows >= _ALL_THE_STEPS - 1 else 0
    with_log = needs.weather_rows - under_party
    right = party_rows + under_party
    left = _rows_under_the_map(width - party_width, height, with_log)
    if wanted == "weather":
        left = max(left, with_log)
    if party_width > side:  # The Party pane reaches under the map, so the two columns must break on the same row.
        if under_party and wanted != "weather":
            under_party = min(under_party, height - party_rows - _LARGE_HEXES.height)
        left = right = max(left, party_rows + under_party)
    party, weather = Region(width - party_width, height - right, party_width, right).split_horizontal(
        right - under_party
    )
    return {
        "map": Region(0, 0, width - side, height - left),
        "procedure": Region(width - side, 0, side, height - right),
        "party": party,
        "weather": weather,
        **_log_and_weather(Region(0, height - left, width - party_width, left), with_log, wanted),
    }


def _fit_abreast(width: int) -> bool:
    return width >= _LEAST_LOG.width + _NARROWEST_WEATHER


def _rows_under_the_map(width: int, height: int, weather_rows: int) -> int:
    rows = max(_LOG_ROWS, height // 3)
    if weather_rows:
        rows = max(rows, _WHOLE_DECK.height) if _fit_abreast(width) else rows + weather_rows
    return max(min(rows, _WHOLE_DECK.height), min(rows, height - _LARGE_HEXES.height))


def _log_and_weather(room: Region, weather_rows: int, wanted: str) -> dict[str, Region]:
    if not weather_rows:
        return {"log": room}
    if _fit_abreast(room.width):
        log, weather = room.split_vertical(max(_LEAST_LOG.width, room.width - _WHOLE_DECK.width))
        return {"log": log, "weather": weather}
    if wanted != "weather":
        weather_rows = min(weather_rows, room.height * 9 // 20)
    elif room.height - weather_rows < _LEAST_LOG.height:
        return {"weather": room}
    weather, log = room.split_horizontal(weather_rows)
    return {"weather": weather, "log": log}
