"""The play screen's actions, and their default keys. The footer, palette, help and docs/keys.md are made from these."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.procedures.registry import PROCEDURES


class Context(StrEnum):
    """When an action applies. Where keys clash, the earlier context has the first claim."""

    PARTY = "In the Party pane"
    LOG = "In the Log pane"
    WEATHER = "In the Weather pane"
    EDIT = "While editing the map"
    OFFERED = "When the day offers it"
    DAY = "Playing the day"
    ALWAYS = "At any time"


class KeyAction(NamedTuple):
    id: str
    keys: tuple[str, ...]
    title: str
    help: str
    context: Context
    in_footer: bool = False
    shareable: bool = False  # It works in the players' view. A new action does not, until someone says that it may.
    hinted_by_title: bool = False  # Its offer's label heads a list of choices, and would make a poor hint.


def _group(context: Context, *rows: tuple[str, str, str, str], in_footer: str = "", shareable: str) -> list[KeyAction]:
    """A row is an id, its keys, a title and its help. Each keyword lists the ids of which it is true."""
    marked = [ids.split() for ids in (in_footer, shareable)]
    return [
        KeyAction(id, tuple(keys.split()), title, help, context, *(id in ids for ids in marked))
        for id, keys, title, help in rows
    ]


# Clockwise, in the order of a layout's directions.
DIRECTIONS = ("go-1", "go-2", "go-3", "go-4", "go-5", "go-6")
_GO = "The six directions, clockwise from the upper left. Each key is drawn on the hex that it leads to"
_POINT = "Move the cursor. On a hex that the party can move to, Enter goes there"

_DAY = _group(
    Context.DAY,
    ("next", "enter", "Next", "Do the obvious next thing, which the Procedure pane names; or enter the total"),
    ("roll", "r", "Roll this one", "Roll the one open check on the app's dice"),
    ("next-check", "tab", "Next check", "Choose which open check the digits go into"),
    shareable="next roll next-check",
)
_OFFERED_IN_ANY_GAME = _group(
    Context.OFFERED,
    ("name-card", "K", "Name the card", "Name the weather card that was drawn in Roll20"),
    ("fire", "f", "Fire", "Fire the pending encounter"),
    ("tell-more", "M", "Tell more", "Edit the text of an encounter just fired or a timer just due, and tell it"),
    ("merge", "&", "Merge", "Merge with another party on this hex"),
    ("go-on", ">", "Go on", "Take up a stay, or uneventful days, that stopped where a timer fell due"),
    ("defer", "D", "Defer", "Put the pending encounter off"),
    ("reroll", "R", "Re-roll", "Roll the pending encounter again"),
    ("drop", "X", "Drop", "Drop the pending encounter"),
    ("reveal", "*", "Reveal a site", "Let the players find a site in this hex"),
    ("refill", "b", "Refill water", "Fill the skins at a river or a settlement"),
    ("buy", "B", "Buy", "Buy at an inn or a settlement"),
    shareable="name-card refill buy",
)
_ALWAYS = _group(
    Context.ALWAYS,
    ("go-1", "q", "North-west", _GO),
    ("go-2", "w", "North", _GO),
    ("go-3", "e", "North-east", _GO),
    ("go-4", "d", "South-east", _GO),
    ("go-5", "s", "South", _GO),
    ("go-6", "a", "South-west", _GO),
    ("up", "up", "Cursor up", _POINT),
    ("down", "down", "Cursor down", _POINT),
    ("left", "left", "Cursor left", _POINT),
    ("right", "right", "Cursor right", _POINT),
    ("back", "escape", "Back", "Clear what is typed, bring the cursor home, and go back to the day"),
    ("ruling", ":", "Ruling", "Type any command"),
    ("force", "!", "Force", "Overrule the refusal that is showing"),
    ("undo", "u", "Undo", "Take back the last command"),
    ("redo", "U", "Redo", "Put it back, with the same rolls"),
    ("copy", "c", "Copy", "Copy or send the day so far for the players, as one Roll20 line"),
    ("whisper", "C", "Copy whisper", "Copy or send the day so far with its secrets, whispered to the GM"),
    ("call", "O", "Call for rolls", "Copy or send a call for the rolls now due, with buttons for the players"),
    ("queue", "Q", "Bridge's rolls", "Settle a roll that the bridge found unclear, or see what became of each"),
    ("paste", "P ctrl+v", "Paste rolls", "Fill the open checks from Roll20 chat on the clipboard"),
    ("export", "x", "Export", "The night's report, and handouts, maps, decks and macros for Roll20"),
    ("next-party", "]", "Next party", "With several parties: play the next, or the one before"),
    ("previous-party", "[", "Previous party", "With several parties: play the next, or the one before"),
    ("roster", "@", "Roster", "See everyone, and where and when they are"),
    ("form", "ctrl+n", "New party", "Form a party from a tick-list of who goes"),
    ("party", "p", "Party", "Go to the Party pane"),
    ("log", "l", "Log", "Go to the Log pane"),
    ("weather", "W", "Weather", "Go to the Weather pane"),
    ("edit", "E", "Edit map", "Paint the map and edit its hex key"),
    ("view", "v", "Players' view", "Show only what the players know, so that the screen can be shared"),
    ("zoom-in", "z", "Zoom in", "Zoom the map in"),
    ("zoom-out", "Z", "Zoom out", "Zoom the map out"),
    ("read", "space", "Read the hex", "Read all about the hex under the cursor"),
    ("search", "/", "Search", "Search the hex key by name or text, and jump there"),
    ("goal", "g", "Goal", "Make the cursor's hex, or a site, the goal"),
    ("forecast", "G", "Forecast", "The odds of the journey to the cursor, or to the goal"),
    ("tell", "T", "Tell", "Log a line for the players"),
    ("note", "N", "Note", "Log a line for the GM"),
    ("meet", "Y", "Meet", "Bring on an encounter of your own, from your head or a book"),
    ("timers", "j", "Timers and calendar", "Set or change a timer or an event, or set up the calendar"),
    ("dice", "#", "Roll dice", "Roll any dice"),
    ("rule", "L", "Look up a rule", "Look a rule up, with this campaign's numbers"),
    ("house-rules", "H", "House rules", "See and change the settings of this campaign"),
    ("prep", "% ctrl+t", "Tables", "Edit your encounter tables, the weather deck, the game's own die and the prices"),
    ("bridge", "ctrl+l", "Bridge to Roll20", "Set up the bridge to your Roll20 tab, test it, or turn it off"),
    ("import", "I", "Import", "Bring in a map, a hex key, a roster or tables, from a file or a link"),
    ("preferences", "", "Preferences", "Choose the theme, the keyboard and ASCII mode"),
    ("campaigns", "", "Other campaigns", "Go to the start screen"),
    ("palette", "ctrl+p", "Palette", "Find any action or command by name"),
    ("help", "? f1", "Help", "Show the keys, the commands and the map's legend"),
    ("quit", "ctrl+q f10", "Quit", "Leave; play is already saved, and you are asked about unsaved text"),
    in_footer=(
        "ruling undo copy call export next-party roster party log weather edit view search goal palette help quit"
    ),
    shareable=(
        "go-1 go-2 go-3 go-4 go-5 go-6 up down left right back ruling force undo redo copy call paste export "
        "party log weather view zoom-in zoom-out read search forecast tell dice rule palette help quit"
    ),
)
_PARTY = _group(
    Context.PARTY,
    ("more", "+ =", "More", "Add one to the number under the cursor"),
    ("less", "-", "Less", "Take one from it; or type a number and Enter to set it"),
    ("sheet", "enter", "Sheet", "Edit the member's name, kind and the rest of their sheet"),
    ("join", "n", "New", "Add a member, a hireling or an animal"),
    ("presence", "m", "Mark", "Mark the member active, passive, away or dead"),
    ("away", "A", "Away", "For a missing player: mark the member away, or bring them back"),
    ("stock", "S", "Stock", "Add or buy stock of any name for this pack or the pool, and say how fast it is used"),
    ("give", "g", "Give", "Move a supply to another pack, or to the pool"),
    ("earlier", "<", "Move up", "Move the member up the roster"),
    ("later", ">", "Move down", "Move the member down the roster"),
    ("leave", "delete", "Remove", "Take the member off the roster; on the pool's row, stop counting some stock"),
    in_footer="more less sheet join away presence stock give leave",
    shareable="more less sheet join presence away stock give earlier later leave",
)
_LOG = _group(
    Context.LOG,
    ("undo-to", "enter", "Undo to here", "Preview, then take back everything after this line"),
    ("amend", "m", "Amend", "Reword this line"),
    ("strike", "delete", "Strike", "Take this line out of the log and the exports"),
    ("every-party", "a", "All parties", "With several parties: show the lines of them all, or only this one's again"),
    ("copy-line", "c", "Copy line", "Copy or send this line for Roll20; a GM's line is whispered"),
    ("older", "pageup", "Older", "Go back a page"),
    ("newer", "pagedown", "Newer", "Go on a page"),
    ("oldest", "home", "First line", "Go to the first line"),
    ("newest", "end", "Last line", "Go to the last line"),
    in_footer="undo-to amend strike copy-line every-party",
    shareable="copy-line older newer oldest newest",
)
_WEATHER = _group(
    Context.WEATHER,
    ("draw", "enter", "Draw", "Draw today's card, or another in its place"),
    ("name", "n", "Name a card", "Name the card that was drawn in Roll20"),
    ("reshuffle", "r", "Reshuffle", "Shuffle the discards back in"),
    ("move-card", "m", "Move a card", "Move a card from one pile to the other"),
    ("season", "S", "Season", "Change to a season's deck"),
    in_footer="draw name reshuffle move-card season",
    shareable="draw name reshuffle move-card season",
)
_EDIT = _group(
    Context.EDIT,
    ("brush", "b", "Brush", "Choose a terrain, road, river, danger, region or fog to paint"),
    ("paint", "enter", "Paint", "Paint the cursor's hex; the direction keys paint as they go"),
    ("key", "k", "Notes", "Edit the hex's notes and its text for players"),
    ("new-site", "n", "New site", "Add a site, a settlement or an inn"),
    ("sites", "o", "Sites", "Edit, reveal or remove the hex's sites"),
    ("place", "@", "Party here", "Put the party on the cursor's hex"),
    ("survey", "R", "Ratings", "Settle the map's unrated terrain names, and check its layout"),
    in_footer="brush paint key new-site sites place",
    shareable="",
)


def own_actions(procedure: Procedure) -> list[KeyAction]:
    return [
        KeyAction(
            key.id,
            (key.key,),
            key.title,
            key.help,
            Context.PARTY if key.member_offer else Context.OFFERED,
            in_footer=bool(key.member_offer),
            shareable=key.shareable,
            hinted_by_title=key.hinted_by_title,
        )
        for key in procedure.keys
    ]


def shared_actions() -> list[KeyAction]:
    return _with_the_rest([])


def _with_the_rest(own: Collection[KeyAction]) -> list[KeyAction]:
    offered = (action for action in own if action.context is Context.OFFERED)
    of_the_party = (action for action in own if action.context is Context.PARTY)
    actions = [*_DAY, *offered, *_OFFERED_IN_ANY_GAME, *_ALWAYS, *_PARTY, *of_the_party, *_LOG, *_WEATHER, *_EDIT]
    id, uses = Counter(action.id for action in actions).most_common(1)[0]
    if uses > 1:
        raise ValueError(f'Two actions have the id "{id}". Give the game\'s own key another.')
    return actions


def actions_of(procedure: Procedure) -> list[KeyAction]:
    return _with_the_rest(own_actions(procedure))


def every_action() -> list[KeyAction]:
    """Of all the games, for what belongs to none: the user's settings, and the manual."""
    own = {action.id: action for procedure in PROCEDURES.values() for action in own_actions(procedure)}
    return _with_the_rest(own.values())


def alike(actions: Iterable[KeyAction], context: Context) -> list[list[KeyAction]]:
    """A context's actions, with those that one line of help explains kept together."""
    in_context = (action for action in actions if action.context is context)
    return [list(group) for _, group in groupby(in_context, lambda action: action.help)]
