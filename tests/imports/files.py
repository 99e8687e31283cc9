"""Builds small files of each format, and reads them with the built-in terrains."""

import gzip
import io
import json
import tomllib
from importlib.resources import files
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec

from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.rules import Terrain
from hexmarch.imports.reading import SourceFile, read_map, read_party

_PACK = tomllib.loads((files("config") / "packs" / "terrains.toml").read_text(encoding="utf-8"))
SHEET = PROCEDURES["verdigras"].sheet
TERRAINS = msgspec.convert(_PACK["terrains"], dict[str, Terrain])


def upload(content):
    if isinstance(content, dict):
        content = json.dumps(content)
    return SourceFile("mine", content.encode("utf-8") if isinstance(content, str) else content)


def map_of(content, **options):
    return read_map(upload(content), TERRAINS, **options)


def party_of(content, **options):
    return read_party(upload(content), SHEET, **options)


def places_of(content, **options):
    return {str(hex): place for hex, place in map_of(content, **options).chart.places.items()}


def zipped(parts):
    """Undated, because tests are named by these bytes, and every worker must give them the same names."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, text in parts.items():
            archive.writestr(ZipInfo(name), text, ZIP_DEFLATED)
    return file.getvalue()


def xlsx_rows(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c t="b"><v>{value:d}</v></c>' if isinstance(value, bool) else f"<c><v>{value}</v></c>"

    return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def xlsx_parts(*sheets, shared=""):
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbers = range(1, len(sheets) + 1)
    names = "".join(f'<sheet name="Sheet{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(f'<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers)
    book = f'<Relationship Id="r0" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    return {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
    } | {
        f"xl/worksheets/{n}.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        for n, rows in enumerate(sheets, 1)
    }


XLSX_STYLES = (
    '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00.00"/></numFmts>'
    '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>'
)


def xlsx(*sheets):
    return zipped(xlsx_parts(*map(xlsx_rows, sheets)))


def ods_rows(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        if isinstance(value, bool):
            return f'<table:table-cell office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    return "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)


def ods_parts(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Key">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>",
    }


def ods(rows):
    return zipped(ods_parts(ods_rows(rows)))


def worldographer_xml(body="", orientation="COLUMNS", size=5, tile="7\t1\t0\t0\t0\tZ"):
    tiles = ("<tilerow>\n" + f"{tile}\n" * size + "</tilerow>") * size
    return (
        f"<?xml version='1.1' encoding='utf-16'?><map hexOrientation=\"{orientation}\">"
        "<terrainmap>Blank\t0\tClassic/Hills Forest Mixed\t7</terrainmap>"
        f'<tiles viewLevel="WORLD">{tiles}</tiles>{body}</map>'
    )


def wxx(*args, **options):
    return gzip.compress(worldographer_xml(*args, **options).encode("utf-16"))


def attribs(**values):
    return [{"name": name, "current": value, "max": ""} for name, value in values.items()]


SHORES = {
    "name": "Tern Sound",
    "layout": "even-r",
    "hexes": {
        "q0_r0": {"q": 0, "r": 0, "terrain": "water"},
        "q1_r0": {"q": 1, "r": 0, "terrain": "forest-dark", "danger": {"name": "Eel Pit"}},
        "q0_r1": {"q": 0, "r": 1},
        "q1_r1": {"q": 1, "r": 1, "terrain": "rocks", "town": {"name": "Kelp", "type": "village", "info": "Spies"}},
        "q2_r1": {"q": 2, "r": 1, "terrain": "forest-light"},
    },
    "roads": {"a": ["q0_r1", "q1_r1"]},
    "rivers": {"b": {"parent": None, "channel": ["q1_r0:q2_r1", "q1_r1:q2_r1", "q2_r1:q1_r2"]}},
    "features": [{"name": "Tern Wood", "hexes": ["q1_r0", "q2_r1"]}],
}
