"""What an idle bridge costs the app in processor time. It is part of `make benchmark`, and needs Linux."""

import sys
import tempfile
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread

import msgspec

from hexmarch.roll20.bridge.pairing import LOOPBACK, Pairing
from hexmarch.roll20.bridge.protocol import VERSION, TabReply, TabRequest
from hexmarch.roll20.bridge.server import SIGNATURE
from hexmarch.roll20.bridge.setting_up import set_up
from scripts.terminal import Terminal

HEXMARCH = str(Path(sys.executable).with_name("hexmarch"))
SECONDS = 60


def keep_calling(pairing: Pairing) -> None:
    """As the extension does in a quiet game, until Hexmarch ends."""
    run = ""
    with suppress(OSError):
        while True:
            body = msgspec.json.encode(TabRequest(run, "page", 1, time.time() * 1000, has_chat=True, waits=True))
            headers = {"Origin": f"chrome-extension://{'a' * 32}", SIGNATURE: pairing.sign(body)}
            with closing(HTTPConnection(LOOPBACK, pairing.port)) as connection:
                connection.request("POST", f"/{VERSION}", body, headers)
                run = msgspec.json.decode(connection.getresponse().read(), type=TabReply).run


def opened(home: Path, *, has_bridge: bool, has_tab: bool) -> Terminal:
    pairing = set_up(home / "config/bridge", home / "extension").pairing if has_bridge else None
    terminal = Terminal([HEXMARCH, "demo"], {"HEXMARCH_HOME": str(home)})
    terminal.wait_for("no tab" if pairing else "? Help")
    if pairing and has_tab:
        Thread(target=keep_calling, args=(pairing,), daemon=True).start()
        terminal.wait_for("Bridge up")
    terminal.read(3)
    return terminal


def idle_bridge(scratch: Path) -> None:
    """All three run at once, so that a busy spell on the machine falls on them alike."""
    apps = {
        "Not set up": opened(scratch / "no-bridge", has_bridge=False, has_tab=False),
        "Set up, with no tab": opened(scratch / "no-tab", has_bridge=True, has_tab=False),
        "Up, in a quiet game": opened(scratch / "quiet", has_bridge=True, has_tab=True),
    }
    before = {name: app.processor_seconds() for name, app in apps.items()}
    time.sleep(SECONDS)
    print(f"\n| The bridge | Processor time in {SECONDS} idle seconds | Of one core |\n|---|---|---|")
    for name, app in apps.items():
        used = app.processor_seconds() - before[name]
        print(f"| {name} | {used * 1000:.0f} ms | {used / SECONDS:.2%} |")
        app.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        idle_bridge(Path(folder))
