"""Saying where a table is used, and taking that back."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from hexmarch.engine.commands.words import quote
from hexmarch.engine.hexes import parse_hex
from hexmarch.engine.play import Position
from hexmarch.engine.prep import Use, When
from hexmarch.engine.table_choice import FILLER_SETTING, use_in_words
from hexmarch.engine.table_names import ANYWHERE, drawn_tables, terrain_spelt
from tui.dialogs.choices import Choice
from tui.play.prep.section import Desk
from widgets.spans import Span

_TIMES = {When.ALWAYS: "At any time", When.NIGHT: "Only at night", When.ROAD: "Only on the road"}


def where_in_words(position: Position, name: str, uses: Sequence[Use]) -> Span:
    if uses:
        return Span(", ".join(map(use_in_words, uses)))
    is_the_gms = position.rules.tables[name].is_the_gms
    if not is_the_gms and not position.is_on(FILLER_SETTING):
        return Span("nothing: filler is off", "faint")
    if name in drawn_tables(position.rules):
        return Span("rows of other tables", "faint")
    return Span("nothing yet", "warn") if is_the_gms else Span("nothing: yours comes first", "faint")


class UsesEditor(NamedTuple):
    desk: Desk
    table: str

    def ask(self) -> None:
        stated = [use for use, table in self.desk.position.state.own.uses if table == self.table]
        take_back = [Choice(f"No longer for {self._worded(use)}", partial(self._run, "unuse", use)) for use in stated]
        places = [Choice(label, partial(self._ask_when, label, where), what) for label, where, what in self._places()]
        self.desk.pick(f"Where is {self.table} used? Pick, or type a hex", [*take_back, *places], self._typed_hex)

    def _worded(self, use: Use) -> str:
        terrain = self.desk.position.rules.terrains.get(use.where)
        return use_in_words(Use(terrain.name, use.when) if terrain else use)

    def _places(self) -> Iterator[tuple[str, str, str]]:
        """Each as it is shown, as a command names it, and what it is. Those on this map come first."""
        position = self.desk.position
        places, rules = position.world.places().values(), position.rules
        on_the_map = {place.terrain for place in places}
        yield "Anywhere", ANYWHERE, "that has no other table of yours"
        for region in sorted({place.region for place in places} - {""}):
            yield region, region, "region"
        for id, terrain in rules.terrains.items():
            if id in on_the_map:
                yield terrain.name, id, "terrain"
        for label in sorted({place.label for place in places} - {""}):
            if terrain_spelt(rules, label, by_keyword=False) is None:
                yield label, label, "your map's own label"
        yield str(position.party.at), str(position.party.at), "the party's hex"
        for id, terrain in rules.terrains.items():
            if id not in on_the_map:
                yield terrain.name, id, "terrain, not on this map"

    def _typed_hex(self, typed: str) -> list[Choice]:
        hex, position = parse_hex(typed.strip()), self.desk.position
        if hex is None or hex == position.party.at or position.world.get(hex) is None:
            return []
        return [Choice(str(hex), partial(self._ask_when, str(hex), str(hex)), "hex")]

    def _ask_when(self, label: str, where: str) -> None:
        times = [Choice(words, partial(self._run, "use", Use(where, when))) for when, words in _TIMES.items()]
        self.desk.pick(f"{label}: when?", times)

    def _run(self, command: str, use: Use) -> None:
        when = "" if use.when is When.ALWAYS else use.when
        self.desk.run(f"{command} {quote(self.table)} for {quote(use.where)} {when}".strip())
