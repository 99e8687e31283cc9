"""The formats that Roll20 takes. One content in one format is an entry of the catalogue."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from hexmarch.engine.text import counted
from hexmarch.engine.views.export import GmView, View
from hexmarch.exports.export import Account, Delivery, Export, File, Options, marked
from hexmarch.handouts.document import Document
from hexmarch.handouts.markup import as_markdown, as_page, as_plain_text
from hexmarch.roll20 import extensions, gm_only
from hexmarch.roll20.game_objects import GameObjects, handout
from hexmarch.roll20.mod import mod_lines
from hexmarch.roll20.tables import RollTable, table_export
from hexmarch.roll20.template import as_shown

T = TypeVar("T")


class Format(NamedTuple):
    name: str
    account: Account
    delivery: Delivery
    ending: str  # Of the file's name.
    where: str
    mark_gm_only: Callable[[str], str] | None = None

    def file(self, stem: str, content: str | bytes, view: View) -> File:
        if self.mark_gm_only and isinstance(view, GmView) and isinstance(content, str):
            content = self.mark_gm_only(content)
        return File(marked(stem, view) + self.ending, content)


CHAT = Format("chat", Account.ANY, Delivery.CHAT, ".txt", "Paste it into the chat box.")
HTML = Format("html", Account.ANY, Delivery.BROWSER, ".html", "Copy the page from the browser into a new handout.")
MARKDOWN = Format("markdown", Account.ANY, Delivery.FILES, ".md", "Not for Roll20: for a wiki, a blog or your notes.")
TABLE_EXPORT = Format(
    "tableexport",
    Account.PRO,
    Delivery.CHAT,
    "-tableexport.txt",
    "Paste it into chat, with the TableExport Mod installed. Delete the old table first, or its items double.",
)
VTTES = Format("vttes", Account.VTTES, Delivery.FILES, "-vttes.json", "Import it with VTTES (1.28 lacks Jumpgate).")
BETTER20 = Format(
    "better20", Account.BETTER20, Delivery.FILES, "-better20.json", "Load it in betteR20's module importer."
)
MOD = Format(
    "mod",
    Account.PRO,
    Delivery.CHAT,
    "-mod.txt",
    "Paste it into chat, with the Hexmarch Mod installed.",
    gm_only.in_mod_lines,
)


class Content(Struct, Generic[T], frozen=True):
    """Something to export, before a format is chosen."""

    what: str
    title: str
    stem: str  # Of its file's name. `{hex}` is filled in.
    gather: Callable[[View, Options], T]
    show: Callable[[T], str]
    takes: tuple[str, ...] = ()
    gm_only: bool = False

    def in_format(self, format: Format, write: Callable[[T], str | bytes]) -> Export:
        def build(view: View, options: Options) -> list[File]:
            stem = self.stem.format(hex=options.hex or view.at)
            return [format.file(stem, write(self.gather(view, options)), view)]

        return self.as_files(format, build)

    def as_files(self, format: Format, build: Callable[[View, Options], list[File]]) -> Export:
        return Export(
            what=self.what,
            format=format.name,
            title=self.title,
            where=format.where,
            account=format.account,
            delivery=format.delivery,
            suffix="." + format.ending.rpartition(".")[2],
            gm_only=self.gm_only,
            takes=self.takes,
            build=build,
            describe=lambda view, options: self.show(self.gather(view, options)),
        )


chat_line = partial(Content[str], show=as_shown)
document = partial(Content[Document], show=as_plain_text)


def in_chat(content: Content[str], name: str = CHAT.name) -> Export:
    return content.in_format(CHAT._replace(name=name), lambda line: f"{line}\n")


def as_pages(content: Content[Document]) -> list[Export]:
    return [content.in_format(HTML, as_page), content.in_format(MARKDOWN, as_markdown)]


def as_handouts(content: Content[Document]) -> list[Export]:
    return [
        *as_pages(content),
        content.in_format(VTTES, lambda one: extensions.vttes_handout(handout(one))),
        content.in_format(BETTER20, lambda one: extensions.better20(GameObjects(handouts=(handout(one),)))),
        content.in_format(MOD, lambda one: mod_lines(GameObjects(handouts=(handout(one),)))),
    ]


def as_tables(content: Content[list[RollTable]]) -> list[Export]:
    def one_file_each(view: View, options: Options) -> list[File]:
        tables = content.gather(view, options)
        return [VTTES.file(table.name, extensions.vttes_table(table), view) for table in tables]

    return [content.in_format(TABLE_EXPORT, table_export), content.as_files(VTTES, one_file_each)]


def show_tables(tables: Iterable[RollTable]) -> str:
    return "\n\n".join(
        "\n".join([table.name, *(f"  ×{weight} {item}" for item, weight in table.weights.items())]) for table in tables
    )


def show_objects(objects: GameObjects) -> str:
    lines = [f"Handout: {one.name}" for one in objects.handouts]
    if deck := objects.deck:
        lines.append(f"Deck, next card first: {', '.join(face.name for face in deck.draw) or 'none left'}")
    lines += [f"Table: {table.name}, {counted(len(table.weights), 'item')}" for table in objects.tables]
    return "\n".join(lines + [f"Macro: {macro.name}" for macro in objects.macros])
