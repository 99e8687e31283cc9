"""What the server lets in, and what it turns away."""

import socket
from contextlib import ExitStack, suppress

import pytest
from msgspec.structs import replace

from config import folders
from hexmarch.roll20.bridge import server
from hexmarch.roll20.bridge.news import Outage, Up
from hexmarch.roll20.bridge.server import SIGNATURE
from hexmarch.roll20.bridge.setting_up import set_up, turn_off
from tests.bridge.chromium import until
from tests.bridge.fake_tab import ORIGIN, FakeTab, is_listening, reply_on, response_on


@pytest.fixture
def fake(heard, pairing):
    return FakeTab(pairing).greet()


def is_closed(connection):
    with suppress(ConnectionError):
        return connection.recv(1) == b""
    return True


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({SIGNATURE: None}, 401),
        ({SIGNATURE: ""}, 401),
        ({SIGNATURE: "0" * 64}, 401),
        ({SIGNATURE: "ключ"}, 401),
        ({"Host": "table.test"}, 403),
        ({"Host": "localhost"}, 403),
        ({"Host": None}, 403),
        ({"host": "table.test"}, 403),
        ({"Origin": "https://table.test"}, 403),
        ({"Origin": f"{ORIGIN}.table.test"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": None}, 403),
        ({"Content-Length": None}, 411),
        ({"Content-Length": -1}, 411),
        ({"Content-Length": server.MOST_BODY_BYTES + 1}, 413),
        ({"Cookie": "x" * server.MOST_HEAD_BYTES}, 431),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_request_that_fails_a_guard_gives_and_gets_nothing(heard, fake, headers, status):
    with fake.wait():
        heard.is_up()
        body = fake.body(waits=True, sightings=[fake.sighting("20")])
        assert response_on(fake.post(body, headers=headers)) == (status, b"")
        assert heard.news[1:] == [Up()]


@pytest.mark.parametrize("method", ["GET", "OPTIONS", "PUT"])
def test_there_is_nothing_to_fetch(fake, method):
    assert response_on(fake.post(b"", start=f"{method} /1")) == (405, b"")


def test_a_signature_fits_only_its_own_body(heard, fake):
    headers = {SIGNATURE: fake.pairing.sign(fake.body())}
    assert response_on(fake.post(fake.body(sightings=[fake.sighting("20")]), headers=headers))[0] == 401


def test_only_what_the_protocol_names_is_taken(heard, fake):
    spoilt = [
        b"",
        b"\xff",
        b"[" * 100_000,
        fake.body(command="undo"),
        fake.body(now=1e300),
        fake.body(sightings=[fake.sighting("x" * 100_001)]),
        fake.body(sightings=[fake.sighting("x")] * 101),
    ]
    assert [response_on(fake.post(body)) for body in spoilt] == [(400, b"")] * len(spoilt)
    assert fake.ask() == {"run": fake.about["run"], "passed_over": False, "order": None}
    assert heard.messages == []


def test_a_request_of_an_earlier_run_is_of_no_use(start_bridge, pairing):
    first = start_bridge()
    fake = FakeTab(pairing).greet()
    first.bridge.stop()
    second = start_bridge()
    assert fake.ask(waits=True, sightings=[fake.sighting("20")])["run"] != fake.about["run"]
    assert len(second.news) == 1


def test_a_flood_is_slowed(heard, fake, monkeypatch):
    monkeypatch.setattr(server, "EACH_SECOND", 0)
    floods = [[fake.sighting(f"{batch} {n}") for n in range(100)] for batch in range(6)]
    assert [response_on(fake.post(fake.body(sightings=flood)))[0] for flood in floods] == [200] * 4 + [429] * 2
    assert len(heard.messages) == 400


def test_strangers_do_not_use_up_the_tabs_allowance(fake, monkeypatch):
    monkeypatch.setattr(server, "EACH_SECOND", 0)
    for _ in range(server.BURST):
        response_on(fake.post(b"", headers={SIGNATURE: None}))
    assert response_on(fake.post(fake.body()))[0] == 200


def test_idle_connections_neither_keep_the_tab_out_nor_push_it_out(heard, fake, monkeypatch):
    monkeypatch.setattr(server, "SECONDS_TO_ASK", 600)
    waiting = fake.wait()
    heard.is_up()
    with ExitStack() as stack:
        idlers = [stack.enter_context(fake.connect()) for _ in range(2 * server.MOST_STRANGERS)]
        assert is_closed(idlers[0])
        heard.message(fake.show("Still heard"))
        heard.bridge.send("Still sent")
        assert reply_on(waiting)["order"]["text"] == "Still sent"
        heard.bridge.stop()


def test_a_request_that_never_ends_is_dropped(fake, monkeypatch):
    monkeypatch.setattr(server, "SECONDS_TO_ASK", 0.1)
    with fake.connect() as headless, fake.post(b"{", headers={"Content-Length": 100}) as bodiless:
        headless.sendall(b"POST /1 HT")
        assert is_closed(headless)
        assert is_closed(bodiless)


def test_it_binds_loopback_alone(start_bridge, pairing, monkeypatch):
    bound, bind = [], socket.socket.bind
    monkeypatch.setattr(socket.socket, "bind", lambda self, address: bound.append(address) or bind(self, address))
    start_bridge()
    assert [address for address in bound if address[1]] == [("127.0.0.1", pairing.port)]


def test_a_wrong_key_and_an_old_extension_are_named(heard, fake, pairing):
    response_on(FakeTab(replace(pairing, key="0" * 64)).wait())
    heard.is_down(Outage.WRONG_KEY)
    response_on(fake.post(b"{}", start="POST /0"))
    heard.is_down(Outage.OLD_EXTENSION)


def test_a_taken_port_is_named_and_used_once_it_is_free(start_bridge, pairing):
    with socket.create_server(("127.0.0.1", pairing.port)):
        heard = start_bridge()
        heard.is_down(Outage.PORT_TAKEN)
    heard.is_down(Outage.NO_TAB)


def test_a_second_window_is_named_and_takes_over(start_bridge):
    first, second = start_bridge(), start_bridge()
    second.is_down(Outage.OTHER_WINDOW)
    first.bridge.stop()
    second.is_down(Outage.NO_TAB)


def test_a_running_bridge_follows_the_set_up(heard, fake, pairing):
    home = folders.bridge_folder()
    turn_off(home)
    heard.is_down(Outage.OFF)
    until(lambda: not is_listening(pairing.port))
    renewed = set_up(home, folders.extension_folder(), new_key=True).pairing
    heard.bridge.look_again()
    heard.is_down(Outage.NO_TAB)
    assert [response_on(FakeTab(one).post(fake.body()))[0] for one in (pairing, renewed)] == [401, 200]
    (home / "pairing.json").write_bytes(b"\xff{")
    heard.bridge.look_again()
    heard.is_down(Outage.UNREADABLE)
