"""The report: what it tells, which days it covers, and that it always fits one message."""

import re
from contextlib import closing

import pytest

from hexmarch.campaign.news import view_with_news
from hexmarch.engine.views.scope import Days, Scope
from hexmarch.handouts.discord_text import length_of
from hexmarch.handouts.pictures import png
from hexmarch.handouts.report.writing import expedition_report
from hexmarch.journal import history
from tests.cli.shell import hexmarch
from tests.memory_game import MemoryGame, campaign_in

OUT = "declare 0202 ; weather Hot ; lead Ash 20 ; move 0202 ; camp ; rest"
BACK = "declare 0102 ; weather Foggy ; lead Ash 20 ; move 0102 ; camp ; rest"
HOUR = 3600


def report_of(vale):
    return expedition_report(vale.player_view())


def test_it_tells_who_went_where_and_what_they_found_and_met():
    vale = MemoryGame()
    vale.do("site 0202 obvious site Old Tower ; note The mayor lies. ; declare 0202 ; weather Hot ; lead Ash 20")
    vale.do("move 0202 ; meet a lich ; fire as 4 bandits ; tell They pay the toll. ; member Cor dead")
    plain = report_of(vale).plain
    told = [
        "Ash, Bryn",
        "Old Tower (0202)",
        "They find Old Tower (0202)",
        "They meet 4 bandits.",
        "toll.",
        "Cor dies.",
    ]
    assert [plain.index(words) for words in told] == sorted(plain.index(words) for words in told)
    assert not re.search("mayor|lich|against DC|Left out", plain)


@pytest.mark.parametrize(
    ("told", "reads"),
    [
        ("wolves", "They meet wolves."),
        ("A rockslide blocks the pass", "\nA rockslide blocks the pass."),
        ("3 goblins attack", "They have an encounter: 3 goblins attack."),
    ],
)
def test_an_encounter_reads_well_as_a_name_or_as_a_sentence(told, reads):
    vale = MemoryGame()
    vale.do(f"meet x ; fire as {told}")
    assert reads in report_of(vale).plain


def test_the_days_read_as_a_story_and_those_of_mere_marching_are_told_together():
    vale = MemoryGame()
    vale.do(f"site 0302 obvious site Old Tower ; {OUT} ; {BACK} ; declare 0202 ; weather Windy ; lead Ash 30")
    vale.do("force move 0202 0302 ; meet a lich ; fire ; tell A lich bars the door. ; member Cor dead")
    assert report_of(vale).markdown.split("\n\n")[1:3] == [
        "**Days 1 and 2.** They head out and back across the grasslands.",
        "**Day 3 · Windy.** They travel east across the grasslands, and find Old Tower (0302).\n"
        "> A lich bars the door.\nCor dies.",
    ]


def test_one_day_needs_no_heading_and_an_unnamed_encounter_says_how_it_began():
    vale = MemoryGame()
    vale.do("declare 0202 ; weather Hot ; lead Ash 20 ; scout Bryn 20 ; move 0202 ; meet a lich ; fire")
    assert re.fullmatch(r"They have an encounter\. Bryn [a-z ]+\.", report_of(vale).plain.split("\n\n")[1])


def test_two_encounters_do_not_run_together():
    vale = MemoryGame()
    vale.do("meet x ; fire as Crows circle. ; meet y ; fire as Wolves howl.")
    assert "Crows circle.\nWolves howl." in report_of(vale).plain


def test_the_dead_are_not_said_to_be_anywhere(campaign, play_at):
    play_at(0, "member Cor dead")
    opening, rest, *_ = expedition_report(view_with_news(campaign, Scope())).plain.split("\n\n")
    assert ("Cor" in opening, rest) == (False, "Cor dies.")


def test_the_hours_spent_in_a_dungeon_are_told():
    caravan = MemoryGame("dae")
    caravan.do("site 0102 obvious site Barrow ; enter Barrow ; hazard 6 ; resolve 9")
    assert "They enter Barrow, and spend 9 hours there." in report_of(caravan).plain


def test_a_struck_line_is_not_told_and_an_amended_one_is_in_the_gms_words():
    vale = MemoryGame()
    (slip,) = vale.do("tell The mayor did it.").lines
    (dull,) = vale.do("stay 1 fed").lines
    vale.do(f"strike {slip.number} ; amend {dull.number} A day of *dice*, @everyone.")
    assert report_of(vale).markdown.count("\n> ") == 1
    assert "> A day of \\*dice\\*, @\u200beveryone." in report_of(vale).markdown


def test_a_long_span_keeps_deaths_and_the_latest_of_each_kind_whole_and_counts_the_rest():
    vale = MemoryGame()
    vale.do("member Cor dead")
    for day in range(1, 301):
        vale.do(f"tell Tale {day} is told. ; meet x ; fire as Beast {day} comes near. ; stay 1 fed")
    markdown = report_of(vale).markdown
    assert 1900 < length_of(markdown) < 2000
    tales, beasts = re.findall(r"Tale (\d+) is told\.", markdown), re.findall(r"Beast (\d+) comes near\.", markdown)
    assert (tales[-1], beasts[-1], "Cor dies." in markdown) == ("300", "300", True)
    assert (len(tales), len(beasts)) == (markdown.count("Tale"), markdown.count("Beast"))
    assert f"{300 - len(tales)} parts of the story, {300 - len(beasts)} encounters" in markdown


@pytest.mark.parametrize("letter", ["*", "🐉"])
def test_no_name_or_text_is_too_long_for_it_to_fit(letter):
    vale = MemoryGame()
    vale.together(*(f"join N{number}{letter * 30}" for number in range(40)), f"tell {letter * 3000}")
    for number in range(1, 6):
        vale.do(f"site 0{number}02 obvious site {letter * (55 + number)}")
    vale.do("declare 0202 ; weather Hot ; lead Ash 30 ; force move 0202 0302 0402 0502")
    markdown = report_of(vale).markdown
    assert length_of(markdown) < 2000
    assert "1 part of the story" in markdown


@pytest.fixture
def campaign(tmp_path):
    with closing(campaign_in(tmp_path / "vale")) as campaign:
        yield campaign


@pytest.fixture
def play_at(campaign, monkeypatch):
    start = history.time.time()

    def play(hours, script):
        with monkeypatch.context() as patch:
            patch.setattr(history.time, "time", lambda: start + hours * HOUR)
            for command in script.split(" ; "):
                campaign.do(command)

    return play


def told_by(campaign, **scope):
    return re.findall("[A-Z]{3,}", expedition_report(view_with_news(campaign, Scope(**scope))).plain)


def test_by_default_it_is_of_the_latest_game_night(campaign, play_at):
    play_at(0, "tell HOOK")
    play_at(24, f"{OUT} ; tell ONE")
    assert told_by(campaign) == ["HOOK", "ONE"]
    for hour in range(27, 48, 3):
        play_at(hour, "note Secrets do not join two nights.")
    play_at(48, "tell TWO")
    play_at(52, f"{BACK} ; tell THREE")
    play_at(64, "tell MORNING")
    assert told_by(campaign) == ["TWO", "THREE", "MORNING"]
    assert told_by(campaign, days=Days(since=1)) == ["HOOK", "ONE", "TWO", "THREE", "MORNING"]


def test_who_went_is_who_marched_though_the_roster_has_changed_since(campaign, play_at):
    play_at(0, f"form Alpha Ash Bryn ; {OUT} ; {BACK} ; merge Party")
    assert (
        "\nAsh and Bryn set out from hex 0102, on a round trip of 2 hexes."
        in expedition_report(view_with_news(campaign, Scope())).plain
    )


def test_one_who_parted_from_them_on_the_way_went_too(campaign, play_at):
    play_at(0, f"{OUT} ; form Scouts Cor ; switch Party ; {BACK}")
    plain = expedition_report(view_with_news(campaign, Scope())).plain
    assert re.search(r"\nAsh, Bryn, Cor and \w+ set out", plain)
    assert "Cor parts from the rest, under the name Scouts." in plain


def test_the_night_is_four_files_and_the_report_needs_no_webhook(campaign, tmp_path, monkeypatch):
    monkeypatch.setattr(png, "to_png", str.encode)
    campaign.do("tell A crow follows.", "note dragon")
    assert hexmarch("export", campaign.folder, "night", "-o", tmp_path / "out").code == 0
    files = {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()}
    assert set(files) == {"report.md", "map.png", "travel-log.html", "party.html"}
    assert "> A crow follows." in files["report.md"] == hexmarch("export", campaign.folder, "report").out
    assert "dragon" not in "".join(files.values())
    assert "has no GM's form" in hexmarch("export", campaign.folder, "report", "--gm").refusal
