"""What a launch loads and draws. Each module and each repaint is time that a GM waits."""

import subprocess
import sys

import pytest

from hexmarch.engine.procedures.registry import PROCEDURES
from tests.app.gm import in_app
from tui.campaigns import copy_sample
from widgets.pane import Pane

FIRST_SCREEN = """
import sys
from pathlib import Path

import textual.app

textuals_own = set(sys.modules)

import tui.cli.main, tui.cli.open_app
from tui.app import Hexmarch
from tui.campaigns import open_campaign

async def look(pilot):
    await pilot.pause()
    print(*set(sys.modules) - textuals_own, file=sys.__stdout__)
    pilot.app.exit()

Hexmarch(open_campaign(Path(sys.argv[1]), attended=True)).run(headless=True, size=(120, 40), auto_pilot=look)
"""
OURS = {"config", "hexmarch", "tui", "widgets"}
LIBRARIES = {"click", "msgspec", "platformdirs", "rich", "textual", "tomli_w", "typing_extensions"}
NOT_UNTIL_USED = (
    "hexmarch.engine.commands.groups",
    "hexmarch.exports",
    "hexmarch.handouts",
    "hexmarch.imports",
    "hexmarch.journal.format_",
    "hexmarch.roll20",
    "hexmarch.web",
    "tui.dialogs.dialog",
    "tui.dialogs.form",
    "tui.play.bridge_",
    "tui.play.exports",
    "tui.play.help",
    "tui.play.hex_reader",
    "tui.play.importing",
    "tui.play.prep",
    "tui.start",
)


@pytest.mark.parametrize("game", PROCEDURES)
def test_the_first_screen_loads_its_own_game_and_nothing_that_can_wait(game, tmp_path):
    copy_sample(PROCEDURES[game], tmp_path / "sample", seed=1)
    (tmp_path / "sample/rules.toml").unlink(missing_ok=True)  # It would bring in the reader of any encoding.
    launch = [sys.executable, "-c", FIRST_SCREEN, tmp_path / "sample"]
    loaded = subprocess.run(launch, capture_output=True, text=True, check=True).stdout.split()

    assert [name for name in PROCEDURES if f"hexmarch.engine.procedures.{name}" in loaded] == [game]
    assert [module for module in loaded if module.startswith(NOT_UNTIL_USED)] == []
    packages = {module.partition(".")[0] for module in loaded}
    assert packages - sys.stdlib_module_names - OURS - LIBRARIES == set()


def test_no_pane_is_painted_empty_before_it_is_painted_full(tmp_path, monkeypatch):
    first_paint, paint = {}, Pane.render_lines

    def watched(pane, crop):
        strips = paint(pane, crop)
        first_paint.setdefault(pane.id, "".join(strip.text for strip in strips))
        return strips

    async def play(gm):
        assert "Day 1" in first_paint["headline"]
        assert gm.status["members"][0]["name"] in first_paint["party"]

    monkeypatch.setattr(Pane, "render_lines", watched)
    in_app(tmp_path / "vale", play)
