"""What a log line can say happened, as typed values. Words are made from these, and nothing reads words back.

They are saved in the journal: add to them freely, but change or remove a tag or a field only with a migration.
A fact holds all that tells its line from another of the same topic, for the line's id is made from it.
"""

from hexmarch.engine.facts.company import Died, PartiesMerged, PartyFormed, SheetSaved
from hexmarch.engine.facts.journey import (
    EasyDay,
    EncounterMet,
    EncounterPending,
    Gathered,
    NotesMet,
    ReadOut,
    SearchMade,
    SiteRevealed,
    SitesFound,
    SitesSighted,
    Stayed,
    Walked,
    WayLost,
)
from hexmarch.engine.facts.sums import CheckMade, CountChanged, DiceRolled, MealServed, WeatherTold

__all__ = [
    "CheckMade",
    "CountChanged",
    "DiceRolled",
    "Died",
    "EasyDay",
    "EncounterMet",
    "EncounterPending",
    "Fact",
    "Gathered",
    "MealServed",
    "NotesMet",
    "PartiesMerged",
    "PartyFormed",
    "ReadOut",
    "SearchMade",
    "SheetSaved",
    "SiteRevealed",
    "SitesFound",
    "SitesSighted",
    "Stayed",
    "Walked",
    "WayLost",
    "WeatherTold",
]

Fact = (
    Gathered
    | EasyDay
    | Walked
    | SitesFound
    | SiteRevealed
    | SitesSighted
    | SearchMade
    | WayLost
    | Stayed
    | ReadOut
    | NotesMet
    | EncounterMet
    | EncounterPending
    | WeatherTold
    | CountChanged
    | CheckMade
    | DiceRolled
    | MealServed
    | Died
    | SheetSaved
    | PartyFormed
    | PartiesMerged
)
