import pytest
from msgspec.structs import replace

from hexmarch.engine.procedures.sheet_parts import MOVE, TRANCE
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.roster import FOOD, GOLD, WATER, Kind, Member
from hexmarch.engine.roster_file import NO_PARTY
from hexmarch.imports.unclear_files import Headless
from tests.imports.files import attribs, party_of, xlsx

CLEAN = "name,survival,stealth,proficient,trance,move,food\nZoë,5,-1,survival,yes,90,3\nBryn,0,2,,,,0\n"
ELF = attribs(
    survival_bonus="5",
    stealth_bonus=-1,
    survival_prof="(@{pb}*@{survival_type})",
    stealth_prof="0",
    constitution_mod=2,
    race="Wood Elf",
    speed="35 ft.",
    exhaustion_level="1",
    npc="0",
    repeating_inventory_a_itemname="Rations (1 day)",
    repeating_inventory_a_itemcount="4",
    repeating_inventory_b_itemname="Iron ration",
    repeating_inventory_c_itemname="Scroll of Restoration",
)


def test_every_column_is_read():
    party = party_of(
        "name,kind,survival,perception,stealth,cooking,con,proficient,trance,move,food,water,"
        "food_need,water_need,exhaustion,provisions,gold\n"
        'Ash,hireling,5,1,0,-2,1,"Survival, Athletics and cooking",x,90,3,4,0,2,2,1,"1,200"\n'
        "Mule,animal,,,,,,,,,,,,,,2,5\n"
    ).roster.parties[NO_PARTY]
    assert party.members[0] == Member(
        "Ash",
        Kind.HIRELING,
        skills={"survival": 5, "perception": 1, "stealth": 0, "cooking": -2},
        proficient=frozenset({"survival", "cooking"}),
        fields={"con": 1, "trance": True, "move": 90},
        needs={FOOD: 0, WATER: 2},
        pack={FOOD: 3, WATER: 4},
        counts={"exhaustion": 2},
    )
    assert party.pool == {"provisions": 3, GOLD: 1205}
    assert party.tracked == {FOOD, WATER, GOLD}


def test_only_the_columns_that_are_there_are_tracked_and_given():
    read = party_of("Name,Rations,Class\nAsh,,Ranger")
    assert (read.roster.parties[NO_PARTY].tracked, read.roster.given) == ({FOOD}, {"name", "food"})
    assert read.report.lines() == [
        "Read 1 member (CSV).",
        "Columns:",
        '  "Name" → name',
        '  "Rations" → food',
        '  "Class" → not read',
        "Members, as the players will see them:",
        "  Ash",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("5,-1,survival,yes,90", "+5,−1,Survival,TRUE,90'"),
        CLEAN.replace("name,survival,stealth", "Character,Survival Bonus,STEALTH_MOD"),
        f"Our party\n\n{CLEAN}\nTotal,,,,,,3\n,5,1\nLast updated: Tuesday\n",
        f"```\n{CLEAN}```\n",
        CLEAN.replace("Bryn", CLEAN.splitlines()[0].upper() + "\nBryn"),
        xlsx([CLEAN.split()[0].split(","), ["Zoë", 5, -1, "survival", True, 90, 3], ["Bryn", 0, 2]]),
    ],
    ids=lambda saved: ascii(saved[:30]),
)
def test_a_file_as_people_save_it_gives_the_same_party(saved):
    assert party_of(saved).roster.parties[NO_PARTY] == party_of(CLEAN).roster.parties[NO_PARTY]


def test_a_party_with_no_header_needs_its_columns_named():
    rows = "Ash,character,5,survival\nMule,animal,0,\n"
    with pytest.raises(Headless, match="no header"):
        party_of(rows)
    assert party_of(rows, columns=["name", "kind", "food"]).roster.parties[NO_PARTY].stock(FOOD) == 5


def test_columns_named_for_a_map_leave_a_party_its_own_header():
    assert party_of(CLEAN, columns=["hex", "name"]).roster.parties[NO_PARTY] == party_of(CLEAN).roster.parties[NO_PARTY]


@pytest.mark.parametrize(
    ("column", "value"),
    [("survival", "abc"), ("food", "-1"), ("con", "-14"), ("kind", "ghost"), ("proficient", "survivl"), ("move", "0")],
)
def test_a_bad_value_is_passed_over_and_reported_by_row_and_value(column, value):
    read = party_of(f"name,{column}\nAsh,\nBryn,{value}\n")
    ash, bryn = read.roster.members
    assert replace(bryn, name="Ash", pack=ash.pack) == ash
    assert not any(bryn.pack.values())
    (line,) = read.report.skipped
    assert all(part in line for part in ("Row 3", column, f'"{value}"', "passed over. Write "))


def test_a_repeated_member_is_skipped():
    read = party_of("name\nAsh\nASH\n")
    assert [member.name for member in read.roster.members] == ["Ash"]
    assert read.report.skipped[0].startswith('Row 3: "ASH" is in the party twice')


def test_two_hundred_members_are_the_limit():
    rows = "name\n" + "".join(f"Porter {number}\n" for number in range(200))
    assert len(party_of(rows).roster.members) == 200
    with pytest.raises(Refusal, match="200 members"):
        party_of(rows + "One more\n")


@pytest.mark.parametrize(
    "export",
    [
        {"schema_version": 2, "name": "Ila", "attribs": ELF},
        {"schema_version": 3, "type": "character", "character": {"name": "Ila", "attribs": ELF}},
        {"schema_version": 1, "characters": [{"attributes": {"name": "Ila", "id": "a"}, "attribs": ELF}]},
        {"campaign_title": "Vale", "characters": [{"name": "Ila", "attributes": ELF}]},
    ],
    ids=["VTTES 2", "VTTES 3", "betteR20", "R20Exporter"],
)
def test_a_roll20_character_is_read_from_each_tool(export):
    read = party_of(export)
    assert read.roster.members == (
        Member(
            "Ila",
            skills={"survival": 5, "perception": 0, "stealth": -1},
            proficient=frozenset({"survival"}),
            fields={"con": 2, "trance": True, "move": 140},
            pack={FOOD: 5},
            counts={"exhaustion": 1},
        ),
    )
    assert read.roster.parties[NO_PARTY].tracked == {FOOD}
    assert read.roster.given == {"name", "survival", "perception", "stealth", "con", "proficient", "trance", "move"}


def test_a_half_elf_has_no_trance_and_no_rations_means_no_tracking():
    party = party_of({"name": "Ila", "attribs": attribs(race="Half-Elf", perception_bonus=1)}).roster.parties[NO_PARTY]
    assert (TRANCE.of(party.members[0]), MOVE.of(party.members[0]), party.tracked) == (False, 120, frozenset())


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (attribs(store={"integrants": {}}), "2024 sheet"),
        (attribs(character_sheet="Shaped v19", constitution_mod=1), "Shaped sheet"),
        (attribs(npc=1, stealth_bonus=6), "1 NPC"),
        (attribs(hp=7), "no skill totals"),
        (attribs(survival_bonus="lots"), '"survival_bonus" is "lots"'),
    ],
)
def test_a_character_that_cannot_be_read_is_explained_not_zeroed(sheet, reason):
    other = {"name": "Grik", "attributes": sheet}
    with pytest.raises(Refusal, match=reason):
        party_of({"characters": [other]})
    read = party_of({"characters": [other, {"name": "Ila", "attributes": ELF}]})
    assert [member.name for member in read.roster.members] == ["Ila"]
    assert reason in read.report.skipped[0]
