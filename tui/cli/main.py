"""The `hexmarch` command. Each subcommand's module is imported only when it is run."""

import io
import sys
from importlib import import_module
from pathlib import Path

import click

from hexmarch.engine.refusals import Refusal, unknown
from tui import garbage

REFUSED = 2

_SUBCOMMANDS = {
    "open": "open_app:open_app",
    "demo": "open_app:demo",
    "new": "new:new",
    "import": "import_file:import_file",
    "do": "do:do",
    "status": "status:status",
    "route": "route:route",
    "export": "export:export",
    "post": "post:post",
    "bridge": "bridge:bridge",
    "rules": "rules:rules",
    "settings": "settings:settings",
    "restore": "restore:restore",
}


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module, _, name = _SUBCOMMANDS[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"tui.cli.{module}"), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`hexmarch` and `hexmarch DIR` are short for `hexmarch open`."""
        if args and (args[0] in _SUBCOMMANDS or args[0].startswith("-")):
            return super().parse_args(ctx, args)
        if len(args) > 1 and not Path(args[0]).exists():
            raise unknown("subcommand", args[0], _SUBCOMMANDS)
        return super().parse_args(ctx, ["open", *args])


@click.group(
    cls=Subcommands, subcommand_metavar="[DIR | COMMAND ...]", context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="hexmarch")
def hexmarch() -> None:
    """Run a hexcrawl beside Roll20.

    With a campaign's folder, opens it; with nothing, opens the start screen.
    """


def run(args: list[str]) -> int:
    try:
        hexmarch.main(args, prog_name="hexmarch", standalone_mode=False)
    except Refusal as refusal:
        click.echo(str(refusal), err=True)
        return REFUSED
    except click.ClickException as error:
        click.echo(" ".join(error.format_message().split()), err=True)
        return REFUSED
    except click.Abort:
        return 130
    except Exception as error:
        from tui.crash import report

        click.echo(report(error), err=True)
        return 1
    return 0


def main() -> None:
    garbage.collect_seldom()
    # Windows would otherwise choose a code page that cannot spell the party's names.
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="replace", newline=None)
    sys.exit(run(sys.argv[1:]))
