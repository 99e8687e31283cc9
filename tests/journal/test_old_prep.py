"""In a campaign saved by an earlier version, the prep that the players were told becomes the GM's."""

from contextlib import closing
from pathlib import Path
from shutil import copytree

import pytest

from hexmarch.engine.facts import Walked
from tui.campaigns import open_campaign

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("saved", ["format-1/verdigras-random", "format-2/verdigras-random", "format-2/dae-random"])
def test_old_prep_is_the_gms_and_the_journey_is_still_told(saved, tmp_path):
    with closing(open_campaign(copytree(FIXTURES / saved, tmp_path / "campaign"), attended=False)) as campaign:
        log = campaign.log()
    prep = [line for line in log if line.text.startswith("The party is at") or "thick of things" in line.text]
    prep += [line for line in log if line.topic in ("Date", "Pace")]
    assert prep
    assert [line.text for line in prep if not (line.secret or line.amended)] == []
    assert not any(line.secret for line in log if line.path or isinstance(line.fact, Walked) or line.topic == "Camp")
