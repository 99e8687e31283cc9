"""The Party pane: each member's condition and pack, the pool, and how long it will all last."""

from typing import NamedTuple

from rich.cells import cell_len

from hexmarch.engine.quantities import Quantity
from hexmarch.engine.supplies import LOW_DAYS
from hexmarch.engine.text import counted
from hexmarch.engine.views.panes import MemberRow, RosterView
from widgets.pane import Pane
from widgets.spans import Span, Spans, cut_to, fit, flowed, wrapped

_ROLE = 9
_DIGITS = 3
_WIDEST = 8


class RosterCursor(NamedTuple):
    """The number under the cursor. The row after the last member is the pool."""

    row: int
    column: str
    typed: str = ""


class RosterPane(Pane):
    _shown: tuple[RosterView, RosterCursor | None, str] | None = None

    def show(self, roster: RosterView, cursor: RosterCursor | None, warning: str) -> None:
        if self._shown != (roster, cursor, warning):
            self._shown = roster, cursor, warning
            self.redraw()

    def draw(self, width: int, height: int) -> list[Spans]:
        if self._shown is None:
            return []
        roster, cursor, warning = self._shown
        grid = _Grid(roster, cursor, width)
        foot = [*grid.pool(), *_supplies(roster, width), *wrapped([Span(warning, "bad")], width)]
        room = max(1, height - 1 - len(foot))
        members = [grid.member(index, member) for index, member in enumerate(roster.members)]
        lines = _around(members, cursor.row if cursor else 0, room) or [[Span("Nobody yet.", "faint")]]
        lines += cut_to(grid.ailments(), room - len(lines), width)
        return [grid.header(), *lines, *[[]] * (room - len(lines)), *foot]


class _Grid:
    def __init__(self, roster: RosterView, cursor: RosterCursor | None, width: int) -> None:
        self.roster, self.cursor, self.width = roster, cursor, width
        self.widths = {column: self._width(column) for column in roster.columns}
        numbers = sum(size + 1 for size in self.widths.values())
        longest = max((cell_len(member.name) for member in roster.members), default=0)
        self.name_width = max(4, min(longest, width - numbers - _ROLE + 1))
        self.rest = width - self.name_width - numbers - 1

    def _width(self, column: str) -> int:
        if column in self.roster.pips:
            return self.roster.pips[column]
        is_first_counter = column == self.roster.columns[0] and column not in self.roster.pool
        return _DIGITS if is_first_counter else max(_DIGITS, min(len(column), _WIDEST))

    def header(self) -> Spans:
        """The first title may run back over the names; the others are cut to their columns."""
        (first, size), *rest = self.widths.items()
        titles = [first.rjust(self.name_width + 1 + size), *(column[:size].rjust(size) for column, size in rest)]
        return [Span(" ".join(titles), "faint")]

    def member(self, index: int, member: MemberRow) -> Spans:
        line = [Span(fit(member.name, self.name_width), "faint" if member.away else "strong", f"{index} food")]
        for column, size in self.widths.items():
            count = self._count(index, column, member.counts[column], size)
            if column in member.gone_without and count.ink != "chosen":
                count = count._replace(text=f"!{count.text.strip()}".rjust(size), ink="bad")
            line += [Span(" "), count]
        line.append(Span(f" {member.role}", "cool"))
        if self._fits(member):
            line += [Span(" " * (_ROLE - len(member.role))), Span(member.ailment, "warn")]
        return line

    def _fits(self, member: MemberRow) -> bool:
        return bool(member.ailment) and max(_ROLE, len(member.role)) + cell_len(member.ailment) <= self.rest

    def ailments(self) -> list[Spans]:
        """Those with no room beside their member, once each, however many share them."""
        shared: dict[str, list[str]] = {}
        for member in self.roster.members:
            if member.ailment and not self._fits(member):
                shared.setdefault(member.ailment, []).append(member.name)
        named = {
            ailment: "All" if 1 < len(names) == len(self.roster.members) else ", ".join(names)
            for ailment, names in shared.items()
        }
        return [
            line
            for ailment, who in named.items()
            for line in wrapped([Span(f"{who}: {ailment}", "warn")], self.width, 1)
        ]

    def pool(self) -> list[Spans]:
        row, pool = len(self.roster.members), self.roster.pool
        line = [Span(fit("Pool", self.name_width), "faint")]
        for column, size in self.widths.items():
            line += [Span(" "), self._count(row, column, pool[column], size) if column in pool else Span(" " * size)]
        shared = [
            [Span(f"{name} ", "faint"), self._count(row, name, pool[name], 1)]
            for name in pool
            if name not in self.widths
        ]
        return [line, *flowed(shared, self.width, gap="  ")]

    def _count(self, row: int, column: str, count: Quantity | None, size: int) -> Span:
        text, ink = ("–", "faint") if count is None else (str(count), "plain")
        if column not in self.roster.pool:
            ink = "faint"
            if column in self.roster.pips:
                text, ink = ("●" * int(count or 0)).ljust(size, "○"), "rule"
            if count:
                ink = "warn"
        if self.cursor and self.cursor[:2] == (row, column):
            text, ink = f"{self.cursor.typed}_" if self.cursor.typed else text, "chosen"
        return Span(text.rjust(size), ink, f"{row} {column}")


def _supplies(roster: RosterView, width: int) -> list[Spans]:
    def lasts(supply: str, days: int | None) -> Span:
        if roster.pool[supply] is None:
            return Span(f"{supply} not tracked", "faint")
        if days is None:
            return Span(f"no {supply} needed", "faint")
        return Span(f"{supply} for {counted(days, 'day')}", "bad" if days <= LOW_DAYS else "good")

    return flowed(([lasts(supply, days)] for supply, days in roster.days_left.items()), width, gap="  ")


def _around(members: list[Spans], chosen: int, room: int) -> list[Spans]:
    """As many members as fit, always with the chosen one, and a count of the rest."""
    if len(members) <= room:
        return members
    shown = max(1, room - 1)
    first = max(0, min(chosen - shown + 1, len(members) - shown))
    return [*members[first : first + shown], [Span(f"and {len(members) - shown} more", "faint")]][:room]
