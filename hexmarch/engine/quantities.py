"""Gold and stock, exact to the hundredth: a copper piece, or a share of a ration.

A quantity is an int when it is whole, and otherwise the float that prints as its two decimals. Floats drift when they
are added, so every sum is made here, in whole hundredths.
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from hexmarch.engine.text import listed

Quantity = int | float

MOST = 1_000_000
ONE = 100  # In hundredths.

COINS = {"gp": 100, "sp": 10, "cp": 1}
_FRACTIONS = {"½": "0.5", "1/2": "0.5", "¼": "0.25", "1/4": "0.25", "¾": "0.75", "3/4": "0.75"}
_THOUSANDS = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?:\.[0-9]{1,9})?"
_NUMBER = rf"(?:{'|'.join(_FRACTIONS)}|{_THOUSANDS}|[0-9]{{1,12}}(?:\.[0-9]{{1,20}}|,[0-9]{{1,2}})?|\.[0-9]{{1,9}})"
_IN_COIN = rf"({_NUMBER}) ?({'|'.join(COINS)})"
_WRITTEN = rf"(?P<sign>[-+−]?)(?:(?P<bare>{_NUMBER})|(?P<coins>(?:{_IN_COIN},? ?){{1,3}}))"
# A workbook saves the result of its own sums with their drift, as 0.30000000000000004.
_DRIFT = Decimal("1e-6")


def hundredths(quantity: Quantity) -> int:
    return round(quantity * ONE)


def from_hundredths(count: int) -> Quantity:
    return count / ONE if count % ONE else count // ONE


def total(*quantities: Quantity) -> Quantity:
    return from_hundredths(sum(map(hundredths, quantities)))


def times(quantity: Quantity, factor: Quantity) -> Quantity:
    """Rounded up to the hundredth, as a shopkeeper would."""
    return from_hundredths(-(-hundredths(quantity) * hundredths(factor) // ONE))


def shares(amount: int, limits: Sequence[int]) -> list[int]:
    """Split a whole number as evenly as the limits allow. What will not divide falls to the highest limits."""
    parts = [0] * len(limits)
    for done, place in enumerate(sorted(range(len(limits)), key=limits.__getitem__)):
        parts[place] = min(limits[place], amount // (len(limits) - done))
        amount -= parts[place]
    return parts


class Sum(NamedTuple):
    quantity: Quantity
    signed: bool
    in_coin: bool
    is_exact: bool  # If not, it was finer than a hundredth, and has been rounded.


def read_sum(text: str) -> Sum | None:
    """Read `2`, `+2.5`, `2,5`, `1,200`, `½`, `5 sp` or `1gp 2sp 5cp`."""
    match = re.fullmatch(_WRITTEN, text.strip().casefold())
    if match is None:
        return None
    if match["bare"]:
        exact = _decimal(match["bare"]) * ONE
    else:
        exact = sum(
            (_decimal(number) * COINS[coin] for number, coin in re.findall(_IN_COIN, match["coins"])), Decimal()
        )
    count = round(exact)
    quantity = from_hundredths(-count if match["sign"] in ("-", "−") else count)
    return Sum(quantity, bool(match["sign"]), not match["bare"], abs(exact - count) < _DRIFT)


def _decimal(number: str) -> Decimal:
    comma = "" if re.fullmatch(_THOUSANDS, number) else "."
    return Decimal(_FRACTIONS.get(number, number).replace(",", comma))


def so_much(amount: Quantity, supply: str) -> str:
    """As in "3 torches". The GM's word may be a plural, and its singular would be a guess."""
    return f"{supply} ×1" if amount == 1 and supply.endswith("s") else f"{amount} {supply}"


def goods_in_words(goods: Mapping[str, Quantity]) -> str:
    """Those of which there is any."""
    return listed(so_much(amount, supply) for supply, amount in goods.items() if amount)
