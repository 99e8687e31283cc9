"""The glyph and the colours of each look of terrain."""

from typing import NamedTuple


class TerrainStyle(NamedTuple):
    """Left to itself, a terminal with 256 colours turns every muted one grey, so all but `colour` are of those 256."""

    glyph: str
    letter: str  # The glyph in ASCII.
    colour: str
    deep: str
    middling: str
    pale: str
    basic: str  # The nearest of the 16 colours, by name.


ART: dict[str | None, TerrainStyle] = {
    "grassland": TerrainStyle("ʺ", '"', "#5f8530", "#5f8700", "#87af5f", "#d7ffaf", "green"),
    "farmland": TerrainStyle("≡", "=", "#82802a", "#878700", "#afaf5f", "#ffffaf", "yellow"),
    "heath": TerrainStyle("∗", ";", "#86587a", "#875f87", "#d787af", "#ffd7ff", "magenta"),
    "hills": TerrainStyle("∩", "n", "#94763a", "#875f00", "#d7af5f", "#ffd7af", "yellow"),
    "forest": TerrainStyle("♣", "f", "#357a42", "#008700", "#5faf5f", "#afd7af", "green"),
    "highlands": TerrainStyle("∧", "^", "#786890", "#5f5f87", "#af87d7", "#d7d7ff", "magenta"),
    "thick-forest": TerrainStyle("♠", "F", "#1f683d", "#005f00", "#00af5f", "#87d7af", "green"),
    "swamp": TerrainStyle("ψ", ",", "#54725f", "#5f875f", "#87af87", "#d7d7af", "cyan"),
    "mountains": TerrainStyle("▲", "A", "#737888", "#767676", "#a8a8a8", "#d0d0d0", "plain"),
    "jungle": TerrainStyle("¥", "&", "#127c6a", "#00875f", "#00af87", "#afffd7", "green"),
    "desert": TerrainStyle("∴", ":", "#a87832", "#af5f00", "#ffaf5f", "#ffd787", "yellow"),
    "barren": TerrainStyle("∙", "%", "#905a46", "#875f5f", "#d7875f", "#ffd7d7", "red"),
    "volcanic": TerrainStyle("Δ", "V", "#8c3c34", "#870000", "#d78787", "#ffafaf", "red"),
    "tundra": TerrainStyle("÷", "`", "#5c8284", "#5f8787", "#87afaf", "#afd7d7", "cyan"),
    "snow": TerrainStyle("×", "x", "#6486ac", "#5f87af", "#87d7ff", "#d7ffff", "plain"),
    "water": TerrainStyle("≈", "~", "#2866ac", "#005faf", "#5fafff", "#afd7ff", "blue"),
    None: TerrainStyle("?", "?", "#62626c", "#585858", "#b2b2b2", "#dadada", "plain"),
}
