"""Measures Hexmarch, and prints the whole of docs/speed.md: `make benchmark`. It needs Linux."""

import compileall
import os
import platform
import tempfile
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from scripts.speed.app import the_app
from scripts.speed.campaigns import played, write_map
from scripts.speed.files import files
from scripts.speed.idle_bridge import idle_bridge
from scripts.speed.long_jobs import long_jobs
from scripts.speed.many_parties import many_parties
from scripts.speed.page import paragraph


def introduction() -> str:
    return paragraph(
        f"""`make benchmark` measures these figures and prints this page, in about ten minutes, on Linux. They are from
        a machine with {os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()} and Textual
        {version("textual")}."""
    )


def sections(scratch: Path) -> Iterator[str]:
    map, home = scratch / "map.csv", scratch / "home"
    write_map(map, 100, 100)
    short, long = (played(scratch / str(days), map, days) for days in (300, 3000))
    yield the_app(short, long, home)
    yield long_jobs(short, scratch)
    yield many_parties(short, home)
    yield idle_bridge(scratch)
    yield files(scratch)


def main() -> None:
    # As an installed package is, and as Textual already is.
    for package in ("hexmarch", "config", "widgets", "tui"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    print(f"# Speed\n\n{introduction()}")
    with tempfile.TemporaryDirectory() as scratch:
        for section in sections(Path(scratch)):
            print(f"\n{section}", flush=True)


if __name__ == "__main__":
    main()
