"""The maps and campaigns that are measured, and the command that makes them."""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

from scripts.autoplay import play_until, press_enter
from tui.campaigns import open_campaign

HEXMARCH = str(Path(sys.executable).with_name("hexmarch"))
PARTY = Path(__file__).parents[2] / "config/samples/verdigras/party.csv"
_TERRAINS = ("Grasslands", "Grasslands", "Forest", "Rolling Hills", "Highlands", "Swampland", "Mountains")


def write_map(path: Path, columns: int, rows: int) -> None:
    chance, lines = Random(1), ["hex,terrain,road,site,notes"]
    for col in range(1, columns + 1):
        for row in range(1, rows + 1):
            site = f"Site {col}.{row},What is here." if chance.random() < 0.1 else ","
            road = "yes" if row % 9 == 0 else ""
            lines.append(f"{col}.{row},{chance.choice(_TERRAINS)},{road},{site}")
    path.write_text("\n".join(lines), encoding="utf-8")


def timed(*args: object) -> float:
    started = time.perf_counter()
    subprocess.run([HEXMARCH, *map(str, args)], check=True, capture_output=True)
    return time.perf_counter() - started


def played(folder: Path, map: Path, days: int) -> Path:
    timed("new", folder, "--rules", "verdigras", "--map", map, "--party", PARTY, "--start", "50.50", "--seed", 1)
    wander = Random(1)
    with closing(open_campaign(folder)) as campaign:
        campaign.do("food +100000", "water +100000")
        for day in range(11, days + 2, 10):
            campaign.do("exhaustion all 0", f"goal {wander.randint(5, 95)}.{wander.randint(5, 95)}")
            play_until(campaign, day)
        campaign.do("exhaustion all 0", "goal", "place 50.50", "declare 50.49")
        press_enter(campaign, wander)
    return folder
