"""The columns of a party's sheet that say what is carried: in each pack, and in the pool."""

from collections.abc import Sequence

from hexmarch.engine.quantities import MOST, Quantity, total
from hexmarch.engine.roster import GOLD, LONGEST_STOCK_NAME, RESERVED_NAMES, Interval, Member, Rate, Roster
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.text import clean_line
from hexmarch.imports.cells import SheetRow
from hexmarch.imports.headed_sheet import HeadedSheet

PURSE, STOCK, POOL = "purse", "stock", "pool"
RATE_ROWS = {f"used each {period}": period for period in Interval}
_SMALL_CHANGE = {"sp": {"sp", "silver", "silver piece"}, "cp": {"cp", "copper", "copper piece"}}


def stock_column(name: str) -> str:
    return f"{STOCK}: {name}"


class StockColumns:
    def __init__(self, sheet: HeadedSheet, layout: SheetLayout) -> None:
        self._layout = layout
        for at in sheet.unread_under({PURSE, "own gold", "personal gold"}):
            sheet.read_as(at, PURSE)
        if GOLD in sheet.columns or PURSE in sheet.columns:  # Alone, SP may be spell points.
            for coin, headings in _SMALL_CHANGE.items():
                for at in sheet.unread_under(headings):
                    sheet.read_as(at, coin)
        self._named = _find_named_stock(sheet, layout)
        self._columns = frozenset(sheet.columns)

    def pack(self, row: SheetRow) -> dict[str, Quantity]:
        """A cell that is not understood is left out."""
        pack = self._amounts(row, self._layout.carried) | self._named_in(row)
        if PURSE in self._columns and (purse := self._gold(row, PURSE)) is not None:
            pack[GOLD] = purse
        return pack

    def roster(self, members: Sequence[Member], rows: Sequence[SheetRow], shared: Sequence[SheetRow]) -> Roster:
        """One party, from its members' `rows` and those of what is `shared`: its pool, and what it uses up."""
        pools = [row for row in shared if rate_of(row) is None]
        rates = {supply: rate for supply, rate in self._rates(shared) if rate.amount}
        # Where the pool has a row, as in our own file, a column left quite empty is of something that is not tracked.
        spoken = {column for row in (*rows, *pools) for column in row.cells} if pools else self._columns
        supplies = {**{name: name for name in (*self._layout.carried, GOLD)}, PURSE: GOLD, **self._named}
        tracked = frozenset(supplies[column] for column in spoken if column in supplies)
        return Roster(tuple(members), self._pool(rows, pools), tracked, rates=rates)

    def unused(self, shared: Sequence[SheetRow]) -> set[tuple[str, Interval]]:
        return {(supply, rate.per) for supply, rate in self._rates(shared) if not rate.amount}

    def _rates(self, shared: Sequence[SheetRow]) -> list[tuple[str, Rate]]:
        return [
            (supply, Rate(amount, period))
            for row in shared
            if (period := rate_of(row))
            for supply, amount in self._named_in(row).items()
        ]

    def _pool(self, rows: Sequence[SheetRow], pools: Sequence[SheetRow]) -> dict[str, Quantity]:
        """In our own file only the pool's row says what it holds, so a lost row or a spoilt cell empties nothing."""
        pool: dict[str, Quantity] = {}
        for row in pools:
            pack, pooled = self.pack(row), self._pooled(row)
            if purse := pack.pop(GOLD, 0):
                pooled[GOLD] = total(pooled.get(GOLD, 0), purse)
            pool |= {supply: total(pool.get(supply, 0), held) for supply, held in (pack | pooled).items()}
        is_our_own = any("stamp" in row.cells for row in (*rows, *pools))
        for row in rows:
            for supply, held in self._pooled(row).items():
                if supply in pool or not is_our_own:
                    pool[supply] = total(pool.get(supply, 0), held)
        return pool

    def _pooled(self, row: SheetRow) -> dict[str, Quantity]:
        """What goes to the pool, whoever's row it is in."""
        pool = self._amounts(row, [one.name for one in self._layout.supplies if not one.in_packs])
        if GOLD in self._columns and (gold := self._gold(row, GOLD)) is not None:
            pool[GOLD] = gold
        return pool

    def _amounts(self, row: SheetRow, supplies: Sequence[str]) -> dict[str, Quantity]:
        amounts = {
            supply: row.amount(supply, MOST, whole=self._layout.is_whole(supply))
            for supply in supplies
            if supply in self._columns
        }
        return {supply: amount for supply, amount in amounts.items() if amount is not None}

    def _named_in(self, row: SheetRow) -> dict[str, Quantity]:
        amounts = {name: row.amount(column, MOST) for column, name in self._named.items()}
        return {name: amount for name, amount in amounts.items() if amount is not None}

    def _gold(self, row: SheetRow, column: str) -> Quantity | None:
        gold = row.amount(column, MOST, coin="gp")
        if gold is None or (column == GOLD and PURSE in self._columns):
            return gold
        return total(gold, *(row.amount(coin, MOST, coin=coin) or 0 for coin in _SMALL_CHANGE))


def is_shared(row: SheetRow) -> bool:
    """Whether it is the row of a party's pool, or of what it uses up."""
    return _label(row) in (POOL, *RATE_ROWS)


def rate_of(row: SheetRow) -> Interval | None:
    return RATE_ROWS.get(_label(row))


def _label(row: SheetRow) -> str:
    return (row.line("kind") or row.line("name")).casefold()


def _find_named_stock(sheet: HeadedSheet, layout: SheetLayout) -> dict[str, str]:
    """Its names, by column. The heading is `stock: NAME`, or the GM has said that the column is stock."""
    taken = {*RESERVED_NAMES, *(one.name for one in layout.stock), *(one.name for one in layout.counters)}
    said = sheet.columns.get(STOCK, [])
    names: dict[str, str] = {}
    for at in sorted([*said, *sheet.unread()]):
        heading = clean_line(sheet.headings[at][:200])
        word, _, name = heading.partition(":")
        if word.strip().casefold() != STOCK:
            name = heading if at in said else ""
        name = name.strip()
        if 0 < len(name) <= LONGEST_STOCK_NAME and name.casefold() not in taken:
            taken.add(name.casefold())
            sheet.read_as(at, stock_column(name))
            names[stock_column(name)] = name
    return names
