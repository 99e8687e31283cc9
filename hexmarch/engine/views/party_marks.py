"""The parties that are not in play, as the GM's maps mark them."""

from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from hexmarch.engine.hexes import Hex
from hexmarch.engine.state import State

_SPARE_LETTER = "&"  # For all the parties past the twenty-sixth.


class PartyMark(NamedTuple):
    name: str
    letter: str
    at: Hex
    day: int


def other_parties(state: State) -> list[PartyMark]:
    """The oldest first."""
    if not state.others:
        return []
    parties = state.parties
    letters = _letters(tuple(party.name for party in parties))
    return [
        PartyMark(party.name, letter, party.at, party.day)
        for party, letter in zip(parties, letters, strict=True)
        if party is not state.party
    ]


def letters_by_hex(marks: list[PartyMark]) -> dict[Hex, str]:
    letters: dict[Hex, str] = {}
    for mark in marks:
        letters[mark.at] = letters.get(mark.at, "") + mark.letter
    return letters


@lru_cache(maxsize=1)
def _letters(names: tuple[str, ...]) -> list[str]:
    """Each has an initial of its name if one is free. The older choose first, so a new party changes no letter."""
    letters: list[str] = []
    for name in names:
        words = name.upper().removeprefix("THE ").split()
        wanted = [*(word[0] for word in words), *"".join(words), *ascii_uppercase]
        letters.append(next((one for one in wanted if one in ascii_uppercase and one not in letters), _SPARE_LETTER))
    return letters
