"""Who is with the party."""

from hexmarch.engine.facts.base import BaseFact
from hexmarch.engine.party import needs_no_naming, party_in_words
from hexmarch.engine.text import listed


class Died(BaseFact, frozen=True, tag="Died"):
    who: tuple[str, ...]

    def words(self) -> str:
        return f"{listed(self.who)} {'are' if self.who[1:] else 'is'} dead."


class SheetSaved(BaseFact, frozen=True, tag="SheetSaved"):
    who: str
    is_new: bool = False

    def words(self) -> str:
        return f"{self.who} joins the party." if self.is_new else f"{self.who}'s sheet is updated."


class PartyFormed(BaseFact, frozen=True, tag="PartyFormed"):
    name: str
    members: tuple[str, ...]
    place: str

    def words(self) -> str:
        return f"At {self.place}, {self.doing()}."

    def doing(self) -> str:
        what = "a party of their own" if needs_no_naming(self.name, self.members) else f"a company named {self.name}"
        return f"{listed(self.members)} {'form' if self.members[1:] else 'forms'} {what}"


class PartiesMerged(BaseFact, frozen=True, tag="PartiesMerged"):
    """In the log of the party that is joined."""

    other: str
    members: tuple[str, ...]
    whole: bool = True  # If not, the other party goes on without them.

    def words(self) -> str:
        if not self.members:
            return f"Nobody comes back from {party_in_words(self.other)}."
        whence = (
            "" if needs_no_naming(self.other, self.members) else f", {'of' if self.whole else 'from'} {self.other},"
        )
        return f"{listed(self.members)}{whence} {'join' if self.members[1:] else 'joins'} them."
