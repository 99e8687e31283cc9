"""The recap and links from inside the app, against a server on loopback."""

from config.settings import WEBHOOK_VARIABLE
from tests.app.gm import in_app
from tests.web.server import TOKEN, answer, hang

RECAP = ("x", "p")


def test_the_recap_is_shown_for_approval_and_then_posted(tmp_path, server, monkeypatch):
    monkeypatch.setenv(WEBHOOK_VARIABLE, server.url)

    async def play(gm):
        await gm.rule("note dragon")
        await gm.rule("tell a fine morning")
        await gm.burst(*RECAP)
        await gm.sees("Post 1 message")
        assert server.requests == []
        await gm.press("y")
        await gm.sees("Posted 1 message")
        (posted,) = server.take()
        assert "a fine morning" in posted
        assert "dragon" not in posted

    in_app(tmp_path, play)


def test_keys_stay_live_while_a_post_hangs_and_it_can_be_stopped(tmp_path, server, monkeypatch):
    monkeypatch.setenv(WEBHOOK_VARIABLE, server.url)
    server.script = [hang]

    async def play(gm):
        await gm.burst(*RECAP)
        await gm.sees("Post 1 message")
        await gm.press("y d enter")
        assert gm.status["weather"]
        await gm.burst(*RECAP, "s")
        await gm.sees("posted")
        assert TOKEN not in gm.text

    in_app(tmp_path, play)


def test_a_link_is_imported_remembered_and_refreshed(tmp_path, server):
    server.script = [answer(200, b"hex,site\n0202,Well\n"), answer(500), answer(200, b"hex,site\n0203,Mill\n"), hang]

    async def play(gm):
        await gm.press("I")
        await gm.paste(server.url)
        await gm.press("enter")
        await gm.sees("Import this key?")
        await gm.press("y I")
        assert TOKEN not in gm.text
        await gm.press("enter")
        await gm.sees("500")
        await gm.press("I enter")
        await gm.sees("Import this key?")
        await gm.press("enter I enter d")
        assert [gm.status["hexes"][hex]["sites"][0]["name"] for hex in ("0202", "0203")] == ["Well", "Mill"]
        assert "The party sets out for 0202 Grasslands." in gm.log

    in_app(tmp_path, play)
