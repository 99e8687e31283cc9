"""`bridge`: setting up the bridge to the GM's Roll20 tab, testing it, and turning it off."""

import textwrap
from pathlib import Path

import click

from config import folders
from hexmarch.campaign.folder import is_campaign
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.files import typed_path, write_whole
from hexmarch.roll20.bridge import setting_up
from hexmarch.roll20.bridge.pairing import HIGHEST_PORT, LOWEST_PORT


@click.command()
@click.option("-o", "--output", "folder", metavar="FOLDER", type=typed_path, help="Where to write the extension.")
@click.option("--new-key", is_flag=True, help="Replace the key. Other copies of the extension stop working.")
@click.option("--new-port", is_flag=True, help="Move to another port that is free.")
@click.option("--port", metavar="N", type=click.IntRange(LOWEST_PORT, HIGHEST_PORT), help="Move to this port.")
@click.option("--test", is_flag=True, help="Whisper a roll in the chosen tab, and read it back.")
@click.option("--off", is_flag=True, help="Turn the bridge off, so that nothing listens.")
def bridge(folder: Path | None, new_key: bool, new_port: bool, port: int | None, test: bool, off: bool) -> None:
    """Write the browser extension that links Hexmarch to your Roll20 tab, and turn the bridge on."""
    if sum([test, off, bool(folder or new_key or new_port or port)]) > 1:
        raise NotUnderstood("Give --test or --off by itself.")
    if new_port and port:
        raise NotUnderstood("Give either --port or --new-port.")
    if test:
        _test()
    elif off:
        setting_up.turn_off(folders.bridge_folder())
        click.echo("The bridge is off. To turn it on again, run: hexmarch bridge")
    else:
        _set_up(folder, new_key=new_key, port=setting_up.free_port() if new_port else port)


def _set_up(folder: Path | None, *, new_key: bool, port: int | None) -> None:
    home = folders.bridge_folder()
    folder = (folder or setting_up.last_folder(home) or folders.extension_folder()).resolve()
    if campaign := next(filter(is_campaign, [folder, *folder.parents]), None):
        raise Impossible(f"The extension holds your key, so it cannot go in the campaign {campaign}.")
    written = setting_up.set_up(home, folder, new_key=new_key, port=port)
    click.echo(
        f"The extension is written, and the bridge is on, at port {written.pairing.port}. {written.remark}".strip()
    )
    click.echo()
    for number, step in enumerate(setting_up.steps_to_load(written.pairing.folder), 1):
        click.echo(f"{number}. {textwrap.indent(step, '   ').lstrip()}")
    click.echo("\nThen try it with: hexmarch bridge --test")
    click.echo(f"The folder holds your key, so do not share it. {setting_up.CAUTION}")


def _test() -> None:
    from hexmarch.roll20.bridge.bridge import Bridge
    from hexmarch.roll20.bridge.self_test import self_test

    running = Bridge(folders.bridge_folder(), lambda _: None)
    running.start()
    try:
        click.echo("Testing the bridge. This takes up to half a minute.")
        trial = self_test(folders.bridge_folder(), running)
    finally:
        running.stop()
    for step in trial.passed:
        click.echo(f"  ok      {step.value}")
    if trial.failed is None:
        click.echo(trial.remark)
        return
    click.echo(f"  FAILED  {trial.failed.value}")
    if trial.unread:
        path = folders.data_folder() / "reports" / "unread-message.txt"
        write_whole(path, trial.unread.as_saved.encode())
        click.echo(f"The message is saved in {path}")
    raise Impossible(trial.verdict)
