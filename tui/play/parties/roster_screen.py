"""Everyone in the campaign, party by party, and where and when they are."""

from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult

from hexmarch.engine.commands.words import quote
from hexmarch.engine.party import Party
from hexmarch.engine.play import Position
from hexmarch.engine.refusals import Impossible, Refusal
from hexmarch.engine.roster import Member
from hexmarch.engine.views.checklist import Offer
from hexmarch.engine.views.party_offers import take_up, ways_to_merge
from hexmarch.engine.views.whereabouts import standing, whereabouts
from tui.dialogs.dialog import Dialog, KeyBar, frame
from tui.play.parties.tick_list import tick_list
from tui.play.runner import Runner
from tui.shortcuts import Handler, Shortcut
from widgets.listing import Item, Listed, Listing
from widgets.pane import Pane
from widgets.spans import Span

_NO_HEADINGS = ("", "", "")  # Over an indent, a name, and how its member stands.
_PAGE = 10


class _Entry(NamedTuple):
    party: Party
    member: Member | None  # None on the party's own row.
    item: Item


class RosterScreen(Dialog):
    DEFAULT_CSS = "RosterScreen Listing { height: 1fr; }"

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner.ui.act)
        self._runner, self._position = runner, runner.view.position
        self._entries = _entries(self._position)
        self._listed = Listed((), _NO_HEADINGS, [entry.item for entry in self._entries])
        self._index = self._first_of(self._position.party)
        self._listing, self._keys = Listing(), KeyBar()

    def compose(self) -> ComposeResult:
        yield frame("Roster", self._listing, self._keys, large=True)

    def on_mount(self) -> None:
        self._show()

    @property
    def _chosen(self) -> _Entry:
        return self._entries[self._index]

    def shortcuts(self) -> list[Shortcut]:
        party, member, _ = self._chosen
        shortcuts = [Shortcut("enter", f"Play {party.name}", self._switch), Shortcut("n", "New party", self._form)]
        if self._beside():
            shortcuts += [Shortcut("m", "Merge", self._merge), Shortcut("t", "Take from a pool", self._take)]
            shortcuts += [Shortcut("s", f"Send {member.name}", partial(self._send, member))] if member else []
        several = "Party" if self._position.state.others else ""
        return [
            *shortcuts,
            Shortcut("left shift+tab", several, partial(self._step_party, -1)),
            Shortcut("right tab", several, partial(self._step_party, 1)),
            Shortcut("escape", "Close", self.close),
            Shortcut("up", "", partial(self._step, -1)),
            Shortcut("down", "", partial(self._step, 1)),
            Shortcut("pageup", "", partial(self._step, -_PAGE)),
            Shortcut("pagedown", "", partial(self._step, _PAGE)),
        ]

    def act(self, handler: Handler) -> None:
        try:
            handler()
        except Refusal as refusal:
            self._show(Span(str(refusal), "bad"))
        else:
            self._show()

    def take_other_click(self, pane: Pane, target: str) -> None:
        if target:
            self.act(self._switch if int(target) == self._index else partial(self._step, int(target) - self._index))

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        self.act(partial(self._step, message.lines * 2))

    def _show(self, status: Span | None = None) -> None:
        self._listing.show(self._listed, self._index)
        self._keys.offer(self.shortcuts(), status or Span(""))

    def _step(self, steps: int) -> None:
        self._index = max(0, min(len(self._entries) - 1, self._index + steps))

    def _step_party(self, steps: int) -> None:
        parties = self._position.state.parties
        self._index = self._first_of(parties[(parties.index(self._chosen.party) + steps) % len(parties)])

    def _first_of(self, party: Party) -> int:
        return next(index for index, entry in enumerate(self._entries) if entry.party is party)

    def _beside(self) -> list[Party]:
        chosen = self._chosen.party
        return [party for party in self._position.state.parties if party is not chosen and party.at == chosen.at]

    def _switch(self) -> None:
        if commands := take_up(self._position, self._chosen.party):
            self.finish(partial(self._runner.run, *commands))
        else:
            self.close()

    def _form(self) -> None:
        form = tick_list(self._position, self._chosen.party, self._runner.commit)
        self.finish(partial(self._runner.ui.open, form))

    def _merge(self) -> None:
        ways = (way for other in self._beside() for way in ways_to_merge(self._position, self._chosen.party, other))
        self._choose("Merge", tuple(ways))

    def _send(self, member: Member) -> None:
        first = take_up(self._position, self._chosen.party)
        ways = (Offer(one.name, (*first, f"send {quote(one.name)} {quote(member.name)}")) for one in self._beside())
        self._choose(f"Send {member.name} to", tuple(ways))

    def _take(self) -> None:
        if self._chosen.party is not self._position.party:
            raise Impossible(f"Only the party in play can take. To play {self._chosen.party.name}, press enter.")
        ways = tuple(
            Offer(
                f"{supply}, from {other.name}", start=f"take {quote(other.name)} {quote(supply)} ", detail=f"has {held}"
            )
            for other in self._beside()
            for supply, held in other.pool.items()
            if held
        )
        if not ways:
            raise Impossible("No other party on this hex has anything in its pool.")
        self._choose("Take", ways)

    def _choose(self, title: str, ways: tuple[Offer, ...]) -> None:
        self.finish(partial(self._runner.follow, Offer(title, choices=ways)))


def _entries(position: Position) -> list[_Entry]:
    entries = []
    for party in position.state.parties:
        theirs = position.of_party(party.name)
        where, when, step, rows = whereabouts(theirs)
        in_play = party is position.party
        about = [[Span(party.name, "strong"), Span(f"is {'in play,' if in_play else 'left'} at the step {step}.")]]
        about += [[Span(f"{row.label}:", "faint"), Span(row.text, row.tone)] for row in rows]
        heading = [Span(party.name, "key" if in_play else "strong"), Span(f" · {where} · {when}")]
        entries.append(_Entry(party, None, Item(heading, about, heads_a_group=True)))
        for member in party.members:
            who = f"{member.name} ({member.player})" if member.player else member.name
            cells = [Span(who, "plain" if member.is_present else "faint"), Span(standing(theirs, member), "faint")]
            note = [[Span(f"{member.name}:", "faint"), Span(member.note, "secret")]] if member.note else []
            entries.append(_Entry(party, member, Item([Span(""), *cells], [*about, *note])))
    return entries
