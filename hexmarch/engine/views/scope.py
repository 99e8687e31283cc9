"""Whose log an export is made of, and which days of it."""

from msgspec import Struct

from hexmarch.engine.refusals import Impossible, unknown
from hexmarch.engine.state import State
from hexmarch.engine.text import clean_line


class Days(Struct, frozen=True):
    """A span, with both of its ends. Either may be left open."""

    since: int | None = None
    until: int | None = None

    def __contains__(self, day: int) -> bool:
        return (self.since is None or day >= self.since) and (self.until is None or day <= self.until)

    def __bool__(self) -> bool:
        return self.since is not None or self.until is not None

    def words(self) -> str:
        if self.since is not None and self.since == self.until:
            return f"for day {self.since}"
        ends = (("from", self.since), ("to", self.until))
        return " ".join(f"{word} day {day}" for word, day in ends if day is not None)

    def check(self, today: int) -> None:
        if self.since is None:
            return
        if self.until is not None and self.until < self.since:
            raise Impossible(f"Day {self.until} comes before day {self.since}. Give the earlier day first.")
        if self.since > today:
            raise Impossible(f"Day {self.since} has not come yet. Choose a day up to {today}.")


EVERY_DAY = Days()


class Scope(Struct, frozen=True):
    party: str = ""  # Its name, or the start of it. Without one, the party in play.
    days: Days = EVERY_DAY


IN_PLAY = Scope()


def parties_with_a_log(state: State) -> list[str]:
    return [*(party.name for party in state.parties), *state.merged_away]


def party_meant(state: State, typed: str) -> str:
    """The name of a party that is afield or has been merged away."""
    if not typed:
        return state.party.name
    names, wanted = parties_with_a_log(state), clean_line(typed).casefold()
    found = [name for name in names if name.casefold() == wanted]
    found = found or [name for name in names if name.casefold().startswith(wanted)]
    if len(found) != 1:
        raise unknown("party", clean_line(typed), names)
    return found[0]
