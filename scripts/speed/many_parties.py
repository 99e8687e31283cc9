"""What twenty parties and 200 timers add to a key press."""

import shutil
from contextlib import closing
from pathlib import Path
from statistics import median

from hexmarch.campaign.campaign import Campaign
from scripts.speed.app import KEYS
from scripts.speed.campaigns import HEXMARCH
from scripts.speed.page import section, table
from scripts.terminal import Terminal
from tui.campaigns import open_campaign

PARTIES, TIMERS, PRESSES = 20, 200, 48


def crowd(campaign: Campaign) -> None:
    """The party in play is left as it was. The others stand round it, in sight on the map, each on a day of its own."""
    first, at = campaign.position.party.name, campaign.position.party.at
    for number in range(1, PARTIES):
        members = [f"{name}{number}" for name in ("Wren", "Tam", "Isk", "Odo")]
        campaign.do(*(f"join {member}" for member in members), f"form Band{number} {' '.join(members)}")
        campaign.do(f"place {at.col + number % 5 - 2}.{at.row + number // 5 - 2}", f"stay {number} fed")
        campaign.do(f"switch {first}")
    for number in range(TIMERS):
        campaign.do(f"{'timer' if number % 2 else 'every'} {number + 30} days Something comes of it")


def many_parties(alone: Path, home: Path) -> str:
    """Each key goes to both apps in turn, and is counted in processor time, so that a busy machine matters little."""
    with closing(open_campaign(alone)) as campaign:
        campaign.do("goal 95.50")  # So that Enter always has a step to take, and undo one to take back.
    crowded = Path(shutil.copytree(alone, alone.with_name("crowded")))
    with closing(open_campaign(crowded)) as campaign:
        crowd(campaign)
    apps = [Terminal([HEXMARCH, str(folder)], {"HEXMARCH_HOME": str(home)}) for folder in (alone, crowded)]
    for app in apps:
        app.wait_for("? Help")
        app.read(2)
    rows = []
    for name, key in KEYS.items():
        rounds = [[_cost(app, key) for app in apps] for _ in range(PRESSES)]
        one, many = (median(costs) * 1000 for costs in zip(*rounds, strict=True))
        rows.append([name.capitalize(), f"{one:.1f} ms", f"{many:.1f} ms", f"{many / one:.2f}"])
    switch = median(_cost(apps[1], "]") for _ in range(PRESSES)) * 1000
    rows.append(["The next party", "", f"{switch:.1f} ms", ""])
    for app in apps:
        app.kill()
    return section(
        "Many parties and timers",
        f"""The campaign of 300 days takes each key in turn with a copy that has {PARTIES - 1} more parties in sight and
        {TIMERS} timers. These are processor times, as the median of {PRESSES}.""",
        table(["Key", "One party", f"{PARTIES} parties and {TIMERS} timers", "×"], rows),
    )


def _cost(app: Terminal, key: str) -> float:
    before = app.processor_seconds()
    app.send(key)
    app.read(0.2)
    return app.processor_seconds() - before
