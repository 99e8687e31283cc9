"""Where a user's own files live on this platform."""

import os
from pathlib import Path

import platformdirs


def _under_home(name: str) -> Path | None:
    home = os.environ.get("HEXMARCH_HOME")
    return Path(home) / name if home else None


def config_folder() -> Path:
    return _under_home("config") or platformdirs.user_config_path("hexmarch", appauthor=False)


def data_folder() -> Path:
    return _under_home("data") or platformdirs.user_data_path("hexmarch", appauthor=False)


def campaigns_folder() -> Path:
    return _under_home("campaigns") or platformdirs.user_documents_path() / "Hexmarch"


def extension_folder() -> Path:
    """Not a hidden one, as the GM must find it from the browser; and not in Documents, which is often in a cloud."""
    return _under_home("extension") or Path.home() / "hexmarch-bridge"


def bridge_folder() -> Path:
    return config_folder() / "bridge"


def bridge_is_on() -> bool:
    """Asked at every launch, so it imports none of the bridge."""
    return (bridge_folder() / "on").exists()
