"""Where the party goes, and what it finds and meets."""

from hexmarch.engine.facts.base import BaseFact
from hexmarch.engine.hexes import Hex
from hexmarch.engine.party import party_in_words
from hexmarch.engine.text import counted, joined, listed
from hexmarch.engine.world import Road


class Gathered(BaseFact, frozen=True, tag="Gathered"):
    """Where a campaign begins."""

    hex: Hex
    where: str  # As in "at Netherby (0403)".
    sites: tuple[str, ...] = ()  # The foremost first.

    def words(self) -> str:
        others = f", with {listed(self.sites[1:])} close by" if self.sites[1:] else ""
        return f"The expedition gathers {self.where}{others}."


class EasyDay(BaseFact, frozen=True, tag="EasyDay"):
    """A day's march that is glossed over."""

    def words(self) -> str:
        return "An uneventful day."


class Walked(BaseFact, frozen=True, tag="Walked"):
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


class SitesFound(BaseFact, frozen=True, tag="SitesFound"):
    """In the party's own hex."""

    hex: Hex
    sites: tuple[str, ...]
    called: str = ""

    def words(self) -> str:
        return f"Here, at {self.called or self.hex}: {listed(self.sites)}."


class SiteRevealed(BaseFact, frozen=True, tag="SiteRevealed"):
    """By the GM's word, wherever it is."""

    called: str  # Its hex.
    site: str

    def words(self) -> str:
        return f"Discovered at {self.called}: {self.site}."


class SitesSighted(BaseFact, frozen=True, tag="SitesSighted"):
    """From a neighbouring hex."""

    who: str
    called: str
    sites: tuple[str, ...]

    def words(self) -> str:
        return f"{self.who} sights {listed(self.sites)} at {self.called}."


class SearchMade(BaseFact, frozen=True, tag="SearchMade"):
    called: str
    terrain: str
    sites: tuple[str, ...]

    def words(self) -> str:
        finds = f", and finds {listed(self.sites)}" if self.sites else ""
        return f"The party searches {joined(self.called, self.terrain)}{finds}."


class WayLost(BaseFact, frozen=True, tag="WayLost"):
    place: str

    def words(self) -> str:
        return f"They lose their way, and end up back at {self.place}."


class Stayed(BaseFact, frozen=True, tag="Stayed"):
    days: int
    where: str  # As in "at Old Mill (0403)".
    rest: bool = False
    waiting_for: str = ""
    site: str = ""

    def doing(self) -> str:
        if self.waiting_for:
            return f"The party waits {counted(self.days, 'day')} for {party_in_words(self.waiting_for)}"
        return f"The party {'rests for' if self.rest else 'spends'} {counted(self.days, 'day')}"

    def words(self) -> str:
        return f"{self.doing()} {self.where}."


class ReadOut(BaseFact, frozen=True, tag="ReadOut"):
    """A hex's text for the players, or a site's."""

    hex: Hex
    text: str

    def words(self) -> str:
        return self.text


class NotesMet(BaseFact, frozen=True, tag="NotesMet"):
    """For the GM alone: how the notes begin of a hex that the party has entered."""

    hex: Hex
    called: str
    opening: str
    again: bool = False  # The party has been there before, so the opening is only a few words.

    def words(self) -> str:
        return f"{self.called}: {self.opening}"


class EncounterMet(BaseFact, frozen=True, tag="EncounterMet"):
    told: str  # Empty if the players hear only that there was one.

    def words(self) -> str:
        return self.told or "There is an encounter."


class EncounterPending(BaseFact, frozen=True, tag="EncounterPending"):
    """For the GM alone."""

    summary: str
    roll: str = ""  # With `due`, only when it has just been rolled.
    due: str = ""

    def words(self) -> str:
        if self.roll:
            stop = "." if self.summary[-1:].isalnum() else ""
            return f"{self.roll}: {self.summary}{stop} Pending {self.due}."
        return f"Still pending, never fired: {self.summary}"
