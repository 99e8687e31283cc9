"""The part of a rule pack that every game shares. Each procedure extends it with its own numbers."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, ClassVar, NamedTuple

from msgspec import Meta, Struct

from hexmarch.engine.quantities import MOST

Count = Annotated[int, Meta(ge=0, le=1000)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
Wording = Annotated[str, Meta(min_length=1)]

ALL_SEASONS = "all"
MAX_DECK = 2000
MOST_WEIGHT = 10_000


class Source(StrEnum):
    """Where a number or a ruling comes from, so that our filler is never passed off as the rules."""

    TEXT = "text"
    BASE = "base"
    FILLER = "filler"
    HOUSE = "house"

    @property
    def label(self) -> str:
        return {"text": "rule text", "base": "base game", "filler": "Hexmarch filler", "house": "house rule"}[self]

    @property
    def caveat(self) -> str:
        """To follow a number that would otherwise be taken for the game's own."""
        return {"filler": " (filler)", "house": " (house rule)"}.get(self, "")


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    source: Source = Source.HOUSE


class Terrain(Rule, frozen=True, kw_only=True):
    name: Wording
    keywords: tuple[str, ...] = ()  # Words that name it in a GM's own map.
    roughness: int = 0  # Of several terrains in one label, the roughest counts.
    passable: bool = True
    looks_like: str = ""  # For a house terrain: the built-in one whose colour and art it borrows.


class Card(Rule, frozen=True, kw_only=True):
    modifier: Modifier
    count: Annotated[int, Meta(ge=0, le=100)] = 1


class Season(Rule, frozen=True, kw_only=True):
    cards: Mapping[str, Annotated[int, Meta(ge=0, le=100)]]


class Setting(Rule, frozen=True, kw_only=True):
    default: str
    choices: tuple[str, ...]
    meaning: str


class Price(Rule, frozen=True, kw_only=True):
    gold: Annotated[int, Meta(ge=0, le=MOST)] | Annotated[float, Meta(ge=0, le=MOST)]
    carried: bool = True  # If not, it is used on the spot, as a bath is, and adds nothing to the pool.


class Refill(Rule, frozen=True, kw_only=True):
    days: Annotated[int, Meta(ge=1, le=1000)]


class Outcome(StrEnum):
    THREAT = "threat"
    BOON = "boon"
    SITE = "site"
    QUIET = "quiet"


class TableRow(Struct, frozen=True, forbid_unknown_fields=True):
    text: Wording  # The GM's. May hold dice, as `{2d4}`, and other tables, as `{table:name}`.
    kind: Outcome | None = None  # A threat, unless the row that drew on this one says otherwise.
    roll: int | str | None = None  # `7` or `"3-5"`, in a table that has dice.
    weight: Annotated[int, Meta(ge=1, le=MOST_WEIGHT)] = 1
    players: str | bool | None = None  # What they are told. True is the text itself; None is as the table says.


class Table(Rule, frozen=True, kw_only=True):
    rows: tuple[TableRow, ...]
    dice: str = ""  # Without dice, rows are drawn by weight.
    players: bool = False  # Whether its rows' texts are written to be read out.

    @property
    def is_the_gms(self) -> bool:
        return self.source is not Source.FILLER


class DieFace(Rule, frozen=True, kw_only=True):
    """Of a game's own die."""

    name: str
    text: str = ""


class GameDie(NamedTuple):
    """A die whose faces the GM may rewrite. They are a section of the game's rules, keyed "1", "2" and so on."""

    section: str
    title: str
    face: type[DieFace]
    choices: Mapping[str, Mapping[str, str | bool]]  # A face's other keys, each with its values by their words.

    def word_for(self, face: DieFace, key: str) -> str:
        return next(word for word, value in self.choices[key].items() if value == getattr(face, key))


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: str
    credit: str
    terrains: Mapping[str, Terrain]
    cards: Mapping[str, Card]
    seasons: Mapping[str, Season]
    settings: Mapping[str, Setting]
    prices: Mapping[str, Price]
    refill: Refill
    tables: Mapping[str, Table]

    game_die: ClassVar[GameDie | None] = None

    def faces(self) -> Mapping[str, DieFace]:
        return getattr(self, self.game_die.section) if self.game_die else {}

    @classmethod
    def reworded(cls, data: dict[str, Any], pack: dict[str, Any]) -> dict[str, Any]:
        """The pack under its house rules, as TOML, with any words mended that quote a number that has changed."""
        return data

    def faults(self) -> list[str]:
        """Mistakes in a game's own numbers that their types cannot catch, each with its place."""
        return []

    def deck_for(self, season: str) -> list[str]:
        """Every card of a season's deck, copies included, in the pack's order."""
        if season in self.seasons:
            counts = self.seasons[season].cards
            return [name for name in self.cards for _ in range(counts.get(name, 0))]
        return [name for name, card in self.cards.items() for _ in range(card.count)]

    def choices(self, setting: str) -> tuple[str, ...]:
        return (ALL_SEASONS, *self.seasons) if setting == "season" else self.settings[setting].choices
