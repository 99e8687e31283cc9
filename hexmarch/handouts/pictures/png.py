"""From one of our SVG pictures to a PNG that Roll20 takes."""

import re
import subprocess
import sys
from math import sqrt
from pathlib import Path

from hexmarch.engine.grid_frame import UNIT
from hexmarch.engine.refusals import Impossible
from hexmarch.handouts.pictures.drawing import FONT

MAX_BYTES = 9_500_000  # Under 10 MB however that is counted.
MAX_PIXELS = 21_000_000  # Enough for the largest Roll20 page at full size.


def to_png(svg: str) -> bytes:
    """The maps choose a size and an art that fit. Drawing one again, smaller, is for the freak that does not."""
    width, height = (int(side) for side in re.findall(r' (?:width|height)="(\d+)"', svg[: svg.index(">")]))
    zoom = min(1, sqrt(MAX_PIXELS / (width * height)))
    while len(png := _render(svg, zoom)) > MAX_BYTES:
        wanted = 0.97 * zoom * (MAX_BYTES / len(png)) ** 0.8  # Bytes fall more slowly than pixels do.
        # A whole number of pixels to the unit keeps the shape of a Roll20 page exactly.
        zoom = int(wanted * UNIT) / UNIT or wanted
    return png


def _render(svg: str, zoom: float) -> bytes:
    program = [sys.executable, "-P", str(Path(__file__).with_name("rasterise.py")), str(zoom), FONT]
    done = subprocess.run(program, input=svg.encode(), capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it may have run out of memory"
        raise Impossible(f"The picture could not be drawn ({cause}). Export it as SVG instead.")
    return done.stdout
