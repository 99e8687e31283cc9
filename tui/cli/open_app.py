"""`open` and `demo`: the subcommands that draw a screen."""

import sys
from pathlib import Path

import click

from config.rule_packs import load_rules
from hexmarch.campaign import backups
from hexmarch.campaign.backups import Damaged, newest_sound_backup
from hexmarch.campaign.campaign import Campaign
from hexmarch.campaign.folder import is_campaign
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.refusals import Impossible, Refusal
from hexmarch.files import typed_path
from tui import garbage
from tui.campaigns import copy_sample, demo_folder, open_campaign
from tui.cli.arguments import GameName, campaign_folder


@click.command("open")
@click.argument("folder", metavar="[DIR]", required=False, type=campaign_folder)
def open_app(folder: Path | None) -> None:
    """Open a campaign, or the start screen. The word "open" can be left out."""
    _run(_opened(folder) if folder else None)


@click.command()
@click.option(
    "--rules", "procedure", type=GameName(), default=lambda: next(iter(PROCEDURES)), help="By default, the first."
)
@click.option("--fresh", is_flag=True, help="Start a new copy; the one played last is kept.")
@click.option("--into", "folder", metavar="DIR", type=typed_path, help="Keep the copy in this folder.")
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="Fix a new copy's deck and dice.")
def demo(procedure: Procedure, fresh: bool, folder: Path | None, seed: int | None) -> None:
    """Play a copy of the sample campaign, from where you left it."""
    if folder is None:
        folder = demo_folder(procedure, fresh=fresh or seed is not None, seed=seed)
    elif not is_campaign(folder):
        copy_sample(procedure, folder, seed)
    _run(_opened(folder))


def _opened(folder: Path) -> Campaign:
    try:
        return open_campaign(folder, attended=True)
    except Damaged as damage:
        try:
            backup = newest_sound_backup(folder, load_rules)
        except Refusal:
            raise damage from None
        question = f"{damage}\nThe newest sound backup is {backup}. Any play since is not in it. Restore it now?"
        if not (sys.stdin.isatty() and click.confirm(question, err=True)):
            raise
        backups.restore(folder, backup)
        return open_campaign(folder, attended=True)


def _run(campaign: Campaign | None) -> None:
    if not sys.stdin.isatty():
        raise Impossible("The app needs a terminal. From a script, use: hexmarch do, status or export")
    from tui.app import Hexmarch

    app = Hexmarch(campaign)
    app.call_later(garbage.collect_for_play)  # Once its first screen is built.
    app.run()
    if app.failure:
        raise app.failure
