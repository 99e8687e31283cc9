"""`new`: making a campaign."""

from pathlib import Path

import click

from config.rule_packs import load_rules
from hexmarch.campaign.creating import BLANK_SIZE, Recipe, beginning_of, create, draft_campaign
from hexmarch.engine.hexes import Hex, Layout
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.engine.text import counted
from hexmarch.files import typed_path
from tui.cli.arguments import GameName, columns_option, first_option, hex_given, layout_option
from tui.cli.modifiers import modifier_option, settled
from tui.cli.output import advising, progress
from tui.cli.pictures import what_next


@click.command()
@click.argument("folder", metavar="DIR", type=typed_path)
@click.option("--rules", "procedure", type=GameName(), required=True, help="Which travel procedure to run.")
@click.option(
    "--map",
    "map_source",
    default="",
    metavar="FILE",
    help="A map, a picture of one or a hex key: a file, a folder of notes or a link.",
)
@click.option(
    "--size", metavar="COLSxROWS", default="", help=f"Of a picture with no grid, or of a blank map ({BLANK_SIZE})."
)
@first_option
@click.option("--party", "party_source", default="", metavar="FILE", help="The party: a file or a link.")
@click.option(
    "--start", metavar="HEX", callback=hex_given, help="By default the first settlement, else the first passable hex."
)
@layout_option
@columns_option
@modifier_option
@click.option("--name", help="By default, the folder's name.")
@click.option("--day", type=click.IntRange(0, 1_000_000), default=1, help="The number of the first day.")
@click.option("--seed", type=click.IntRange(-(2**63), 2**63 - 1), metavar="N", help="Fix the deck and the dice.")
@click.option("--set", "settings", metavar="KEY=VALUE", multiple=True, help="Choose a house-rule setting.")
def new(
    folder: Path,
    procedure: Procedure,
    map_source: str,
    size: str,
    first: Hex | None,
    party_source: str,
    start: Hex | None,
    layout: Layout | None,
    columns: tuple[str, ...],
    modifiers: dict[str, int],
    name: str | None,
    day: int,
    seed: int | None,
    settings: tuple[str, ...],
) -> None:
    """Make a campaign from your own map and party."""
    if first and not map_source:
        raise NotUnderstood("--first describes a picture. Name it with --map.")
    if unpaired := [setting for setting in settings if "=" not in setting]:
        raise NotUnderstood(f'--set "{unpaired[0]}" needs a value, as in --set edition=2024.')
    recipe = Recipe(
        name=name or folder.resolve().name,
        procedure=procedure,
        map=map_source,
        party=party_source,
        size=size,
        first=first,
        columns=columns,
        layout=layout,
        start=start,
        day=day,
        seed=seed,
        settings={key: value for key, _, value in (setting.partition("=") for setting in settings)},
    )
    with progress("Downloading") as downloading, progress("Reading") as reading, advising():
        draft = draft_campaign(folder, recipe, load_rules, downloading, reading)
    report = draft.report
    if tables := draft.tables:
        prep, said = settled(beginning_of(draft), tables.prep, modifiers, beside_a_map=True)
        draft, report = draft.with_prep(prep), [*report, *tables.report.lines(), *said]
    begun = create(draft)
    if draft.picture:
        report += what_next(draft.picture, folder, begun.world)
    laid_out = f"{counted(len(draft.setup.chart.places), 'hex')} laid out {begun.world.layout}"
    gathered = f"{counted(len(begun.party.members), 'member')} at {begun.named(begun.party.at)}"
    made = f"Made {folder}: {laid_out}, and {gathered}."
    click.echo("\n".join([*report, made, f'Play it with: hexmarch "{folder}"']))
