"""What the minimap is asked to draw."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.views.drawn_hex import DrawnHex

DANGER = "*"  # A mark, once for each level.


class Scene(Struct, frozen=True):
    layout: Layout
    sight: Callable[[Hex], DrawnHex | None]  # Asked only about hexes in view. None: off the map, or unknown to players.
    for_players: bool  # If so, the fog has no end, because the map's extent is a secret.
    party: Hex
    others: Mapping[Hex, str] = {}  # Where the other parties are, with a letter for each.
    trail: tuple[Hex, ...] = ()  # Walked today, from the starting hex.
    path: tuple[Hex, ...] = ()  # Declared or laid, after the party's hex.
    reach: int = 0  # How many hexes of the path this turn gets to.
    route: tuple[Hex, ...] = ()  # The best way to the goal, after the party's hex.
    goal: Hex | None = None
    keys: Mapping[Hex, str] = {}  # The key for each legal move.
    marks: Mapping[Hex, str] = {}  # Up to four cells, drawn where the zoom has room; "!" always is.
    shows_party: bool = True  # If not, `party` only says where to look.
    lettered: bool = False
