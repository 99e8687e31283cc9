"""The port and the key that Hexmarch and the extension share."""

import hmac
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from hexmarch.files import write_whole

LOOPBACK = "127.0.0.1"
LOWEST_PORT, HIGHEST_PORT = 1024, 65535
PAIRING_FILE = "pairing.json"
ON_FILE = "on"


class Pairing(Struct, frozen=True):
    port: Annotated[int, Meta(ge=LOWEST_PORT, le=HIGHEST_PORT)]
    key: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]
    folder: str
    """Where the extension was last written."""

    def __repr__(self) -> str:
        return f"Pairing(port={self.port})"  # An error report must not hold the key.

    def sign(self, data: bytes) -> str:
        """The key itself never travels, as another program may be the one listening on the port."""
        return hmac.new(self.key.encode(), data, "sha256").hexdigest()


def is_on(home: Path) -> bool:
    return (home / ON_FILE).exists()


def read_pairing(home: Path) -> Pairing | None:
    """None if there is none, or it is damaged. Setting up again mends either."""
    try:
        return msgspec.json.decode((home / PAIRING_FILE).read_bytes(), type=Pairing)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def write_pairing(home: Path, pairing: Pairing) -> None:
    write_whole(home / PAIRING_FILE, msgspec.json.encode(pairing), private=True)
