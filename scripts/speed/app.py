"""Launch, memory and keys, against a bare Textual app and against ten times the days played."""

import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from hexmarch.roll20.chat import day_summary
from scripts.speed.campaigns import HEXMARCH
from scripts.speed.page import bullets, section, table
from scripts.terminal import Terminal
from tui.campaigns import open_campaign

LAUNCHES, PRESSES, COPIES = 9, 24, 100
KEYS = {"a step": "\r", "undo": "u", "scrolling the map": "\x1b[C"}
_BARE_APP = Path(__file__).parents[1] / "bare_app.py"
_FULL_FRAME = ("Procedure", "@", "Tomorrow", "food for", "Weather:", "? Help")
_LAUNCHES_WITH_KEYS = range(0, LAUNCHES, 3)
_SCROLL_RUN_UP = 6  # Presses that take the cursor to the pane's edge, after which each one scrolls the whole map.


class Figures(NamedTuple):
    launch: float
    opened_memory: float
    played_memory: float
    keys: dict[str, float]


def the_app(short: Path, long: Path, home: Path) -> str:
    """Given the campaigns of 300 days and of 3,000."""
    bare = [sys.executable, str(_BARE_APP)], ("Ready",)
    figures = measure([bare, *(([HEXMARCH, str(folder)], _FULL_FRAME) for folder in (short, long))], home)
    rows = [
        _row("Launch", "ms", *(one.launch * 1000 for one in figures)),
        _row("Peak memory, once open", "MB", *(one.opened_memory for one in figures)),
        _row("Peak memory, after the keys", "MB", *(one.played_memory for one in figures)),
        *(_row(f"Key: {name}", "ms", *(one.keys[name] * 1000 for one in figures)) for name in KEYS),
        _row("Copying a day", "ms", None, *(seconds * 1000 for seconds in _copying([short, long]))),
        _row("The journal", "MB", None, *((one / "journal.sqlite").stat().st_size / 1e6 for one in (short, long))),
    ]
    return section(
        "The app",
        """Hexmarch and a bare Textual app, one line of text that changes at each key, take turns in a real 120×40 pty.
        The campaign is Verdigras on a map of 10,000 hexes, with no house rules and the default settings.""",
        table(["", "Bare app", "300 days played", "× bare", "3,000 days", "× 300 days"], rows),
        bullets(
            f"""**Launch** is from starting the process until the screen holds all five panes, as the median of
            {LAUNCHES}. Both programs run from compiled bytecode, as installed ones do.""",
            "**Memory** is the process's peak resident set.",
            f"""**A key** is from writing it to the last byte of the repaint, as the median of
            {PRESSES * len(_LAUNCHES_WITH_KEYS)}. It includes the synced commit, so a slow disk adds to it. macOS is
            asked for a full flush, which has not been measured.""",
            f"**Copying a day** is the making of its chat lines, as the median of the last {COPIES} days.",
        ),
    )


def _row(name: str, unit: str, bare: float | None, short: float, long: float) -> list[str]:
    bare_figure, against_bare = (f"{bare:.1f} {unit}", f"{short / bare:.2f}") if bare else ("", "")
    return [name, bare_figure, f"{short:.1f} {unit}", against_bare, f"{long:.1f} {unit}", f"{long / short:.2f}"]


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
            if launch in _LAUNCHES_WITH_KEYS:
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
        run_up = _SCROLL_RUN_UP if name == "scrolling the map" else 0
        for press in range(-run_up, PRESSES):
            sent = terminal.send(key)
            drawn = terminal.read(0.12)
            if drawn and press >= 0:
                taken[name].append(drawn - sent)
    terminal.read(2)  # Long enough for a forecast, so that the peak memory includes one.


def _copying(folders: Sequence[Path]) -> list[float]:
    taken: list[list[float]] = [[] for _ in folders]
    with ExitStack() as stack:
        campaigns = [stack.enter_context(closing(open_campaign(folder))) for folder in folders]
        for back in range(1, COPIES + 1):
            for campaign, times in zip(campaigns, taken, strict=True):
                day, started = campaign.position.party.day - back, time.perf_counter()
                day_summary(campaign.view_of_day(day), day)
                times.append(time.perf_counter() - started)
    return [median(times) for times in taken]
