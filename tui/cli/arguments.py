"""Arguments and options that several subcommands take."""

from collections.abc import Callable
from pathlib import Path

import click

from config.folders import data_folder
from config.settings import load_settings
from hexmarch.campaign.recent import campaign_called, holds_a_campaign
from hexmarch.engine.hexes import Hex, Layout, parse_hex
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.refusals import NotUnderstood
from hexmarch.files import typed_path


def campaign_folder(typed: str) -> Path:
    """A campaign's folder, or else the name of one in the campaigns folder or opened lately."""
    folder = typed_path(typed)
    if folder.name != typed or holds_a_campaign(folder):
        return folder
    return campaign_called(typed, load_settings().campaigns, data_folder()) or folder


folder_argument = click.argument("folder", metavar="DIR", type=campaign_folder)
columns_option = click.option(
    "--columns",
    metavar="A,B,...",
    default="",
    callback=lambda _, __, names: tuple(name.strip() for name in names.split(",")) if names else (),
    help="Name the columns of a file that has no header.",
)
layout_option = click.option(
    "--layout",
    type=click.Choice([layout.value for layout in Layout], case_sensitive=False),
    callback=lambda _, __, name: Layout(name) if name else None,
    help="Which way the hexes lie, where the map does not show it.",
)


def hex_given(context: click.Context, option: click.Parameter, number: str | None) -> Hex | None:
    hex = parse_hex(number or "")
    if number and hex is None:
        raise NotUnderstood(f'{option.opts[0]} "{number}" is not a hex. Give its number, as in 0203 or 2.3.')
    return hex


first_option = click.option(
    "--first", metavar="HEX", callback=hex_given, help="The number of a picture's top-left hex, if it is not 0101."
)


class GameName(click.ParamType):  # type: ignore[type-arg]  # It is not generic in click 8.2.
    """One of the games that are in the registry when the command is run."""

    name = "game"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> Procedure:
        return PROCEDURES[_games().convert(value, param, ctx)]

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str | None:
        return _games().get_metavar(param, ctx)

    def get_missing_message(self, param: click.Parameter, ctx: click.Context | None) -> str:
        return _games().get_missing_message(param, ctx)


def _games() -> click.Choice[str]:
    return click.Choice(list(PROCEDURES), case_sensitive=False)


party_option = click.option("--for", "party", default="", metavar="PARTY", help="This party, not the one in play.")


def days_options(command: Callable[..., None]) -> Callable[..., None]:
    since = click.option("--since", metavar="DAY", help="Start at this day: its number or its date.")
    until = click.option("--until", metavar="DAY", help="End with this day.")
    return since(until(command))
