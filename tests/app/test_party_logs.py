"""The Log pane and the export screen, with several parties."""

from tests.app.gm import in_app


async def two_parties(gm):
    for command in ("tell party-one", "form Alpha Ash", "tell alpha-one", "peril 2 0405", "switch Party"):
        await gm.rule(command)


def test_the_pane_shows_the_party_in_play_and_a_key_shows_them_all(tmp_path):
    async def play(gm):
        await gm.press("l")
        assert "All parties" not in gm.text
        await gm.press("escape")
        await two_parties(gm)
        await gm.press("l")
        assert "party-one" in gm.text
        assert "Map: 0405" in gm.text
        assert "alpha-one" not in gm.text
        await gm.press("a")
        assert "alpha-one" in gm.text
        await gm.press("a up up enter")
        assert "What Alpha did since then is undone too" in gm.words
        assert "Alpha, day 1, Story: alpha-one" in gm.words

    in_app(tmp_path, play)


async def choose(gm, title):
    for _ in range(30):
        if gm.app.screen.item.title == title:
            return
        await gm.press("down")
    raise AssertionError(f"{title} is not listed.")


def test_the_export_screen_asks_for_a_party_and_for_days(tmp_path):
    async def play(gm):
        await gm.press("x")
        await choose(gm, "Travel log")
        assert "f Party" not in gm.words
        await gm.press("escape")
        await two_parties(gm)
        for command in ("switch Alpha", "stay 1 fed", "tell alpha-two", "switch Party"):
            await gm.rule(command)
        await gm.press("x")
        await choose(gm, "Travel log")
        assert "party-one" in gm.text
        await gm.press("f down enter")
        assert ("alpha-one" in gm.text, "alpha-two" in gm.text, "party-one" in gm.text) == (True, True, False)
        await gm.press("d down enter enter")
        assert ("alpha-one" in gm.text, "alpha-two" in gm.text) == (False, True)

    in_app(tmp_path, play)
