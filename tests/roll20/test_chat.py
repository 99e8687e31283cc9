import html
import re

import pytest

from hexmarch.engine.play import Answer
from hexmarch.engine.refusals import Refusal
from hexmarch.roll20 import chat
from hexmarch.roll20.macros import macros
from hexmarch.roll20.template import as_shown
from tests.roll20.games import A_DAY, TO_THE_CHECKS, played


def keys(line):
    return [html.unescape(key) for key in re.findall(r"\{\{([^=]*)=", line)]


def buttons(line):
    return [html.unescape(command) for command in re.findall(r"\]\(!&#13;(.*?)\)", line)]


def test_at_dawn_the_summary_is_still_of_the_day_that_ended():
    shown = as_shown(chat.day_summary(played().player_view()))
    assert shown.startswith("The Vale: Day 1\n")
    assert "Lead the March: Ash: 17 against DC 12" in shown


def test_the_summary_runs_in_the_order_that_things_happened():
    line = chat.day_summary(played("tell One ; tell Two ; roll 1d4 ; tell Three").player_view())
    assert keys(line)[-3:] == ["Story", "Roll", "Story, later"]
    assert "{{Story=One%NEWLINE%Two}}" in line


def test_the_actions_are_in_the_games_order_whoever_rolled_first():
    game = played("declare 0202 ; weather Hot ; forage Cor 5 ; scout Bryn 9 ; lead Ash 20")
    assert keys(chat.day_summary(game.player_view()))[-3:] == ["Lead the March", "Scout Ahead", "Hunt and Forage"]


def test_the_nights_encounter_comes_after_the_camp_though_the_day_had_one():
    script = "hold ; weather Hot ; meet a ; fire as Crows. ; camp ; meet b ; fire as Wolves."
    assert re.search("Crows.*Camp is made.*Wolves", chat.day_summary(played(script).player_view()))


def test_a_day_of_turns_has_a_row_to_each():
    game = played("move 0202 ; hazard 6 ; resolve 6 ; end ; camp ; hazard 6 ; resolve ; roll 1d1", "dae")
    line = chat.day_summary(game.player_view())
    assert keys(line) == ["name", "06:00", "10:00"]
    assert re.search(r"\n10:00: Camp is made .*\n  Roll: 1d1", as_shown(line))


def test_the_summary_says_a_march_the_watches_and_a_shared_change_once_each():
    script = "declare 0202 ; weather Hot ; lead Ash 30 ; move 0202 0302 ; exhaustion Ash +1 ; exhaustion Cor +1 ; camp"
    shown = as_shown(chat.day_summary(played(f"{script} ; watch 1 Ash 4 ; watch 2 Cor").player_view()))
    assert "0102 → 0202 → 0302 Grasslands." in shown
    assert "Ash and Cor: exhaustion 0 → 1" in shown
    assert re.search(r"\nWatch: Ash 4, Cor -?\d+\.$", shown)
    assert "sets out" not in shown


def test_only_the_whisper_has_the_secrets_and_the_pending_encounter():
    vale = played("note A trap ; declare 0202 ; weather Hot ; encounter 2")
    whisper, public = chat.day_summary(vale.gm_view()), chat.day_summary(vale.player_view())
    assert whisper.startswith("/w gm &{template:default} ")
    assert set(keys(whisper)) - set(keys(public)) == {"Note (GM)", "Encounter (GM)", "Pending"}
    assert public.startswith("&{template:default} ")


def test_a_log_with_every_line_struck_still_makes_a_card():
    view = played("strike 1").player_view()
    assert keys(chat.day_summary(view)) == keys(chat.step_result(view)) == ["name"]
    assert chat.step_topics(view) == []


def test_the_latest_step_is_the_checks_rolled_together_with_what_followed():
    vale = played(f"{TO_THE_CHECKS} ; lead Ash 17 ; scout Bryn 9 ; forage Cor 25 ; gold +5")
    assert keys(chat.step_result(vale.player_view()))[1:] == [
        "Lead the March",
        "Scout Ahead",
        "Hunt and Forage",
        "Supplies",
    ]


def test_a_step_is_found_by_the_start_of_its_topic_on_the_last_day_that_had_it():
    view = played(f"{A_DAY} ; declare 0302 ; weather Hot").player_view()
    assert as_shown(chat.step_result(view, "LEAD")).startswith("Day 1\nLead the March: Ash: 17")
    assert as_shown(chat.step_result(view, "weather")).startswith("Day 2\nWeather: Hot")
    with pytest.raises(Refusal, match='no step "swim"'):
        chat.step_result(view, "swim")


def test_a_call_has_a_button_that_needs_no_sheet_and_one_that_uses_it():
    line = chat.call_for_rolls(played(f"{TO_THE_CHECKS} ; role Cor lead assist").player_view())
    assert "Ash: Survival with advantage against DC 12" in line
    assert buttons(line)[:2] == ["/r 2d20kh1+5 Lead the March", "%{selected|survival}"]


@pytest.mark.parametrize(("edition", "dice"), [("2014", "2d20kl1+5"), ("2024", "1d20+3")])
def test_an_exhausted_members_button_counts_their_exhaustion(edition, dice):
    line = chat.call_for_rolls(played(f"set edition {edition} ; exhaustion Ash 1 ; {TO_THE_CHECKS}").player_view())
    assert buttons(line)[0] == f"/r {dice} Lead the March"


def test_an_earlier_days_summary_can_still_be_had():
    view = played("hold ; weather Hot ; rest ; hold ; weather Foggy").player_view()
    assert "Hot" in chat.day_summary(view, 1)
    assert "Hot" not in chat.day_summary(view)


def test_a_call_to_nobody_in_particular_and_to_nobody_at_all():
    called = buttons(chat.call_for_rolls(played("declare 0202 ; weather").player_view()))
    assert called[:2] == ["/r 2d6 Encounter", "/r 1d20+5 Lead the March"]
    with pytest.raises(Refusal, match="No rolls are due"):
        chat.call_for_rolls(played().player_view())


def test_the_deck_card_tells_the_order_to_the_gm_alone():
    vale = played(f"{A_DAY} ; declare 0302 ; weather Hot")
    shown = as_shown(chat.deck_card(vale.player_view())).splitlines()
    assert (shown[1], shown[2][:9], *shown[3:]) == ("Today: Hot (+1)", "Left (9):", "Spent (1): Light Rain (+2)")
    assert f"Next, in order: {vale.state.world.deck.draw[0]}" in as_shown(chat.deck_card(vale.gm_view()))


def test_keys_are_never_numbers_repeats_or_the_titles():
    answer = Answer("Levels", [("1", "a"), ("1", "b"), ("name", "c"), ("", "d\ne")])
    line = chat.answer_card(answer, whisper=True)
    assert keys(line) == ["name", "· 1", "· 1 2", "name 2", "· "]
    assert line.startswith("/w gm ")
    assert line.endswith("d%NEWLINE%e}}")


def test_one_line_of_the_log_stays_one_inert_line():
    line = chat.entry_card("Note", "a\n/r [[1d6]]", whisper=True)
    assert line.startswith("/w gm ")
    assert line.endswith("{{Note=a &#47;r &#91;&#91;1d6&#93;&#93;}}")


def test_there_is_a_macro_for_each_check_and_none_needs_an_entity():
    vale = played()
    made = macros(vale.gm_view())
    assert len(made) == len(vale.gm_view().checks) + 3
    assert ("Encounter", "/r 2d6 Encounter", True) in made
    assert not any("&#" in macro.action or "\n" in macro.action for macro in made)
    assert made[0].action.endswith("2d20kl1}+@{selected|survival_bonus}]]}}")
    assert [macro for macro in made if macro.shared] == macros(vale.player_view())
    assert made[-1].action.startswith("/w gm ")
