"""The state of the weather deck, in words."""

from collections import Counter
from collections.abc import Iterable

from hexmarch.engine.text import percent
from hexmarch.engine.views.export import CardFace, GmView, View
from hexmarch.handouts.document import Block, Document, Grid, Style, Text


def card_name(face: CardFace) -> str:
    return face.name if face.modifier is None else f"{face.name} ({face.modifier:+})"


def deck_in_words(view: View) -> list[tuple[str, str]]:
    left = list(Counter(view.left).elements())
    rows = [
        ("Today", card_name(view.weather) if view.weather else "Not drawn yet"),
        (f"Left ({len(left)})", _pile(left)),
        (f"Spent ({len(view.spent)})", _pile(view.spent)),
    ]
    if isinstance(view, GmView):
        rows.append(("Next, in order", ", ".join(map(card_name, view.draw_order)) or "A reshuffle"))
    return rows


def weather_sheet(view: View) -> Document:
    blocks: list[Block] = [Text(f"{view.campaign}, {view.calendar.in_passing(view.day)}", Style.CAPTION)]
    today, _, spent, *secret = deck_in_words(view)
    rows = [today, spent] if view.spent else [today]
    blocks += [Text(text, lead=f"{key}:") for key, text in rows]
    if total := sum(view.left.values()):
        cards = [(card_name(face), str(count), percent(count / total)) for face, count in view.left.items()]
        blocks += [Text("Still in the deck", Style.HEADING), Grid([("Card", "Copies", "Chance"), *cards])]
    else:
        blocks.append(Text("No cards are left, so the deck is reshuffled before the next draw."))
    return Document.of(view, "Weather", [*blocks, *(Text(text, Style.SECRET, f"{key}:") for key, text in secret)])


def _pile(cards: Iterable[CardFace]) -> str:
    names = (f"{card_name(face)} ×{count}" if count > 1 else card_name(face) for face, count in Counter(cards).items())
    return ", ".join(names) or "None"
