"""Photographs of the real app in xterm, and samples of its exports: `make screenshots`.

Needs Xvfb, xterm, tmux, ImageMagick, Chromium and the DejaVu fonts.
"""

import os
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.handouts.pictures import land, map_lines
from hexmarch.handouts.pictures.drawing import document
from hexmarch.handouts.pictures.frames import frame_around
from hexmarch.handouts.pictures.png import to_png
from scripts.autoplay import play_until
from scripts.xterm import HEXMARCH, display, playing, run
from tui.campaigns import copy_sample, open_campaign

OUT = Path(__file__).parents[1] / "screenshots"


class Shot(NamedTuple):
    name: str
    game: str
    size: str
    day: int
    keys: str  # Pressed on the morning of that day...
    rulings: tuple[str, ...] = ()  # ...after these.
    theme: str = ""


GOALS = {"verdigras": "0304", "dae": "1607"}
MID_MARCH = "Enter Enter 4 Enter 2 1 Enter 1 4 Enter 9 Enter Enter"
WEST_MARCHES = (
    *(f"join {name}" for name in ("Hesper", "Jorund", "Kestrel", "Marrow", "Nettle")),
    "food all 6",
    "water all 6",
    "gold 240",
    'form "The Lanterns" Hesper Jorund Kestrel',
    "place Netherby",
    "stay 4 fed",
    "switch Party",
    "form Outriders Marrow Nettle",
    "share Party",
    "place Gullhithe",
    "exhaustion Nettle 1",
    "timer 3 days Nettle's fever breaks",
    "meet 4 bandits",
)
SHOTS = (
    Shot("verdigras", "verdigras", "90x45", 3, MID_MARCH),
    Shot("verdigras-80x24", "verdigras", "80x24", 3, "Enter Enter 4 Enter 2 1 Enter 1"),
    Shot("light", "verdigras", "90x45", 3, MID_MARCH, ("timer 2 days Odo's fever breaks",), theme="hexmarch-light"),
    Shot("dae", "dae", "120x40", 1, "d d e"),
    Shot("roster", "verdigras", "90x28", 3, "@", WEST_MARCHES),
    Shot("players-map", "verdigras", "120x40", 3, "v"),
    Shot("forecast", "verdigras", "90x45", 1, "G"),
    Shot("tables", "dae", "90x45", 1, "%"),
    Shot("export", "verdigras", "90x45", 3, "x"),
)
# The keys that lead to each frame of the animation. A total is seen as it is typed, and then as it is taken.
A_DAY = (
    *("", "Enter", "Enter", "7", "Enter", "1 6", "Enter", "1 4", "Enter 9", "Enter"),
    *["Enter"] * 6,
)


def sample(game: str, folder: Path, day: int, *rulings: str) -> Path:
    copy_sample(PROCEDURES[game], folder, seed=7)
    with closing(open_campaign(folder)) as campaign:
        campaign.do(f"goal {GOALS[game]}")
        play_until(campaign, day)
        for ruling in rulings:
            campaign.do(ruling)
    return folder


def photograph(shot: Shot, scratch: Path, screen: str) -> None:
    folder = sample(shot.game, scratch / shot.name, shot.day, *shot.rulings)
    with playing(folder, shot.size, screen, theme=shot.theme) as xterm:
        xterm.press(shot.keys)
        xterm.photograph(OUT / f"{shot.name}.png")


def animate_a_day(scratch: Path, screen: str) -> None:
    frames = [scratch / f"frame-{number:02}.png" for number in range(len(A_DAY))]
    with playing(sample("verdigras", scratch / "day", 2), "120x40", screen) as xterm:
        for keys, frame in zip(A_DAY, frames, strict=True):
            xterm.press(keys)
            xterm.photograph(frame)
    timed = ["-delay", 120, *frames[:-1], "-delay", 300, frames[-1]]  # In hundredths of a second.
    run("convert", "-loop", 0, *timed, "+dither", "+remap", "-layers", "optimize", OUT / "day.gif")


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
        animate_a_day(scratch, screen)
        for shot in SHOTS:
            photograph(shot, scratch, screen)
        exports(scratch)
        fogged_picture(scratch)


if __name__ == "__main__":
    main()
