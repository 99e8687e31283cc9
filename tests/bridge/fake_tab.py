"""The extension's side of the protocol, for tests of the server that need no browser."""

import json
import socket
import time
from contextlib import suppress
from http.client import HTTPResponse

from hexmarch.roll20.bridge.protocol import VERSION
from hexmarch.roll20.bridge.server import SIGNATURE
from tests.bridge.chromium import PATIENCE

ORIGIN = "chrome-extension://" + "a" * 32
_ALPHABET = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz"


def push_id(seconds, tail="x"):
    milliseconds = int(seconds * 1000)
    return "".join(_ALPHABET[milliseconds >> 6 * place & 63] for place in range(7, -1, -1)) + tail


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def response_on(connection):
    with connection:
        response = HTTPResponse(connection)
        response.begin()
        return response.status, response.read()


def reply_on(connection):
    status, body = response_on(connection)
    assert status == 200
    return json.loads(body)


class FakeTab:
    def __init__(self, pairing, page="page", chosen=1, clock_ahead=0):
        self.pairing, self._clock_ahead = pairing, clock_ahead
        self.about = {"run": "", "page": page, "chosen": chosen, "has_chat": True}

    @property
    def now(self):
        return (time.time() + self._clock_ahead) * 1000

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.pairing.port), timeout=PATIENCE)

    def body(self, **fields):
        return json.dumps(self.about | {"now": self.now} | fields).encode()

    def post(self, body, *, start=f"POST /{VERSION}", headers=None):
        """Gives the connection. A header that is None is left out."""
        usual = {
            "Host": f"127.0.0.1:{self.pairing.port}",
            "Origin": ORIGIN,
            "Content-Length": len(body),
            SIGNATURE: self.pairing.sign(body),
        }
        lines = [f"{name}: {value}" for name, value in (usual | (headers or {})).items() if value is not None]
        connection = self.connect()
        connection.sendall("\r\n".join([f"{start} HTTP/1.1", *lines, "", ""]).encode() + body)
        return connection

    def ask(self, **fields):
        return reply_on(self.post(self.body(**fields)))

    def greet(self):
        self.about["run"] = self.ask()["run"]
        return self

    def wait(self, **fields):
        return self.post(self.body(waits=True, **fields))

    def sighting(self, text, age=0, id=None):
        id = id or push_id(time.time() - age, str(abs(hash(text))))
        markup = text if text.startswith("<") else f'<div class="message">{text}</div>'
        return {"id": id, "markup": markup, "speaker": "", "seen": self.now, "found": False}

    def show(self, text, **details):
        sighting = self.sighting(text, **details)
        self.ask(sightings=[sighting])
        return sighting["id"]
