"""What the party can buy, and for how much."""

from functools import partial

from hexmarch.engine.commands.stock_arguments import is_sum
from hexmarch.engine.commands.words import quote
from hexmarch.engine.refusals import NotUnderstood
from tui.dialogs.form import Field, Values
from tui.play.prep.section import Section, whose
from tui.shortcuts import Shortcut
from widgets.listing import Item, Listed
from widgets.spans import Span


class PriceList(Section):
    title = "Prices"

    def contents(self) -> Listed:
        prices = self.desk.position.rules.prices
        items = [Item([Span(ware), Span(f"{price.gold} gp"), whose(price.source)]) for ware, price in prices.items()]
        head = [[Span("What the party pays at an inn or a settlement.")]]
        return Listed(head, ["Item", "Price", "Whose"], items, "Nothing has a price yet.")

    def shortcuts(self) -> list[Shortcut]:
        position, add = self.desk.position, Shortcut("a n", "Add an item", self._add)
        if not position.rules.prices:
            return [add]
        ware = list(position.rules.prices)[self.index]
        shortcuts = [Shortcut("enter", "Edit", partial(self._edit, ware)), add]
        if position.state.own.keys_of("prices", ware):
            title = "Back to the original" if ware in position.beneath.prices else "Remove"
            shortcuts.append(Shortcut("delete", title, partial(self.desk.run, f"remove-price {quote(ware)}")))
        return shortcuts

    def _edit(self, ware: str) -> None:
        gold = str(self.desk.position.rules.prices[ware].gold)

        def save(values: Values) -> None:
            if values["gold"] != gold:
                self._set(ware, values["gold"])

        self.desk.fill_in(f"The price of {ware}", [Field("gold", "Gold", gold)], save)

    def _add(self) -> None:
        fields = [Field("ware", "Item", hint="as in rope"), Field("gold", "Gold")]
        self.desk.fill_in("A new item", fields, lambda values: self._set(values["ware"], values["gold"]))

    def _set(self, ware: str, gold: str) -> None:
        if not any(map(str.isdigit, gold[:2])) and not is_sum(
            gold
        ):  # The command would take a word for more of the item's name.
            raise NotUnderstood("Give the price as a sum of gold, as in 5, 0.25 or 8 sp.")
        self.desk.run(f"price {quote(ware)} {gold}")
