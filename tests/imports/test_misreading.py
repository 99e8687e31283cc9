"""A file is read for what it is, or not at all."""

import pytest

from hexmarch.engine.procedures.sheet_parts import CON
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.world import Place, Site
from hexmarch.imports.markdown import MAX_PIECES
from hexmarch.imports.random_tables.reading import TablesImport
from hexmarch.imports.reading import read_any
from hexmarch.imports.unclear_files import FileKind, Unidentified
from tests.imports import files
from tests.imports.files import SHEET, SHORES, TERRAINS, attribs, map_of, ods, party_of, places_of, upload, wxx, xlsx
from tests.imports.test_drawn_maps import feature
from tests.memory_game import SCENARIOS


def sample(name):
    return (SCENARIOS / "files" / name).read_bytes()


def names(file):
    return [member.name for member in party_of(file).roster.members]


@pytest.mark.parametrize(
    "file",
    [
        sample("parties/regions-not-a-party.csv"),
        "Name,GP\nRope,1",
        "Name,CR,Stealth\nWolf,1,4",
        "Key,Description\n1,Guard room",
        "name\nAsh",
    ],
    ids=lambda file: ascii(file[:20]),
)
def test_what_is_not_plain_is_not_taken(file):
    with pytest.raises(Unidentified):
        read_any(upload(file), TERRAINS, SHEET)


@pytest.mark.parametrize(
    "file", [sample("tables/d100.txt"), sample("tables/name-and-number.csv"), "01-50 forest\n51-00 hills"]
)
def test_a_table_to_roll_on_is_no_map_and_no_party(file):
    assert isinstance(read_any(upload(file), TERRAINS, SHEET), TablesImport)


@pytest.mark.parametrize("file", ["name\nAsh\nBryn", "Ash\nBryn\n", "Our party\n\n- Ash\n- Bryn", "1. Ash\n2. Bryn"])
def test_bare_names_come_in_as_a_party(file):
    read = read_any(upload(file), TERRAINS, SHEET, kind=FileKind.PARTY)
    assert [member.name for member in read.roster.members] == ["Ash", "Bryn"]


def test_lines_of_prose_said_to_be_a_map_are_notes():
    read = map_of('0101 Open fields. He hides the "Crown".\nUnder the barn.\n0102 ruined tower')
    assert list(read.chart.places.values()) == [
        Place(notes='Open fields. He hides the "Crown".\nUnder the barn.'),
        Place(notes="ruined tower"),
    ]
    assert read.given == {"notes"}


@pytest.mark.parametrize("read", [map_of, party_of])
@pytest.mark.parametrize("name", ["tables/d100.txt", "keys/hexjson.json"])
def test_saying_so_does_not_make_a_map_or_a_party(read, name):
    with pytest.raises(Refusal, match=r"no header|HexJSON"):
        read(sample(name))


def test_lower_case_phrases_are_notes_though_they_speak_of_terrain():
    read = map_of("0101 haunted forest\n0102 swamp hag lair")
    assert list(read.chart.places.values()) == [Place(notes="haunted forest"), Place(notes="swamp hag lair")]


def test_prose_among_text_mapper_lines_is_skipped():
    read = map_of("0101 hill\n0102 sea\n0103 grass\n0102 A tower in the forest.")
    assert [place.label for place in read.chart.places.values()] == ["hill", "sea", "grass"]
    assert "Line 4" in read.report.skipped[0]


def test_a_markdown_table_ends_where_markdown_says():
    read = map_of(sample("keys/key-then-table.md"))
    assert list(map(str, read.chart.places)) == ["0101", "0102"]
    assert read.report.skipped == ("Row 10: another table begins here, and is no part of this one.",)
    assert names(sample("parties/overview.md")) == ["Wren", "Tobb"]


def test_markdown_tables_with_the_same_headings_are_one_key():
    table = "| Hex | Site | Notes |\n|---|---|---|\n| **{}** | [[a|Mill]]<br>Well | a \\| b |\n"
    places = places_of(
        "text\n\n" * 200 + table.format("0101") + "| d4 | Foe |\n|---|---|\n| 1 | Orc |\n\n" + table.format("0102")
    )
    assert places == dict.fromkeys(["0101", "0102"], Place(sites=(Site("Mill"), Site("Well")), notes="a | b"))


def test_markdown_has_its_limit():
    with pytest.raises(Refusal, match="300,000 lines and cells"):
        map_of("|hex|\n|-|\n" + "0101\n" * MAX_PIECES)


def test_a_table_to_roll_on_below_a_key_gives_no_hexes():
    assert list(places_of("hex,site\n0101,Mill\n\nMonsters\nd4,Foe\n1,Wolves\n2,Orcs")) == ["0101"]


@pytest.mark.parametrize(
    ("heading", "cells", "modifiers"),
    [
        ("Constitution", "10 8", [0, -1]),
        ("Constitution", "15 +1", [2, 1]),
        ("Constitution", "2 0", [2, 0]),
        ("CON", "10 9", [0, -1]),
        ("Con (score)", "4 5", [-3, -3]),
        ("CON", "12(+1) 9(-1)", [1, -1]),
        ("con", "3 5", [3, 5]),
        ("con", "+10 8 -1", [10, 8, -1]),
        ("con", "10 1", [10, 1]),
        ("Con mod", "8 3", [8, 3]),
        ("Con (save)", "5 7", [0, 0]),
    ],
)
def test_constitution_is_a_modifier_however_it_is_given(heading, cells, modifiers):
    rows = "".join(f"M{number},{cell}\n" for number, cell in enumerate(cells.split()))
    assert [CON.of(member) for member in party_of(f"name,{heading}\n{rows}").roster.members] == modifiers


@pytest.mark.parametrize(
    ("file", "bonuses"),
    [
        ("name,Perception (passive)\nA,15", [5]),
        ("name,Passive Wisdom (Perception)\nA,9", [-1]),
        ("name,Passive Perception,Perception\nA,20,5\nB,12,", [5, 2]),
        ("name,perception\nA,15\nB,9", [5, -1]),
        ("name,perception\nA,12\nB,3", [12, 3]),
        ("name,perception\nA,+12\nB,10", [12, 10]),
        ({"name": "A", "attribs": attribs(passive_wisdom=15)}, [5]),
    ],
)
def test_a_passive_score_becomes_a_bonus(file, bonuses):
    read = party_of(file)
    assert ([member.bonus("perception") for member in read.roster.members], "perception" in read.roster.given) == (
        bonuses,
        True,
    )


def test_a_modifier_among_scores_is_passed_over():
    read = party_of("name,con\nA,14\nB,1")
    assert [member.fields for member in read.roster.members] == [{"con": 2}, {}]
    assert read.report.skipped[0].startswith('Row 3: con_score is "1"')


@pytest.mark.parametrize("file", ["name\nALL", "name\n**all**", {"name": "All", "attribs": attribs(pb=2)}])
def test_no_member_is_named_all(file):
    with pytest.raises(Refusal, match="whole party"):
        party_of(file)


def shown_with_two_decimals():
    rows = files.xlsx_rows([["hex"]]) + '<row><c s="1"><v>2.1</v></c></row>'
    yield files.zipped(files.xlsx_parts(rows) | {"xl/styles.xml": files.XLSX_STYLES})
    rows = files.ods_rows([["hex"], [2.1]]).replace('"2.1"/>', '"2.1"><text:p>02.10</text:p></table:table-cell>')
    yield files.zipped(files.ods_parts(rows))


@pytest.mark.parametrize("book", list(shown_with_two_decimals()), ids=["xlsx", "ods"])
def test_a_cell_is_read_as_it_is_shown(book):
    assert list(places_of(book)) == ["0210"]


@pytest.mark.parametrize("save", [xlsx, ods, lambda rows: "\n".join(str(row[0]) for row in rows)])
@pytest.mark.parametrize(
    ("numbers", "hexes"),
    [([2.02, 2.1], "0202 0210"), ([2.1, 2.2, 2.9, 2.1, 2.11], "0201 0202 0209 0210 0211"), ([2.1, 3.4], "0201 0304")],
)
def test_a_lost_zero_is_told_from_its_column(save, numbers, hexes):
    assert list(places_of(save([["hex"], *([number] for number in numbers)]))) == hexes.split()


def test_a_number_that_may_be_either_row_is_refused_by_its_cell():
    with pytest.raises(Refusal, match=r"cell B3 holds the number 2\.1"):
        map_of(xlsx([["site", "hex"], ["Mill", 3.14], ["Well", 2.1]]))


def test_a_perilous_shores_town_is_no_region():
    listed = [{"name": "Kelp", "hexes": ["q1_r1"]}, {"name": "Eel Pit", "hexes": ["q1_r0"]}]
    places = places_of(SHORES | {"features": [*SHORES["features"], *listed]})
    assert (places["0101"].region, places["0100"].region) == ("", "Tern Wood")


def test_a_worldographer_note_follows_its_feature_and_an_icon_is_plainly_named():
    bridge = feature("Classic/Symbol Bridge", 150, 450).replace("<feature ", '<feature uuid="u" ')
    places = places_of(wxx(bridge + '<notes><note key="WORLD,150,150" parent="u" title="Troll"/></notes>'))
    assert (places["0000"].notes, places["0001"].notes, places["0001"].sites) == ("", "Troll", (Site("Bridge"),))


def test_a_text_mapper_label_that_only_names_the_terrain_is_no_site():
    places = places_of(
        '0101 green grass "grassland"\n0102 forest cave "Forest"\n0103 tundra "tundra"\n0104 forest "Deep Forest"'
    )
    assert [place.sites for place in places.values()] == [(), (Site("Cave"),), (), (Site("Deep Forest"),)]


@pytest.mark.parametrize(
    ("name", "encoding", "shown"), [("Łódź", "cp1250", "£ódŸ"), ("Мост", "cp1251", "Ìîñò"), ("Мост", "utf-8", "Мост")]
)
def test_the_report_shows_text_that_a_wrong_code_page_would_garble(name, encoding, shown):
    for read in (
        map_of(f"hex,notes\n0101,Old {name}\n".encode(encoding)),
        party_of(f"name\n{name}\n".encode(encoding)),
    ):
        assert f"spelling of: {shown}." in read.report.lines()[1]
