"""Secrecy that is marked in a text, in a name, or by a title over the rows."""

import pytest

from hexmarch.engine.refusals import Refusal
from hexmarch.engine.world import Place, Road, Tier
from hexmarch.imports.reading import PartyImport, read_any
from hexmarch.imports.unclear_files import Unidentified
from tests.imports import files
from tests.imports.files import SHEET, TERRAINS, map_of, party_of, places_of, upload

OBVIOUS, HIDDEN, SECRET = Tier


def tiers(file, **options):
    return {site.name: site.tier for place in places_of(file, **options).values() for site in place.sites}


def names(file):
    return [member.name for member in party_of(file).roster.members]


def workbook(**sheets):
    parts = files.xlsx_parts(*map(files.xlsx_rows, sheets.values()))
    for number, name in enumerate(sheets, 1):
        parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(f"Sheet{number}", name)
    return files.zipped(parts)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        *(
            (f"A mill.{mark} cult", "A mill.")
            for mark in (
                *(" [Secret] The miller has a", " (GM only)", " {hidden}", " [Secret door]", " [GM info]", " 🔒"),
                *("\n> [!secret]\n>", "\n> [!gm]- Truth\n>", "\n> [!note] Secret\n>", "\n## Secrets\nA", " <secret>"),
                *(" GM only -", " GM only", " DM -", " Secret —", " SECRET", " Not for players.", " For the GM:"),
                *(" **Secret.**", " **Secret**", " *Hidden.*", " _Secret:_", " Secret door:", " Secret (DC 15):"),
                *(" The miller (secret) has a", "\nA vampire. (secret)\nA", " #secret", " GM's note"),
            )
        ),
        ("The miller leads a cult. (GM only)", ""),
        ("The miller leads a cult.\n[secret]", ""),
        ("A mill (GM: cult) by a pond.", "A mill by a pond."),
    ],
)
def test_what_a_mark_covers_is_cut_to_the_notes(text, told):
    read = map_of(f'hex,players\n0101,"{text}"')
    assert list(read.chart.places.values()) == [Place(players=told, notes=text)]
    assert "for the GM" in read.report.veiled[0]


@pytest.mark.parametrize(
    "text",
    ["Hidden among reeds is a mill.", "A mill, half hidden. It is no secret.", "Secret-keepers (monks) pray here."],
)
def test_a_word_in_a_sentence_is_no_mark(text):
    assert places_of(f'hex,players\n0101,"{text}"')["0101"] == Place(players=text)


@pytest.mark.parametrize(
    ("entry", "name", "tier"),
    [
        *((entry, "Lich Lair", SECRET) for entry in ("SECRET Lich Lair", "Lich Lair SECRET")),
        *((f"Lich Lair{rest}", "Lich Lair", HIDDEN) for rest in (" (DC 15 to find)", " DC 15", " - search to find")),
        *((name, name, HIDDEN) for name in ("Hidden bandit camp", "Hidden Bandit Camp", "Hidden Cave", "A hidden pit")),
        ("Secret Lair", "Secret Lair", SECRET),
        *((name, name, OBVIOUS) for name in ("Hidden Orchard", "HIDDEN HARBOUR", "Tower of Secrets", "Search Hill")),
        ("Cliff (DC 15 to climb)", "Cliff", OBVIOUS),
    ],
)
def test_a_name_may_say_that_its_site_is_not_obvious(entry, name, tier):
    file = f"hex,site\n0101,{entry}"
    assert tiers(file) == {name: tier}
    assert bool(map_of(file).report.veiled) == (tier is not OBVIOUS)


@pytest.mark.parametrize("heading", ["On map", "On the players' map?", "Marked", "Map"])
def test_a_site_that_is_not_on_the_map_is_hidden(heading):
    assert tiers(f"hex,site,{heading}\n0101,Mill,yes\n0102,Lair,no") == {"Mill": OBVIOUS, "Lair": HIDDEN}


def test_a_column_of_pictures_hides_nothing():
    assert tiers("hex,site,Map\n0101,Mill,mill.png") == {"Mill": OBVIOUS}


def markdown(*sections):
    return "".join(
        f"{title}\n\n| Hex | Site |\n|-|-|\n| 010{n} | S{n} |\n\n" for n, title in enumerate(sections, start=1)
    )


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (markdown("# Vale", "# Secret locations (GM only)", "## North", "# Coast"), [OBVIOUS, SECRET, SECRET, OBVIOUS]),
        (markdown("Hidden sites\n---", "Coast\n---", "**GM only**", "More:"), [HIDDEN, OBVIOUS, SECRET, SECRET]),
        (markdown("# Hidden Valley\nMuch is hidden in these woods.", "> [!secret]"), [OBVIOUS, SECRET]),
        ("SECRET SITES - GM ONLY\nhex,site\n0101,A", [SECRET]),
        ("Please do not show this to the players, as it will spoil the game.\nhex,site\n0101,A", [HIDDEN]),
        ("GM's key to the Hidden Valley\nhex,site,secret\n0101,A,\nhex,site,secret\n0102,B,", [OBVIOUS, OBVIOUS]),
        (
            "hex,site\n0101,A\nSECRET LOCATIONS,,\n0102,B\nNorth\n0103,C\n,Public sites\n0104,D",
            [OBVIOUS, SECRET, SECRET, OBVIOUS],
        ),
        ("hex,site,notes\n0101,A,\n,,There is a secret door here.\n0102,B,", [OBVIOUS, OBVIOUS]),
        (workbook(Secrets=[["hex", "site"], [101, "A"]]), [SECRET]),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_title_keeps_the_sites_under_it(file, expected):
    assert list(tiers(file).values()) == expected


def test_a_title_keeps_texts_and_ways_too_and_the_report_names_it():
    read = map_of("GM only\nhex,terrain,road,site,players\n0101,Hills,trail,Lair,Bones.")
    [place] = read.chart.places.values()
    assert (place.terrain, place.road, place.players, place.notes) == ("hills", Road.NONE, "", "Road: trail\nBones.")
    assert ['under "GM only"' in line for line in read.report.veiled] == [True] * 3
    assert read.report.to_learn == ()


@pytest.mark.parametrize(
    ("file", "label"),
    [
        ("hex,terrain,notes,players\n0101,Forest,The miller is kind, but a vampire,A mill.", "Forest"),
        ("hex,terrain,notes,site\n0101,Forest,The miller is kind, but a vampire,", "Forest"),
        ("hex,notes,terrain\n0101,The miller is kind, but a vampire,Forest", ""),
        ("|hex|notes|players|\n|-|-|-|\n|0101|The miller is kind | but a vampire||", ""),
    ],
)
def test_a_row_with_too_many_cells_gives_the_players_nothing(file, label):
    read = map_of(file)
    [place] = read.chart.places.values()
    assert (place.label, read.report.to_learn) == (label, ())
    assert "The miller is kind, but a vampire" in place.notes
    assert "more cells than there are headings" in read.report.veiled[0]


def test_the_same_holds_for_named_columns_but_not_for_a_separator_that_ends_every_row():
    assert tiers("0101,a,Mill\n0102,kind, Vampire,Well", columns=["hex", "notes", "site"]) == {"Mill": OBVIOUS}
    assert tiers("hex,site\n0101,A,\n0102,B,\n0103,C,") == dict.fromkeys("ABC", OBVIOUS)


@pytest.mark.parametrize("cell", ["0105, 0106", "0105,0106", "105, 106", "1105, 1106, 1107"])
def test_two_hexes_in_a_cell_are_not_one(cell):
    read = map_of(f'hex,site\n"2, 3",Mill\n"{cell}",Lake')
    assert list(map(str, read.chart.places)) == ["0203"]
    assert "several hexes" in read.report.skipped[0]


def people(**sections):
    return "".join(f"# {title}\n| Name | Stealth |\n|-|-|\n| {name} | 1 |\n\n" for title, name in sections.items())


@pytest.mark.parametrize(
    "file",
    [
        people(Party="Ash", Villains="Lich", Hirelings="Bryn"),
        people(Villains="Lich", Vale="Ash", Townsfolk="Reeve", Mounts="Bryn"),
        "name,stealth\nAsh,1\nBryn\nVillains,\nLich,9",
        "name,stealth\nAsh,1\nSECRET ALLIES\nLich,9\nParty\nBryn (secret heir)",
        "notes,name\n,Ash\nkind, Lich,Cor\n,Bryn",
        workbook(NPCs=[["name", "stealth", "con"], ["Lich", 1, 1]], Us=[["name", "stealth"], ["Ash", 1], ["Bryn", 1]]),
        "Name,Character Name\nJim,Ash\nSam,\nLee,Bryn",
        "Name,Character\nJim,Ash\nLee,Bryn",
        "Name,PC,Character\nAsh,yes,kind but vain\nBryn,no,grim",
    ],
    ids=lambda file: ascii(file[:30]),
)
def test_only_the_travellers_join_the_party(file):
    assert names(file) == ["Ash", "Bryn"]


def test_a_private_is_a_member():
    assert names("Private Hudson\nAsh") == ["Private Hudson", "Ash"]


def test_a_list_of_villains_alone_is_refused_by_its_title():
    with pytest.raises(Refusal, match='under "Villains"'):
        party_of(people(Villains="Lich"))


@pytest.mark.parametrize("headings", ["AC,HP", "Armor Class,Level", "Size,XP"])
def test_a_bestiary_is_a_party_only_if_the_gm_says_so(headings):
    file = f"Name,{headings},Perception,Stealth\nGoblin,15,7,-1,6\nLich,17,135,9,3"
    with pytest.raises(Unidentified):
        read_any(upload(file), TERRAINS, SHEET)
    assert names(file) == ["Goblin", "Lich"]


@pytest.mark.parametrize("heading", ["Player", "Class", "Rations"])
def test_a_party_may_list_its_armour(heading):
    assert isinstance(read_any(upload(f"Name,AC,HP,Stealth,{heading}\nAsh,15,7,1,2"), TERRAINS, SHEET), PartyImport)
