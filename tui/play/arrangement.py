"""Where the five panes go in a terminal of any size."""

from textual.geometry import Region, Size

_PROCEDURE = 44  # The least width at which a check's working fits on its line.
_WEATHER = 37
_STRIP = 13  # Weather and Party: a card, or a deck of eleven.
_TOP = 19
_STEPS = _TOP + 3  # The Procedure pane, with every step and its prompt.
_LEAST_MAP = 20
_LOW_MAP = 12
_SMALL_PARTY = Size()


def arrange(width: int, height: int, wanted: str, party: Size = _SMALL_PARTY) -> dict[str, Region]:
    """By pane id; those left out are hidden. `wanted` is the pane that has the keys, and is always shown.

    `party` is the size at which that pane shows everything. It gets what the others can spare.
    """
    if width >= 118 and height >= _TOP + _STRIP - 4:
        return _wide(width, height, wanted, party)
    side = min(width, max(_PROCEDURE, width * 2 // 5))
    if width >= 76 and height >= _TOP + _STRIP and wanted != "log":
        log = min(14, height - 26 - _STRIP) if height >= 26 + _STRIP + 6 else 0
        strip = max(_STRIP, min(party.height, height - log - (_LOW_MAP if wanted == "party" else _STEPS)))
        top = height - strip - log
        return {
            "map": Region(0, 0, width - side, top),
            "procedure": Region(width - side, 0, side, top),
            **_strip(Region(0, top, width, strip), max(_WEATHER, width * 2 // 5), wanted, party),
        } | ({"log": Region(0, top + strip, width, log)} if log else {})
    if wanted == "party":
        side = min(width, max(side, party.width))
    if wanted == "map" and width - side < _LEAST_MAP:
        return {"map": Region(0, 0, width, height)}
    if wanted == "log" or (wanted != "map" and width - side < _LEAST_MAP):
        return {wanted: Region(0, 0, width, height)}
    beside = "procedure" if wanted == "map" else wanted
    return {"map": Region(0, 0, width - side, height), beside: Region(width - side, 0, side, height)}


def _wide(width: int, height: int, wanted: str, party: Size) -> dict[str, Region]:
    side = min(72, max(_PROCEDURE, width * 11 // 30))
    strip = max(_STRIP, min(party.height, height - (_LOW_MAP if wanted == "party" else _TOP - 4)))
    left, top = width - side, height - strip
    steps = 0 if wanted == "log" and height < 48 else min(27, max(_STEPS, height - _STRIP))
    panes = {
        "map": Region(0, 0, left, top),
        **_strip(Region(0, top, left, strip), _WEATHER if left < 112 else 60, wanted, party),
        "log": Region(left, steps, side, height - steps),
    }
    return panes | ({"procedure": Region(left, 0, side, steps)} if steps else {})


def _strip(strip: Region, weather: int, wanted: str, party: Size) -> dict[str, Region]:
    """Weather and Party, side by side. While it has the keys, a party that needs the whole strip takes it."""
    weather = max(_WEATHER, min(weather, strip.width - party.width))
    if wanted == "party" and party.width > strip.width - weather:
        return {"party": strip}
    left, right = strip.split_vertical(weather)
    return {"weather": left, "party": right}
