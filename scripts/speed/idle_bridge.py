"""What an idle bridge costs the app in processor time."""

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
from scripts.speed.campaigns import HEXMARCH
from scripts.speed.page import section, table
from scripts.terminal import Terminal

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


def idle_bridge(scratch: Path) -> str:
    """All three run at once, so that a busy spell on the machine falls on them alike."""
    apps = {
        "Not set up": opened(scratch / "no-bridge", has_bridge=False, has_tab=False),
        "Set up, with no tab": opened(scratch / "no-tab", has_bridge=True, has_tab=False),
        "Up, in a quiet game": opened(scratch / "quiet", has_bridge=True, has_tab=True),
    }
    before = {name: app.processor_seconds() for name, app in apps.items()}
    time.sleep(SECONDS)
    rows = []
    for name, app in apps.items():
        used = app.processor_seconds() - before[name]
        rows.append([name, f"{used * 1000:.0f} ms", f"{used / SECONDS:.2%}"])
        app.kill()
    return section(
        "An idle bridge",
        f"""This is the whole app's processor time in {SECONDS} seconds without a key, in the sample campaign. The three
        run side by side, and a script calls the last as the extension does. The browser's own time is not measured.""",
        table(["The bridge", "Processor time", "Of one core"], rows),
    )
