"""`export`: the catalogue on the command line."""

import os
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import click

from config.folders import data_folder
from hexmarch.campaign.exporting import GM, PLAYERS, WrongExtension, extension_of, save, save_all, save_as
from hexmarch.campaign.news import view_with_news
from hexmarch.engine.hexes import Hex, parse_hex
from hexmarch.engine.refusals import Impossible, NotUnderstood, unknown
from hexmarch.engine.text import clean_line, counted, listed
from hexmarch.exports.bundle import CONTENTS, directions
from hexmarch.exports.catalogue import CATALOGUE, Export, File, Options
from hexmarch.exports.export import DAYS
from hexmarch.files import typed_path
from hexmarch.handouts.document import GM_ONLY
from tui.campaigns import open_campaign
from tui.cli.arguments import days_options, folder_argument, party_option
from tui.cli.scope import day_given, scope_given

_ALL = "all"
_EXPORTS_TO_A_LINE = 10
_FORMATS = {what: [one for one in CATALOGUE if one.what == what] for what in (one.what for one in CATALOGUE)}


def _formats_help() -> str:
    lines = ["\b", "WHAT and its formats, the default first (* needs --gm):"]
    for what, exports in _FORMATS.items():
        formats = (f"{one.format}*" if one.gm_only and not one.implies_gm else one.format for one in exports)
        lines.append(f"  {what:<7}{', '.join(formats)}")
    return "\n".join([*lines, f"  {_ALL:<7}everything, into PATH/{PLAYERS}/ and PATH/{GM}/"])


def _hex(_: click.Context, option: click.Parameter, text: str | None) -> Hex | None:
    hex = None if text is None else parse_hex(text)
    if text is not None and hex is None:
        raise NotUnderstood(f'--{option.name} "{clean_line(text)}" is not a hex. Write its number, as in 0203 or 2.3.')
    return hex


@click.command(epilog=_formats_help())
@folder_argument
@click.argument("what")
@click.option("--format", metavar="F", help="One of those below. Without it, -o's extension may decide.")
@click.option("--gm", is_flag=True, help="The GM's form, with the secrets.")
@click.option("-o", "--output", "typed", metavar="PATH", help="A file, or a folder.")
@click.option("--overwrite", is_flag=True, help="Replace a file that you made or edited.")
@party_option
@days_options
@click.option("--day", metavar="DAY", help="chat: an earlier day's summary.")
@click.option("--hex", callback=_hex, metavar="HEX", help="hex: this one, not the party's.")
@click.option("--step", default="", metavar="TOPIC", help="chat: one step's result, such as weather.")
@click.option("--macro", default="", metavar="NAME", help="macros: the text of just this one.")
@click.option("--window", callback=_hex, metavar="HEX", help="map: for Roll20's grid, from this top-left hex.")
def export(
    folder: Path,
    what: str,
    format: str | None,
    gm: bool,
    typed: str | None,
    overwrite: bool,
    party: str,
    since: str | None,
    until: str | None,
    day: str | None,
    hex: Hex | None,
    step: str,
    macro: str,
    window: Hex | None,
) -> None:
    """Make something for Roll20 or Discord. It is for the players unless --gm is given."""
    output = None if typed is None else typed_path(typed)
    values = {"hex": hex, "step": step, "window": window, "day": day, "macro": macro, "since": since, "until": until}
    given = [name for name, value in values.items() if value not in (None, "")]
    if day is not None and (since, until) != (None, None):
        raise NotUnderstood("Give either --day or a span of days, not both.")
    if what.casefold() == _ALL:
        if output is None or format or set(given).difference(DAYS):
            raise NotUnderstood("all takes a folder, and no option but --for and the days: export DIR all -o FOLDER")
        with closing(open_campaign(folder)) as campaign:
            scope = scope_given(campaign, party, since, until)
            views = view_with_news(campaign, scope), campaign.gm_view(scope)
        saved = save_all(*views, output, data_folder(), overwrite=overwrite, progress=_show_progress)
        click.echo(f"Wrote {saved.files} files to {output / PLAYERS} and {output / GM}. Each has a {CONTENTS}.")
        if saved.remark:
            click.echo(saved.remark)
        return
    into_folder = typed is not None and _is_folder(typed)
    able = _able(what.casefold(), format, given)
    extension = extension_of(output) if output and not into_folder else ""
    chosen = next((one for one in able if one.suffix == extension), able[0])
    gm = gm or chosen.implies_gm
    if chosen.gm_only and not gm:
        raise Impossible(f"{chosen.what} as {chosen.format} holds the GM's secrets. Add --gm.")
    with closing(open_campaign(folder)) as campaign:
        scope = scope_given(campaign, party, since, until)
        options = Options(hex, step, window, day_given(campaign, day), macro)
        if chosen.what == "chat" and not step and not scope.days:  # A step is looked for in every day.
            view = campaign.view_of_day(options.day, for_gm=gm, party=party)
        else:
            view = campaign.gm_view(scope) if gm else view_with_news(campaign, scope)
    files = chosen.make(view, options)
    if output is None or output == Path("-"):
        _print(chosen, files)
        if "window" in chosen.takes:
            click.echo(chosen.preview(view, options), err=True)
        return
    if into_folder or len(files) > 1:
        paths = save(files, output, data_folder(), overwrite=overwrite)
        where = str(paths[0]) if len(paths) == 1 else f"{counted(len(paths), 'file')} to {output}"
    else:
        try:
            save_as(files[0], output, data_folder(), overwrite=overwrite)
        except WrongExtension as wrong:
            asked = f"{chosen.what} as {chosen.format}" if format else chosen.what
            endings = " or ".join(dict.fromkeys(one.suffix for one in able))
            raise NotUnderstood(f"{asked} cannot be saved as {wrong.extension}. End the name in {endings}.") from wrong
        where = str(output)
    audience = f", {GM_ONLY}" if gm else ""
    click.echo(f"Wrote {where}{audience}. {directions(chosen, view, options)}")


def _show_progress(done: int, total: int) -> None:
    said = f"Made {done} of {total} exports."
    if sys.stdout.isatty():
        click.echo(f"\r{said}", nl=done == total)
    elif done % _EXPORTS_TO_A_LINE == 0:
        click.echo(said)


def _able(what: str, format: str | None, given: Sequence[str]) -> list[Export]:
    """The exports that answer to what was asked, the default first."""
    if what not in _FORMATS:
        raise unknown("export", clean_line(what), [*_FORMATS, _ALL])
    named = [one for one in _FORMATS[what] if format is None or one.format == format.casefold()]
    if not named:
        raise unknown(f"{what} format", clean_line(format or ""), (one.format for one in _FORMATS[what]))
    able = [one for one in named if set(given) <= set(one.takes)]
    if not able:
        asked = f"{what} as {named[0].format}" if format else what
        spare = listed(f"--{name}" for name in given if name not in named[0].takes)
        raise NotUnderstood(f"{asked} does not take {spare}. See: hexmarch export --help")
    return able


def _print(export: Export, files: Sequence[File]) -> None:
    if len(files) > 1:
        raise Impossible(f"{export.what} as {export.format} makes {len(files)} files. Add: -o FOLDER")
    if export.suffix == ".png":
        raise Impossible("A PNG cannot be printed. Add: -o FILE.png")
    click.echo(files[0].data, nl=False)


def _is_folder(typed: str) -> bool:
    if typed.endswith(("/", os.sep)):
        return True
    with suppress(OSError):  # Whatever is wrong with the path, writing to it will say so.
        return typed_path(typed).is_dir()
    return False
