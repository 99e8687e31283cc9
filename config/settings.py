"""The user's own settings, which belong to no campaign."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

import msgspec
import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from config import folders
from config.rule_checks import check_shape
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.files import Toml, as_saved_by_anyone, fault_in, read_toml, typed_path, write_whole

WEBHOOK_VARIABLE = "HEXMARCH_DISCORD_WEBHOOK"


class Keyboard(StrEnum):
    QWERTY = "qwerty"
    AZERTY = "azerty"
    NUMPAD = "numpad"


class Settings(Struct, frozen=True):
    theme: str = "hexmarch"
    ascii: bool = False
    keyboard: Keyboard = Keyboard.QWERTY
    keys: Mapping[str, str | tuple[str, ...]] = {}
    campaigns_folder: str = ""
    exports_folder: str = ""
    discord_webhook: str = ""
    roll20_pro: bool = False
    vttes: bool = False
    better20: bool = False
    call_by_itself: bool = False

    def __repr__(self) -> str:
        return "Settings(...)"  # The webhook is a password, and a crash report must not hold it.

    @property
    def campaigns(self) -> Path:
        return typed_path(self.campaigns_folder) if self.campaigns_folder else folders.campaigns_folder()

    def exports(self, campaign: Path) -> Path:
        if self.exports_folder:
            return typed_path(self.exports_folder) / campaign.resolve().name
        return campaign / "exports"

    @property
    def webhook(self) -> str:
        return os.environ.get(WEBHOOK_VARIABLE, "").strip() or self.discord_webhook.strip()


def settings_path() -> Path:
    return folders.config_folder() / "settings.toml"


def load_settings() -> Settings:
    path = settings_path()
    if not path.exists():
        return Settings()
    data = read_toml(path)
    try:
        settings = _checked(data)
    except NotUnderstood as fault:
        raise fault_in(path, fault) from fault
    return settings if not settings.discord_webhook or _made_private(path) else replace(settings, discord_webhook="")


def _checked(data: Toml) -> Settings:
    check_shape(data, Settings)
    settings = msgspec.convert(data, Settings)
    for key in ("campaigns_folder", "exports_folder"):
        if re.search(r"[\x00-\x1f]", getattr(settings, key)):  # In "C:\new", TOML sees a line break.
            raise NotUnderstood(f"{key}: a path cannot hold a tab or a line break. Double each \\, or write /.")
    for action, keys in settings.keys.items():
        if not all(key.isprintable() and len(key) <= 40 for key in ([keys] if isinstance(keys, str) else keys)):
            raise NotUnderstood(f'keys.{action}: give each key by its name, as in "x", "f2" or "ctrl+x".')
    return settings


def _made_private(path: Path) -> bool:
    """A file written by hand may be open to others. On Windows, the user's own folder keeps them out."""
    try:
        if os.name == "posix" and (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)
    except OSError:
        return False
    return True


def save_setting(key: str, value: object) -> None:
    """A broken file is refused rather than written over. Only its owner can read it, as it may hold the webhook."""
    load_settings()
    path = settings_path()
    data = (read_toml(path) if path.exists() else {}) | {key: value}
    _checked(data)
    line = tomli_w.dumps({key: value}).rstrip("\n")
    lines = as_saved_by_anyone(path).splitlines() if path.exists() else []
    for edited in _ways_to_set(lines, key, line):
        text = "\n".join(edited) + "\n"
        with suppress(tomllib.TOMLDecodeError):
            if tomllib.loads(text) == data:
                write_whole(path.resolve(), text.encode(), private=True)
                return
    raise fault_in(path, f"{key} cannot be changed without rewriting your text. Change it in a text editor.")


def _ways_to_set(lines: list[str], key: str, line: str) -> Iterator[list[str]]:
    """Each changes one line, so that the user's comments and order stay."""
    setting = re.compile(rf"""\s*["']?{key}["']?\s*=\s*(?:"(?:[^"\\]|\\.)*"|'[^']*'|\w+)""")
    for number, old in enumerate(lines):
        if found := setting.match(old):
            yield [*lines[:number], line + old[found.end() :], *lines[number + 1 :]]
    yield [*lines, line]
    yield [line, *lines]  # At the end, it would belong to the last [section].
