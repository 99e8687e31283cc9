"""What a file keeps from the players stays kept."""

import pytest

from hexmarch.engine.world import Place, Road, Site, SiteKind, Tier
from tests.imports.files import SHORES, map_of, party_of, places_of, wxx
from tests.imports.test_drawn_maps import DOWN_COLUMN_ONE, feature, shape

OBVIOUS, HIDDEN, SECRET = Tier


def key(heading, cell, site="Tomb"):
    return f'hex,site,"{heading}"\n0101,"{site}","{cell}"'


@pytest.mark.parametrize(
    ("heading", "cell", "tier"),
    [
        *(("visibility", cell, HIDDEN) for cell in ("No", "Concealed", "Hiden", "", "?", "Public after day 3")),
        *(("visibility", cell, OBVIOUS) for cell in ("Public", "visible", "Yes", "Everyone")),
        *(("secret", cell, SECRET) for cell in ("✅", "Yes, behind the falls", "Partly", "DC 15", "It is under ice.")),
        *(("secret", cell, OBVIOUS) for cell in ("", "No", "FALSE", "-")),
        *((heading, "No", HIDDEN) for heading in ("Known to players?", "Public", "Players know", "Discovered")),
        *((heading, "Yes", OBVIOUS) for heading in ("Known to players?", "Public", "Revealed", "isVisible")),
        *((heading, "y", SECRET) for heading in ("Is secret", "DM only", "Private", "Spoiler?")),
        *((heading, "y", HIDDEN) for heading in ("Hidden from players", "Not visible", "Not secret", "Tell players?")),
        ("Not visible", "No", HIDDEN),
        ("Public", "Druids only", HIDDEN),
        ("Hidden?", "Ask Lee", HIDDEN),
        ("Search DC", "15", HIDDEN),
        ("tier", "Hiden", HIDDEN),
        ("tier", "", OBVIOUS),
        ("Status", "Secret", SECRET),
        ("Tags", "undead, hidden", HIDDEN),
        ("Type", "Secret lair", SECRET),
        ("Notes", "GM only", SECRET),
        ("Notes", "A secret door leads to the well.", OBVIOUS),
        ("Author", "GM", OBVIOUS),
    ],
)
def test_only_what_is_plainly_public_is_obvious_and_the_report_says_why(heading, cell, tier):
    read = map_of(key(heading, cell))
    [place] = read.chart.places.values()
    assert (place.sites, place.players) == ((Site("Tomb", tier),), "")
    assert read.report.to_learn == (("0101 Tomb",) if tier is OBVIOUS else ())
    assert [f'"Tomb" is {tier}' in line and cell in line for line in read.report.veiled] == (
        [] if tier is OBVIOUS else [True]
    )


def test_an_aside_on_the_next_line_still_counts():
    assert places_of(key("", "", "Tomb\n(secret)"))["0101"].sites == (Site("Tomb", SECRET),)


def test_a_cross_among_ticks_is_no_yes():
    places = places_of("hex,site,Known\n0101,Mill,✓\n0102,Tomb,x")
    assert [place.sites[0].tier for place in places.values()] == [OBVIOUS, HIDDEN]


def test_what_a_mark_says_besides_is_kept():
    assert places_of(key("secret", "Yes, behind the falls"))["0101"].notes == "Secret: Yes, behind the falls"


@pytest.mark.parametrize("heading", ["GM Secrets", "DM", "Secrets", "GM only", "Hidden treasure", "GM hooks"])
@pytest.mark.parametrize("cell", ["The reeve is a doppelganger.", "Sam"])
def test_prose_and_authors_are_no_sites(heading, cell):
    place = places_of(key(heading, cell))["0101"]
    assert (place.sites, cell in place.notes) == ((Site("Tomb"),), True)


@pytest.mark.parametrize("column", ["site", "settlement", "hidden", "secret"])
@pytest.mark.parametrize("prose", ["The reeve is a spy", "A tower over the lake.", "Deep forest. Nine goblins"])
def test_a_sentence_among_sites_is_a_note(column, prose):
    assert places_of(f"hex,{column}\n0101,{prose}")["0101"] == Place(notes=prose)


def test_a_key_that_sorts_by_depth_keeps_its_landmark():
    place = places_of("hex,landmark,hidden,secret\n0101,Oak,A hollow holds a key.,Crypt")["0101"]
    assert place == Place(sites=(Site("Oak"), Site("Crypt", SECRET)), notes="A hollow holds a key.")


@pytest.mark.parametrize(
    ("entry", "site", "note"),
    [
        ("**Oxford Cross** (doom-site)", Site("Oxford Cross"), "Oxford Cross (doom-site)"),
        *((marked, Site("Ford"), "") for marked in ("_Ford_", "[[Ford]]", "[[spies|Ford]]", "[Ford](http://a/spy)")),
        *(
            (entry, Site("Ford"), entry)
            for entry in ("Ford [a (big) trap]", "Ford (doomed", "Ford - Spy Town", "Ford, home of spies", "Ford %%a%%")
        ),
        *((entry, Site("Den", SECRET), entry) for entry in ("Den (secret)", "Secret: Den", "Den [GM]")),
        *((entry, Site("Den", HIDDEN), entry) for entry in ("Den, hidden", "🔒 Den")),
        *((name, Site(name), "") for name in ("Hidden Valley", "St. Ide's Well", "Ford, Upper", "No Man's Land")),
        ("'Mill (Upper)", Site("Mill (Upper)"), ""),
    ],
)
def test_a_name_loses_its_marks_and_asides_in_every_format(entry, site, note):
    assert places_of(key("", "", entry))["0101"] == Place(sites=(site,), notes=note)
    if not entry.startswith("'") and "|" not in entry:
        shores = SHORES | {"hexes": {"q0_r0": {"q": 0, "r": 0, "danger": {"name": entry}}}}
        for drawn in (f'0000 hill "{entry}"', wxx(feature("Cave", 150, 150, entry)), shores):
            assert (places_of(drawn)["0000"].sites, places_of(drawn)["0000"].notes) == ((site,), note)


def test_a_label_gives_away_no_secret_village_or_trail():
    places = places_of('hex,terrain\n0101,Forest (secret village)\n0102,"Hills, hidden trail, river"')
    assert places["0101"].sites == (Site("Village", SECRET, SiteKind.SETTLEMENT),)
    assert (places["0102"].road, places["0102"].river) == (Road.NONE, True)


@pytest.mark.parametrize(
    "file",
    [
        "hex,road\n0101,Hidden trail",
        "0101 hill\n0102 hill\n0101-0102 secret trail",
        wxx(shape("hidden road", DOWN_COLUMN_ONE)),
    ],
    ids=["key", "Text Mapper", "Worldographer"],
)
def test_a_secret_way_is_only_a_note(file):
    place = places_of(file)["0101"]
    assert (place.road, bool(place.notes)) == (Road.NONE, True)


@pytest.mark.parametrize("rest", ["(GM: a trap)", "%%a trap%%", "||a trap||", "<!-- a trap", "\n**Secret:** a trap"])
def test_text_for_players_loses_what_is_for_the_gm(rest):
    place = places_of(f'hex,players\n0101,"Birds (larks) sing. {rest}"')["0101"]
    assert (place.players, "a trap" in place.notes) == ("Birds (larks) sing.", True)


def test_sentences_under_public_are_read_out_and_listed():
    assert map_of(key("Public", "Larks sing over it.")).report.to_learn == ('0101 Tomb; "Larks sing over it."',)


def test_fog_and_layout_columns_change_nothing_else_in_the_report():
    report = map_of("hex,site,fog,layout\n0101,Mill,seen,flat-odd").report
    assert (report.to_learn, report.made_known) == (("0101 Mill",), ("1 hex seen",))


def test_a_feature_on_gm_only_ground_is_secret():
    assert places_of(wxx(feature("Cave", 150, 150), tile="7\t1\t0\t1"))["0000"].sites == (Site("Cave", SECRET),)


def test_a_member_is_named_without_marks_or_asides():
    members = party_of("name\n**Wren** (a doppelganger)\nPorter (1)\nPorter (2)\n'Tobb (Jr)").roster.members
    assert [member.name for member in members] == ["Wren", "Porter (1)", "Porter (2)", "Tobb (Jr)"]
