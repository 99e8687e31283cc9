"""Setting the grid picture's frame from the export screen."""

from hexmarch.engine.grid_frame import GridFrame
from hexmarch.engine.hexes import Hex
from tests.app.gm import in_app


def test_the_frame_is_set_in_a_form_and_the_preview_follows(tmp_path):
    async def play(gm):
        await gm.press("x")
        await gm.press_until("down", lambda: gm.app.screen.item.title == "Map for the hex grid")
        await gm.sees("20×20 hexes")
        await gm.press("g ctrl+u 9 9 ctrl+s")
        await gm.sees("from 3 to 60")
        await gm.press("ctrl+u 1 2 ctrl+s")
        await gm.sees("12×20 hexes")
        await gm.press("escape")
        assert gm.screen.view.position.world.frame == GridFrame(Hex(1, 1), 12, 20)

    in_app(tmp_path / "vale", play)
