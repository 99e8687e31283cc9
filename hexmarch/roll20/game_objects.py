"""The objects that an extension's file or the Mod makes in a Roll20 game: handouts, tables, macros and the deck."""

from typing import NamedTuple

from msgspec import Struct

from hexmarch.engine.views.export import CardFace, GmView
from hexmarch.handouts.document import Document
from hexmarch.handouts.markup import as_html
from hexmarch.roll20.macros import Macro
from hexmarch.roll20.names import plain_name
from hexmarch.roll20.tables import RollTable


class Handout(NamedTuple):
    name: str
    html: str
    shared: bool  # If not, the text goes in the GM notes, which even "Show to Players" keeps back.


class DeckState(NamedTuple):
    """The whole weather deck. Only the GM's view can make one."""

    spent: tuple[CardFace, ...]
    today: CardFace | None
    draw: tuple[CardFace, ...]


class GameObjects(Struct, frozen=True):
    handouts: tuple[Handout, ...] = ()
    tables: tuple[RollTable, ...] = ()
    macros: tuple[Macro, ...] = ()
    deck: DeckState | None = None


def handout(document: Document) -> Handout:
    """Named for its campaign and its readers, so that the GM's form never replaces the players'."""
    title = f"{document.title} (GM)" if document.for_gm else document.title
    return Handout(plain_name(f"{document.campaign}: {title}"), as_html(document), not document.for_gm)


def deck_state(view: GmView) -> DeckState:
    return DeckState(view.spent, view.face_up, view.draw_order)
