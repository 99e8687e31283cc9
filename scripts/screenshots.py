"""Photographs of the real app in xterm, and samples of its exports: `make screenshots`.

Needs Xvfb, xterm, tmux, ImageMagick, Chromium and the DejaVu fonts.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.handouts.pictures import land, map_lines
from hexmarch.handouts.pictures.drawing import document
from hexmarch.handouts.pictures.frames import frame_around
from hexmarch.handouts.pictures.png import to_png
from scripts.autoplay import play_until
from tui.campaigns import copy_sample, open_campaign

HEXMARCH = str(Path(sys.executable).with_name("hexmarch"))
OUT = Path(__file__).parents[1] / "screenshots"
_TMUX = 'set -g status off\nset -g default-terminal tmux-256color\nset -ga terminal-overrides ",*:Tc"\n'

# Name, game, size, and the keys pressed on the morning of a day.
SHOTS = (
    ("verdigras", "verdigras", "140x42", 3, "Enter Enter 4 Enter 2 1 Enter 1 4 Enter 9 Enter Enter"),
    ("verdigras-80x24", "verdigras", "80x24", 3, "Enter Enter 4 Enter 2 1 Enter 1"),
    ("dae", "dae", "140x42", 1, "d d e d"),
    ("players-map", "verdigras", "120x40", 3, "v"),
    ("forecast", "verdigras", "120x40", 1, "G"),
    ("tables", "dae", "120x40", 1, "%"),
    ("export", "verdigras", "120x40", 3, "x"),
)
GOALS = {"verdigras": "0304", "dae": "1607"}


def run(*command: object, **environment: str) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True, timeout=120, env=os.environ | environment)


def sample(game: str, folder: Path, day: int) -> Path:
    copy_sample(PROCEDURES[game], folder, seed=7)
    with closing(open_campaign(folder)) as campaign:
        campaign.do(f"goal {GOALS[game]}")
        play_until(campaign, day)
    return folder


@contextmanager
def display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1800x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8") as server:
        try:
            yield f":{server.stdout.readline().strip() if server.stdout else ''}"
        finally:
            server.terminate()


def photograph(name: str, folder: Path, size: str, keys: str, screen: str) -> None:
    scratch = folder.parent
    (scratch / "tmux.conf").write_text(_TMUX, encoding="utf-8")
    tmux = ["tmux", "-u", "-S", str(scratch / f"{name}.socket"), "-f", str(scratch / "tmux.conf")]
    app = f"echo $WINDOWID > {scratch}/window; COLORTERM=truecolor {HEXMARCH} {folder}"
    xterm = ["xterm", "-u8", "-b", "6", "-bg", "#121212", "-fa", "DejaVu Sans Mono", "-fs", "12", "-geometry", size]
    environment = os.environ | {"DISPLAY": screen, "LANG": "C.UTF-8", "HEXMARCH_HOME": str(scratch / "home")}
    with subprocess.Popen([*xterm, "-e", *tmux, "new", app], env=environment):
        time.sleep(4)
        run(*tmux, "send-keys", *keys.split())
        time.sleep(3)
        window = (scratch / "window").read_text(encoding="utf-8").strip()
        run("import", "-strip", "-window", window, OUT / f"{name}.png", DISPLAY=screen)
        run(*tmux, "kill-server")


def exports(scratch: Path) -> None:
    folder = sample("verdigras", scratch / "exported", 6)
    run(HEXMARCH, "export", folder, "map", "--overwrite", "-o", OUT / "handout-map.png")
    run(HEXMARCH, "export", folder, "deck", "--format", "cards", "-o", scratch / "cards")
    cards = sorted((scratch / "cards").glob("*.png"))
    run("montage", *cards, "-tile", "6x", "-geometry", "250x350+6+6", "-strip", "-depth", 8, OUT / "cards.png")
    run(HEXMARCH, "export", folder, "log", "-o", scratch / "log.html")
    chromium = ["chromium", "--headless", "--disable-gpu", "--disable-background-networking", "--hide-scrollbars"]
    if os.geteuid() == 0:
        chromium.append("--no-sandbox")
    profile = f"--user-data-dir={scratch / 'chromium'}"
    run(*chromium, profile, "--window-size=820,1100", f"--screenshot={OUT / 'handout-log.png'}", scratch / "log.html")


def bare_land(folder: Path) -> bytes:
    """Our own map without its sites or the party, to stand in for a GM's picture."""
    with closing(open_campaign(folder)) as campaign:
        view = campaign.gm_view()
    frame, hexes = frame_around(view.layout, view.hexes), view.hexes
    layers = [land.ground(frame, hexes, land.Art.FULL), map_lines.rivers(frame, hexes), *map_lines.ways(frame, hexes)]
    return to_png(document(frame.size.real, frame.size.imag, (layer.svg for layer in layers), zoom=2))


def fogged_picture(scratch: Path) -> None:
    folder, art = sample("verdigras", scratch / "fogged", 6), scratch / "art.png"
    art.write_bytes(bare_land(folder))
    run(HEXMARCH, "import", folder, art)
    run(HEXMARCH, "do", folder, "picture players")
    run(HEXMARCH, "export", folder, "map", "--format", "picture", "--overwrite", "-o", OUT / "handout-picture.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary, display() as screen:
        scratch = Path(temporary)
        for name, game, size, day, keys in SHOTS:
            photograph(name, sample(game, scratch / name, day), size, keys, screen)
        exports(scratch)
        fogged_picture(scratch)


if __name__ == "__main__":
    main()
