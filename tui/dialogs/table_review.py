"""Looking tables and weather decks over before they are taken in: their rows, their odds, and where they apply."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from hexmarch.campaign.prep_preview import PrepPreview, PreviewEntry
from hexmarch.engine.chosen_prep import ChosenPrep
from hexmarch.engine.commands.arguments import read_number
from hexmarch.engine.hexes import parse_hex
from hexmarch.engine.prep import NamedDeck, NamedTable, Use, When
from hexmarch.engine.refusals import NotUnderstood, Refusal
from hexmarch.engine.text import clean_line
from tui.dialogs.choices import Choice
from tui.dialogs.dialog import Act, Dialog, KeyBar, frame
from tui.dialogs.form import Field, Form, Values
from tui.dialogs.picker import ChoiceList, Picker
from tui.dialogs.reader import Page
from tui.dialogs.texts import definitions, paragraphs, stacked
from tui.shortcuts import Handler, Shortcut
from widgets.pane import Pane
from widgets.spans import Span

_ADVICE = "Press w to say where it applies."
_WHEN = {When.ALWAYS: "Always", When.NIGHT: "Only at night", When.ROAD: "Only on a road"}


class TableReview(Dialog):
    DEFAULT_CSS = """
    TableReview ChoiceList { max-height: 30%; margin-bottom: 1; }
    TableReview Page { height: 1fr; }
    """

    def __init__(
        self,
        preview: PrepPreview,
        report: Sequence[str],
        accept: Callable[[ChosenPrep], object],
        act: Act | None = None,
    ) -> None:
        super().__init__(act)
        self._preview, self._report, self._accept = preview, report, accept
        self.list, self.page, self._keys = ChoiceList([]), Page(paragraphs("")), KeyBar()

    def compose(self) -> ComposeResult:
        title = "Check the tables" if len(self._preview.entries) > 1 else "Check the table"
        self._show()
        yield frame(title, self.list, self.page, self._keys, large=True)

    @property
    def _entry(self) -> PreviewEntry:
        return self._preview.entries[self.list.index]

    def shortcuts(self) -> list[Shortcut]:
        entries, shown = self._preview.entries, self._entry.shown
        take = "Take them" if len(entries) > 1 else "Take it"
        if self._preview.unknown_cards:
            shortcuts = [Shortcut("enter", "Give the modifiers", self._ask_modifiers)]
        else:
            if any(entry.flaws or not entry.is_used for entry in entries):
                take += " anyway"
            shortcuts = [Shortcut("enter", take, partial(self.finish, partial(self._accept, self._preview.chosen)))]
        if isinstance(shown, NamedTable):
            shortcuts.append(Shortcut("n", "Name", partial(self._ask_name, shown)))
            shortcuts.append(Shortcut("w", "Where it applies", partial(self._ask_where, shown)))
        else:
            shortcuts.append(Shortcut("m", "Modifiers", partial(self._ask_modifiers, shown)))
            shortcuts.append(Shortcut("s", "Season", partial(self._ask_season, shown)))
        if len(entries) > 1:
            shortcuts += [
                Shortcut("x", "Leave it out", lambda: self._change(self._preview.without(shown))),
                Shortcut("up", "Next table", partial(self._step, -1)),
                Shortcut("down tab", "Next table", partial(self._step, 1)),
            ]
        return [
            *shortcuts,
            Shortcut("up", "", partial(self.page.turn, -1)),
            Shortcut("down", "", partial(self.page.turn, 1)),
            Shortcut("pagedown space", "More rows", partial(self.page.turn_pages, 1)),
            Shortcut("pageup", "", partial(self.page.turn_pages, -1)),
            Shortcut("escape", "Cancel", self.close),
        ]

    def take_other_click(self, pane: Pane, target: str) -> None:
        if pane is self.list and target:
            self._step(int(target) - self.list.index)

    def on_pane_wheeled(self, message: Pane.Wheeled) -> None:
        self.page.turn(message.lines * 3)

    def _step(self, steps: int) -> None:
        self.list.step(steps)
        self._show()

    def _show(self) -> None:
        entries = self._preview.entries
        choices = [Choice(f"{'!' if one.flaws else ' '} {one.name}", self._show, one.where) for one in entries]
        self.list.offer(choices, min(self.list.index, len(entries) - 1))
        self.list.styles.height, self.list.display = len(entries), len(entries) > 1
        entry = self._entry
        rows = list(self._preview.rows(entry))
        widest = max((len(row.roll) for row in rows), default=0)
        self.page.show(
            stacked(
                paragraphs(f"{entry.name}: {entry.size}", "strong"),
                paragraphs(entry.where, "good") if entry.is_used else paragraphs(f"{entry.where} {_ADVICE}", "warn"),
                paragraphs("\n".join(entry.flaws), "warn"),
                paragraphs(" "),
                definitions((Span(f"{row.roll:>{widest}} {row.odds:>4}", "key"), Span(row.text)) for row in rows),
                paragraphs("\n".join([" ", *self._report]), "faint"),
            )
        )
        self._keys.offer(self.shortcuts())

    def _change(self, preview: PrepPreview) -> None:
        self._preview = preview
        self._show()

    def act(self, handler: Handler) -> None:
        try:
            handler()
        except Refusal as refusal:
            self._keys.offer(self.shortcuts(), Span(str(refusal), "bad"))

    def _pick(self, title: str, choices: Sequence[Choice]) -> None:
        self.shell.open(Picker(title, choices, act=self.act))

    def _ask_name(self, table: NamedTable) -> None:
        def named(values: Values) -> None:
            self._change(self._preview.with_name(table, clean_line(values["name"])))

        self.shell.open(Form("Name the table", [Field("name", "Name", self._entry.name)], named))

    def _ask_where(self, table: NamedTable) -> None:
        def choice(where: str, label: str, detail: str) -> Choice:
            return Choice(label, partial(self._ask_when, table, where), detail)

        def typed_in(typed: str) -> list[Choice]:
            hex = parse_hex(typed)
            is_on_the_map = hex and self._preview.position.world.get(hex)
            return [choice(str(hex), str(hex), "this hex alone")] if is_on_the_map else []

        title, choices = "Where does it apply?", [choice(*place) for place in self._preview.places()]
        if self._preview.chosen.uses.get(table.name):
            title = "Where else does it apply?"
            choices.append(Choice("Start again", lambda: self._change(self._preview.with_uses(table, ()))))
        hint = "Type to narrow, or type a hex's number"
        self.shell.open(Picker(title, choices, placeholder=hint, also=typed_in, act=self.act))

    def _ask_when(self, table: NamedTable, where: str) -> None:
        def use(when: When) -> None:
            uses = [*self._preview.chosen.uses.get(table.name, ()), Use(where, when)]
            self._change(self._preview.with_uses(table, uses))

        self._pick("When?", [Choice(label, partial(use, when)) for when, label in _WHEN.items()])

    def _ask_season(self, deck: NamedDeck) -> None:
        def use(season: str) -> None:
            self._change(self._preview.with_season(deck, season))

        seasons = self._preview.seasons_open_to(deck)
        self._pick("Which season's weather is it?", [Choice(season, partial(use, season)) for season in seasons])

    def _ask_modifiers(self, deck: NamedDeck | None = None) -> None:
        """Of one deck's cards, or else of all those that have none."""
        preview = self._preview
        cards = (
            {card.name: preview.modifier_of(card) for card in deck.cards}
            if deck
            else dict.fromkeys(preview.unknown_cards)
        )

        def given(values: Values) -> None:
            if missing := [name for name in cards if not values[name]]:
                raise NotUnderstood(f"{missing[0]} needs a modifier. Give 0 if it makes no difference.")
            numbers = {name: read_number(values[name], f"The modifier of {name}", -100, 100) for name in cards}
            self._change(preview.with_modifiers({name: now for name, now in numbers.items() if now != cards[name]}))

        hint = f"for scale: {preview.scale}"
        fields = [Field(name, name, "" if known is None else f"{known:+}", hint=hint) for name, known in cards.items()]
        self.shell.open(Form("What is each weather's modifier?", fields, given))
