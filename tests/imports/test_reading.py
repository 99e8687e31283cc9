import gzip
import json
import re

import pytest

from hexmarch.engine.refusals import Refusal
from hexmarch.imports.reading import MAX_BYTES, MapImport, PartyImport, SourceFile, load, read_any
from tests.imports import files
from tests.imports.files import SHEET, SHORES, TERRAINS, map_of, party_of, upload, wxx, xlsx, zipped


def any_of(content):
    return read_any(upload(content), TERRAINS, SHEET)


def test_load_gives_a_file_by_name(tmp_path):
    (tmp_path / "vale.csv").write_bytes(b"hex")
    assert load(tmp_path / "vale.csv") == SourceFile("vale.csv", b"hex")


def test_load_refuses_what_is_missing_or_too_large(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    for path, cause in ((tmp_path / "gone", "Cannot read"), (tmp_path / "huge", "50 MB")):
        with pytest.raises(Refusal, match=cause):
            load(path)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("hex,name\n0101,Mill", MapImport),
        ("name,survival,food,hex\nAsh,5,2,0101", PartyImport),
        ("name,move\nAsh,90", PartyImport),
        ("0101 forest", MapImport),
        (SHORES, MapImport),
        ({"name": "Ila", "attribs": files.attribs(stealth_bonus=1)}, PartyImport),
    ],
)
def test_a_map_is_told_from_a_party_by_its_contents(content, kind):
    assert isinstance(any_of(content), kind)


def test_one_workbook_may_hold_both():
    book = xlsx([["name", "food"], ["Ash", 1]], [["hex", "terrain"], [101, "Forest"]])
    assert party_of(book).roster.members[0].name == "Ash"
    assert map_of(book).report.format == 'workbook, sheet "Sheet2"'


def test_a_party_given_as_a_map_and_the_reverse_are_named():
    with pytest.raises(Refusal, match="looks like a party"):
        map_of("name,food\nAsh,1")
    with pytest.raises(Refusal, match="looks like a map"):
        party_of("hex,terrain,name\n0101,Forest,Mill")


def test_a_workbooks_error_is_reported_as_it_is_shown():
    rows = files.xlsx_rows([["hex", "danger"]]) + '<row><c><v>1</v></c><c t="e"><v>#REF!</v></c></row>'
    assert 'danger is "#REF!"' in any_of(zipped(files.xlsx_parts(rows))).report.skipped[0]


def repeated_ods(rows, columns):
    row = files.ods_rows([["hex"]]).replace("<table:table-row", f'<table:table-row table:number-rows-repeated="{rows}"')
    return zipped(files.ods_parts(row.replace(" office:", f' table:number-columns-repeated="{columns}" office:')))


REFUSED = {
    "empty": lambda: " \n",
    "holds no hexes": lambda: "hex,terrain\n",
    "not plainly": lambda: "Dear diary, today we walked.",
    "web page": lambda: "<!DOCTYPE html><html>Sign in</html>",
    "picture": lambda: b"\x89PNG\r\n",
    "old .xls": lambda: b"\xd0\xcf\x11\xe0\xa1",
    "not a workbook": lambda: zipped({"any/document.xml": "<document/>"}),
    "cut short": lambda: wxx()[:60],
    "damaged at": lambda: wxx(tile="3"),
    "not a Worldographer": lambda: "<?xml version='1.0'?><rss/>",
    "JSON is damaged": lambda: json.dumps(SHORES)[:40],
    "neither": lambda: {"macros": []},
    "too deeply": lambda: '{"hexes":' + "[" * 1_000_000,
    "DOCTYPE": lambda: gzip.compress(b'<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>'),
    "50 MB": lambda: gzip.compress(bytes(MAX_BYTES // 50)) * 51,
    "once unpacked": lambda: zipped({"content.xml": bytes(MAX_BYTES + 1)}),
    "50 MB, once": lambda: zipped(files.xlsx_parts('<row><c t="s"><v>0</v></c></row>' * 600, shared="a" * 100_000)),
    "limit of 50 MB": lambda: repeated_ods(1_000_000, 16_000),
    "stray cell": lambda: zipped(files.xlsx_parts('<row><c><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>')),
    "250,000 hexes": lambda: wxx(size=501),
    "limit of 250,000": lambda: "hex\n" + "".join(f"{col}.{row}\n" for col in range(500) for row in range(501)),
    "lines": lambda: "hex" + "\n" * 5_000_000,
    "far beyond the map": lambda: "0101 hill\n1.1-99999.99999 road",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_by_name_and_cause(cause):
    with pytest.raises(Refusal, match=f"^mine.*{re.escape(cause)}"):
        any_of(REFUSED[cause]())
