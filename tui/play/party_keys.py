"""The keys of the Party pane."""

from functools import partial

from hexmarch.engine.commands.words import in_quotes, quote
from hexmarch.engine.procedures.base import GameKey
from hexmarch.engine.quantities import goods_in_words
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import FOOD, Member, Presence
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.views.checklist import Offer
from hexmarch.engine.views.party_pane import on_the_pane
from tui.dialogs.choices import Choice
from tui.play.mode import Mode
from tui.shortcuts import Handler
from widgets.roster import RosterCursor

_NUMERALS = "0123456789."
_LONGEST_NUMBER = 9
_PRESENCES = {
    Presence.ACTIVE: "here, and does their part",
    Presence.PASSIVE: "travels, eats and tires, but is given nothing to do",
    Presence.AWAY: "frozen, pack and all",
    Presence.DEAD: "off the pane, and kept on the record",
}


class PartyMode(Mode):
    pane = "party"
    advice = "The arrows choose a number. Change it, or type a new one."

    @property
    def members(self) -> list[Member]:
        return on_the_pane(self.view.position.party)

    @property
    def member(self) -> Member | None:
        """None on the pool's row."""
        members, row = self.members, self.view.roster_row
        return members[row] if row < len(members) else None

    @property
    def layout(self) -> SheetLayout:
        return self.view.position.procedure.sheet.shown(self.view.position.party)

    @property
    def columns(self) -> tuple[str, ...]:
        layout, party = self.layout, self.view.position.party
        if self.member:
            return (*(counter.name for counter in layout.counters), *layout.in_packs(party))
        return (*(supply.name for supply in layout.stock), *layout.named_stock(party))

    @property
    def named_stock(self) -> str:
        """The one under the cursor, if it is on any."""
        column = self.cell.column
        return column if column in self.layout.named_stock(self.view.position.party) else ""

    @property
    def cell(self) -> RosterCursor:
        view = self.view
        column = view.roster_column if view.roster_column in self.columns else "food"
        return RosterCursor(min(view.roster_row, len(self.members)), column, view.typed)

    def handlers(self) -> dict[str, Handler]:
        keys = self.view.position.procedure.keys
        return {
            **super().handlers(),
            "more": partial(self._change_by, "+"),
            "less": partial(self._change_by, "-"),
            "sheet": self._set_or_edit,
            "join": partial(self._edit, None),
            **{key.id: partial(self._take_members_offer, key) for key in keys if key.member_offer},
            "presence": self._choose_presence,
            "away": self._send_away_or_back,
            "give": self._give,
            "stock": self._add_stock,
            "earlier": partial(self._reorder, -1),
            "later": partial(self._reorder, 1),
            "leave": self._remove,
        }

    def nudge(self, dx: int, dy: int) -> None:
        row, column, _ = self.cell
        self.view.roster_column = self.columns[(self.columns.index(column) + dx) % len(self.columns)]
        self.view.roster_row, self.view.typed = (row + dy) % (len(self.members) + 1), ""

    def clicked(self, target: str) -> None:
        if target:
            row, self.view.roster_column = target.split(" ", 1)
            self.view.roster_row, self.view.typed = int(row), ""

    def type_in(self, character: str) -> bool:
        if character in _NUMERALS:
            self.view.typed = (self.view.typed + character)[:_LONGEST_NUMBER]
        return character in _NUMERALS

    def _change(self, amount: str) -> None:
        who = f" {quote(self.member.name)}" if self.member else ""
        self.view.typed = ""
        command = f"stock {in_quotes(self.named_stock)}" if self.named_stock else self.cell.column
        self.runner.run(f"{command}{who} {amount}")

    def _change_by(self, sign: str) -> None:
        self._change(f"{sign}{self.view.typed or 1}")

    def _set_or_edit(self) -> None:
        if self.view.typed:
            self._change(self.view.typed)
        elif self.member:
            self._edit(self.member)
        elif self.named_stock:
            self._add_stock()
        elif not self.members:
            self._edit(None)

    def _edit(self, member: Member | None) -> None:
        from tui.play.member_form import member_form  # A form's text editor would slow every launch.

        self.ui.open(member_form(self.view.position, member, self.runner.commit, for_gm=not self.view.players))

    def _add_stock(self) -> None:
        from tui.play.stock_form import stock_form

        self.ui.open(stock_form(self.view.position, self.member, self.named_stock, self.runner.commit))

    def _take_members_offer(self, key: GameKey) -> None:
        whole = self.view.checklist.prompt.offers.get(key.member_offer, Offer(""))
        theirs = next((offer for offer in whole.choices if self.member and offer.member == self.member.name), None)
        if theirs:
            self.runner.take(theirs)
        else:
            self.ui.say(f"There is no {key.title.lower()} to give here.")

    def _choose_presence(self) -> None:
        if member := self.member:
            offers = (
                Offer(one, (f"member {quote(member.name)} {one}",), detail=what) for one, what in _PRESENCES.items()
            )
            self.runner.take(Offer(member.name, choices=tuple(offers)))

    def _send_away_or_back(self) -> None:
        """The cursor keeps its row as they go, to be on the next who is missing tonight, and follows them back."""
        if member := self.member:
            self.runner.run(f"member {quote(member.name)} {Presence.AWAY if member.is_present else Presence.ACTIVE}")
            if not member.is_present:
                self._follow(member)

    def _follow(self, member: Member) -> None:
        self.view.roster_row = [one.name for one in self.members].index(member.name)

    def _give(self) -> None:
        supply = self.cell.column
        if self.layout.is_pooled(supply) or any(counter.name == supply for counter in self.layout.counters):
            supply = FOOD
        if not (self.member.carries(supply) if self.member else self.view.position.party.pooled(supply)):
            raise Impossible(f"There is no {supply} here to give. Move the cursor to whoever has some.")
        holders = {member.name: quote(member.name) for member in self.members} | {"The pool": "pool"}
        giver = quote(self.member.name) if self.member else "pool"
        offers = (
            Offer(name, start=f"give {giver} {taker} {quote(supply)} ")
            for name, taker in holders.items()
            if taker != giver
        )
        self.runner.take(Offer(f"Give {supply} to", choices=tuple(offers)))

    def _reorder(self, steps: int) -> None:
        place = self.view.roster_row + steps
        if (member := self.member) and 0 <= place < len(self.members):
            neighbours_place = self.view.position.party.members.index(self.members[place])
            self.runner.run(f"order {quote(member.name)} {neighbours_place + 1}")
            self._follow(member)

    def _remove(self) -> None:
        if member := self.member:
            name, run = quote(member.name), self.runner.run
            held = {supply: amount for supply, amount in member.pack.items() if amount}
            pooled = [f"hand-over {name} pool"] if held else []
            pack = goods_in_words(held) or "nothing"
            choices = [
                Choice("Remove, leaving the pack", partial(run, *pooled, f"leave {name}"), f"{pack} to the pool"),
                Choice("Remove, pack and all", partial(run, f"leave {name}")),
            ]
            self.ui.ask(member.name, choices)
        elif supply := self.named_stock:
            remove = partial(self.runner.run, f"remove-stock {quote(supply)}")
            self.ui.ask(supply, [Choice("Stop counting it", remove, "in every pack and the pool")])
