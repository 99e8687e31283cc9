"""`settings`: showing and changing the user's own settings."""

import click

from config import folders
from config.settings import Settings, load_settings, save_setting, settings_path
from hexmarch.engine.refusals import unknown


@click.command()
@click.argument("key", required=False)
@click.argument("value", required=False)
def settings(key: str | None, value: str | None) -> None:
    """Say where your settings are, or change one.

    With no VALUE a setting is printed, except discord_webhook: that is asked for, unseen.
    """
    if key is not None:
        choices = [field for field in Settings.__struct_fields__ if field != "keys"]
        if key not in choices:
            raise unknown("setting", key, choices)
        if value is None and key != "discord_webhook":
            click.echo(getattr(load_settings(), key))
            return
        value = click.prompt(key, hide_input=True, err=True) if value is None else value
        is_switch = isinstance(getattr(Settings(), key), bool)
        save_setting(key, {"true": True, "false": False}.get(str(value).casefold(), value) if is_switch else value)
    click.echo(f"Settings:  {settings_path()}")
    click.echo(f"Campaigns: {load_settings().campaigns}")
    click.echo(f"Samples and error reports: {folders.data_folder()}")
