"""Imports and exports, with a large map and with one ten times its size."""

from pathlib import Path

from scripts.speed.campaigns import timed, write_map
from scripts.speed.page import section, table


def files(scratch: Path) -> str:
    small, large = _with_map(scratch, 100, 100), _with_map(scratch, 400, 250)
    return section(
        "Files",
        """The times are of whole commands, start-up included, run once each. The larger pictures are overviews, with
        plainer art.""",
        table(["", "10,000 hexes", "100,000 hexes"], [[name, small[name], large[name]] for name in small]),
    )


def _with_map(scratch: Path, columns: int, rows: int) -> dict[str, str]:
    map, folder = scratch / f"{columns}.csv", scratch / f"map-{columns}"
    write_map(map, columns, rows)
    seconds = {
        "`new` from CSV": timed("new", folder, "--rules", "verdigras", "--map", map),
        "`import` again": timed("import", folder, map),
    }
    for format in ("csv", "svg", "png"):
        out = scratch / f"out.{format}"
        seconds[f"`export map --gm` as {format.upper()}"] = timed("export", folder, "map", "--gm", "-o", out)
    times = {name: f"{taken:.2f} s" for name, taken in seconds.items()}
    return times | {name: f"{size:.0f} kB" for name, size in _small_changes(folder, map).items()}


def _small_changes(folder: Path, map: Path) -> dict[str, float]:
    whole = (folder / "journal.sqlite").stat().st_size / 1000
    map.write_text(map.read_text(encoding="utf-8").replace("What is here.", "What is here now.", 1), encoding="utf-8")
    return {
        "The journal after `new`": whole,
        "Added by `rate`": _added_by(folder, "do", folder, "rate Highlands hills"),
        "Added by an import that changes one hex": _added_by(folder, "import", folder, map),
    }


def _added_by(folder: Path, *args: object) -> float:
    """The kilobytes that a command adds to the journal."""
    journal = folder / "journal.sqlite"
    before = journal.stat().st_size
    timed(*args)
    return (journal.stat().st_size - before) / 1000
