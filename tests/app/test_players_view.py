"""While the players' view is on, the whole screen is fit to share."""

import random
import threading
from contextlib import closing

import pytest

from tests.app.gm import in_app
from tests.app.twins import SECRETS, settled, twin, watched
from tests.memory_game import campaign_in
from tui.actions import every_action
from tui.campaigns import open_campaign

GAMES = ["verdigras", "dae"]
DECLINED = "Not in the players' view: press v first."


def steps(script):
    """Steps are parted by spaces, and a step's keys by commas. Text in <angle brackets> is typed, _ as a space."""

    def keys(part):
        return list(part[1:-1].replace("_", " ")) if part.startswith("<") else [part]

    return [[key for part in step.split(",") for key in keys(part)] for step in script.split()]


LOOKING = steps(
    "space escape / <den> escape /,<1010>,enter space escape G escape G,<mill>,enter c /,<1514>,enter G escape "
    "g E N H I C f D R X * V F,escape u U ? end escape ctrl+p <goal> escape Z Z z z "
    "L <travel_dc> enter c L,<prices>,enter c L,<haz> enter c escape L,<weather>,enter c "
    "l up pageup home down c end enter m delete escape W m escape S escape escape p down o escape escape "
    "B escape escape c O : <goal_> tab enter escape :,<buy_> escape :,<buy_vamp> enter escape :,<season_> escape "
    ":,<dc-of_> escape :,<odds-of_gl> enter escape :,<move_> escape :,up escape :,<drop>,enter :,<undo_to_2>,enter "
    ":,<rule_glass>,enter escape :,<move_1515>,enter escape"
)
EXPORTING = [
    ["x"],
    ["c"],
    ["down"],
    ["enter"],
    ["v"],
    *[[key] for _ in range(14) for key in ("down", "right")],
    ["escape"],
]
DAYS = {
    "verdigras": steps(
        "w K,<hot>,enter <7>,enter <25>,enter O <8>,enter <8>,enter u U enter space,escape c "
        "m <11>,enter <12>,enter <13>,enter <14>,enter enter "
        "t K,<fog>,enter <7>,enter :,<track_Cor_15>,enter :,<lead_Ash_15>,enter l escape"
    ),
    "dae": steps(
        "w w u <5>,enter :,<skip>,enter enter c enter s s s s e u u u u u m enter enter S enter enter l escape"
    ),
}
IN_PRIVATE = ["/", *"crypt", "enter", ":", *"note a lich", "enter", "E"]


def assert_alike(plain, dark):
    for (step, *one), (_, *other) in zip(plain, dark, strict=True):
        assert one[0] == other[0], step
        assert one == other, step


@pytest.mark.parametrize("game", GAMES)
def test_twins_look_the_same_through_a_day_and_every_dialog(game, tmp_path, copied):
    script = [*LOOKING, *DAYS[game], *EXPORTING]
    plain = watched(twin(tmp_path / "a", game, dark=False, near_too=True), script, copied)
    dark = watched(twin(tmp_path / "b", game, dark=True, near_too=True), script, copied, in_private=IN_PRIVATE)
    assert_alike(plain, dark)
    shown = " ".join(text for _, text, _, _ in dark)
    assert "On by road to 0807" in shown
    assert "by the hexes that the players know" in shown
    assert "Shift 4" in shown if game == "verdigras" else "The party sleeps" in shown
    assert not any(secret in shown for secret in ("lich", "Crypt", "Glass", "Vampire", "baron"))
    clipboard = dark[-1][-1]
    assert len(clipboard) >= 6
    assert not any(text.startswith("/w") or secret in text for text in clipboard for secret in SECRETS)


@pytest.mark.parametrize(("game", "size"), [("verdigras", (80, 24)), ("dae", (100, 34))])
def test_twins_look_the_same_under_random_keys(game, size, tmp_path, copied):
    # Not those that leave the view, nor those whose work comes back between one key and the next.
    left_out = ("view", "quit", "palette", "export", "forecast")
    keys = sorted({key for action in every_action() if action.id not in left_out for key in action.keys})
    chance = random.Random(game)
    script = [chance.choices([*keys, *"1234567", *["enter"] * 40, *["escape"] * 15], k=3) for _ in range(60)]
    plain, dark = (
        watched(twin(tmp_path / str(dark), game, dark=dark), script, copied, size=size) for dark in (False, True)
    )
    assert_alike(plain, dark)


def test_a_true_trail_looks_like_a_false_one_and_no_watch_is_judged_against_the_threat(tmp_path, copied):
    seen = []
    for roll in (5, 25):
        campaign = campaign_in(tmp_path / str(roll), attended=True)
        campaign.do("follow", "weather Hot", "skip", f"track Cor 15 vs {roll}", "lead Ash 15")
        seen.append(watched(campaign, steps("n n n enter <ne>,enter"), copied))
        campaign = campaign_in(tmp_path / f"night{roll}", attended=True)
        campaign.do("hold", "weather Hot", f"watch 1 Ash 15 vs {roll}")
        seen[-1] += watched(campaign, [], copied)
    assert_alike(*seen)
    assert any("The GM gives the trail's" in text for _, text, _, _ in seen[0])


HELD = ("hold", "weather Hot", "encounter 7", "camp", "reroll lair")


@pytest.mark.parametrize(
    ("game", "prep", "script"),
    [
        ("verdigras", (*HELD, "defer 2"), "<9>,enter <9>,enter"),
        ("verdigras", (*HELD, "defer 1", "watch 1 Ash 9"), "space escape enter"),
        ("dae", ("reroll lair", "defer 0807"), "w w :,<skip>,enter enter"),
        ("dae", ("move 0807", "hazard 6", "resolve", "reroll lair", "defer 1"), "space escape w"),
    ],
)
def test_an_encounter_is_neither_announced_nor_passed_by(game, prep, script, tmp_path, copied):
    seen = []
    for name, last in (("pending", ()), ("dropped", ("drop",))):
        campaign = twin(tmp_path / name, game, dark=True)
        campaign.do(*prep, *last)
        seen.append(watched(campaign, steps(script), copied))
    pending, dropped = seen
    assert_alike(pending[:-1], dropped[:-1])
    assert "An old man waves." in pending[-1][1]
    assert "lich" not in pending[-1][1]
    assert "old man" not in dropped[-1][1]


def test_the_hazard_dice_are_not_typed_in_the_players_view_and_the_app_rolls_all_that_are_due(tmp_path):
    async def play(gm):
        await gm.rule("peril 2 0102")
        await gm.press("v h")
        assert "hazard die" not in gm.words
        await gm.rule("hazard 5")
        assert DECLINED in gm.words
        await gm.press("escape enter")
        assert len(gm.screen.campaign.position.progress.dice) == 3

    in_app(campaign_in(tmp_path, "dae", attended=True), play)


def test_a_total_typed_while_an_encounter_is_due_is_still_taken(tmp_path):
    async def play(gm):
        await gm.burst("v", "1", "2", "enter")
        assert [watch["total"] for watch in gm.status["watches"]] == [9, 12]
        assert "An encounter comes first." in gm.words

    campaign = twin(tmp_path / "a", "verdigras", dark=True)
    campaign.do(*HELD, "defer 1", "watch 1 Ash 9")
    in_app(campaign, play)


def test_the_edge_of_the_map_water_and_unrated_ground_are_declined_alike(tmp_path, copied):
    seen = []
    for name, start, prep in [("edge", "0101", "note x"), ("lake", "0102", "terrain 0101 water")]:
        campaign = campaign_in(tmp_path / name, "verdigras", start, attended=True)
        campaign.do(prep)
        seen.append(watched(campaign, [["w"]], copied)[-1][1].splitlines()[-1].strip())
    assert seen == [DECLINED, DECLINED]


def test_what_is_declined_works_once_the_view_is_off(tmp_path):
    async def play(gm):
        await gm.press("v E")
        assert "Players' view" in gm.words
        assert DECLINED in gm.words
        await gm.rule("gmroll d20")
        await gm.press("d enter 7 enter v")
        assert "Players' view" not in gm.words
        assert "Meanwhile the log took 1 line for you alone." in gm.words
        await gm.press("E")
        assert "Editing" in gm.words

    in_app(tmp_path, play)


def test_undo_keeps_to_what_the_players_have_watched(tmp_path):
    async def play(gm):
        await gm.rule("note A lich")
        await gm.rule("note Another lich")
        await gm.press("u v u")
        assert DECLINED in gm.words
        await gm.press("U")
        assert DECLINED in gm.words
        await gm.press("d u")
        assert "Undone." in gm.words
        await gm.press("u")
        assert DECLINED in gm.words
        await gm.press("U")
        assert "Redone." in gm.words
        assert "A lich" in gm.log

    in_app(tmp_path, play)


def test_what_the_gm_began_or_does_elsewhere_waits_for_the_view_to_go_off(tmp_path):
    async def play(gm):
        finish = threading.Event()
        gm.screen.background().run(finish.wait, lambda _: gm.screen.read("The lich", lambda width: []), print)
        await gm.press("v")
        before = gm.text
        finish.set()
        (tmp_path / "rules.toml").write_text("[terrains.lich]\n")
        gm.screen.look_for_changes()
        await settled(gm)
        assert gm.text == before
        await gm.press("v")
        assert "The lich" in gm.words
        assert "terrains.lich" in gm.screen.view.notice.text

    in_app(tmp_path, play)


def test_a_secret_from_another_window_changes_nothing_and_a_told_line_shows(tmp_path):
    async def play(gm):
        await gm.press("v")
        before = gm.text
        with closing(open_campaign(tmp_path)) as other:
            other.do("note A lich", "goal Reliquary")
            gm.screen.look_for_changes()
            await settled(gm)
            assert gm.text == before
            other.do("tell A horn sounds.")
        await gm.sees("A horn sounds.")

    in_app(tmp_path, play)


@pytest.mark.parametrize(
    ("game", "keys", "secret"),
    [
        ("verdigras", "L,<dc>,enter", "Glass Waste"),
        ("verdigras", "L,<prices>,enter", "Vampire bribe"),
        ("dae", "L,<hazards>,enter", "baron"),
    ],
)
def test_a_look_up_with_a_secret_is_a_whisper_or_has_a_players_form(game, keys, secret, tmp_path, copied):
    async def play(gm):
        await gm.burst(*steps(keys)[0])
        assert "GM only: " in gm.words
        assert "Copy for the players" not in gm.words
        await gm.burst("c", *steps(keys)[0], "v", "c")
        whisper, public = copied
        assert whisper.startswith("/w gm")
        assert secret in whisper
        assert not public.startswith("/w")
        assert secret not in public

    in_app(twin(tmp_path / "a", game, dark=True), play)


def test_the_gms_forecast_and_an_unmet_terrain_are_never_offered_to_the_players(tmp_path, copied):
    async def play(gm):
        await gm.press("G")
        await gm.sees("GM only: To ")
        assert "Copy for the players" not in gm.words
        await gm.press("c")
        await gm.rule("dc-of glass")
        assert "GM only: Travel DC in Glass Waste" in gm.words
        await gm.press("c")
        await gm.rule("dc-of forest hot")
        await gm.press("c")
        assert [text.startswith("/w gm") for text in copied] == [True, True, False]

    in_app(twin(tmp_path / "a", "verdigras", dark=True), play)
