"""Every export, in one list that drives both the export screen and `hexmarch export`."""

from msgspec.structs import replace

from hexmarch.engine.commands.words import Words
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.table_exports import tables_to_export
from hexmarch.engine.text import counted
from hexmarch.engine.views.export import GmView, View
from hexmarch.exports import pictures
from hexmarch.exports.export import DAYS, UNTIL, Account, Delivery, Export, File, Options, as_gm
from hexmarch.exports.formats import (
    BETTER20,
    HTML,
    MOD,
    VTTES,
    Content,
    Format,
    as_handouts,
    as_pages,
    as_tables,
    chat_line,
    document,
    in_chat,
    show_objects,
    show_tables,
)
from hexmarch.exports.night import REPORT, after_the_night
from hexmarch.handouts.document import Document, Style, Text
from hexmarch.handouts.encounter_sheet import encounter_sheet
from hexmarch.handouts.hex_sheet import hex_sheet
from hexmarch.handouts.markup import as_page
from hexmarch.handouts.party_sheet import party_sheet
from hexmarch.handouts.rules_reference import rules_reference
from hexmarch.handouts.travel_log import travel_log
from hexmarch.handouts.weather_sheet import weather_sheet
from hexmarch.roll20 import chat, extensions, gm_only, mod
from hexmarch.roll20.game_objects import GameObjects, deck_state, handout
from hexmarch.roll20.macros import Macro, macros
from hexmarch.roll20.tables import encounter_tables, weather_table

__all__ = ["CATALOGUE", "NIGHT", "REPORT", "Account", "Delivery", "Export", "File", "Options"]

_BY_HAND = "Add each macro in the Collections tab, under its name, and share all but the GM's own."
_MACRO_TEXT = Format("text", Account.ANY, Delivery.FILES, ".txt", _BY_HAND, gm_only.in_text)
_MACRO_PASTE = Format("one", Account.ANY, Delivery.PASTE, ".txt", "Paste it into a new macro in the Collections tab.")
_CSV = Format(
    "csv", Account.ANY, Delivery.FILES, ".csv", "Not for Roll20: edit it in a spreadsheet and import it again."
)
_SCRIPT = Format(
    "script", Account.PRO, Delivery.PASTE, ".js", "Paste it into a new script under the game's Settings, Mod Scripts."
)


def _deck(view: View, _: Options) -> GameObjects:
    return GameObjects(
        handouts=(handout(weather_sheet(view)),),
        tables=(weather_table(view),),
        deck=deck_state(view) if isinstance(view, GmView) else None,
    )


def _everything(view: View, options: Options) -> GameObjects:
    deck = _deck(view, options)
    tables = list(deck.tables)
    if isinstance(view, GmView):
        tables += encounter_tables(view)
    return replace(
        deck,
        handouts=(*map(handout, (travel_log(view), party_sheet(view), rules_reference(view))), *deck.handouts),
        tables=tuple(tables),
        macros=tuple(macros(view)),
    )


def _macro_text(made: list[Macro]) -> str:
    return "\n".join(
        f"{macro.name}{'' if macro.shared else ' (keep it to yourself)'}\n{macro.action}\n" for macro in made
    )


def _one_macro(view: View, options: Options) -> Macro:
    named = {macro.name: macro for macro in macros(view)}
    if not named:
        raise Impossible(f"{view.game} has no macros for the players.")
    return Words(options.macro, view.at).take_name("macro", named) if options.macro else next(iter(named.values()))


def _macro_page(view: View, _: Options) -> Document:
    blocks = [Text(_BY_HAND, Style.ASIDE)]
    for macro in macros(view):
        blocks += [Text(macro.name, Style.HEADING), Text(macro.action)]
    return Document.of(view, "Macros", blocks)


def _map_csv(view: GmView) -> bytes:
    from hexmarch.imports.own_map import write_map

    # Excel reads a file without the mark in the local code page.
    return write_map(view.world, view.terrains, view.last_line).encode("utf-8-sig")


def _show_own_tables(view: GmView) -> str:
    lines = [f"{one.name}: {counted(len(one.table.rows), 'row')}" for one in tables_to_export(view.tables, view.uses)]
    return "\n".join(lines) or "You have no tables of your own yet, so this is only the headings, for you to fill in."


def _tables_csv(view: GmView) -> bytes:
    from hexmarch.imports.random_tables.own_tables import write_tables

    return write_tables(tables_to_export(view.tables, view.uses), view.last_line).encode("utf-8-sig")


def _show_roster(view: GmView) -> str:
    lines = [f"{party.name}: {counted(len(party.members), 'member')}" for party in view.parties]
    return "\n".join([*lines, "One to a row, with packs, purses and your notes on them; and each party's pool."])


def _roster_csv(view: GmView) -> bytes:
    from hexmarch.imports.own_roster import write_roster

    return write_roster(view.parties, view.sheet, view.last_line).encode("utf-8-sig")


def _script(_: View, __: Options) -> list[File]:
    return [File("hexmarch.js", mod.script())]


_TABLES = Content(
    "tables", "Encounter tables", "tables", lambda view, _: encounter_tables(as_gm(view)), show_tables, gm_only=True
)
_ROSTER = Content("party", "Roster as a spreadsheet", "party", lambda view, _: as_gm(view), _show_roster, gm_only=True)
_MACROS = Content("macros", "Macros", "macros", lambda view, _: macros(view), _macro_text)
_DECK = Content("deck", "Weather deck", "weather", _deck, show_objects)

# The first entry of each `what` is its default format on the command line.
_SINGLY = (
    in_chat(
        chat_line(
            "chat",
            "The day so far",
            "day",
            lambda view, options: chat.day_summary(view, options.day),
            takes=("day", *DAYS),
        )
    ),
    in_chat(
        chat_line(
            "chat", "One step", "step", lambda view, options: chat.step_result(view, options.step), takes=("step",)
        ),
        "step",
    ),
    in_chat(chat_line("chat", "Call for rolls", "rolls", lambda view, _: chat.call_for_rolls(view)), "rolls"),
    in_chat(chat_line("deck", "Weather deck", "weather", lambda view, _: chat.deck_card(view))),
    pictures.CARDS,
    *as_pages(document("deck", "Weather deck", "weather", lambda view, _: weather_sheet(view))),
    *as_tables(
        Content("deck", "Cards left, as a table", "weather", lambda view, _: [weather_table(view)], show_tables)
    ),
    replace(_DECK, gm_only=True).in_format(BETTER20, extensions.better20),
    _DECK.in_format(MOD, mod.mod_lines),
    *as_handouts(document("log", "Travel log", "travel-log", lambda view, _: travel_log(view), takes=DAYS)),
    *as_handouts(document("party", "Party sheet", "party", lambda view, _: party_sheet(view), takes=(UNTIL,))),
    replace(_ROSTER.in_format(_CSV, _roster_csv), implies_gm=True),
    *as_handouts(document("rules", "Rules reference", "rules", lambda view, _: rules_reference(view))),
    *as_handouts(
        document(
            "hex", "One hex", "hex-{hex}", lambda view, options: hex_sheet(view, options.hex or view.at), takes=("hex",)
        )
    ),
    *pictures.MAPS,
    Content(
        "map",
        "Map as a spreadsheet",
        "map",
        lambda view, _: as_gm(view),
        lambda view: f"{counted(len(view.key), 'hex')}, one to a row, with every site, note and secret.",
        gm_only=True,
    ).in_format(_CSV, _map_csv),
    *as_tables(_TABLES),
    _TABLES.in_format(BETTER20, lambda tables: extensions.better20(GameObjects(tables=tuple(tables)))),
    _TABLES.in_format(MOD, lambda tables: mod.mod_lines(GameObjects(tables=tuple(tables)))),
    *as_pages(document("tables", _TABLES.title, "tables", lambda view, _: encounter_sheet(as_gm(view)), gm_only=True)),
    Content(
        "tables", "Tables as a spreadsheet", "tables", lambda view, _: as_gm(view), _show_own_tables, gm_only=True
    ).in_format(_CSV, _tables_csv),
    _MACROS.in_format(_MACRO_TEXT, _macro_text),
    Content("macros", "One macro", "macro", _one_macro, lambda macro: _macro_text([macro]), takes=("macro",)).in_format(
        _MACRO_PASTE, lambda macro: macro.action
    ),
    document("macros", _MACROS.title, "macros", _macro_page).in_format(HTML._replace(where=_BY_HAND), as_page),
    _MACROS.in_format(VTTES, extensions.vttes_macros),
    _MACROS.in_format(MOD, lambda made: mod.mod_lines(GameObjects(macros=tuple(made)))),
    Content("mod", "The Mod script", "hexmarch", lambda *_: mod.script(), str).as_files(_SCRIPT, _script),
    Content("mod", "Update everything", "everything", _everything, show_objects, DAYS).in_format(MOD, mod.mod_lines),
)
NIGHT = after_the_night(_SINGLY)
CATALOGUE: tuple[Export, ...] = (NIGHT, REPORT, *_SINGLY)
