"""The help page, made from the actions, the commands' grammar and the map's legend."""

from functools import partial
from itertools import groupby

from hexmarch.engine.commands.decide import offered_commands
from hexmarch.engine.views.party_marks import other_parties
from tui.actions import DIRECTIONS, Context, alike
from tui.dialogs.reader import Reader
from tui.dialogs.texts import Wrappable, definitions, paragraphs, stacked
from tui.keymap import Keymap
from tui.play.view_state import ViewState
from tui.shortcuts import Shortcut
from widgets.minimap.legend import legend
from widgets.spans import Span, flowed

_HEADING = "strong"
_KEY_WIDTH, _TITLE_WIDTH = 5, 19


class Help(Reader):
    def __init__(self, view: ViewState, keymap: Keymap) -> None:
        super().__init__("Help", _help_text(view, keymap), wide=True)

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("tab", "Next part", partial(self.page.turn_to_next, _HEADING, 1)),
            Shortcut("shift+tab", "Previous part", partial(self.page.turn_to_next, _HEADING, -1)),
            *super().shortcuts(),
        ]


def _heading(title: str) -> Wrappable:
    return paragraphs(f" \n{title}", _HEADING)


def _at_a_glance(view: ViewState, keymap: Keymap) -> Wrappable:
    """The keys of the pane that has them, and those that work at any time. The directions are drawn on the map."""
    in_use = [action for action in keymap.by_claim if action.context in (view.mode, Context.ALWAYS)]
    cells = [
        [Span(f"{key:>{_KEY_WIDTH}} ", "key"), Span(action.title.ljust(_TITLE_WIDTH))]
        for action in in_use
        if action.id not in (*DIRECTIONS, "up", "down", "left", "right")
        and view.allows(action)
        and (key := keymap.label(action.id))
    ]
    return lambda width: flowed(cells, width, gap="")


def _help_text(view: ViewState, keymap: Keymap) -> Wrappable:
    position = view.position
    opening = (
        f"Press a direction to set out, then {keymap.label('next')} for each next step; the Procedure pane always says "
        "what that will do. When a check is open, type the player's total instead. Everything is saved as you go, "
        f"and {keymap.label('undo')} takes anything back."
    )
    parts = [paragraphs(opening), _heading("The keys at a glance"), _at_a_glance(view, keymap)]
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
