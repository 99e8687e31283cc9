"""The lines above and below the panes."""

from hexmarch.engine.party import FIRST_PARTY
from tui.actions import Context, KeyAction
from tui.keymap import Keymap
from tui.play.view_state import BridgeStatus, ViewState
from widgets.spans import Span, Spans, cut_to, hint, spread, width_of, wrapped

_GAP = Span("  ")
_SENDING = {"copy": "Send", "copy-line": "Send line"}
_FOR_SEVERAL_PARTIES = ("next-party", "roster", "every-party")


def headline(view: ViewState, campaign_name: str, width: int) -> Spans:
    position, working = view.position, [Span(view.checklist.working, "strong")]
    place = [Span(f" · {position.named(position.party.at)}")]
    name = [Span(campaign_name, "strong"), Span(" · ")]
    badge = [Span(" Players' view ", "chosen", "view"), Span(" ")] if view.players else []
    badge += _bridge(view.bridge) if view.bridge else []
    is_one_of_several = position.state.others or position.party.name != FIRST_PARTY
    party = [Span(position.party.name, "strong", "roster"), Span(" · ")] if is_one_of_several else []
    room = width - width_of(badge + party + place + working) - 3
    day = position.world.calendar.longest_name(position.party.day, lambda words: width_of([Span(words)]) <= room)
    where = [*party, Span(day, "key"), *place]
    if width_of(badge + name + where + working) + 3 <= width:
        return spread(badge + name + where, working, width)
    return badge + spread(where, working, width - width_of(badge))


def _bridge(status: BridgeStatus) -> Spans:
    spans = [Span(f"Bridge: {status.outage}", "warn", "queue") if status.outage else Span("Bridge up", "good", "queue")]
    if status.unclear:
        spans.append(Span(f", {len(status.unclear)} unclear", "warn", "queue"))
    if status.in_hand:
        spans.append(Span(f", {status.in_hand} in hand", "cool"))
    return [*spans, Span(" · ")]


def foot(view: ViewState, keymap: Keymap, width: int) -> list[Spans]:
    if view.notice is None:
        return [_hints(view, keymap, width)]
    notice = [view.notice]
    if view.forceable:
        notice += [Span("(Press"), Span(keymap.label("force"), "key", "force"), Span("to force it.)", target="force")]
    return cut_to(wrapped(notice, width), 5, width)


def _hints(view: ViewState, keymap: Keymap, width: int) -> Spans:
    """As many as fit. Help always does."""
    help = keymap.actions["help"]
    end, line = hint(keymap.label(help.id), help.title, help.id), list[Span]()
    for action in _in_footer(view.mode, keymap):
        if action.id in _FOR_SEVERAL_PARTIES and not view.position.state.has_split:
            continue
        key = keymap.label(action.id)
        title = "GM's view" if view.players and action.id == "view" else action.title
        if view.is_bridged and action.id in _SENDING:
            title = _SENDING[action.id]
        piece = [*hint(key, title, action.id), _GAP]
        if key and action is not help and view.allows(action) and width_of(line + piece + end) <= width:
            line += piece
    return spread(line[:-1], end, width)


def _in_footer(mode: Context, keymap: Keymap) -> list[KeyAction]:
    marked = [action for action in keymap.actions.values() if action.in_footer]
    if mode is Context.DAY:
        return [action for action in marked if action.context is Context.ALWAYS]
    return [keymap.actions["back"], *(action for action in marked if action.context is mode), keymap.actions["undo"]]
