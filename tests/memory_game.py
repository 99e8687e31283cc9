"""A game in memory, for tests that need no journal."""

from pathlib import Path

from config.rule_packs import load_rules
from hexmarch.campaign.folder import create_campaign
from hexmarch.engine.commands.decide import decide
from hexmarch.engine.events.campaign import LineMended
from hexmarch.engine.hexes import parse_hex
from hexmarch.engine.new_campaign import Setup, begin_campaign
from hexmarch.engine.play import Position
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.roster_file import NO_PARTY, RosterFile
from hexmarch.engine.views.export import gm_view, player_view
from hexmarch.engine.views.status import status
from hexmarch.imports.reading import load, read_map, read_party
from tui.campaigns import open_campaign

SCENARIOS = Path(__file__).parent / "scenarios"
PARTIES = {"verdigras": "four.csv", "dae": "caravan.csv"}


def begun(game="verdigras", start="0102", *, seed=1, party=None, chart=None, rules=None, layout=None, **settings):
    """The first events of a campaign on the Vale. `party` is a file in scenarios/, or a Party."""
    rules = rules or load_rules(PROCEDURES[game])
    party = party or PARTIES[game]
    vale = None if chart else read_map(load(SCENARIOS / "vale.csv"), rules.terrains)
    read = read_party(load(SCENARIOS / party), PROCEDURES[game].sheet) if isinstance(party, str) else None
    made = Setup(
        chart=chart or vale.chart,
        given=vale.given if vale else frozenset(),
        roster=read.roster if read else RosterFile({NO_PARTY: party}),
        seed=seed,
        start=parse_hex(start),
        layout=layout,
        settings=settings,
    )
    return begin_campaign(PROCEDURES[game], rules, made)


def campaign_in(folder, *args, attended=False, **kwargs):
    create_campaign(folder, "The Vale", begun(*args, **kwargs))
    return open_campaign(folder, attended=attended)


def value_at(status, path):
    """Follow a path such as `members.Ash.food` through a status. A list is indexed by name, and # is a length."""
    for key in path.split("."):
        if key == "#":
            return len(status)
        if isinstance(status, list):
            status = status[int(key)] if key.isdigit() else next(item for item in status if item["name"] == key)
        else:
            status = status[key]
    return status


class MemoryGame:
    """Takes the arguments of `founding`."""

    def __init__(self, *args, attended=True, **kwargs):
        self.attended = attended
        self._lines = {}
        self._take(begun(*args, **kwargs))

    def _take(self, play):
        self.position = Position(play.procedure, play.beneath, play.state)
        self._lines |= {line.number: line for line in play.lines}
        for mend in (event for event in play.events if isinstance(event, LineMended)):
            self._lines[mend.number] = self._lines[mend.number].mended(mend.text)
        return play

    def do(self, script):
        """Commands with " ; " between them, each decided on its own. Returns the last one's Play."""
        for command in script.split(" ; "):
            play = self.together(command)
        return play

    def together(self, *commands):
        return self._take(decide(self.position, commands, attended=self.attended))

    @property
    def state(self):
        return self.position.state

    @property
    def status(self):
        return status(self.position, with_hexes=True)

    def shows(self, expected):
        """Assert values in the status, by path."""
        status = self.status
        begin_campaign = {path: value_at(status, path) for path in expected}
        assert begin_campaign == expected, begin_campaign

    def said(self, *, secret=False):
        """The log as the players have it, or the lines that only the GM has."""
        return "\n".join(line.text for line in self.log if line.secret == secret)

    @property
    def checklist(self):
        return self.position.procedure.checklist(self.position)

    @property
    def log(self):
        return [line for line in self._lines.values() if not line.struck]

    def player_view(self):
        return player_view(self.position, "The Vale", self._lines.values())

    def gm_view(self):
        return gm_view(self.position, "The Vale", self._lines.values())
