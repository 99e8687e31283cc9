"""The lines above and below the panes."""

from collections.abc import Callable

from hexmarch.engine.party import FIRST_PARTY
from tui.actions import Context, KeyAction
from tui.keymap import Keymap
from tui.play.view_state import BridgeStatus, ViewState
from widgets.spans import Span, Spans, cut_to, flowed, hint, spread, width_of, wrapped

_GAP = Span("  ")
_SENDING = {"copy": "Send", "copy-line": "Send line"}
_FOR_SEVERAL_PARTIES = ("next-party", "roster", "every-party")


def headline(view: ViewState, campaign_name: str, width: int) -> Spans:
    position, working = view.position, [Span(view.checklist.working, "strong")]
    name = [Span(campaign_name, "strong"), Span(" · ")]
    badge = [Span(" Players' view ", "chosen", "view"), Span(" ")] if view.players else []
    badge += _bridge(view.bridge) if view.bridge else []
    is_one_of_several = position.state.others or position.party.name != FIRST_PARTY
    party = [Span(position.party.name, "strong", "roster"), Span(" · ")] if is_one_of_several else []
    room = width - width_of(badge + party + working) - 3
    place = [Span(f" · {position.named(position.party.at)}")]
    if width_of([Span(f"Day {position.party.day}"), *place]) > room + 2:  # The Map pane has the terrain too.
        place = [Span(f" · {position.world.name_of(position.party.at)}")]
    room -= width_of(place)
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


def notice(view: ViewState, key: Callable[[str], str], width: int) -> list[Spans]:
    if view.notice is None:
        return []
    said = [view.notice]
    if view.forceable:
        said += [Span("(Press"), Span(key("force"), "key", "force"), Span("to force it.)", target="force")]
    return cut_to(wrapped(said, width), 5, width)


def hints(view: ViewState, keymap: Keymap, width: int) -> list[Spans]:
    """A pane's own keys are all shown, on two lines if need be. The day has one line, for as many as fit."""
    help = keymap.actions["help"]
    end = hint(keymap.label(help.id), help.title, help.id)
    pieces = [
        hint(key, _title(view, action), action.id)
        for action in _in_footer(view.mode, keymap)
        if action is not help and _applies(view, action) and (key := keymap.label(action.id))
    ]
    lines = flowed(pieces, width - width_of([_GAP, *end]), gap=_GAP.text)[: 1 if view.mode is Context.DAY else 2]
    *above, last = lines or [[]]
    return [*above, spread(last, end, width)]


def _applies(view: ViewState, action: KeyAction) -> bool:
    if action.id == "call" and not (view.is_bridged and view.checklist.prompt.calls):
        return False
    return view.allows(action) and (action.id not in _FOR_SEVERAL_PARTIES or view.position.state.has_split)


def _title(view: ViewState, action: KeyAction) -> str:
    if view.players and action.id == "view":
        return "GM's view"
    return _SENDING.get(action.id, action.title) if view.is_bridged else action.title


def _in_footer(mode: Context, keymap: Keymap) -> list[KeyAction]:
    marked = [action for action in keymap.actions.values() if action.in_footer]
    if mode is Context.DAY:
        return [action for action in marked if action.context is Context.ALWAYS]
    return [keymap.actions["back"], *(action for action in marked if action.context is mode), keymap.actions["undo"]]
