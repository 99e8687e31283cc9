"""The picture of one hex at each zoom. Copies of it tile the plane, so every cell belongs to exactly one hex.

In a picture, `@` is the hub where roads meet, `*` a place for the terrain's glyph, `·` bare ground and `░` gutter.
Any other character is a piece of the edge, and a space belongs to a neighbour.
"""

from enum import IntEnum

from msgspec import Struct

Spot = tuple[int, int]  # A cell's x and y; in a shape, counted from the hub.


class Zoom(IntEnum):
    OVERVIEW = 0
    COMPACT = 1
    DEFAULT = 2
    CLOSE = 3


class Shape(Struct, frozen=True):
    stride: Spot
    picture: str
    spring: Spot = (0, 0)  # Where rivers meet: off the hub, so that a road can run beside one.
    aside: Spot = (-2, 0)  # Where a site goes when a badge takes the hub.
    alert: Spot = (2, 0)
    mark_row: int | None = None
    number_row: int | None = None
    name_rows: tuple[int, ...] = ()

    @property
    def roomy(self) -> bool:
        return self.mark_row is not None


_FLAT_OVERVIEW = """
▄▆▆▄
▜@*▛
"""
_FLAT_COMPACT = """
  ▄▄▄▄
▗·*@·*·▖
 ▜····▛
"""
# An odd stride drops every other column by half a cell, which turns the picture over.
_FLAT_COMPACT_LOWERED = """
 ▟····▙
▝·*@·*·▘
  ▀▀▀▀
"""
_FLAT_DEFAULT = """
 ▅▆▆▆▆▆▅
▟··*·*··▙
▜·*·@·*·▛
 ▜·····▛
"""
_FLAT_CLOSE = """
  ▅▆▆▆▆▆▆▆▅
 ▟·········▙
▟··*··@··*··▙
▜···*···*···▛
 ▜·*··*··*·▛
  ▜·······▛
"""
_POINTY_OVERVIEW = """
░▄▆▄
░*@*
"""
_POINTY_COMPACT = """
   ▄▄▄
░▄·····▄
░·*·@·*·
  ▀*·*▀
"""
_POINTY_DEFAULT = """
    ▄▄▄
░▄·······▄
░··*·@·*··
░···*·*···
  ▀▀···▀▀
"""
_POINTY_CLOSE = """
      ▄▄▄
  ▄▄·······▄▄
░···*·····*···
░·*····@····*·
░···*·····*···
░·····*·*·····
  ▀▀·······▀▀
      ▀▀▀
"""

# An outline holds only its own left side and its top or bottom. The neighbours draw the rest.
_FLAT_OUTLINE_OVERVIEW = r"""
/*@·
\___
"""
_FLAT_OUTLINE_COMPACT = r"""
 /·····
/··*·*··
\···@···
 \_____
"""
_FLAT_OUTLINE_DEFAULT = r"""
 /·······
/···*·*···
\··*·@·*··
 \_______
"""
_FLAT_OUTLINE_CLOSE = r"""
  /·········
 /···*···*···
/··*···*···*··
\····*·@·*····
 \···········
  \_________
"""
_POINTY_OUTLINE_OVERVIEW = r"""
·/·\
|*@·
"""
_POINTY_OUTLINE_COMPACT = """
_.-'''-.
|·······
|·*·@·*·
"""
_POINTY_OUTLINE_DEFAULT = """
_..-'''-..
|·········
|···*·*···
|··*·@·*··
"""
_POINTY_OUTLINE_CLOSE = """
__..--'''--.._
|·············
|··*···*···*··
|····*·@·*····
|·············
|·············
"""

_FLAT = (
    Shape((4, 2), _FLAT_OVERVIEW, aside=(1, 0), alert=(1, 0)),
    Shape((6, 3), _FLAT_COMPACT, spring=(1, 0), mark_row=0, number_row=1),
    Shape((8, 4), _FLAT_DEFAULT, spring=(-3, 0), mark_row=-1, number_row=1),
    Shape((11, 6), _FLAT_CLOSE, spring=(-3, 0), mark_row=3, number_row=-1, name_rows=(1, 2)),
)
_FLAT_LOWERED = Shape((6, 3), _FLAT_COMPACT_LOWERED, spring=(1, 0), mark_row=0, number_row=-1)
_POINTY = (
    Shape((4, 2), _POINTY_OVERVIEW, aside=(-1, 0), alert=(1, 0)),
    Shape((8, 3), _POINTY_COMPACT, spring=(-1, 0), mark_row=1, number_row=-1),
    Shape((10, 4), _POINTY_DEFAULT, spring=(0, 1), mark_row=1, number_row=-1),
    Shape((14, 6), _POINTY_CLOSE, spring=(0, -1), mark_row=-1, number_row=-2, name_rows=(1, 2)),
)
_FLAT_OUTLINES = (
    Shape((4, 2), _FLAT_OUTLINE_OVERVIEW, aside=(-1, 0), alert=(1, 0)),
    Shape((7, 4), _FLAT_OUTLINE_COMPACT, spring=(-1, 0), mark_row=-1, number_row=-2),
    Shape((9, 4), _FLAT_OUTLINE_DEFAULT, spring=(-3, 0), mark_row=-1, number_row=-2),
    Shape((12, 6), _FLAT_OUTLINE_CLOSE, spring=(-3, -1), mark_row=-1, number_row=-3, name_rows=(1,)),
)
_POINTY_OUTLINES = (
    Shape((4, 2), _POINTY_OUTLINE_OVERVIEW, aside=(-1, 0), alert=(1, 0)),
    Shape((8, 3), _POINTY_OUTLINE_COMPACT, spring=(-1, 0), mark_row=0, number_row=-1),
    Shape((10, 4), _POINTY_OUTLINE_DEFAULT, spring=(0, -1), mark_row=-1, number_row=-2),
    Shape((14, 6), _POINTY_OUTLINE_CLOSE, spring=(0, -1), mark_row=-1, number_row=-2, name_rows=(1, 2)),
)


def shape_of(zoom: Zoom, *, flat: bool, shifted: bool, outline: bool) -> Shape:
    if outline:
        return (_FLAT_OUTLINES if flat else _POINTY_OUTLINES)[zoom]
    if flat and shifted and zoom is Zoom.COMPACT:
        return _FLAT_LOWERED
    return (_FLAT if flat else _POINTY)[zoom]
