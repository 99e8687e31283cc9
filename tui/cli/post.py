"""`post`: the report, to the group's Discord."""

import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event

import click

from config.settings import load_settings
from hexmarch.campaign.posting import Recap, check_webhook, recap_maker, send
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.text import counted
from tui.campaigns import open_campaign
from tui.cli.arguments import days_options, folder_argument, party_option
from tui.cli.scope import scope_given


@click.command()
@folder_argument
@party_option
@days_options
@click.option(
    "--log", "with_log", is_flag=True, help="Follow the report with the full log, in as many messages as it takes."
)
@click.option("--yes", is_flag=True, help="Post without showing it first.")
@click.option("--again", is_flag=True, help="Include a message that may have been posted, but is not in the channel.")
def post(
    folder: Path, party: str, since: str | None, until: str | None, with_log: bool, yes: bool, again: bool
) -> None:
    """Post the report and the map to Discord. To read or copy it instead: hexmarch export DIR report"""
    webhook = load_settings().webhook
    try:
        check_webhook(webhook)
    except NotUnderstood as fault:
        raise NotUnderstood(f'{fault}. Or paste it yourself, from: hexmarch export "{folder}" report') from None
    with closing(open_campaign(folder)) as campaign:
        recap = recap_maker(campaign, scope_given(campaign, party, since, until), with_log=with_log, again=again)()
        if recap.in_doubt:
            click.echo("An earlier message may have been posted, and is left out. --again includes it.", err=True)
        if not recap.messages:
            click.echo("Nothing is new since the last post.")
        elif yes or _approved(recap, folder):
            send(recap, webhook, campaign, partial(click.echo, err=True), Event())
            click.echo(f"Posted {counted(len(recap.messages), 'message')}.")
        else:
            click.echo("Nothing was posted.")


def _approved(recap: Recap, folder: Path) -> bool:
    click.echo(recap.preview)
    if recap.map_png:
        click.echo(f'(The players\' map is attached. To look at it: hexmarch export "{folder}" map -o map.png)')
    try:
        return click.confirm(f"\nPost this, as {counted(len(recap.messages), 'message')}?")
    except click.Abort:
        if sys.stdin.isatty():
            raise
        raise Impossible("Nothing was posted, as nobody approved it. Add --yes to post without being asked.") from None
