"""The one way through: a line of text becomes events, or a refusal."""

from collections.abc import Callable, Sequence
from functools import cache

from msgspec.structs import replace

from hexmarch.engine import frame_news, goal, weather
from hexmarch.engine.commands import lookups
from hexmarch.engine.commands.arguments import named
from hexmarch.engine.commands.grammar import Command, Commands, optional
from hexmarch.engine.commands.words import Words
from hexmarch.engine.play import Answer, Play, Position
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.refusals import AgainstRules, Impossible, NotUnderstood, unknown
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.text import clean_line

FORCE = "force"
MAX_LINE = 20_000

_help = Commands(lookups.commands.group)


@cache
def shared_commands(sheet: SheetLayout) -> dict[str, Command]:
    """Those that every game has, with one for each of its counters and supplies."""
    from hexmarch.engine.commands.groups import shared_groups  # The first screen is drawn without them.

    commands: dict[str, Command] = {}
    for group in (*shared_groups(sheet), _help):
        if clashes := group.keys() & commands.keys():
            raise ValueError(f'"{min(clashes)}" is a shared command, so no counter or supply can be called that.')
        commands |= group
    return commands


@cache
def commands_of(procedure: Procedure) -> dict[str, Command]:
    """The game's own come first, and take the place of any shared ones that have their names."""
    from hexmarch.engine.commands.entry_edits import die_commands

    die = procedure.rules_type.game_die
    own = {**procedure.commands, **(die_commands(die) if die else {})}
    return {**own, **{name: command for name, command in shared_commands(procedure.sheet).items() if name not in own}}


def offered_commands(procedure: Procedure) -> dict[str, Command]:
    return {name: command for name, command in commands_of(procedure).items() if not command.quiet}


_ANY_COMMAND = named("COMMAND", "command", lambda position: commands_of(position.procedure))


@_help.add(
    "help",
    optional(replace(_ANY_COMMAND, suggest=lambda position: offered_commands(position.procedure))),
    changes_nothing=True,
)
def explain(play: Play, asked: Command | None) -> None:
    """List the commands, or explain one."""
    commands = [asked] if asked else offered_commands(play.procedure).values()
    play.answers.append(Answer("Commands", [(command.usage, command.help) for command in commands]))


def decide(position: Position, lines: Sequence[str], *, attended: bool = True, watched: bool = False) -> Play:
    """Run commands that happen together or not at all. The position itself is never changed."""
    play = Play(position, attended=attended, watched=watched)
    for line in lines:
        try:
            _run(play, line)
        except AgainstRules as refusal:
            refusal.command = line
            raise
    if play.rewind and len(lines) > 1:
        raise Impossible("Undo and redo cannot share a step with another command. Give them on their own.")
    return play


def change(play: Play, make: Callable[[], object]) -> None:
    """Make a change, with the upkeep that goes before and after every one."""
    play.command_start = len(play.events)
    if weather.keep_deck_whole(play):
        play.note("Weather", "The deck was adjusted to match the rules.")
    before = play.state
    make()
    play.procedure.settle(play)
    frame_news.tell_of_leaving(play, before)
    goal.keep_route(play)


def open_line(position: Position, text: str) -> tuple[Words, str, bool]:
    """A line's words, the name of its command, and whether it is forced."""
    words = Words(text, position.party.at)
    name = words.take().casefold()
    return (words, words.take().casefold(), True) if name == FORCE else (words, name, False)


def _run(play: Play, line: str) -> None:
    if len(line) > MAX_LINE:
        raise NotUnderstood(f"A command can be at most {MAX_LINE:,} characters long.")
    words, name, play.forced = open_line(play, clean_line(line))
    commands = commands_of(play.procedure)
    if not name:
        raise NotUnderstood("No command was given.")
    if name not in commands:
        raise unknown(
            f"{play.rules.title} command", name, offered_commands(play.procedure), advice="For the list: help"
        )
    command, asked = commands[name], f"{name} {words.rest}".strip()
    if command.changes_nothing:
        command.run(play, *command.parse(words, play))
        return
    play.procedure.before_command(play, name)
    change(play, lambda: command.run(play, *command.parse(words, play)))
    if play.forced:
        play.note("Ruling", " ".join([f"Forced: {asked}.", *dict.fromkeys(play.overruled)]))
        play.overruled.clear()
