"""The keys of an ordinary day: directions, totals, Enter, and whatever the checklist offers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from hexmarch.campaign.totals import beyond_the_dice
from hexmarch.engine.hexes import Hex
from hexmarch.engine.views.checklist import Offer, OpenCheck, Prompt
from tui.actions import Context, KeyAction
from tui.play.mode import Mode
from tui.shortcuts import Handler
from widgets.checklist import Cue
from widgets.spans import hint

_LONGEST_ENTRY = 12


@dataclass
class DayMode(Mode):
    actions: Mapping[str, KeyAction]

    pane = "procedure"

    @property
    def prompt(self) -> Prompt:
        return self.view.checklist.prompt

    def _offered(self) -> dict[KeyAction, Offer]:
        offers = self.view.offers
        return {
            action: offers[id]
            for id, action in self.actions.items()
            if id in offers and action.context in (Context.OFFERED, Context.DAY, Context.ALWAYS)
        }

    def handlers(self) -> dict[str, Handler]:
        handlers: dict[str, Handler] = {
            **super().handlers(),
            **self.directions(self._go),
            "next": self._nothing_next,
            "next-check": self._next_check,
            **{
                action.id: partial(self._take, offer, is_enter=action.id == "next")
                for action, offer in self._offered().items()
            },
        }
        if (check := self.view.check) and self._needs_query(check):
            handlers["next"] = handlers["next-check"] = partial(self._query, check)
        return handlers

    def cue(self) -> Cue:
        enter = self.view.offers.get("next", Offer(""))
        hints = {}
        for action, offer in self._offered().items():
            repeats_enter = action.id != "next" and enter.commands and offer.commands == enter.commands
            if (key := self.ui.key(action.id)) and self.view.allows(action) and not (offer.quiet or repeats_enter):
                hints[action.id] = hint(key, action.title if action.hinted_by_title else offer.label, action.id)
        if len(self.prompt.slots) > 1:
            hints["next-check"] = hint(self.ui.key("next-check"), self.actions["next-check"].title, "next-check")
        return Cue(self.prompt.say, self.view.check, self.view.typed, hints.pop("next", []), list(hints.values()))

    def around(self) -> list[Hex]:
        position = self.view.position
        return position.world.layout.neighbours(self.prompt.moves_from or position.party.at)

    def type_in(self, character: str) -> bool:
        # After its first digit an entry may go on as "5 2", "40m" or "15 vs 12".
        allowed = "0123456789" + (" .hmtvs" if self.view.typed else "-")
        if character not in allowed:
            return False
        check = self.view.check
        is_typed_again = check and self.view.queried == (check.id, self.view.typed) and character.isdigit()
        self.view.queried = "", ""
        self.view.typed = character if is_typed_again else (self.view.typed + character)[:_LONGEST_ENTRY]
        return True

    def clicked(self, target: str) -> None:
        if target.startswith("slot:"):
            self.view.chosen_check = target.removeprefix("slot:")

    def clicked_again(self, hex: Hex) -> None:
        if hex in self.around():
            self._go(hex)

    def _go(self, hex: Hex) -> None:
        move = self.prompt.move_to(hex)
        if self.prompt.halted:
            self.tell_of_the_halt()
        elif (check := self.view.check) and not self.prompt.moves:
            # The move would pass over the check that is being asked for.
            self.view.forceable = move.commands
            self.ui.say(f"A check is open: type {check.ask} first.", "warn")
        else:
            self._take(move)

    def _take(self, offer: Offer, *, is_enter: bool = False) -> None:
        if self.view.typed or not is_enter:  # A bare Enter may be one too many.
            self.view.in_sight.clear_if_past(self.view.position.party)
        self.runner.take(offer)

    def tell_of_the_halt(self) -> None:
        key = self.ui.key
        if self.prompt.firing:
            ways = f"{key('next')} fires it, {key('defer')} defers it and {key('drop')} drops it"
            self.ui.say(f"An encounter is due: {ways}.", "warn")
        else:
            self.ui.say(f"The day waits for what has fallen due. Press {key('next')} first.", "warn")

    def _needs_query(self, check: OpenCheck) -> bool:
        return self.view.queried != (check.id, self.view.typed) and bool(beyond_the_dice(check, self.view.typed))

    def _query(self, check: OpenCheck) -> None:
        self.view.queried = check.id, self.view.typed
        keys = f"Press {self.ui.key('next')} to take it anyway, or type another."
        self.ui.say(f"{beyond_the_dice(check, self.view.typed)} {keys}", "warn")

    def _nothing_next(self) -> None:
        typed, self.view.typed = self.view.typed, ""
        if self.prompt.halted:
            self.tell_of_the_halt()
        elif typed:
            self.ui.say(f"No check is open, so {typed} went nowhere.", "warn")
        elif check := self.view.check:
            self.ui.say(f"Type {check.ask}, or press {self.ui.key('roll')} to roll it.")
        else:
            self.ui.say(self.prompt.say)

    def _next_check(self) -> None:
        """As in a form, it takes what has been typed on its way."""
        if check := self.view.check:
            checks = self.prompt.slots
            if self.view.typed:
                self.runner.commit(*check.filled(self.view.typed))
            self.view.chosen_check = checks[(checks.index(check) + 1) % len(checks)].id
