"""Every format that can be imported, read and then founded on."""

import gzip
import json
from functools import cache, partial
from random import Random

from msgspec.structs import replace

from config.rule_packs import load_rules
from hexmarch.campaign.importing import tables_in
from hexmarch.campaign.prep_preview import PrepPreview
from hexmarch.engine.chosen_prep import ChosenPrep
from hexmarch.engine.glossary import Glossary
from hexmarch.engine.new_campaign import Setup, begin_campaign, blank_chart
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.imports.reading import MapImport, PartyImport, SourceFile, read_any, read_map
from hexmarch.imports.unclear_files import FileKind, Headless
from hexmarch.journal.codec import Codec
from scripts.fuzz import Target
from tests.fuzz.mutations import encoded, spoilt, worn
from tests.imports import files

_PROCEDURE = PROCEDURES["verdigras"]
_rules = cache(load_rules)


def _read(data, kind=None):
    _found_on(files.upload(data), kind)


def _found_on(source_file, kind=None):
    rules = _rules(_PROCEDURE)
    read = read_any(source_file, rules.terrains, _PROCEDURE.sheet, kind=kind)
    assert read.report.lines()
    founding = Setup(chart=blank_chart("1x1"), seed=1)
    if isinstance(read, MapImport):
        founding = Setup(chart=read.chart, given=read.given, seed=1)
    elif isinstance(read, PartyImport):
        founding = replace(founding, roster=read.roster)
    if tables := tables_in(read):
        founding = replace(founding, prep=ChosenPrep(tables.prep))
        preview = PrepPreview(begin_campaign(_PROCEDURE, rules, replace(founding, prep=None)), founding.prep)
        assert all(list(preview.rows(entry)) for entry in preview.entries)
    codec = Codec(_PROCEDURE.progress_type)
    codec.decode_events(codec.encode_events(begin_campaign(_PROCEDURE, rules, founding).events))


def _read_as_explained(data):
    """As when the GM has answered every question, each with some answer or other."""
    glossary, random = Glossary(), Random(data)
    for _ in range(3):
        try:
            read = read_map(files.upload(data), files.TERRAINS, glossaries={"map": glossary})
        except Headless as refusal:
            outline = random.choice(refusal.outlines)
            for column in outline.columns[:1]:
                glossary = column.answered(glossary, "hex")
            continue
        if outline := read.outline:
            for column in outline.columns[1:]:
                glossary = column.answered(glossary, random.choice([*outline.choices, ""]))
            for value in outline.odd_values:
                glossary = value.answered(glossary, str(random.choice(value.offered)))


def _read_as_a_folder(data):
    notes = tuple(SourceFile(name, data) for name in ("0101.md", "deep/Marsh.md", "Marsh.md"))
    _found_on(SourceFile("notes", b"", notes))


def _format(parts, pack, shapes, giants, kind=None):
    """One of the sound `parts` is spoilt before they are packed. A shape is a text in place of the last part."""

    def make(random):
        name = random.choice([*parts, last, last])
        return worn(pack(parts | {name: spoilt(parts[name], random)}), random)

    def packed(texts):
        return {name: lambda text=text: pack(parts | {last: text()}) for name, text in texts.items()}

    *_, last = parts
    return Target(partial(_read, kind=kind), make, packed(shapes), packed(giants))


def _plain(text, shapes, giants, pack=encoded, kind=None):
    return _format({"": text}, lambda parts: pack(parts[""]), shapes, giants, kind)


def _zipped(parts):
    return files.zipped({name: encoded(text) for name, text in parts.items()})


def _grid(side=500):
    return ((col, row) for col in range(side) for row in range(side))


def _sheet(rows):
    return files.xlsx_parts(rows)["xl/worksheets/1.xml"]


def _content(rows):
    return files.ods_parts(rows)["content.xml"]


def _repeated(rows, columns, cell="0101"):
    row = files.ods_rows([[cell]]).replace("<table:table-row", f'<table:table-row table:number-rows-repeated="{rows}"')
    return _content(_ODS_HEAD + row.replace(" office:", f' table:number-columns-repeated="{columns}" office:'))


_ACCENTS = "\u0315\u0300" * 200_000  # Out of order, so that normalising has to sort them.
_CELLS = [["hex", "terrain", "danger"], [101, "Forest", 1]]
_XLSX_ROWS = files.xlsx_rows(_CELLS) + '<row r="3"><c r="A3" s="1"><v>1.2</v></c><c r="B3" t="s"><v>0</v></c></row>'
_ODS_HEAD = files.ods_rows(_CELLS)
_DRAWINGS = (
    '<features><feature type="Cave" uuid="u"><location x="150" y="150"/><label>Den</label></feature></features>'
    '<shapes><shape tags="road"><p x="1" y="2"/><p type="c" x="500" y="6" cx1="1" cy1="2" cx2="3" cy2="4"/></shape>'
    '</shapes><notes><note key="WORLD,150,150" title="A" parent="u">'
    "<notetext>&lt;p>B&amp;#33;</notetext></note></notes>"
)
_SHEET = files.attribs(stealth_bonus=1, speed="30", race="Elf", repeating_inventory_a_itemname="Rations")

_KEY_AND_TABLES = (
    "## 0101 - Mill\n**Terrain:** forest\n\n# Forest encounters\n\n| 2d6 | Met |\n|-|-|\n| 2–7 | 2d4 {wolves} |\n"
    "| 7+ | Marsh |\n\n# Marsh (d4)\n1. Eels\n2. Nothing\n\n"
    "# Weather\n\n| d4 | Summer |\n|-|-|\n| 1-3 | Hot |\n| 4 | Hail (+2) |"
)
_THEIR_COLUMNS = "Loc,Ground,Type,,Peril,Visibility\n0101,Forest,Town,Ford,Grim,Famous\n0102,Fen,Lair,,2,no"

FORMATS = {
    "a key and tables": _plain(_KEY_AND_TABLES, {}, {}),
    "said to be tables": _plain(
        "Marsh\nd% Met\n01-50 2d4 eels,\nsome large\n51-00 A hag", {}, {}, kind=FileKind.TABLES
    ),
    "said to be weather": _plain("d6,Summer,Winter\n1-4,Hot,Sleet +3\n5+,Hail,Fog", {}, {}, kind=FileKind.DECK),
    "a folder": _plain(_KEY_AND_TABLES, {}, {})._replace(read=_read_as_a_folder),
    "their columns": _plain(_THEIR_COLUMNS, {}, {})._replace(read=_read_as_explained),
    "key": _plain(
        'hex,x,y,terrain,road_to,danger,site,notes,fog\n0101,1,1,Forest,0102,1,"A, b","C\nd",seen\n2.3,,,Town',
        {
            "far apart": lambda: "hex,terrain\n-99999.-99999,Hills\n99999.99999,Hills",
            "one long line": lambda: "hex," * 500_000,
            "a wide head": lambda: ("hex," * 1000 + "\n") * 100,
            "one hex, many sites": lambda: "hex,site\n" + "".join(f"0101,S{n}\n" for n in range(20_000)),
            "a run of accents in a heading": lambda: "hex,a" + _ACCENTS,
        },
        {
            "250,000 hexes": lambda: "hex,terrain,site\n" + "".join(f"{c}.{r},Hill,S{c} {r}\n" for c, r in _grid()),
            "250,000 labels": lambda: "hex,terrain\n" + "".join(f"{c}.{r},Hill {c} {r}\n" for c, r in _grid()),
            "a run of accents": lambda: "hex,terrain\n0101,a" + _ACCENTS * 2,
            "a million junk rows": lambda: "hex,terrain\n" + "?\n" * 1_000_000,
            "millions of junk rows": lambda: "hex,terrain\n" + "?\n" * 3_900_000,
            "50 MB of commas": lambda: "hex,terrain\n0101,Hills" + "," * 50_000_000,
            "50 MB of short cells": lambda: "hex,terrain\n" + ("ab," * 999 + "\n") * 17_000,
            "50 MB of words": lambda: "hex,terrain\n0101," + "ab " * 17_000_000,
        },
    ),
    "secrets": _plain(
        'hex,terrain,site,Known?,secret,GM only,tags,players\n2.02,Hidden town,**A** (b) - c,✅,"Yes, d",E,f,G %%h%%\n'
        "2.1,Hill,[[I|J]],No,K is l m.,x,secret,N (GM: o)",
        {
            **{
                f"a run of {mark}": lambda mark=mark: f"hex,site,secret,players,tags\n0101{f',{mark * 60_000}' * 4}"
                for mark in ("(", "[[", "_", "%% ", "<!-", "gm ", "a: ", ". ", "*", "Hidden ", "(GM)")
            },
            "nested names": lambda: "hex,site\n" + f"0101,{'(' * 140}a{')' * 140}\n" * 2000,
            "many columns of secrecy": lambda: "hex,site" + ",Known?" * 498 + ("\n0101,A" + ",no" * 498) * 100,
        },
        {
            "250,000 hidden sites": lambda: (
                "hex,site,visibility\n" + "".join(f"{c}.{r},**S{c}** (a {r}),Concealed\n" for c, r in _grid())
            ),
            "millions of verdicts": lambda: "hex,site" + ",Known?" * 498 + ("\n0101,A" + ",no" * 498) * 30_000,
        },
    ),
    "markdown": _plain(
        "# A\n\n| hex | site |\n|---|:-:|\n| **0101** | [[B|C]]<br>D \\| E |\n\n> | d4 | F |\n> |-|-|\n> | 1 | G |",
        {
            "many tables": lambda: "".join(f"| hex | a{n} |\n|-|-|\n| 0101 |\n\n" for n in range(5000)),
            "many titles": lambda: "# Secret\nA\n---\n" * 5000 + "\n|hex|\n|-|\n|0101|",
            "deep quotes": lambda: "|hex|\n|-|\n|0101|\n" + ">" * 100_000,
            "a run of brackets": lambda: "|hex|\n|-|\n|" + "[[" * 100_000,
            "wide and short": lambda: ("|hex" * 2000 + "\n" + "|-" * 2000 + "\n" + "0101\n" * 40 + "\n") * 60,
        },
        {
            "as many cells as allowed": lambda: "|hex|\n|-|\n" + "|0101|\n" * 99_000,
            "50 MB of one line": lambda: "|hex|\n|-|\n|0101|\n\n" + "ab " * 17_000_000,
        },
    ),
    "lines of prose": _plain(
        "0101 A mill. It is haunted.\nStill.\n- **0102** - The ford",
        {"a run of stars": lambda: "0101 A mill.\n" + "*" * 200_000},
        {"a million lines": lambda: "0101 A mill.\n" * 1_000_000},
        kind=FileKind.MAP,
    ),
    "bare names": _plain("- Ash\n2. **Bryn** (a spy)\nPorter (2)", {}, {}, kind=FileKind.PARTY),
    "scores": _plain("name,Constitution,Passive Perception,stealth\nAsh,10,15,12 (+2)\nBryn,14 (+2),+1,", {}, {}),
    "party": _plain(
        "name,kind,survival,proficient,gold,food,exhaustion\nAsh,animal,+5,stealth,3,2,1\nBryn,,1,,",
        {"200 members": lambda: "name,gold\n" + "".join(f"M{n},1000000\n" for n in range(200))},
        {},
    ),
    "text-mapper": _plain(
        'option horizontal\n0101 hill keep "A"\n02.02 sea\n0101-0303 road "B"\nhill attributes fill="red"',
        {
            "a far road": lambda: "0101 hill\n" + "1.1-99999.99999 road\n" * 100,
            "a run of spaces": lambda: "0101 hill\n0102 hill\n0103" + " " * 200_000 + "1",
            "a run of fences": lambda: "```text-mapper\n" * 50_000,
        },
        {
            "250,000 hexes": lambda: "".join(f"{c}.{r} hill\n" for c, r in _grid()),
            "one hex, over and over": lambda: "0101 hill\n" * 3_900_000,
            "50 MB of words": lambda: "0101 " + "ab " * 17_000_000,
        },
    ),
    "perilous-shores": _plain(
        json.dumps(files.SHORES),
        {"deep": lambda: '{"hexes":' + "[" * 900 + "]" * 900 + "}"},
        {
            "250,000 hexes": lambda: json.dumps(
                files.SHORES | {"hexes": {f"q{c}_r{r}": {"q": c, "r": r} for c, r in _grid()}}
            ),
            "50 MB of words": lambda: json.dumps(files.SHORES).replace("rocks", "ab " * 17_000_000),
            "50 MB of lists": lambda: '{"hexes":[' + "[[]]," * 10_000_000 + "1]}",
        },
    ),
    "characters": _plain(
        json.dumps({"characters": [{"name": "Ila", "attributes": _SHEET}]}),
        {"a crowd": lambda: json.dumps({"characters": [{"name": f"M{n}", "attribs": _SHEET} for n in range(5000)]})},
        {
            "a million nobodies": lambda: '{"characters":[' + "{}," * 1_400_000 + "{}]}",
            "50 MB of nobodies": lambda: '{"characters":[' + "{}," * 17_000_000 + "{}]}",
        },
    ),
    "wxx": _plain(
        files.worldographer_xml(_DRAWINGS, size=2),
        {
            "a far road": lambda: files.worldographer_xml(_DRAWINGS.replace('x="500"', 'x="1e15"')),
            "deep": lambda: files.worldographer_xml(_DRAWINGS.replace("Den", "<a>" * 200_000 + "</a>" * 200_000)),
        },
        {
            "250,000 hexes": lambda: files.worldographer_xml(size=500),
            "millions of tags": lambda: files.worldographer_xml("<a/>" * 3_900_000),
        },
        pack=lambda text: gzip.compress(text.encode("utf-16", "surrogatepass"), mtime=0),
    ),
    "xlsx": _format(
        {"xl/styles.xml": files.XLSX_STYLES} | files.xlsx_parts(_XLSX_ROWS, shared="Hills"),
        _zipped,
        {
            "declares a huge sheet": lambda: _sheet(_XLSX_ROWS).replace(">", '><dimension ref="A1:XFD1048576"/>', 1),
            "a far cell": lambda: _sheet(_XLSX_ROWS.replace("B3", "XFD1048576")),
            "a far cell outside a row": lambda: _sheet(_XLSX_ROWS + '<c r="XFD1048576"><v>1</v></c>'),
            "a far cell in a wrapper": lambda: f"<a>{_sheet(_XLSX_ROWS.replace('B3', 'CZ900000'))}</a>",
        },
        {
            "250,000 hexes": lambda: _sheet(files.xlsx_rows([_CELLS[0], *([f"{c}.{r}", "Hill"] for c, r in _grid())])),
            "the farthest cell allowed": lambda: _sheet(_XLSX_ROWS.replace("B3", "I1048576")),
        },
    ),
    "ods": _format(
        files.ods_parts(_ODS_HEAD),
        _zipped,
        {
            "declares a huge sheet": lambda: _repeated(1_000_000, 16_000),
            "tables within tables": lambda: _content("<table:table>" * 30_000 + _ODS_HEAD + "</table:table>" * 30_000),
        },
        {"one hex, over and over": lambda: _repeated(1_000_000, 2)},
    ),
}
