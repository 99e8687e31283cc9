"""What a picker offers, and which of it matches what is typed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Choice(NamedTuple):
    label: str
    pick: Callable[[], object]
    detail: str = ""
    about: str = ""  # Shown in full when highlighted, and searched too.
    also_called: str = ""  # Only searched.


def matching(choices: Sequence[Choice], typed: str) -> list[Choice]:
    """Those that hold every word typed: first where the label starts so, then in the label, then anywhere."""
    wanted = typed.casefold().strip()
    words = wanted.split()

    def rank(choice: Choice) -> int | None:
        label = choice.label.casefold()
        if label.startswith(wanted):
            return 0 if label.partition(" ")[0] == wanted else 1
        if all(word in label for word in words):
            return 2
        text = f"{label} {choice.detail} {choice.about} {choice.also_called}".casefold()
        return 3 if all(word in text for word in words) else None

    ranked = ((rank(choice), index) for index, choice in enumerate(choices))
    return [choices[index] for _, index in sorted((place, index) for place, index in ranked if place is not None)]
