import pytest

from tests.app.bridged import Roll20
from tui import clipboard
from tui.play import bridge_link, controls, unseen


@pytest.fixture(autouse=True)
def copied(monkeypatch):
    """Stands in for the system clipboard, which tests must leave alone."""
    texts = []
    monkeypatch.setattr(clipboard, "copy", lambda text: texts.append(text) or True)
    monkeypatch.setattr(clipboard, "paste", lambda: texts[-1] if texts else None)
    return texts


@pytest.fixture
def roll20(monkeypatch, copied):
    """The bridge is set up, and its GM sees each change at once."""
    roll20 = Roll20(copied)
    monkeypatch.setattr(controls, "bridge_is_on", lambda: True)
    monkeypatch.setattr(bridge_link, "Bridge", roll20.bridge)
    monkeypatch.setattr(unseen, "SECONDS_TO_SEE", 0)
    return roll20
