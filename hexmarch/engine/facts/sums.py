"""Cards, rolls and counts."""

from hexmarch.engine.facts.base import BaseFact
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.text import joined, listed

THE_POOL, THE_PARTY = "Pool", "Party"  # Who holds what no member does: some of a supply, or all of it.


class WeatherTold(BaseFact, frozen=True, tag="WeatherTold"):
    card: str
    modifier: int | None = None  # None in a game where weather is only colour.
    effect: str = ""  # A sentence of the game's.

    def words(self) -> str:
        card = self.card if self.modifier is None else f"{self.card} ({self.modifier:+})"
        return joined(f"{card}.", self.effect)


class CountChanged(BaseFact, frozen=True, tag="CountChanged"):
    """A supply that is held, or one of a member's counters."""

    what: str
    before: Quantity
    after: Quantity
    who: str = ""
    why: str = ""

    @property
    def member(self) -> str:
        """Empty for what the party holds in common."""
        return "" if self.who in (THE_POOL, THE_PARTY) else self.who

    def words(self) -> str:
        subject = f"{self.who}: {self.what}" if self.who else self.what.capitalize()
        because = f" ({self.why})" if self.why else ""
        return f"{subject} {self.before} → {self.after}{because}."


class CheckMade(BaseFact, frozen=True, tag="CheckMade"):
    """Leave out whatever the players are not to know, such as a secret DC."""

    who: str
    total: int
    working: str = ""  # If the app rolled it.
    dc: int | None = None
    outcome: str = ""  # In the game's words.
    shift: str = ""  # Which of a series it is, such as a night's watches.

    def words(self) -> str:
        who = f"{self.shift}, {self.who}" if self.shift else self.who
        total = f"{self.total} ({self.working})" if self.working else str(self.total)
        if self.dc is None:
            return f"{who}: {joined(total, self.outcome)}."
        outcome = f", {self.outcome}" if self.outcome else ""
        return f"{who}: {total} against DC {self.dc}{outcome}."


class DiceRolled(BaseFact, frozen=True, tag="DiceRolled"):
    """A roll that belongs to no check."""

    working: str
    total: int | float

    def words(self) -> str:
        return f"{self.working} = {self.total}"


class MealServed(BaseFact, frozen=True, tag="MealServed"):
    used: tuple[tuple[str, Quantity], ...] = ()  # How much of each supply.
    short: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Who had none of each.
    occasion: str = ""  # A sentence of the game's.

    def rations(self) -> str:
        return f"Rations: {listed(f'{amount} {supply}' for supply, amount in self.used)}." if self.used else ""

    def wants(self) -> str:
        return " ".join(f"No {supply} for {listed(names)}." for supply, names in self.short)

    def words(self) -> str:
        return joined(self.occasion, self.rations(), self.wants())
