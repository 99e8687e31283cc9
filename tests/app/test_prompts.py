"""A key does what the prompt invites, and the prompt has only what matters now."""

import pytest

from tests.app.gm import in_app
from tests.memory_game import campaign_in

MARCHED = "declare 0202 ; weather Hot ; encounter 5 ; lead Ash 11 ; scout Bryn 9 ; forage Cor 9 ; move 0202"
NIGHT_AMBUSH = f"{MARCHED} ; camp ; meet 3 wolves ; defer 1 ; watch 1 Bryn 12"
TRACKED = "follow ; weather Hot ; encounter 5 ; lead Ash 15 ; track Cor 20 ; skip scout ; skip forage"


def after(folder, commands, game="verdigras", **settings):
    campaign = campaign_in(folder, game, attended=True, **settings)
    for command in commands.split(" ; "):
        campaign.do(command)
    return campaign


def pane(gm, name="procedure"):
    region = gm.screen.query_one(f"#{name}").content_region
    lines = gm.text.splitlines()[region.y : region.bottom]
    return " ".join(" ".join(line[region.x : region.right] for line in lines).split())


def test_track_is_asked_first_and_a_direction_key_gives_the_trail(tmp_path):
    async def play(gm):
        await gm.press("t enter 5 enter")
        assert gm.screen.view.check.id == "track"
        await gm.press("2 0 enter enter")
        assert "The trail is true. Give its direction" in pane(gm)
        await gm.press("s")
        assert (gm.status["hex"], gm.log[-1]) == ("0102", "The tracks lead south.")
        await gm.press("enter")
        assert gm.status["hex"] == "0103"

    in_app(tmp_path, play)


def test_the_trail_is_given_by_a_direction_key_in_the_players_view_too(tmp_path):
    async def play(gm):
        await gm.press("v")
        assert "true" not in gm.words
        await gm.press("s")
        assert (gm.status["hex"], gm.log[-1]) == ("0102", "The tracks lead south.")

    in_app(after(tmp_path, TRACKED), play)


def test_an_ambush_that_is_due_asks_for_no_watch_total(tmp_path):
    async def play(gm):
        assert "The encounter falls due" in pane(gm)
        assert "Perception total" not in pane(gm)
        await gm.press("9 enter")
        assert "An encounter is due" in gm.words
        await gm.press("enter")
        assert "Perception total" in pane(gm)

    in_app(after(tmp_path, NIGHT_AMBUSH), play)


@pytest.mark.parametrize(
    ("game", "commands", "ruling"),
    [("verdigras", f"{MARCHED} ; meet 3 wolves", "camp"), ("dae", "explore ; hazard 1 ; resolve", "end")],
)
def test_no_key_walks_away_from_an_encounter_that_is_due_but_a_ruling_may(tmp_path, game, commands, ruling):
    async def play(gm):
        before = gm.status
        for key in "smhAF" if game == "verdigras" else "smhFiSn":
            await gm.press(key)
            assert (gm.status, "An encounter is due" in gm.words) == (before, True)
        await gm.rule(ruling)
        assert gm.status != before
        assert "! Pending" in pane(gm)

    in_app(after(tmp_path, commands, game), play)


def test_the_call_for_rolls_does_not_tell_of_an_ambush(tmp_path):
    campaign = after(tmp_path, NIGHT_AMBUSH)
    due = list(campaign.player_view().calls)
    campaign.do("drop")
    assert due == list(campaign.player_view().calls) != []


def test_a_direction_does_not_pass_over_an_open_check_unless_it_is_forced(tmp_path):
    async def play(gm):
        await gm.press("d enter 5 enter 1 5 enter d")
        assert (gm.status["hex"], "A check is open" in gm.words) == ("0102", True)
        await gm.press("!")
        assert gm.status["hex"] == "0202"

    in_app(tmp_path, play)


@pytest.mark.parametrize("size", [(80, 24), (90, 45)])
def test_an_encounters_numbers_outlast_any_number_of_enters(tmp_path, size):
    async def play(gm):
        await gm.burst(*["enter"] * 7)
        assert gm.status["day"] == 2
        assert "3 wolves" in pane(gm)
        await gm.press("v")
        assert "wolves" not in gm.words
        await gm.press("v escape")
        assert "3 wolves" not in pane(gm)

    in_app(after(tmp_path, NIGHT_AMBUSH), play, size)


def test_an_encounter_that_is_undone_leaves_the_pane(tmp_path):
    async def play(gm):
        await gm.press("enter u")
        assert "Encounter (esc clears)" not in pane(gm)
        await gm.press("U")
        assert "Encounter (esc clears)" in pane(gm)

    in_app(after(tmp_path, NIGHT_AMBUSH), play)


def test_uneventful_days_are_previewed_and_use_an_inn(tmp_path):
    async def play(gm):
        before = gm.status
        await gm.press("F")
        assert "lodges at The Drover" in gm.words
        await gm.press("tab")
        assert "lodges" not in gm.words
        await gm.press("escape")
        assert gm.status == before
        await gm.press("F enter")
        assert any("lodges at The Drover" in line for line in gm.log)

    way = "0103 0104 0105 0106"
    inn = 'site 0104 obvious inn "The Drover" ; discover "The Drover"'
    in_app(after(tmp_path, f"terrain {way} grassland ; fog {way} explored ; {inn} ; goal 0106"), play)


def test_escape_clears_what_is_typed_and_then_a_dae_path(tmp_path):
    async def play(gm):
        await gm.press("d s 4 escape")
        assert len(gm.screen.view.checklist.path) == 2
        await gm.press("escape")
        assert (gm.screen.view.checklist.path, gm.status["action"]) == ((), None)

    in_app(campaign_in(tmp_path, "dae", attended=True), play)


def test_buying_and_revealing_work_at_a_step_that_does_not_hint_at_them(tmp_path):
    async def play(gm):
        assert "B Buy" in pane(gm)
        await gm.press("d enter 5 enter")
        assert not any(hint in pane(gm) for hint in ("Buy", "Reveal", " 0%"))
        for key in "B*":
            await gm.press(key)
            assert gm.in_dialog
            await gm.press("escape")

    in_app(after(tmp_path, "site 0102 obvious settlement Home ; site 0102 hidden site Well"), play)


def test_notes_fill_the_pane_only_on_the_first_visit(tmp_path):
    async def play(gm):
        await gm.rule("move 0202")
        assert "The mayor is a spy" in pane(gm)
        await gm.rule("force move 0102 0202")
        assert "The mayor" not in pane(gm)
        assert "You have notes here" in pane(gm)

    in_app(after(tmp_path, f"key 0202 notes The mayor is a spy ; {MARCHED.removesuffix(' ; move 0202')}"), play)


def test_the_procedure_pane_repeats_nothing_of_a_log_that_is_in_sight(tmp_path):
    async def play(gm):
        await gm.rule("tell The bridge is down")
        assert gm.words.count("The bridge is down") == 1

    for size in ((80, 24), (90, 45), (120, 40)):
        in_app(tmp_path / str(size), play, size)


EVERY_FEATURE = (
    "calendar earth ; stock torches +9 ; consume torches 1 day ; gold Ash +2.5 ; timer 9 days Fever"
    " ; every 7 days Market ; join Eli ; form Alpha Eli ; switch Party"
)


def test_a_verdigras_day_with_typed_totals_takes_thirteen_entries_whatever_is_in_use(tmp_path):
    entries = ["d", "enter", "5 enter", "1 5 enter", "1 2 enter", "1 8 enter", "enter", "enter"]
    entries += ["9 enter", "1 0 enter", "1 1 enter", "1 2 enter", "enter"]

    async def play(gm):
        for entry in entries:
            await gm.press(entry)
        assert (len(entries), gm.status["day"], sum(line.startswith("Shift") for line in gm.log)) == (13, 2, 4)

    in_app(after(tmp_path, f"{EVERY_FEATURE} ; dc 12"), play, (90, 45))


def test_a_dae_day_takes_nineteen_keys_whatever_is_in_use(tmp_path):
    keys = "d s enter enter F enter enter h enter enter m enter enter S enter enter S enter enter"

    async def play(gm):
        await gm.press(keys)
        assert (len(keys.split()), gm.status["day"]) == (19, 2)

    in_app(after(tmp_path, EVERY_FEATURE, "dae"), play, (90, 45))


@pytest.mark.parametrize(("typed", "terrain"), [("woods", "Forest"), ("clear", "Grasslands"), ("marshes", "Swampland")])
def test_a_list_of_terrains_is_narrowed_by_the_words_that_maps_use(tmp_path, typed, terrain):
    async def play(gm):
        await gm.burst("E", "b", *typed, "enter")
        assert gm.screen.view.brush.name == terrain

    in_app(tmp_path, play)
