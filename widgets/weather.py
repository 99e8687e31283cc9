"""The Weather pane: today's card, the two piles, the odds of the next draw, and a game's own die."""

from itertools import zip_longest
from math import ceil
from textwrap import wrap

from textual.content import Content

from hexmarch.engine.text import percent
from hexmarch.engine.views.export import CardFace
from hexmarch.engine.views.panes import DeckView
from widgets.pane import Pane
from widgets.spans import Span, Spans, cut_to, fit, flowed, spread, width_of, wrapped

_FACE = 10
_LIST, _NARROWEST_LIST = 24, 19
_DECK_ROWS = 8
_CLOUD = (("   .--.   ", "plain"), (" .(    ). ", "plain"), ("(___.__)_)", "plain"))
_SUN = (("  \\ | /   ", "warn"), ("-- (_) -- ", "warn"), ("  / | \\   ", "warn"))
# The first word found in a card's name picks its picture, so house cards get one too.
_PICTURES = {
    ("storm", "thunder"): (*_CLOUD, (" / _/ / / ", "warn"), ("  /  / /  ", "warn")),
    ("blizzard",): (*_CLOUD, ("*~*~*~*~*~", "strong"), ("~*~*~*~*~*", "strong")),
    ("snow", "hail", "sleet", "frost"): (*_CLOUD, (" *  *  *  ", "strong"), ("   *  *  *", "strong")),
    ("heavy", "monsoon"): (*_CLOUD, (" //////// ", "cool"), ("////////  ", "cool")),
    ("rain", "drizzle", "shower"): (*_CLOUD, ("  '  '  ' ", "cool"), (" '  '  '  ", "cool")),
    ("fog", "mist", "haze"): (("_ -_ - _ -", "faint"), (" -_ - _ -_", "plain"), ("- _ -_ - _", "faint")),
    ("wind", "gale", "breeze"): (("~~~~~~,   ", "cool"), (" ~~~~~~~~)", "plain"), ("~~~~'     ", "cool")),
    ("wave", "scorch", "drought"): (*_SUN, (" ) ) ) )  ", "bad"), (" ( ( ( (  ", "bad")),
    ("hot", "heat", "warm"): (*_SUN, ("  ~ ~ ~   ", "bad")),
    ("clear", "sun", "fair"): _SUN,
}


class WeatherPane(Pane):
    _shown: tuple[DeckView, bool] | None = None

    def show(self, deck: DeckView, *, whole_deck: bool) -> None:
        """Where the weather changes nothing, its cards are shown only if the whole deck is asked for."""
        shown = deck, whole_deck or deck.counts
        if shown != self._shown:
            self._shown = shown
            title = Content("Weather" if shown[1] or not deck.faces else deck.die_name)
            if title.plain != self.border_title:
                self.border_title = title
            self.redraw()

    def draw(self, width: int, height: int) -> list[Spans]:
        if self._shown is None:
            return []
        deck, with_cards = self._shown
        if not with_cards:
            return [*_die(deck, width, height - 1), _under_the_die(deck, width)]
        die = [[Span(deck.die_name, "strong")], *_die(deck, width, 0)] if deck.faces else []
        if die and height - len(die) >= _DECK_ROWS - 2:
            return [*_deck(deck, width, height - len(die)), *die]
        return _deck(deck, width, height)


def rows_for(deck: DeckView) -> int:
    """What the pane needs, with its frame. A card that is face down, and changes nothing, needs none."""
    if deck.counts:
        return _DECK_ROWS + 2 + (len(deck.faces) + 1 if deck.faces else 0)
    if deck.faces:
        return ceil(len(deck.faces) / 2) + 3
    return 3 if deck.today else 0


def _deck(deck: DeckView, width: int, height: int) -> list[Spans]:
    """The fullest form that fits: with the card or without, and the odds in a table or run together."""
    piles = [[Span(f" draw {deck.left:>5}", "faint")], [Span(f" discard {sum(deck.spent.values()):>2}", "faint")]]
    card = [*_card(deck.today, min(10, height - 2)), *piles] if height >= 10 else _card(deck.today, height)
    room = width - _FACE - 3
    if height >= _DECK_ROWS and room >= _NARROWEST_LIST:
        heading, *table = _piles(deck, min(_LIST, room))
        # With a whole deck to list, the heading is what can best be spared.
        for odds in ([heading, *table], table, _run_together(deck, room)):
            if len(odds) <= height:
                return _side_by_side([card, odds])
    left = [Span(f"{deck.left} to draw", "faint")]
    today = [Span(f"Today: {_named(deck.today)}", "key") if deck.today else Span("Not drawn yet", "faint")]
    table = _piles(deck, min(_LIST, width))
    odds = table if len(table) < height else cut_to(_run_together(deck, width), height - 1, width)
    return [spread(today, left if width_of(today + left) < width else [], width), *odds]


def _named(card: CardFace) -> str:
    return card.name if card.modifier is None else f"{card.name} {card.modifier:+}"


def _run_together(deck: DeckView, width: int) -> list[Spans]:
    """The cards that may come next, by their odds."""
    alike: dict[str, list[CardFace]] = {}
    for card, odds in deck.odds.items():
        alike.setdefault(percent(odds), []).append(card)
    pieces = [[Span("Tomorrow" if deck.today else "Next card", "strong")]]
    for chance, cards in alike.items():
        pieces.append([Span(f"{chance} each:" if cards[1:] else f"{chance}:", "cool")])
        pieces += [[Span(_named(card) + ("" if card is cards[-1] else ","))] for card in cards]
    return flowed(pieces, width)


def _side_by_side(columns: list[list[Spans]]) -> list[Spans]:
    widths = [_FACE + 2, *(max(map(width_of, column)) + 1 for column in columns[1:])]
    rows = []
    for lines in zip_longest(*columns, fillvalue=[]):
        row: Spans = []
        for line, width in zip(lines, widths, strict=True):
            row += [*line, Span(" " * (width + 1 - width_of(line)))]
        rows.append(row[:-1])
    return rows


def _card(face: CardFace | None, height: int) -> list[Spans]:
    inside = max(1, height - 2)
    if face is None:
        edge, body = (
            "rule",
            [Span("/\\" * (_FACE // 2) if row % 2 else "\\/" * (_FACE // 2), "rule") for row in range(inside)],
        )
    else:
        name = [Span(fit(part.center(_FACE), _FACE), "strong") for part in _broken(face.name)]
        picture = next(
            (art for words, art in _PICTURES.items() if any(word in face.name.lower() for word in words)), _CLOUD
        )
        corner = Span(("" if face.modifier is None else f"{face.modifier:+}").ljust(_FACE), "key")
        art = [Span(*line) for line in picture][: max(0, inside - 1 - len(name))]
        blank = [Span(" " * _FACE)] * (inside - 1 - len(art) - len(name))
        edge, body = "plain", [corner, *blank[: len(blank) // 2], *art, *blank[len(blank) // 2 :], *name][:inside]
    side = Span("│", edge)
    return [[Span(f"╭{'─' * _FACE}╮", edge)], *([side, span, side] for span in body), [Span(f"╰{'─' * _FACE}╯", edge)]]


def _broken(name: str) -> list[str]:
    """A card's name in at most two lines."""
    words = (word if len(word) <= _FACE else f"{word[:7]}- {word[7:]}" for word in name.split())
    return wrap(" ".join(words), _FACE, max_lines=2, placeholder="…")


def _face(card: CardFace, ink: str, end: Span, width: int) -> Spans:
    modifier = "" if card.modifier is None else f"{card.modifier:+}"
    return spread([Span(card.name, ink)], [Span(modifier, ink), end], width)


def _piles(deck: DeckView, width: int) -> list[Spans]:
    heading = spread([Span("Tomorrow" if deck.today else "Next card", "strong")], [Span("odds", "faint")], width)
    draw = [_face(card, "plain", Span(f" {percent(odds):>3}", "cool"), width) for card, odds in deck.odds.items()]
    spent = [_face(card, "faint", Span(" out", "faint"), width) for card in deck.spent if card not in deck.odds]
    season = wrapped([Span(f"Deck: {deck.season}", "faint")], width) if deck.season else []
    return [heading, *draw, *spent, *season]


def _die(deck: DeckView, width: int, height: int) -> list[Spans]:
    """In two columns, if one would be too tall."""
    if not deck.faces:
        return []
    columns = 1 if len(deck.faces) <= height else 2
    each = min(_LIST, (width + 2) // columns - 2)
    faces = [
        spread(
            [Span(f"{face.number} {face.name}", "chosen" if face.rolled else "plain")],
            [Span(percent(face.chance), "cool")],
            each,
        )
        for face in deck.faces
    ]
    rows = ceil(len(faces) / columns)
    return [flowed(faces[row::rows], width, gap="  ")[0] for row in range(rows)]


def _under_the_die(deck: DeckView, width: int) -> Spans:
    today = [Span(f"Weather: {deck.today.name}")] if deck.today else []
    source = [Span(f"({deck.die_source})", "faint")] if deck.faces else []
    return spread(source, today, width) if source else today
