"""Headings and values that are read unaided, and those that the GM explains."""

import pytest

from hexmarch.engine.glossary import Glossary
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.roster_file import NO_PARTY
from hexmarch.engine.world import Site, SiteKind, Tier
from hexmarch.imports.reading import PartyImport, SourceFile, read_any, read_map
from hexmarch.imports.unclear_files import Headless
from tests.imports.files import SHEET, TERRAINS, map_of, party_of, places_of, upload, zipped


def answering(outline, glossary=None, **columns):
    glossary = glossary or Glossary()
    for column in outline.columns:
        if (name := column.label.strip('"').replace(" ", "_")) in columns:
            glossary = column.answered(glossary, columns[name])
    return glossary


def outlines_of(read, content):
    with pytest.raises(Headless) as refusal:
        read(content)
    return refusal.value.outlines


@pytest.mark.parametrize(
    ("row", "site"),
    [
        ("Ford,Town", Site("Ford", kind=SiteKind.SETTLEMENT)),
        ("The Heron,Roadside inn", Site("The Heron", kind=SiteKind.INN)),
        ("Ford,Ruined village", Site("Ford")),
        ("Warren,Lair", Site("Warren")),
        ("Deep,Secret city", Site("Deep", Tier.SECRET, SiteKind.SETTLEMENT)),
    ],
)
@pytest.mark.parametrize("heading", ["Type", "Site type", "Category"])
def test_a_sites_type_gives_its_kind(heading, row, site):
    assert places_of(f"Hex,Name,{heading}\n0101,{row}")["0101"].sites == (site,)


def test_a_type_that_stands_over_terrain_is_terrain():
    read = map_of("Hex,Type,Name\n0101,Forest,Mill\n0102,Swamp,")
    assert [place.terrain for place in read.chart.places.values()] == ["forest", "swamp"]
    assert "terrain" in read.given
    assert "terrain" not in map_of("Hex,Type\n0101,Forest\n0102,Swamp\n0103,Dragon lair").given


@pytest.mark.parametrize(
    ("said", "danger"), [("Safe", 0), ("**risky**", 1), ("DEADLY", 2), ("Deadly (2)", 2), ("1", 1)]
)
def test_danger_may_be_in_words(said, danger):
    read = map_of(f"Hex,Danger\n0101,{said}")
    assert [place.danger for place in read.chart.places.values()] == [danger]
    assert read.report.skipped == ()


def test_a_race_gives_trance_unless_the_row_says_otherwise():
    party = party_of("Name,Race,Trance\nA,Wood Elf,\nB,Half-elf,\nC,Drow,no\nD,Warforged,yes").roster.parties[NO_PARTY]
    assert [bool(member.fields.get("trance")) for member in party.members] == [True, False, False, True]


def test_a_villain_is_left_out_of_the_party_and_any_other_odd_kind_is_not():
    party = party_of("Name,Type\nAsh,Ranger\nGrik,Villain\nVex,Secret ally").roster.parties[NO_PARTY]
    assert [member.name for member in party.members] == ["Ash"]


def test_an_explained_heading_is_read_so_in_any_file():
    headed, _ = outlines_of(map_of, "Loc,Ground,Blurb\n0101,Forest,Pines sigh.")
    glossaries = {"map": answering(headed, Loc="hex", Ground="terrain", Blurb="players")}
    other = read_any(SourceFile("other.csv", b"BLURB,Loc\nReeds hiss.,0201"), TERRAINS, SHEET, glossaries=glossaries)
    assert other.outline.first_rows == ('0201 · for players "Reeds hiss."',)
    assert other.outline.doubts == ""


def test_an_answer_that_overrules_our_reading_holds_for_that_file_alone():
    key = "Hex,Site,Description,Visibility\n0101,Lair,A dragon sleeps.,no"
    glossaries = {"map": answering(map_of(key).outline, Description="players", Visibility="")}
    for name, players, tier in (("mine (2).csv", "A dragon sleeps.", Tier.OBVIOUS), ("other.csv", "", Tier.HIDDEN)):
        (place,) = read_map(SourceFile(name, key.encode()), TERRAINS, glossaries=glossaries).chart.places.values()
        assert (place.players, place.sites[0].tier) == (players, tier)


def test_a_column_said_to_be_about_secrecy_fails_closed():
    key = "Hex,Site,Heard\n0101,Mill,yes\n0102,Lair,\n0103,Well,rumour"
    glossaries = {"map": answering(map_of(key).outline, Heard="is_known")}
    tiers = [place.sites[0].tier for place in places_of(key, glossaries=glossaries).values()]
    assert tiers == [Tier.OBVIOUS, Tier.HIDDEN, Tier.HIDDEN]


def test_columns_with_no_headings_are_known_by_their_place_in_that_file():
    rows = "Ash,3,14\nBryn,5,8\n"
    unheaded, _ = outlines_of(party_of, rows)
    glossaries = {"party": answering(unheaded, Column_A="name", Column_B="food", Column_C="con_score")}
    read = read_any(upload(rows), TERRAINS, SHEET, glossaries=glossaries)
    assert isinstance(read, PartyImport)
    assert read.outline.first_rows == ("Ash · character · con +2 · food 3", "Bryn · character · con -1 · food 5")
    with pytest.raises(Headless):
        party_of("A spy,Ash,3,14\n", glossaries=glossaries)


@pytest.mark.parametrize(
    ("key", "word", "read_as"),
    [
        ("Hex,Danger\n0101,Grim", "deadly", "0101 · danger 2"),
        ("Hex,Road\n0101,Cobbled", "yes", "0101 · road"),
        ("Hex,Name,Type\n0101,Holt,Stronghold", "settlement", '0101 · obvious settlement "Holt"'),
        ("Hex,Site,Visibility\n0101,Holt,Famous", "obvious", '0101 · obvious site "Holt" · note "Visibility: Famous"'),
    ],
)
def test_an_explained_value_is_read_so(key, word, read_as):
    (odd,) = map_of(key).outline.odd_values
    read = map_of(key, glossaries={"map": odd.answered(Glossary(), word)})
    assert (read.outline.first_rows, read.outline.doubts, read.report.skipped) == ((read_as,), "", ())


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"\xac\xed\x00\x05sr", "Hexographer"),
        (b"%PDF-1.7", "a PDF"),
        (b"RIFF\x00\x01\x00\x00WEBP", "WebP picture is damaged"),
        (b"GIF89a", "a picture"),
        ('<?xml version="1.0"?>\n<svg/>', "a picture"),
        (r"{\rtf1 Wolves}", "rich text"),
        (zipped({"word/document.xml": ""}), "Word"),
        (zipped({"vault/0101.md": ""}), "Unzip"),
        ('<?xml version="1.0"?>\n<map version="1.10" tiledversion="1.10.2"/>', "Tiled"),
        ({"tiledversion": "1.10", "layers": []}, "Tiled"),
        ({"saveVersion": 9, "TerrainField": {}}, "Hexfriend"),
        ({"width": 9, "height": 9, "layers": []}, "Hex Kit"),
        ({"layout": "odd-r", "hexes": {"1": {"q": 0, "r": 0}}}, "HexJSON"),
    ],
    ids=lambda given: given if isinstance(given, str) and len(given) < 15 else "",
)
def test_a_format_that_is_not_read_is_named(content, named):
    with pytest.raises(Refusal, match=named):
        read_any(upload(content), TERRAINS, SHEET)
