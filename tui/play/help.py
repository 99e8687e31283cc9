"""The help page, made from the actions, the commands' grammar and the map's legend."""

from itertools import groupby

from hexmarch.engine.commands.decide import offered_commands
from hexmarch.engine.views.party_marks import other_parties
from tui.actions import Context, alike
from tui.dialogs.reader import Wrappable, definitions, paragraphs, stacked
from tui.keymap import Keymap
from tui.play.view_state import ViewState
from widgets.minimap.legend import legend
from widgets.spans import Span, flowed


def _heading(title: str) -> Wrappable:
    return paragraphs(f" \n{title}", "strong")


def help_text(view: ViewState, keymap: Keymap) -> Wrappable:
    position = view.position
    opening = (
        f"Press a direction to set out, then {keymap.label('next')} for each next step; the Procedure pane always says "
        "what that will do. When a check is open, type the player's total instead. Everything is saved as you go, "
        f"and {keymap.label('undo')} takes anything back."
    )
    parts = [paragraphs(opening)]
    contexts = dict.fromkeys([view.mode, Context.DAY, Context.ALWAYS, *Context])
    for context in contexts:
        rows = [
            (" ".join(key for one in group for key in keymap.labels(one.id)), group[0].help)
            for group in alike(keymap.actions.values(), context)
        ]
        parts += [_heading(context), definitions((Span(keys or "palette", "key"), Span(help)) for keys, help in rows)]
    keys = legend(view.map.palette, other_parties(position.state))
    samples = [[Span(sample.plain, str(sample.style)), Span(f" {meaning:<24}")] for sample, meaning in keys]
    parts += [_heading("The map"), lambda width: flowed(samples, width)]
    for group, commands in groupby(offered_commands(position.procedure).values(), lambda command: command.group):
        usages = ((Span(command.usage, "cool"), Span(command.help)) for command in commands)
        parts += [_heading(f"Commands: {group}"), definitions(usages)]
    forcing = "Put force in front of a command to overrule a refusal on the rules; the log records the ruling."
    return stacked(*parts, paragraphs(f" \n{forcing}\n \n{position.rules.credit}", "faint"))
