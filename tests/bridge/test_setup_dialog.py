"""Setting the bridge up from the app."""

import pytest

from config import folders
from hexmarch.roll20.bridge import self_test
from hexmarch.roll20.bridge.pairing import read_pairing
from tests.app.gm import in_app
from tests.bridge.chromium import until
from tests.bridge.fake_tab import FakeTab, is_listening


def paired():
    return read_pairing(folders.bridge_folder())


@pytest.mark.parametrize("size", [(80, 24), (90, 45)])
def test_it_is_set_up_renewed_and_turned_off_by_keys(tmp_path, copied, size):
    async def play(gm):
        await gm.press("ctrl+l")
        assert "unofficial" in gm.words
        assert paired() is None
        await gm.press("s c")
        assert all(text in gm.words for text in ("Developer mode", "Load unpacked", "Use this tab", "Turn off"))
        assert "more lines" not in gm.words
        assert copied == [str(folders.extension_folder())]
        first = paired()
        until(lambda: is_listening(first.port))
        with FakeTab(first).greet().wait():
            await gm.sees("The bridge is up")
        await gm.press("K P")
        assert (paired().key == first.key, paired().port == first.port) == (False, False)
        assert paired().key not in gm.text
        await gm.press("O")
        await gm.sees("Set it up")
        until(lambda: not is_listening(first.port) and not is_listening(paired().port))

    in_app(tmp_path, play, size)


def test_a_folder_that_cannot_be_used_is_named_and_nothing_listens(tmp_path):
    folders.extension_folder().write_bytes(b"")

    async def play(gm):
        await gm.press("ctrl+l s")
        assert "cannot be written" in gm.words
        assert not folders.bridge_is_on()

    in_app(tmp_path, play)


def test_a_self_test_whose_dialog_is_closed_ends_in_the_footer(tmp_path, pairing, monkeypatch):
    monkeypatch.setattr(self_test, "SECONDS_FOR_A_TAB", 0.5)

    async def play(gm):
        await gm.burst("ctrl+l", "t", "escape")
        await gm.sees('The self-test failed at "The chosen tab answers"')

    in_app(tmp_path, play)
