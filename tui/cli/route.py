"""`route`: the best way to somewhere, and its odds."""

import json
from contextlib import closing
from pathlib import Path

import click

from hexmarch.campaign.campaign import Result
from hexmarch.engine.planner.forecast import destination, forecast
from tui.campaigns import open_campaign
from tui.cli.arguments import folder_argument, party_option
from tui.cli.output import show


@click.command(context_settings={"ignore_unknown_options": True})  # A hex's number may start with a minus.
@folder_argument
@click.argument("goal", nargs=-1, required=True, metavar="HEX|SITE")
@party_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--players", "for_players", is_flag=True, help="Use only the hexes that the players know.")
def route(folder: Path, goal: tuple[str, ...], party: str, as_json: bool, for_players: bool) -> None:
    """Find the best way to a hex or a site, with the days, the risks and what to buy."""
    with closing(open_campaign(folder)) as campaign:
        position = campaign.logbook.position_of(party)
    found = forecast(position, destination(position, " ".join(goal), for_players=for_players), for_players=for_players)
    if as_json:
        click.echo(json.dumps(found.report(), ensure_ascii=False))
    else:
        show(Result(answers=[found.answer()]))
