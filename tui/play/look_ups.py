"""The keys that ask about the map and the rules, in every mode."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from hexmarch.engine.commands.words import quote
from hexmarch.engine.hexes import Hex, parse_hex
from tui.dialogs.choices import Choice
from tui.play.forecasts import Forecasts
from tui.play.part import Part
from tui.shortcuts import Handler


@dataclass
class LookUps(Part):
    forecasts: Forecasts

    def handlers(self) -> dict[str, Handler]:
        return {
            "read": self._read_hex,
            "search": self._search,
            "goal": self._choose_goal,
            "forecast": self._forecast,
            "rule": self._look_up_rule,
            "house-rules": self._house_rules,
        }

    def _read_hex(self) -> None:
        from tui.play.hex_reader import HexReader

        HexReader(self.view, self.ui).read(self.view.cursor)

    def _written_hexes(self, pick: Callable[[Hex], None]) -> list[Choice]:
        """Every hex with something written about it, nearest first."""
        state = self.view.position.state
        places = state.world.places()
        keyed = [hex for hex, place in places.items() if place.sites or place.notes or place.players or place.region]
        keyed.sort(key=lambda hex: (not places[hex].sites, state.world.layout.distance(state.party.at, hex)))
        return [
            Choice(
                ", ".join(site.name for site in places[hex].sites) or state.world.name_of(hex),
                partial(pick, hex),
                f"{self.view.position.named(hex)} {places[hex].region}",
                f"{places[hex].notes} {places[hex].players}".strip(),
            )
            for hex in keyed
        ]

    def _choose_hex(self, title: str, pick: Callable[[Hex], None], first: list[Choice]) -> None:
        def numbered(typed: str) -> list[Choice]:
            hex = parse_hex(typed.strip())
            return [Choice(f"Hex {self.view.position.named(hex)}", partial(pick, hex))] if hex else []

        self.ui.ask(
            title, first + self._written_hexes(pick), placeholder="A name, any text, or a hex's number", also=numbered
        )

    def _search(self) -> None:
        title = "Search what the players know" if self.view.players else "Search the key"
        self._choose_hex(title, self.view.map.point, [])

    def _choose_goal(self) -> None:
        cursor, state = self.view.map.cursor, self.view.position.state
        if cursor and cursor != state.party.at:
            self._aim(cursor)
        else:
            clear = [Choice("No goal", partial(self.runner.run, "goal"))] if state.party.goal else []
            self._choose_hex("Goal", self._aim, clear)

    def _aim(self, hex: Hex) -> None:
        self.runner.run(f"goal {hex}")

    def _forecast(self) -> None:
        cursor, state = self.view.map.cursor, self.view.position.state
        if goal := cursor if cursor and cursor != state.party.at else state.party.goal:
            self.forecasts.show(goal)
        else:
            self._choose_hex("Forecast the way to", self.forecasts.show, [])

    def _look_up_rule(self) -> None:
        position = self.view.position
        choices = [
            Choice(one.title, partial(self.runner.run, f"rule {one.title}"), ", ".join(one.words), one.text)
            for one in position.procedure.reference(position)
        ]
        self.ui.ask("Look up a rule", choices)

    def _house_rules(self, index: int = 0) -> None:
        position = self.view.position
        choices = [
            Choice(
                f"{key} = {position.setting(key)}",
                partial(self._choose_value, key, place),
                setting.source.label,
                f"{setting.meaning} Default: {setting.default}. Source: {setting.source.label}.",
            )
            for place, (key, setting) in enumerate(position.rules.settings.items())
        ]
        self.ui.ask("House rules (other numbers go in rules.toml)", choices, index=index)

    def _choose_value(self, key: str, place: int) -> None:
        def choose(value: str) -> None:
            self.runner.run(f"set {key} {quote(value)}")
            self._house_rules(place)

        position = self.view.position
        values, meaning = position.rules.choices(key), position.rules.settings[key].meaning
        choices = [Choice(value, partial(choose, value), about=meaning) for value in values]
        self.ui.ask(key, choices, index=values.index(position.setting(key)))
