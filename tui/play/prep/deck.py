"""The weather deck, a season at a time."""

from functools import partial

from hexmarch.engine.commands.words import quote
from hexmarch.engine.prep_edits import counts_of, known_as
from hexmarch.engine.rules import ALL_SEASONS
from hexmarch.engine.text import counted, percent
from tui.dialogs.choices import Choice
from tui.dialogs.form import Field, Values
from tui.play.prep.section import Desk, Section, whose
from tui.shortcuts import Shortcut
from widgets.listing import Item, Listed
from widgets.spans import Span


class DeckCards(Section):
    title = "Weather"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen_season = ""

    @property
    def _season(self) -> str:
        position = self.desk.position
        return known_as(self._chosen_season, position.rules.choices("season")) or position.setting("season")

    @property
    def subject(self) -> str:
        return self._season

    @property
    def _counts(self) -> dict[str, int]:
        return counts_of(self.desk.position.rules, self._season)

    @property
    def _has_modifiers(self) -> bool:
        return self.desk.position.procedure.weather_counts

    def contents(self) -> Listed:
        position, counts = self.desk.position, self._counts
        whole, items = sum(counts.values()), []
        for name, count in counts.items():
            card, ink = position.rules.cards[name], "plain" if count else "faint"
            odds = [Span(str(count), ink), Span(percent(count / whole) if count else "", "faint")]
            modifier = [Span(f"{card.modifier:+}", ink)] if self._has_modifiers else []
            items.append(Item([Span(name, ink), *odds, *modifier, whose(card.source)]))
        in_play = position.setting("season")
        head = [
            Span(f"The deck for {_named(self._season)}", "strong"),
            Span(f"has {counted(whole, 'card')}."),
            Span("It is in play." if self._season == in_play else f"The one in play is for {_named(in_play)}."),
        ]
        if season := position.rules.seasons.get(self._season):
            head.append(Span(f"Its mix is {whose(season.source).text}.", whose(season.source).ink))
        headings = ["Card", "Copies", "Odds", *(["Modifier"] if self._has_modifiers else []), "Whose"]
        return Listed([head], headings, items)

    def shortcuts(self) -> list[Shortcut]:
        name = list(self._counts)[self.index]
        return [
            Shortcut("enter", "Edit", partial(self._edit, name)),
            Shortcut("+ =", "Copies", partial(self._count, name, 1)),
            Shortcut("-", "Copies", partial(self._count, name, -1)),
            Shortcut("a n", "Add a card", self._add),
            Shortcut("delete", "Out of this deck", partial(self._count, name, -self._counts[name])),
            Shortcut("s", "Seasons", self._ask_season),
        ]

    def _count_command(self, name: str, copies: object) -> str:
        return f"card-count {quote(name)} {copies} {quote(self._season)}"

    def _count(self, name: str, more: int) -> None:
        if (copies := max(0, self._counts[name] + more)) != self._counts[name]:
            self.desk.run(self._count_command(name, copies))

    def _fields(self, copies: int, modifier: int) -> list[Field]:
        fields = [Field("copies", "Copies", str(copies))]
        return [*fields, Field("modifier", "Modifier", f"{modifier:+}")] if self._has_modifiers else fields

    def _edit(self, name: str) -> None:
        copies, modifier = self._counts[name], self.desk.position.rules.cards[name].modifier

        def save(values: Values) -> None:
            commands = []
            if values.get("modifier", f"{modifier:+}") != f"{modifier:+}":
                commands.append(f"set-card {quote(name)} {values['modifier'] or 0}")
            if values["copies"] != str(copies):
                commands.append(self._count_command(name, values["copies"] or 0))
            self.desk.run(*commands)

        self.desk.fill_in(f"{name}, in the deck for {_named(self._season)}", self._fields(copies, modifier), save)

    def _add(self) -> None:
        def save(values: Values) -> None:
            name, commands = values["name"], []
            if not known_as(name, self._counts):
                commands.append(f"set-card {quote(name)} {values.get('modifier') or 0}")
                if self._season != ALL_SEASONS:
                    commands.append(f"card-count {quote(name)} 0 {ALL_SEASONS}")
            self.desk.run(*commands, self._count_command(name, values["copies"] or 1))
            self.index = list(self._counts).index(known_as(name, self._counts) or next(reversed(self._counts)))

        title = f"A new card, in the deck for {_named(self._season)}"
        self.desk.fill_in(title, [Field("name", "Name"), *self._fields(1, 0)], save)

    def _ask_season(self) -> None:
        position, shown = self.desk.position, self._season
        in_play = position.setting("season")
        choices = [
            Choice(f"Show {_named(season)}", partial(self._show, season), "in play" if season == in_play else "")
            for season in position.rules.choices("season")
            if season != shown
        ]
        choices.append(Choice("Add a season", self._add_season, "starting from this deck"))
        if shown != in_play:
            choices.append(Choice(f"Play with {_named(shown)}", partial(self.desk.run, f"season {quote(shown)}")))
        if shown not in (in_play, ALL_SEASONS):
            choices.append(Choice(f"Remove {shown}", partial(self.desk.run, f"remove-season {quote(shown)}")))
        self.desk.pick("Seasons", choices)

    def _show(self, season: str) -> None:
        self._chosen_season = season

    def _add_season(self) -> None:
        def save(values: Values) -> None:
            self.desk.run(f"new-season {quote(values['name'])} {quote(self._season)}")
            self._show(values["name"])

        self.desk.fill_in("A new season", [Field("name", "Name", hint="as in monsoon")], save)


def _named(season: str) -> str:
    return "all seasons" if season == ALL_SEASONS else season
