"""Writing the extension, and turning the bridge on and off."""

import json
import secrets
import socket
from pathlib import Path
from typing import NamedTuple

from hexmarch.engine.refusals import Impossible
from hexmarch.files import write_whole
from hexmarch.roll20.bridge.pairing import LOOPBACK, ON_FILE, PAIRING_FILE, Pairing, read_pairing, write_pairing
from hexmarch.roll20.bridge.protocol import VERSION

ROLL20 = "https://app.roll20.net"
CAUTION = "The bridge is unofficial, and has been tried against a mock of Roll20's chat only."

_SOURCES = Path(__file__).with_name("extension")
_NAME = "Hexmarch bridge"
_PORTS = range(20_000, 30_000)  # Below those that systems hand out for a program's own calls.


class WrittenExtension(NamedTuple):
    pairing: Pairing
    remark: str
    """What this means for an extension that was there already."""


def set_up(
    home: Path, folder: Path, *, new_key: bool = False, port: int | None = None, site: str = ROLL20
) -> WrittenExtension:
    """The key and the port stay as they were unless asked, so that a loaded extension goes on working."""
    folder, old = folder.absolute(), read_pairing(home)
    key = old.key if old and not new_key else secrets.token_hex(32)
    pairing = Pairing(port or (old.port if old else free_port()), key, str(folder))
    try:
        was_there = _holds_the_extension(folder)
        if not was_there and folder.exists() and any(not file.name.startswith(".") for file in folder.iterdir()):
            raise Impossible(f"{folder} holds other files. The extension needs a folder of its own.")
        for private in (folder, home):
            private.mkdir(mode=0o700, parents=True, exist_ok=True)
        stale = _stale_files(folder, site)
    except OSError as error:
        raise Impossible(f"The extension cannot be written in {folder}: {error.strerror}.") from error
    write_pairing(folder, pairing)
    for name, data in stale.items():
        write_whole(folder / name, data, private=True)
    write_pairing(home, pairing)
    write_whole(home / ON_FILE, b"", private=True)
    if not was_there:
        return WrittenExtension(pairing, "")
    if stale:
        return WrittenExtension(
            pairing, "The extension has changed: if it is loaded, reload it, and then the Roll20 tab."
        )
    return WrittenExtension(pairing, "If you have loaded the extension already, it goes on working.")


def turn_off(home: Path) -> None:
    """The pairing is kept, so that the extension works again when the bridge is turned on."""
    try:
        (home / ON_FILE).unlink(missing_ok=True)
    except OSError as error:
        raise Impossible(f"{home / ON_FILE} cannot be removed: {error.strerror}.") from error


def last_folder(home: Path) -> Path | None:
    pairing = read_pairing(home)
    return Path(pairing.folder) if pairing else None


def steps_to_load(folder: str) -> list[str]:
    return [
        "In Chrome, open chrome://extensions (in Edge, edge://extensions) and turn on Developer mode.",
        f"Choose Load unpacked, and pick this folder:\n{folder}",
        "Open your Roll20 game, or reload it. In the browser's Extensions menu (the jigsaw piece), "
        f"choose {_NAME}, then Use this tab.",
    ]


def free_port() -> int:
    for _ in range(100):
        port = secrets.choice(_PORTS)
        try:
            with socket.socket() as trial:
                trial.bind((LOOPBACK, port))
        except OSError:
            continue
        return port
    raise Impossible(f"No free port was found on {LOOPBACK}. A firewall may be keeping Hexmarch from listening.")


def _holds_the_extension(folder: Path) -> bool:
    return (folder / PAIRING_FILE).exists() or f'"{_NAME}"'.encode() in _bytes_in(folder / "manifest.json")


def _stale_files(folder: Path, site: str) -> dict[str, bytes]:
    files = {source.name: source.read_bytes() for source in _SOURCES.iterdir()}
    files["manifest.json"] = json.dumps(_manifest(site), indent=2).encode()
    return {name: data for name, data in files.items() if _bytes_in(folder / name) != data}


def _bytes_in(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _manifest(site: str) -> dict[str, object]:
    return {
        "manifest_version": 3,
        "name": _NAME,
        "description": "Types Hexmarch's lines into your Roll20 chat, and passes the chat to Hexmarch. Unofficial.",
        "version": str(VERSION),
        "minimum_chrome_version": "116",
        "icons": {"128": "icon.png"},
        "action": {"default_popup": "popup.html"},
        "background": {"service_worker": "worker.js"},
        "permissions": ["storage"],
        "host_permissions": [f"http://{LOOPBACK}/*"],
        "content_scripts": [
            {
                "matches": [f"{site}/editor", f"{site}/editor?*", f"{site}/editor/*"],
                "exclude_matches": [f"{site}/editor/popout*"],
                "js": ["chat.js", "tab.js"],
            }
        ],
    }
