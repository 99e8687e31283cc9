"""The real extension in a real browser, against the mock chat page."""

import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

from config import folders
from hexmarch.roll20.bridge import outbox
from hexmarch.roll20.bridge.news import Outage, Shown, Unconfirmed, Up
from hexmarch.roll20.bridge.setting_up import free_port, set_up
from hexmarch.roll20.template import button, card, inert
from tests.bridge.chromium import until
from tests.bridge.mock_roll20 import SITE, GameTab

BOX = "document.querySelector('#textchat-input textarea')"
SPEAKER = "document.querySelector('#speakingas')"


def test_lines_go_out_as_the_gm_and_leave_the_draft_alone(heard, tab):
    heard.is_up()
    tab.page.run(f"{BOX}.value = 'You hear wolves'; {BOX}.setSelectionRange(4, 8); {SPEAKER}.selectedIndex = 1")
    rows = [("Lead", inert("Åsa's <b>21</b> & [[1d6]] 🐺") + button("Roll", "/r 1d20 Lead"))]
    texts = [card("Day 1", rows, whisper=False), card("Day 1", rows, whisper=True), "!hexmarch 1/2", "!hexmarch 2/2"]
    lines = [heard.bridge.send(text) for text in texts]
    assert [type(heard.outcome(line)) for line in lines] == [Shown] * 4
    assert tab.page.run("table.typed") == [{"text": text, "as": "Gwen (GM)"} for text in texts]
    left = tab.page.run(f"[{BOX}.value, {BOX}.selectionStart, {BOX}.selectionEnd, {SPEAKER}.value]")
    assert left == ["You hear wolves", 4, 8, "The Innkeeper"]
    assert heard.messages == []


def test_messages_come_once_each_with_their_speaker(heard, tab):
    heard.is_up()
    before = time.time()
    first = tab.table("roll", "Ash", "1d20+5", [12])
    second = tab.table("say", "Ash", "half a pair: \ud83d")
    assert ">17<" in heard.message(first).markup
    assert before - 1 <= heard.message(first).earliest == heard.message(first).latest
    assert [heard.message(id).speaker_markup for id in (first, second)] == ["", '<span class="by">Ash:</span>']
    tab.page.run("document.querySelector('.content').append(document.querySelector('.rollresult').cloneNode(true))")
    tab.table("say", "Bryn", "far too long " * 10_000)
    last = tab.table("say", "Bryn", "Done?")
    heard.message(last)
    assert [message.id for message in heard.messages] == [first, second, last]
    tab.page.run("document.querySelector('.content').lastChild.append('Filled in later.')")
    changed = until(lambda: heard.messages[3:])[0]
    assert (changed.id, changed.latest) == (last, heard.message(last).latest)


def test_late_history_is_old_though_the_clocks_differ(heard, tab):
    tab.page.run("table.skew = 1800")
    old = [tab.table("roll", "Ash", "1d20", [9], {"age": age, "shown": False}) for age in (604_800, 1700, 200)]
    heard.is_up()
    assert isinstance(heard.send("Roll, please"), Shown)
    opened = time.time() - 1
    tab.table("showHistory")
    assert all(heard.message(id).latest < opened for id in old)
    assert heard.message(tab.table("roll", "Ash", "1d20", [15])).earliest > opened


def test_a_rebuilt_chat_is_found_again(heard, tab):
    heard.is_up()
    first = heard.message(tab.table("say", "Ash", "Before")).id
    tab.page.run("document.querySelector('#sidebar').innerHTML = ''")
    lost = heard.send("Into nothing")
    assert lost == Unconfirmed(lost.line, maybe_typed=False)
    heard.is_down(Outage.NO_CHAT)
    tab.page.run("table.build(); table.showHistory()")
    heard.is_up()
    assert isinstance(heard.send("After"), Shown)
    tab.page.run("table.build(); table.showHistory()")
    second = heard.message(tab.table("say", "Ash", "After that")).id
    assert ([message.id for message in heard.messages], tab.typed) == ([first, second], ["After"])


def test_only_the_chosen_tab_is_used(heard, tab, chromium):
    tab.launch_another_game()
    other = GameTab(chromium, "/editor?view=1")
    other.table("say", "Zed", "In another game")
    heard.is_up()
    heard.send("One")
    heard.message(tab.table("say", "Ash", "In ours"))
    assert len(heard.messages) == 1
    other.choose()
    until(lambda: len(heard.messages) == 2)
    heard.is_up()
    tab.table("say", "Ash", "Unheard")
    heard.send("Two")
    assert (tab.typed, other.typed, len(heard.messages)) == (["One"], ["Two"], 2)
    tab.popup_says("This tab is not in use")
    other.click("stop")
    heard.has_lost_the_tab()
    GameTab(chromium, "/editor/popout?chat").popup_says("No Roll20 game in this tab")


def test_the_choice_survives_a_reload_and_no_line_is_typed_again(heard, tab):
    heard.is_up()
    first = heard.message(tab.table("say", "Ash", "Hello")).id
    tab.page.run("table.post = () => {}")
    swallowed = heard.bridge.send("Swallowed")
    heard.holds_a_request()
    assert tab.typed == ["Swallowed", "!ready"]
    tab.reload()
    until(lambda: len(heard.of(Up)) == 2)
    heard.holds_a_request()
    assert tab.typed == ["!ready"]
    assert swallowed not in [news.line for news in heard.of(Shown)]
    assert [message.id for message in heard.messages] == [first]
    tab.page.close()
    heard.is_down(Outage.TAB_CLOSED)
    assert heard.bridge.send("Too late") is None


def test_the_choice_does_not_follow_the_tab_into_another_game(heard, tab):
    heard.message(tab.table("say", "Ash", "Hello"))
    heard.is_up()
    tab.launch_another_game()
    tab.reload()
    tab.table("say", "Zed", "In another game")
    tab.popup_says("Is this the same game?")
    heard.is_down(Outage.TAB_CLOSED)
    assert len(heard.messages) == 1
    tab.page.run("localStorage.removeItem('game')")
    tab.go_to("/editor/?late")
    tab.table("showHistory")
    heard.is_up()


def test_with_no_history_to_go_by_the_tab_must_be_chosen_again(heard, tab):
    heard.is_up()
    tab.launch_another_game()
    tab.reload()
    tab.popup_says("This tab is not in use")
    assert len(heard.of(Up)) == 1
    tab.choose()
    until(lambda: len(heard.of(Up)) == 2)
    tab.go_to("/editor/?again")
    tab.popup_says("This tab is not in use")
    tab.reload()
    tab.popup_says("This tab is not in use")
    heard.is_down(Outage.TAB_CLOSED)


def test_a_frozen_tab_does_not_type_a_line_when_it_thaws(heard, tab, monkeypatch):
    monkeypatch.setattr(outbox, "SECONDS_TO_TYPE", 0.1)
    monkeypatch.setattr(outbox, "SECONDS_TO_SHOW", 1)
    heard.is_up()
    tab.page.call("Debugger.enable")
    tab.page.call("Debugger.pause")
    assert isinstance(heard.send("Stale"), Unconfirmed)
    monkeypatch.setattr(outbox, "SECONDS_TO_TYPE", 30)
    tab.page.call("Debugger.disable")
    heard.is_up()
    heard.bridge.send("Fresh")
    assert until(lambda: tab.typed) == ["Fresh"]


def test_a_loaded_extension_follows_a_restart_a_new_key_and_a_new_port(start_bridge, tab):
    tab.popup_says("Hexmarch is not answering")
    said = tab.table("say", "Ash", "Before Hexmarch was open")
    heard = start_bridge()
    heard.message(said)
    heard.is_up()
    set_up(folders.bridge_folder(), folders.extension_folder(), new_key=True, port=free_port(), site=SITE)
    heard.bridge.look_again()
    until(lambda: len(heard.of(Up)) == 2)
    assert isinstance(heard.send("Still here"), Shown)
    tab.popup_says("Connected to Hexmarch")


def test_neither_the_page_nor_an_extension_with_another_key_gets_in(heard, chromium, pairing, tmp_path):
    set_up(folders.bridge_folder(), tmp_path / "elsewhere", new_key=True, site=SITE)
    tab = GameTab(chromium)
    tab.table("roll", "Ash", "1d20", [20])
    home = chromium.find("/worker.js").run("location.origin")
    for address, method in ((f"http://127.0.0.1:{pairing.port}/1", "POST"), (f"{home}/pairing.json", "GET")):
        fetching = f"fetch('{address}', {{method: '{method}', signal: AbortSignal.timeout(2000)}})"
        assert tab.page.run(f"{fetching}.then(() => 'read', () => 'refused')") == "refused"
    assert heard.messages == []
    tab.choose()
    heard.is_down(Outage.WRONG_KEY)
    tab.popup_says("Hexmarch has another key")
    assert heard.bridge.send("Hello") is None


def test_another_program_on_the_port_gets_no_key_and_no_chat_and_types_nothing(pairing, tab):
    requests = []

    class Other(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(str(self.headers) + self.rfile.read(int(self.headers["Content-Length"])).decode())
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b'{"run": "1", "order": {"number": 1, "text": "Hello", "until": 1e14}}')

        def log_message(self, *_):
            pass

    tab.table("say", "Ash", "A whispered secret")
    with HTTPServer(("127.0.0.1", pairing.port), Other) as other:
        Thread(target=other.serve_forever, args=(0.05,), daemon=True).start()
        tab.popup_says("Another program has the port")
        until(lambda: len(requests) > 1)
        other.shutdown()
    assert tab.typed == []
    assert not any(pairing.key in request or "secret" in request for request in requests)


def test_the_bridge_comes_back_when_the_browser_stops_the_worker(heard, tab, chromium):
    heard.is_up()
    chromium.call("Target.closeTarget", targetId=chromium.find("/worker.js").id)
    until(lambda: len(heard.of(Up)) == 2)
    assert isinstance(heard.send("Still here"), Shown)
