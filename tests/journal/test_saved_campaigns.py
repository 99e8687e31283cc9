"""Every later version must open the campaigns in fixtures/. Versions 0.1.0, 0.2.0 and 0.3.0 saved formats 1 to 3.

Never make them again: add a folder beside them. Each expected.json is what the version that saved it made of it.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from hexmarch.engine.events.event import replay
from hexmarch.engine.events.roster import SheetsFiled
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.state import empty_state
from hexmarch.engine.views.status import status
from hexmarch.journal.codec import Codec
from tests.handouts.own_art import GREEN, SIZE, count_of
from tui.campaigns import open_campaign

FIXTURES = Path(__file__).parents[1] / "fixtures"
INTERRUPTED = [
    "format-1/verdigras-mid-step",
    "format-1/dae-mid-step",
    "format-1/verdigras-random",
    "format-1/dae-random",
    "format-2/verdigras-random",
    "format-2/dae-random",
    "format-3/verdigras-random",
    "format-3/dae-random",
]
KINDS_OF_EVENT = {"verdigras": 29, "dae": 28}  # All that the format began with; Dae has no tracks to cover.


def opened(name, tmp_path):
    return closing(open_campaign(shutil.copytree(FIXTURES / name, tmp_path / "copy"), attended=True))


@pytest.fixture(params=["format-1/verdigras", "format-1/dae"])
def campaign(request, tmp_path):
    with opened(request.param, tmp_path) as campaign:
        yield campaign


@pytest.fixture(params=INTERRUPTED)
def interrupted(request, tmp_path):
    """Left in the middle of a step, with something to redo."""
    with opened(request.param, tmp_path) as campaign:
        yield campaign


def expected_of(campaign):
    return json.loads((campaign.folder / "expected.json").read_text(encoding="utf-8"))


TOPICS_OF_PREP = ("Party", "Date", "Pace", "Travel", "Supplies", "Exhaustion", "Fatigue")  # Some become the GM's.


def trimmed(found, expected):
    """Without the keys that have been added since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: trimmed(found[key], expected[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(found) == len(expected):
        return list(map(trimmed, found, expected))
    return found


def check_status(campaign, expected):
    assert trimmed(json.loads(json.dumps(status(campaign.position, with_hexes=True))), expected) == expected


def check_whole(campaign, expected):
    check_status(campaign, expected["last"])
    log = campaign.log()
    assert [[one.number, one.day, one.topic, one.text] for one in log] == [
        [*one[:3], one[4]] for one in expected["log"]
    ]
    for line, (*_, was_secret, _) in zip(log, expected["log"], strict=True):
        assert line.secret == was_secret or (line.secret and line.topic in TOPICS_OF_PREP and not line.path)


def test_it_opens_whole_undoes_to_the_start_redoes_and_plays_on(campaign):
    expected = expected_of(campaign)
    campaign.store.verify()
    check_whole(campaign, expected)
    assert campaign.receipt("example") == "kept"
    for _ in range(expected["undos"]):
        campaign.do("undo")
        assert campaign.position.procedure.checklist(campaign.position).steps
    check_status(campaign, expected["first"])
    with pytest.raises(Impossible, match="nothing to undo"):
        campaign.do("undo")
    for _ in range(expected["undos"]):
        campaign.do("redo")
    check_whole(campaign, expected)
    assert campaign.do("redo").rewound == "Redone: note This can be redone."
    campaign.do("fire", "stay 1")
    assert campaign.position.party.day == expected["last"]["day"] + 1


def test_its_events_alone_still_give_what_its_snapshots_hold(campaign):
    procedure = campaign.position.procedure
    with campaign.store.transaction():
        entries = campaign.store.rows("entries", "step <= ?", campaign.head.step)
    events = [event for *_, data in entries for event in Codec(procedure.progress_type).decode_events(data)]
    assert len({type(event) for event in events} - {SheetsFiled}) == KINDS_OF_EVENT[procedure.name]
    assert replay(empty_state(procedure.progress_type()), events) == campaign.position.state


def test_an_interrupted_step_goes_on_with_the_same_checks_and_the_same_dice(interrupted):
    expected, position = expected_of(interrupted), interrupted.position
    check_whole(interrupted, expected)
    assert [slot.id for slot in position.procedure.checklist(position).prompt.slots] == expected["open_checks"]
    results = [interrupted.do(command) for command in expected["played_on"]["commands"]]
    assert results[-1].lines[-1].text == expected["played_on"]["roll"]
    check_status(interrupted, expected["played_on"]["status"])


def test_a_waiting_redo_and_every_undo_lead_where_they_did(interrupted):
    expected = expected_of(interrupted)
    for _ in range(expected["redos"]):
        interrupted.do("redo")
    check_status(interrupted, expected["redone"])
    for step in range(expected["undos"] + expected["redos"], 0, -1):
        interrupted.do("undo")
        check_status(interrupted, expected["on_the_way"].get(str(step), {}))
    check_status(interrupted, expected["first"])


@pytest.mark.parametrize("name", [name for name in INTERRUPTED if not name.startswith("format-1")])
def test_the_gms_tables_and_picture_are_still_there(name, tmp_path):
    with opened(name, tmp_path) as campaign:
        tables = campaign.position.rules.tables
        own = {name: [row.text for row in table.rows] for name, table in tables.items() if table.is_the_gms}
        assert own == expected_of(campaign)["tables"]
        assert count_of(GREEN, campaign.gm_view().art.read()) == SIZE[0] * SIZE[1]
