"""What the Procedure pane keeps from earlier commands, for the GM alone."""

from collections.abc import Sequence
from itertools import takewhile

from hexmarch.engine.facts import EncounterMet, EncounterPending, NotesMet
from hexmarch.engine.hexes import Hex
from hexmarch.engine.log import Line
from hexmarch.engine.party import Party
from hexmarch.engine.state import State


class InSight:
    """Each party's last encounter stays while it is played out, so Enter never takes it away."""

    def __init__(self) -> None:
        self._encounters: dict[str, Sequence[Line]] = {}
        self._cleared_up_to = 0  # A line's number.
        self._new_notes_at: dict[str, Hex | None] = {}

    def encounter(self, party: Party) -> Sequence[Line]:
        return self._encounters.get(party.name, ())

    def has_new_notes(self, party: Party) -> bool:
        """Whether it has come to its hex for the first time, or has searched it."""
        return self._new_notes_at.get(party.name) == party.at

    def take(self, lines: Sequence[Line]) -> None:
        for index, line in enumerate(lines):
            if isinstance(line.fact, EncounterMet):
                self._encounters[line.party] = _of_the_encounter(lines, index, is_told=bool(line.fact.told))
            elif line.path:
                self._new_notes_at[line.party] = None
            elif isinstance(line.fact, NotesMet):
                self._new_notes_at[line.party] = None if line.fact.again else line.fact.hex

    def recall(self, state: State, last_lines: Sequence[Line]) -> None:
        """After the campaign has been opened, undone, redone or played from elsewhere."""
        self._encounters = {name: met for name, met in self._encounters.items() if met[-1].number <= state.lines}
        self._cleared_up_to = min(self._cleared_up_to, state.lines)
        self.take([line for line in last_lines if line.date == state.party.date and line.number > self._cleared_up_to])

    def clear(self, party: Party) -> None:
        if met := self._encounters.pop(party.name, None):
            self._cleared_up_to = met[-1].number

    def clear_if_past(self, party: Party) -> None:
        if (met := self.encounter(party)) and met[0].date != party.date:
            self.clear(party)


def _of_the_encounter(lines: Sequence[Line], index: int, *, is_told: bool) -> list[Line]:
    """The GM's row comes just before the line that tells of it, and who noticed, or the reaction, just after."""
    met = lines[index]

    def belongs(line: Line) -> bool:
        return line.topic == met.topic and not isinstance(line.fact, EncounterPending | EncounterMet)

    row = [line for line in lines[max(0, index - 1) : index] if line.secret and belongs(line)]
    told = [met] if is_told or not row else []
    return [*row, *told, *takewhile(belongs, lines[index + 1 :])]
