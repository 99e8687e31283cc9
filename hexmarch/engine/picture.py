"""The GM's own picture of the map, and where each hex lies on it. The journal keeps the picture's bytes."""

import re
from hashlib import sha256

from msgspec import Struct

from hexmarch.engine.hexes import Hex, Layout

NO_PICTURE = "The campaign has no picture of the map. To add one: hexmarch import DIR PICTURE"

Pixel = tuple[float, float]
"""Right and down from the top-left corner of the picture as it is shown, after any EXIF rotation.

The first pixel runs from 0 to 1, so its middle is at 0.5.
"""

# In pitches from the centre. Side n, from corner n to the next, faces neighbour n of `Layout.neighbours`.
_FLAT_CORNERS = ((-2 / 3, 0), (-1 / 3, -1 / 2), (1 / 3, -1 / 2), (2 / 3, 0), (1 / 3, 1 / 2), (-1 / 3, 1 / 2))
_POINTY_CORNERS = ((-1 / 2, 1 / 3), (-1 / 2, -1 / 3), (0, -2 / 3), (1 / 2, -1 / 3), (1 / 2, 1 / 3), (0, 2 / 3))


class GridFit(Struct, frozen=True):
    """A grid of hexes, which need not be regular, laid over a picture."""

    layout: Layout
    pitch: Pixel  # From one column to the next, and from one row to the next.
    hex: Hex  # Any one hex...
    at: Pixel  # ...and its centre.

    def centre(self, hex: Hex) -> Pixel:
        shift = (self.layout.is_shifted(hex) - self.layout.is_shifted(self.hex)) / 2
        across, down = (0, shift) if self.layout.flat else (shift, 0)
        return (
            self.at[0] + (hex.col - self.hex.col + across) * self.pitch[0],
            self.at[1] + (hex.row - self.hex.row + down) * self.pitch[1],
        )

    def corners(self, hex: Hex) -> list[Pixel]:
        """Clockwise."""
        x, y = self.centre(hex)
        corners = _FLAT_CORNERS if self.layout.flat else _POINTY_CORNERS
        return [(x + across * self.pitch[0], y + down * self.pitch[1]) for across, down in corners]


class MapPicture(Struct, frozen=True):
    digest: str  # Finds its bytes in the journal.
    size: tuple[int, int]  # As it is shown.
    fit: GridFit
    for_players: bool = False  # Whether the GM has said that it is fit for their eyes.


class PictureFile(Struct, frozen=True):
    """A picture on its way into a campaign."""

    data: bytes  # Just as the GM's file has them.
    size: tuple[int, int]
    fit: GridFit

    @property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()


def look_label(number: int) -> str:
    """For hexes that are drawn alike."""
    return f"look {number}"


def number_of_look(label: str) -> int | None:
    look = re.fullmatch("look ([0-9]{1,6})", label)
    return int(look[1]) if look else None


def is_look(label: str) -> bool:
    return number_of_look(label) is not None
