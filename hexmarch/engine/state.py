"""All that a campaign is at one moment. The log is not here: it is paged from the journal."""

from collections.abc import Mapping
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from hexmarch.engine.chance import Stream
from hexmarch.engine.glossary import Glossaries
from hexmarch.engine.own_rules import NO_OWN_RULES, OwnRules
from hexmarch.engine.party import P, Party
from hexmarch.engine.world import World


class Link(Struct, frozen=True):
    """Where a map or a party was read from, so that it can be read again."""

    url: str
    columns: tuple[str, ...] = ()


class State(Struct, Generic[P], frozen=True):
    """The party in play, the others as they were left, and the world that they share."""

    party: Party[P]
    world: World = World()
    seed: int = 0
    dice_used: Mapping[Stream, int] = {}
    settings: Mapping[str, str] = {}
    links: Mapping[str, Link] = {}
    lines: int = 0
    own: OwnRules = NO_OWN_RULES
    glossaries: Glossaries = {}
    others: tuple[Party[P], ...] = ()
    merged_away: tuple[str, ...] = ()  # The parties that are no more. Their logs remain.

    @property
    def parties(self) -> list[Party[P]]:
        return sorted((self.party, *self.others), key=lambda party: party.number)

    @property
    def has_split(self) -> bool:
        """Whether there has ever been a second party."""
        return bool(self.others or self.merged_away)

    @property
    def drew_the_face_up_card(self) -> bool:
        """Of the party in play."""
        weather = self.party.weather
        return self.party.drew_weather and weather is not None and weather.card == self.world.deck.face_up

    def party_named(self, name: str) -> Party[P]:
        return next(party for party in (self.party, *self.others) if party.name == name)

    def party_of(self, member: str) -> Party[P] | None:
        """No two members share a name, whichever parties they are in."""
        return next((party for party in (self.party, *self.others) if party.find(member)), None)

    def with_other(self, changed: Party[P]) -> "State[P]":
        return replace(self, others=tuple(changed if party.name == changed.name else party for party in self.others))

    def with_party(self, **changes: object) -> "State[P]":
        return replace(self, party=replace(self.party, **changes))

    def with_world(self, **changes: object) -> "State[P]":
        return replace(self, world=replace(self.world, **changes))

    def with_own(self, **changes: object) -> "State[P]":
        return replace(self, own=replace(self.own, **changes))


def empty_state(progress: P) -> State[P]:
    return State(Party(progress=progress))
