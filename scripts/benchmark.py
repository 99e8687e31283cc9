"""Hexmarch against a bare Textual app, in a real pty and in the same run: `make benchmark`."""

import compileall
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from hexmarch.engine.hexes import Hex
from hexmarch.engine.planner.forecast import forecast
from hexmarch.roll20.chat import day_summary
from scripts.autoplay import play_until, press_enter
from scripts.idle_bridge import idle_bridge
from scripts.many_parties import many_parties
from scripts.terminal import Terminal
from tui.campaigns import open_campaign

HEXMARCH = str(Path(sys.executable).with_name("hexmarch"))
PARTY = Path(__file__).parents[1] / "config/samples/verdigras/party.csv"
LAUNCHES, PRESSES, COPIES = 9, 24, 100
KEYS = {"step": "\r", "undo": "u", "scroll": "\x1b[C"}
_TERRAINS = ("Grasslands", "Grasslands", "Forest", "Rolling Hills", "Highlands", "Swampland", "Mountains")
_SCROLL_RUN_UP = 6  # Presses that take the cursor to the pane's edge, after which each one scrolls the whole map.


class Figures(NamedTuple):
    launch: float
    opened_memory: float
    played_memory: float
    keys: dict[str, float]


def write_map(path: Path, columns: int, rows: int) -> None:
    chance, lines = Random(1), ["hex,terrain,road,site,notes"]
    for col in range(1, columns + 1):
        for row in range(1, rows + 1):
            site = f"Site {col}.{row},What is here." if chance.random() < 0.1 else ","
            road = "yes" if row % 9 == 0 else ""
            lines.append(f"{col}.{row},{chance.choice(_TERRAINS)},{road},{site}")
    path.write_text("\n".join(lines), encoding="utf-8")


def timed(*args: object) -> float:
    started = time.perf_counter()
    subprocess.run([HEXMARCH, *map(str, args)], check=True, capture_output=True)
    return time.perf_counter() - started


def played(folder: Path, map: Path, days: int) -> Path:
    timed("new", folder, "--rules", "verdigras", "--map", map, "--party", PARTY, "--start", "50.50", "--seed", 1)
    wander = Random(1)
    with closing(open_campaign(folder)) as campaign:
        campaign.do("food +100000", "water +100000")
        for day in range(11, days + 2, 10):
            campaign.do("exhaustion all 0", f"goal {wander.randint(5, 95)}.{wander.randint(5, 95)}")
            play_until(campaign, day)
        campaign.do("exhaustion all 0", "goal", "place 50.50", "declare 50.49")
        press_enter(campaign, wander)
    return folder


def measure(commands: Sequence[tuple[list[str], tuple[str, ...]]], home: Path) -> list[Figures]:
    """Each round takes every program in turn, so that a busy spell on the machine falls on all alike."""
    launches: list[list[float]] = [[] for _ in commands]
    opened, memory = [0.0] * len(commands), [0.0] * len(commands)
    presses: list[dict[str, list[float]]] = [{name: [] for name in KEYS} for _ in commands]
    for launch in range(LAUNCHES):
        for index, (command, full_frame) in enumerate(commands):
            terminal = Terminal(command, {"HEXMARCH_HOME": str(home)})
            launches[index].append(terminal.wait_for(*full_frame) - terminal.started)
            opened[index] = max(opened[index], terminal.peak_megabytes())
            if launch % 3 == 0:
                _press_keys(terminal, presses[index])
            memory[index] = max(memory[index], terminal.peak_megabytes())
            terminal.kill()
    return [
        Figures(median(times), first, peak, {name: median(taken) for name, taken in keys.items()})
        for times, first, peak, keys in zip(launches, opened, memory, presses, strict=True)
    ]


def _press_keys(terminal: Terminal, taken: dict[str, list[float]]) -> None:
    terminal.read(2)
    for name, key in KEYS.items():
        run_up = _SCROLL_RUN_UP if name == "scroll" else 0
        for press in range(-run_up, PRESSES):
            sent = terminal.send(key)
            drawn = terminal.read(0.12)
            if drawn and press >= 0:
                taken[name].append(drawn - sent)
    terminal.read(2)  # Long enough for a forecast, so that the peak memory includes one.


def screens(scratch: Path) -> None:
    write_map(scratch / "map.csv", 100, 100)
    frame = ("Procedure", "@", "Tomorrow", "food for", "Weather:", "? Help")
    commands: list[tuple[list[str], tuple[str, ...]]] = [
        ([sys.executable, str(Path(__file__).with_name("bare_app.py"))], ("Ready",))
    ]
    commands += [
        ([HEXMARCH, str(played(scratch / str(days), scratch / "map.csv", days))], frame) for days in (300, 3000)
    ]
    bare, ours, longer = measure(commands, scratch / "home")
    print("| | Bare app | 300 days | × bare | 3,000 days | × 300 days |\n|---|---|---|---|---|---|")
    rows = [("Launch", "ms", [one.launch * 1000 for one in (bare, ours, longer)])]
    rows += [("Peak memory, once open", "MB", [one.opened_memory for one in (bare, ours, longer)])]
    rows += [("Peak memory, after the keys", "MB", [one.played_memory for one in (bare, ours, longer)])]
    rows += [(f"Key: {name}", "ms", [one.keys[name] * 1000 for one in (bare, ours, longer)]) for name in KEYS]
    for name, unit, (base, short, long) in rows:
        against_bare = f"{base:.1f} {unit} | {short:.1f} {unit} | {short / base:.2f}"
        print(f"| {name} | {against_bare} | {long:.1f} {unit} | {long / short:.2f} |")
    growth([scratch / "300", scratch / "3000"])
    with closing(open_campaign(scratch / "300")) as campaign:
        started = time.perf_counter()
        path = forecast(campaign.position, Hex(80, 50)).path
        print(f"\nA forecast of {len(path)} hexes: {time.perf_counter() - started:.2f} s")
    many_parties(scratch / "300", scratch / "home", KEYS, 2 * PRESSES)


def growth(folders: Sequence[Path]) -> None:
    """What ten times the days played does to the journal, and to copying a day."""
    sizes = [(folder / "journal.sqlite").stat().st_size / 1e6 for folder in folders]
    print(f"| The journal | | {sizes[0]:.1f} MB | | {sizes[1]:.1f} MB | {sizes[1] / sizes[0]:.2f} |")
    taken: list[list[float]] = [[] for _ in folders]
    with ExitStack() as stack:
        campaigns = [stack.enter_context(closing(open_campaign(folder))) for folder in folders]
        for back in range(1, COPIES + 1):
            for campaign, times in zip(campaigns, taken, strict=True):
                day, started = campaign.position.party.day - back, time.perf_counter()
                day_summary(campaign.view_of_day(day), day)
                times.append(time.perf_counter() - started)
    short, long = (median(times) * 1000 for times in taken)
    print(f"| Copying a day | | {short:.1f} ms | | {long:.1f} ms | {long / short:.2f} |")


def added_by(folder: Path, *args: object) -> float:
    """The kilobytes that a command adds to the journal."""
    journal = folder / "journal.sqlite"
    before = journal.stat().st_size
    timed(*args)
    return (journal.stat().st_size - before) / 1000


def small_changes(folder: Path, map: Path) -> dict[str, float]:
    whole = (folder / "journal.sqlite").stat().st_size / 1000
    map.write_text(map.read_text(encoding="utf-8").replace("What is here.", "What is here now.", 1), encoding="utf-8")
    return {
        "The journal after `new`": whole,
        "Added by `rate`": added_by(folder, "do", folder, "rate Highlands hills"),
        "Added by an import that changes one hex": added_by(folder, "import", folder, map),
    }


def files(scratch: Path) -> None:
    seconds: dict[str, list[float]] = {}
    kilobytes = []
    for columns, rows in ((100, 100), (400, 250)):
        map, folder = scratch / f"{columns}.csv", scratch / f"map-{columns}"
        write_map(map, columns, rows)
        commands = {
            "`new` from CSV": ("new", folder, "--rules", "verdigras", "--map", map),
            "`import` again": ("import", folder, map),
            **{
                f"`export map --gm` as {format}": ("export", folder, "map", "--gm", "-o", scratch / f"out.{format}")
                for format in ("csv", "svg", "png")
            },
        }
        for name, args in commands.items():
            seconds.setdefault(name, []).append(timed(*args))
        kilobytes.append(small_changes(folder, map))
    print("\n| | 10,000 hexes | 100,000 hexes | × |\n|---|---|---|---|")
    for name, (small, large) in seconds.items():
        print(f"| {name} | {small:.2f} s | {large:.2f} s | {large / small:.1f} |")
    for name in kilobytes[0]:
        print(f"| {name} | {kilobytes[0][name]:.0f} kB | {kilobytes[1][name]:.0f} kB | |")


def night(folder: Path, out: Path) -> None:
    """What is saved after a game night, beside the one picture among its files."""
    pairs = [
        (timed("export", folder, "map", "-o", out / "map.png"), timed("export", folder, "night", "-o", out / "night"))
        for _ in range(5)
    ]
    map, whole = (median(times) for times in zip(*pairs, strict=True))
    print(f"\n`export night` after 300 days: {whole:.1f} s, {whole / map:.2f} times the players' map alone")


def picture(scratch: Path) -> None:
    """Our own map, as a picture of 20 million pixels, read in a process of its own for the sake of its peak memory."""
    from PIL import Image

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
    print(f"\nA picture of 5,000×4,000 pixels: {shown:.1f} s, {terminal.peak_megabytes():.0f} MB")
    terminal.kill()


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n")
    # As an installed package is, and as Textual already is.
    for package in ("hexmarch", "config", "widgets", "tui"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        screens(Path(scratch))
        files(Path(scratch))
        night(Path(scratch) / "300", Path(scratch))
        picture(Path(scratch))
        idle_bridge(Path(scratch))


if __name__ == "__main__":
    main()
