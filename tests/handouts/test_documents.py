import re
from contextlib import closing
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from hexmarch.engine.facts import Walked
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.roster import Roster
from hexmarch.engine.world import Road
from hexmarch.handouts.document import Document, Grid, Style, Text
from hexmarch.handouts.hex_sheet import hex_sheet
from hexmarch.handouts.marches import march_in_words
from hexmarch.handouts.markup import as_markdown, as_plain_text
from hexmarch.handouts.party_sheet import party_sheet
from hexmarch.handouts.rules_reference import rules_reference
from hexmarch.handouts.travel_log import travel_log
from scripts.autoplay import play_until
from tests.roll20.games import played
from tui.campaigns import copy_sample, open_campaign

KEYED = "key 0302 players Smoke rises. ; key 0302 notes A trap. ; site 0302 obvious inn The Ram"


def texts(document, style):
    return [block.text for block in document.blocks if isinstance(block, Text) and block.style is style]


def test_a_day_is_told_in_paragraphs_with_its_sums_aside():
    script = f"{KEYED} ; declare 0202 ; weather Hot ; lead Ash 30 ; move 0202 0302 ; tell Wolves howl ; camp ; rest"
    log = travel_log(played(script).player_view())
    assert [block.text for block in log.blocks[1:] if block.style is not Style.ASIDE] == [
        "Day 1: The Ram",
        "Hot · 0102 → 0202 → 0302",
        "The expedition gathers in the grasslands.",
        "Ash leads, and sets a fine pace. The party heads east across the grasslands, and finds The Ram.",
        "Smoke rises.",
        "Wolves howl",
        "At dusk they make camp.",
    ]
    assert texts(log, Style.ASIDE) == ["Lead the March: Ash rolled 30 against DC 11"]


@pytest.mark.parametrize("game", ["verdigras", "dae"])
def test_a_weeks_story_has_no_rules_talk_or_hex_numbers(game, tmp_path):
    copy_sample(PROCEDURES[game], tmp_path / game, seed=3)
    with closing(open_campaign(tmp_path / game, attended=True)) as campaign:
        play_until(campaign, 9)
        story = " ".join(texts(travel_log(campaign.player_view()), Style.BODY))
    assert "they make camp" in story
    assert re.findall(r"\bDC\b|\b\d{4}\b|Rations:|short rest|surprised, at|Road all the way|On (?:by|to) ", story) == []


def test_a_march_is_one_account_of_the_way_the_land_and_the_places():
    hexes = [Hex(col, 1) for col in range(1, 6)]
    lands = [("Desert", ()), ("Barren Land", ("The Arch",)), ("The Glass", ()), ("Forest", ("Netherby",))]
    steps = [Walked(*pair, Road.ROAD, *land) for pair, land in zip(pairwise(hexes), lands, strict=True)]
    assert march_in_words(steps, Layout.POINTY_ODD, first=True) == (
        "The party follows the road east across the desert and the barren land and through the Glass into the forest, "
        "past The Arch, to Netherby."
    )


def test_turns_are_led_by_the_time_of_day():
    log = travel_log(played("move 0202 ; hazard 6 ; resolve 6", "dae").player_view())
    assert "At first light they head south-east" in texts(log, Style.BODY)[0]


def test_the_log_is_the_mended_one_and_the_gms_words_stand_as_typed():
    vale = played("amend 1 We met in a ditch. ; tell 12:00 On to 0202 Forest. ; tell Oops ; strike 4")
    assert texts(travel_log(vale.player_view()), Style.BODY) == ["We met in a ditch.", "12:00 On to 0202 Forest."]


def test_the_gms_log_sets_the_secrets_apart():
    vale = played("note A trap")
    assert texts(travel_log(vale.gm_view()), Style.SECRET) == ["A trap"]
    assert texts(travel_log(vale.gm_view()), Style.BODY) == texts(travel_log(vale.player_view()), Style.BODY)


def test_a_hex_tells_the_players_more_as_they_learn_it():
    vale = played(f"{KEYED} ; fog 0302 seen")
    assert "Smoke" not in as_plain_text(hex_sheet(vale.player_view(), Hex(3, 2)))
    vale.do("place 0302")
    players, gm = (as_plain_text(hex_sheet(view, Hex(3, 2))) for view in (vale.player_view(), vale.gm_view()))
    assert "Smoke rises." in players
    assert "The Ram (inn)" in players
    assert "A trap." not in players
    assert "A trap." in gm


def test_a_hidden_hex_and_one_off_the_map_are_refused_in_the_same_words():
    vale = played()
    hidden, off_the_map = Hex(9, 5), Hex(90, 90)
    assert vale.state.world.get(hidden)
    refusals = set()
    for hex in (hidden, off_the_map):
        with pytest.raises(Refusal) as refusal:
            hex_sheet(vale.player_view(), hex)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


@pytest.mark.parametrize(
    ("game", "pinned"),
    [
        ("verdigras", {"Roads": "rule text", "Prices": "Hexmarch filler", "Exhaustion": "base game"}),
        ("dae", {"Finding the way": "Hexmarch filler"}),
    ],
)
def test_every_rule_shows_the_gm_its_source(game, pinned):
    view = played("tell Dawn", game).gm_view()
    *rules, credits = as_markdown(rules_reference(view)).split("\n## ")[1:]
    labels = "rule text|base game|Hexmarch filler|house rule"
    sources = {rule.partition("\n")[0]: re.findall(f"Source: ({labels})", rule) for rule in rules}
    assert len(sources) == len(view.reference) > 5
    assert all(len(found) == 1 for found in sources.values())
    assert {title: sources[title][0] for title in pinned} == pinned
    assert "is not official" in credits
    assert view.credit in as_plain_text(rules_reference(view))


def test_the_party_sheet_shows_state_skills_and_stores():
    text = as_plain_text(party_sheet(played("hungry Ash 2 ; member Dov away ; gold 9").player_view()))
    for row in (
        "Ash · 0 · 3 · 4 · 2 days without food",
        "Dov · 0 · 3 · 4 · away",
        "Ash · +5 ●",
        "Food · 9 · 0 · 3 days",
    ):
        assert row in text


def test_the_party_sheet_follows_the_game_and_copes_with_nobody():
    assert "Fatigue" in as_plain_text(party_sheet(played("tell Dawn", "dae").player_view()))
    assert "Nobody" in as_plain_text(party_sheet(played("tell Dawn", party=Roster()).player_view()))


@pytest.mark.parametrize("text", ["1. One", "2) Two", "- a", "+ b", "---", "# c", "> d", "a|b", "&amp;", "\\", "~~e~~"])
def test_markdown_reads_back_as_the_text(text):
    markdown = as_markdown(Document("", "Title", (Text(text), Grid([("Head",), (text,)])), for_gm=False))
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown)
    inlines = [[(child.type, child.content) for child in token.children] for token in tokens if token.children]
    assert inlines == [[("text", "Title")], [("text", text)], [("text", "Head")], [("text", text)]]
