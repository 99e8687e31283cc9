"""The real app in xterm, on a virtual display, to be given keys and photographed."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

HEXMARCH = str(Path(sys.executable).with_name("hexmarch"))
_TMUX = 'set -g status off\nset -g default-terminal tmux-256color\nset -ga terminal-overrides ",*:Tc"\n'
_SECONDS_TO_OPEN = 4
_SECONDS_TO_DRAW = 1.5


def run(*command: object, **environment: str) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True, timeout=120, env=os.environ | environment)


@contextmanager
def display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1800x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as server:
        try:
            yield f":{server.stdout.readline().strip() if server.stdout else ''}"
        finally:
            server.terminate()


class Xterm(NamedTuple):
    tmux: list[str]
    screen: str
    window: str

    def press(self, keys: str) -> None:
        """As tmux names them, with spaces between."""
        if keys:
            run(*self.tmux, "send-keys", *keys.split())
        time.sleep(_SECONDS_TO_DRAW)

    def photograph(self, path: Path) -> None:
        run("import", "-strip", "-window", self.window, path, DISPLAY=self.screen)


@contextmanager
def playing(folder: Path, size: str, screen: str, *, theme: str = "") -> Iterator[Xterm]:
    """With settings of its own, which are kept beside the campaign."""
    home = folder.with_name(f"{folder.name}-home")
    home.mkdir()
    (home / "tmux.conf").write_text(_TMUX, encoding="utf-8")
    if theme:
        (home / "config").mkdir()
        (home / "config" / "settings.toml").write_text(f'theme = "{theme}"', encoding="utf-8")
    tmux = ["tmux", "-u", "-S", str(home / "socket"), "-f", str(home / "tmux.conf")]
    app = f"echo $WINDOWID > {home}/window; COLORTERM=truecolor {HEXMARCH} {folder}"
    xterm = ["xterm", "-u8", "-b", "6", "-bg", "#121212", "-fa", "DejaVu Sans Mono", "-fs", "12", "-geometry", size]
    environment = os.environ | {"DISPLAY": screen, "LANG": "C.UTF-8", "HEXMARCH_HOME": str(home)}
    with subprocess.Popen([*xterm, "-e", *tmux, "new", app], env=environment):
        try:
            time.sleep(_SECONDS_TO_OPEN)
            yield Xterm(tmux, screen, (home / "window").read_text(encoding="utf-8").strip())
        finally:
            run(*tmux, "kill-server")
