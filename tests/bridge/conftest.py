import os
from contextlib import closing

import pytest

from config import folders
from hexmarch.roll20.bridge.news import Crashed
from hexmarch.roll20.bridge.setting_up import set_up
from tests.app.conftest import copied  # noqa: F401
from tests.bridge.chromium import Chromium, find_chromium
from tests.bridge.heard import Heard
from tests.bridge.mock_roll20 import SITE, GameTab, serving


@pytest.fixture
def pairing():
    """The bridge is set up, with the mock's address in place of Roll20's."""
    return set_up(folders.bridge_folder(), folders.extension_folder(), site=SITE).pairing


@pytest.fixture
def start_bridge(pairing):
    started = []

    def start():
        started.append(Heard(folders.bridge_folder()))
        return started[-1]

    yield start
    for heard in started:
        heard.bridge.stop()
        assert heard.of(Crashed) == []


@pytest.fixture
def heard(start_bridge):
    return start_bridge()


@pytest.fixture(scope="session")
def mock_port(tmp_path_factory):
    if not find_chromium():
        lack = pytest.fail if os.environ.get("HEXMARCH_NEEDS_BROWSER") else pytest.skip
        lack("Chromium is not installed, so the bridge's extension is not tested.")
    with serving(tmp_path_factory.mktemp("mock")) as port:
        yield port


@pytest.fixture
def chromium(mock_port, pairing, tmp_path_factory):
    with closing(Chromium(tmp_path_factory.mktemp("profile"), pairing.folder, mock_port)) as browser:
        browser.find("/worker.js")  # A page that loads before the extension does gets no script.
        yield browser


@pytest.fixture
def tab(chromium):
    """The GM's game, chosen."""
    tab = GameTab(chromium)
    tab.choose()
    return tab
