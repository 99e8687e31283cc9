"""Stock and coin passing from one party's pool to another's."""

from collections.abc import Mapping
from fractions import Fraction

from hexmarch.engine import parties
from hexmarch.engine.events.roster import StockChanged
from hexmarch.engine.party import Party
from hexmarch.engine.play import Play
from hexmarch.engine.quantities import ONE, Quantity, from_hundredths, goods_in_words, hundredths
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import GOLD, Kind


def by_heads(ours: Party, theirs: Party) -> dict[str, Quantity]:
    """Everyone alive has a share, away or not. Animals eat, but have none of the gold."""

    def part(supply: str) -> Fraction:
        heads = [
            sum(supply != GOLD or member.kind is not Kind.ANIMAL for member in party.living) for party in (ours, theirs)
        ]
        return Fraction(heads[0], sum(heads) or 1)

    return {supply: _part_of(supply, held, part(supply)) for supply, held in theirs.pool.items()}


def by_percent(theirs: Party, percent: int) -> dict[str, Quantity]:
    return {supply: _part_of(supply, held, Fraction(percent, 100)) for supply, held in theirs.pool.items()}


def _part_of(supply: str, held: Quantity, part: Fraction) -> Quantity:
    """Gold to the copper, and all else in whole pieces. What does not divide stays behind."""
    if part == 1:
        return held
    piece = 1 if supply == GOLD else ONE
    return from_hundredths(hundredths(held) * part // piece * piece)


def take(play: Play, other: Party, wanted: Mapping[str, Quantity]) -> None:
    parties.check_together(play, other)
    taken = {supply: amount for supply, amount in wanted.items() if amount}
    for supply, amount in taken.items():
        if amount > other.pooled(supply):
            raise Impossible(f"There is only {other.pooled(supply)} {supply} in the pool of {other.name}.")
    if not taken:
        play.note("Supplies", f"The pool of {other.name} has too little to share.")
        return
    goods, taker = goods_in_words(taken), play.party.name
    with play.as_party(other.name):
        for supply, amount in taken.items():
            play.emit(StockChanged(supply, -amount))
        play.note("Supplies", f"{goods} from the pool to {taker}.")
    for supply, amount in taken.items():
        play.emit(StockChanged(supply, amount))
    play.note("Supplies", f"{goods} from the pool of {other.name}.")
