"""What a log line can say happened, as typed values. Words are made from these, and nothing reads words back.

They are saved in the journal: add to them freely, but change or remove a tag or a field only with a migration.
A fact holds all that tells its line from another of the same topic, for the line's id is made from it.
"""

from msgspec import Struct

from hexmarch.engine.hexes import Hex
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.text import counted, joined, listed
from hexmarch.engine.world import Road


class _Fact(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    def words(self) -> str:
        """As the log says it."""
        raise NotImplementedError


class Walked(_Fact, frozen=True, tag="Walked"):
    """One step, from a hex to the next."""

    start: Hex
    end: Hex
    way: Road = Road.NONE
    terrain: str = ""  # Its name, if it is rated.
    sites: tuple[str, ...] = ()  # Those that the party already knew were there.
    river: bool = False
    called: str = ""  # The hex's name, where that is not its number.

    def words(self) -> str:
        on = {Road.ROAD: "On by road", Road.TRAIL: "On by a trail", Road.NONE: "On"}[self.way]
        step = joined(f"{on} to {self.called or self.end}", self.terrain)
        if self.river and self.sites:
            return f"{step}, where a river runs past {listed(self.sites)}."
        if self.river:
            return f"{step}, where a river runs."
        if self.sites:
            return f"{step}, where they come to {listed(self.sites)}."
        return f"{step}."


class SitesFound(_Fact, frozen=True, tag="SitesFound"):
    """In the party's own hex."""

    hex: Hex
    sites: tuple[str, ...]
    called: str = ""

    def words(self) -> str:
        return f"Here, at {self.called or self.hex}: {listed(self.sites)}."


class SiteRevealed(_Fact, frozen=True, tag="SiteRevealed"):
    """By the GM's word, wherever it is."""

    called: str  # Its hex.
    site: str

    def words(self) -> str:
        return f"Discovered at {self.called}: {self.site}."


class SitesSighted(_Fact, frozen=True, tag="SitesSighted"):
    """From a neighbouring hex."""

    who: str
    called: str
    sites: tuple[str, ...]

    def words(self) -> str:
        return f"{self.who} sights {listed(self.sites)} at {self.called}."


class SearchMade(_Fact, frozen=True, tag="SearchMade"):
    called: str
    terrain: str
    sites: tuple[str, ...]

    def words(self) -> str:
        finds = f", and finds {listed(self.sites)}" if self.sites else ""
        return f"The party searches {joined(self.called, self.terrain)}{finds}."


class WayLost(_Fact, frozen=True, tag="WayLost"):
    place: str

    def words(self) -> str:
        return f"They lose their way, and end up back at {self.place}."


class Stayed(_Fact, frozen=True, tag="Stayed"):
    days: int
    where: str  # As in "at Old Mill (0403)".
    rest: bool = False
    waiting_for: str = ""

    def doing(self) -> str:
        if self.waiting_for:
            return f"The party waits {counted(self.days, 'day')} for {self.waiting_for}"
        return f"The party {'rests for' if self.rest else 'spends'} {counted(self.days, 'day')}"

    def words(self) -> str:
        return f"{self.doing()} {self.where}."


class EncounterMet(_Fact, frozen=True, tag="EncounterMet"):
    told: str  # Empty if the players hear only that there was one.

    def words(self) -> str:
        return self.told or "There is an encounter."


class ReadOut(_Fact, frozen=True, tag="ReadOut"):
    """A hex's text for the players, or a site's."""

    hex: Hex
    text: str

    def words(self) -> str:
        return self.text


class NotesMet(_Fact, frozen=True, tag="NotesMet"):
    """For the GM alone: how the notes begin of a hex that the party has entered."""

    hex: Hex
    called: str
    opening: str

    def words(self) -> str:
        return f"{self.called}: {self.opening}"


class WeatherTold(_Fact, frozen=True, tag="WeatherTold"):
    card: str
    modifier: int | None = None  # None in a game where weather is only colour.
    effect: str = ""  # A sentence of the game's.

    def words(self) -> str:
        card = self.card if self.modifier is None else f"{self.card} ({self.modifier:+})"
        return joined(f"{card}.", self.effect)


class CountChanged(_Fact, frozen=True, tag="CountChanged"):
    """A supply that is held, or one of a member's counters."""

    what: str
    before: Quantity
    after: Quantity
    who: str = ""
    why: str = ""

    def words(self) -> str:
        subject = f"{self.who}: {self.what}" if self.who else self.what.capitalize()
        because = f" ({self.why})" if self.why else ""
        return f"{subject} {self.before} → {self.after}{because}."


class CheckMade(_Fact, frozen=True, tag="CheckMade"):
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


class DiceRolled(_Fact, frozen=True, tag="DiceRolled"):
    """A roll that belongs to no check."""

    working: str
    total: int | float

    def words(self) -> str:
        return f"{self.working} = {self.total}"


class MealServed(_Fact, frozen=True, tag="MealServed"):
    used: tuple[tuple[str, Quantity], ...] = ()  # How much of each supply.
    short: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Who had none of each.
    occasion: str = ""  # A sentence of the game's.

    def rations(self) -> str:
        return f"Rations: {listed(f'{amount} {supply}' for supply, amount in self.used)}." if self.used else ""

    def wants(self) -> str:
        return " ".join(f"No {supply} for {listed(names)}." for supply, names in self.short)

    def words(self) -> str:
        return joined(self.occasion, self.rations(), self.wants())


class Died(_Fact, frozen=True, tag="Died"):
    who: tuple[str, ...]

    def words(self) -> str:
        return f"{listed(self.who)} {'are' if self.who[1:] else 'is'} dead."


class SheetSaved(_Fact, frozen=True, tag="SheetSaved"):
    who: str
    is_new: bool = False

    def words(self) -> str:
        return f"{self.who} joins the party." if self.is_new else f"{self.who}'s sheet is updated."


class PartyFormed(_Fact, frozen=True, tag="PartyFormed"):
    name: str
    members: tuple[str, ...]
    place: str

    def words(self) -> str:
        return f"{self.name} is formed at {self.place}: {listed(self.members)}."


class PartiesMerged(_Fact, frozen=True, tag="PartiesMerged"):
    """In the log of the party that is joined."""

    other: str
    members: tuple[str, ...]
    whole: bool = True  # If not, the other party goes on without them.

    def words(self) -> str:
        if not self.whole:
            return f"They are joined by {listed(self.members)}, from {self.other}."
        return (
            f"They are joined by {self.other}: {listed(self.members)}." if self.members else f"{self.other} is no more."
        )


class EncounterPending(_Fact, frozen=True, tag="EncounterPending"):
    """For the GM alone."""

    summary: str
    roll: str = ""  # With `due`, only when it has just been rolled.
    due: str = ""

    def words(self) -> str:
        if self.roll:
            stop = "." if self.summary[-1:].isalnum() else ""
            return f"{self.roll}: {self.summary}{stop} Pending {self.due}."
        return f"Still pending, never fired: {self.summary}"


Fact = (
    Walked
    | SitesFound
    | SiteRevealed
    | SitesSighted
    | SearchMade
    | WayLost
    | Stayed
    | EncounterMet
    | ReadOut
    | NotesMet
    | WeatherTold
    | CountChanged
    | CheckMade
    | DiceRolled
    | MealServed
    | SheetSaved
    | Died
    | PartyFormed
    | PartiesMerged
    | EncounterPending
)
