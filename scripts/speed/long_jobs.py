"""The jobs that a GM may have to wait for: a forecast, the night's files, and reading a map's picture."""

import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from PIL import Image

from hexmarch.engine.hexes import Hex
from hexmarch.engine.planner.forecast import forecast
from scripts.speed.campaigns import timed, write_map
from scripts.speed.page import section, table
from scripts.terminal import Terminal
from tui.campaigns import open_campaign

EXPORTS = 5


def long_jobs(folder: Path, scratch: Path) -> str:
    return section(
        "Longer jobs",
        f"""The forecast and the exports are of the campaign of 300 days. The exports are whole commands, as the median
        of {EXPORTS}. The picture is one of Hexmarch's own maps, of 960 hexes.""",
        table(["Job", "Takes"], [_forecast(folder), *_night(folder, scratch), _picture(scratch)]),
    )


def _forecast(folder: Path) -> list[str]:
    with closing(open_campaign(folder)) as campaign:
        started = time.perf_counter()
        path = forecast(campaign.position, Hex(80, 50)).path
        return [f"A forecast of a route of {len(path)} hexes", f"{time.perf_counter() - started:.2f} s"]


def _night(folder: Path, out: Path) -> list[list[str]]:
    pairs = [
        (timed("export", folder, "map", "-o", out / "map.png"), timed("export", folder, "night", "-o", out / "night"))
        for _ in range(EXPORTS)
    ]
    map, whole = (median(times) for times in zip(*pairs, strict=True))
    return [
        ["The players' map as a PNG", f"{map:.1f} s"],
        ["`export night`, which includes that map", f"{whole:.1f} s, or {whole / map:.2f} times as long"],
    ]


def _picture(scratch: Path) -> list[str]:
    """It is read in a process of its own, for the sake of its peak memory."""
    csv, folder, png = scratch / "drawn.csv", scratch / "drawn", scratch / "drawn.png"
    write_map(csv, 40, 24)
    timed("new", folder, "--rules", "verdigras", "--map", csv)
    timed("export", folder, "map", "--gm", "-o", png)
    Image.open(png).resize((5000, 4000)).save(png)
    read = (
        "import sys; from hexmarch.imports.pictures.grid_reading import read_grid;"
        "print(len(read_grid(open(sys.argv[1], 'rb').read()).hexes), 'hexes'); input()"
    )
    terminal = Terminal([sys.executable, "-c", read, str(png)], {})
    shown = terminal.wait_for("960 hexes") - terminal.started
    peak = terminal.peak_megabytes()
    terminal.kill()
    return ["Finding the grid and the looks in a picture of 5,000×4,000 pixels", f"{shown:.1f} s and {peak:.0f} MB"]
