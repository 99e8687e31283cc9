"""The Party pane: each member's condition and pack, the pool, and how long it will all last."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Size

from hexmarch.engine.quantities import Quantity
from hexmarch.engine.roster import GOLD, RATIONS
from hexmarch.engine.supplies import LOW_DAYS
from hexmarch.engine.text import counted, listed
from hexmarch.engine.views.party_pane import Lasting, MemberRow, RosterView
from widgets.pane import Pane
from widgets.spans import Span, Spans, cut_to, fit, flowed, wrapped

_ROLE = 9
_USUAL_ROLE = 6
_DIGITS = 3
_WHOLE_TITLE, _SHORT_TITLE = 20, 8
_LEAST_NAME = 4
_AILMENT_LINES = 6
_NOTE_LINES = 2
_HAS_A_NOTE = "*"


class RosterCursor(NamedTuple):
    """The number under the cursor. The row after the last member is the pool."""

    row: int
    column: str
    typed: str = ""


class RosterPane(Pane):
    _shown: tuple[RosterView, RosterCursor | None, str] | None = None
    _measured: tuple[object, Size] = (None, Size())

    def show(self, roster: RosterView, cursor: RosterCursor | None, warning: str) -> None:
        if self._shown != (roster, cursor, warning):
            self._shown = roster, cursor, warning
            self.redraw()

    def whole_size(self, width: int) -> Size:
        """The width at which nothing is left out, and the lines that it all takes at the width given."""
        if self._shown is None:
            return Size()
        roster, _, warning = self._shown
        if self._measured[0] != (roster, warning, width):
            grid = _Grid(roster, None, width)
            lines = 1 + len(roster.members) + min(_AILMENT_LINES, len(grid.ailments())) + len(grid.foot(warning))
            self._measured = (roster, warning, width), Size(grid.whole_width, lines)
        return self._measured[1]

    def draw(self, width: int, height: int) -> list[Spans]:
        if self._shown is None:
            return []
        roster, cursor, warning = self._shown
        grid = _Grid(roster, cursor, width)
        foot = cut_to(grid.foot(warning), max(height // 2, height - 1 - len(roster.members)), width)
        room = max(1, height - 1 - len(foot))
        members = [grid.member(index, member) for index, member in enumerate(roster.members)]
        lines = _around(members, cursor.row if cursor else 0, room) or [[Span("Nobody yet.", "faint")]]
        lines += cut_to(grid.ailments(), room - len(lines), width)
        return [grid.header(), *lines, *[[]] * (room - len(lines)), *foot]


class _Grid:
    """When room is short, the dots go first, then the extra columns, the roles and the titles. The names go last."""

    def __init__(self, roster: RosterView, cursor: RosterCursor | None, width: int) -> None:
        self.roster, self.cursor, self.width = roster, cursor, width
        longest = max([_LEAST_NAME, *(cell_len(_name(member)) for member in roster.members)])
        # There is room for a role before anyone has one, so that the pane does not widen as the day begins.
        roles = 1 + max([_USUAL_ROLE, *(cell_len(member.role) for member in roster.members)])
        self.pips, self._widest_title = roster.pips, _WHOLE_TITLE
        self.whole_width = longest + self._span([*roster.columns, *roster.extras]) + roles
        if self.whole_width > width:
            self.pips = {}
        if longest + self._span([*roster.columns, *roster.extras]) + roles > width:
            self._widest_title = _SHORT_TITLE
        if longest + self._span(list(roster.columns)) > width:
            self._widest_title = _DIGITS
        extras = self._extras(width - longest - self._span(list(roster.columns)) - roles)
        self.widths = {column: self._width(column) for column in (*roster.columns, *extras)}
        numbers = self._span(list(self.widths))
        self.name_width = max(_LEAST_NAME, min(longest, width - numbers))
        self.rest = width - self.name_width - numbers - 1

    def _span(self, columns: list[str]) -> int:
        return sum(self._width(column) + 1 for column in columns)

    def _width(self, column: str) -> int:
        if column in self.pips:
            return self.pips[column]
        if column == self.roster.columns[0] and column not in self.roster.pool:
            return _DIGITS
        counts = [self.roster.pool.get(column), *(member.counts[column] for member in self.roster.members)]
        marked = any(column in member.gone_without for member in self.roster.members)
        return max(
            _DIGITS, min(cell_len(column), self._widest_title), *(len(str(count or 0)) + marked for count in counts)
        )

    def _extras(self, room: int) -> list[str]:
        """As many as there is room for, and always the one under the cursor."""
        extras, cursor = list(self.roster.extras), self.cursor
        chosen = cursor.column if cursor and cursor.row < len(self.roster.members) else ""
        while extras and extras[-1] != chosen and self._span(extras) > room:
            extras.pop()
        while extras[1:] and self._span(extras) > room:
            del extras[0]
        return extras

    def header(self) -> Spans:
        """The first title may run back over the names; the others are cut to their columns."""
        (first, size), *rest = self.widths.items()
        titles = [first.rjust(self.name_width + 1 + size), *(_title(column, size) for column, size in rest)]
        return [Span(" ".join(titles), "faint")]

    def member(self, index: int, member: MemberRow) -> Spans:
        line = [Span(fit(_name(member), self.name_width), "faint" if member.away else "strong", f"{index} food")]
        for column, size in self.widths.items():
            count = self._count(index, column, member.counts[column], size)
            if column in member.gone_without and count.ink != "chosen":
                count = count._replace(text=f"!{count.text.strip()}".rjust(size), ink="bad")
            line += [Span(" "), count]
        if self.rest > _DIGITS or cell_len(member.role) <= self.rest:
            line.append(Span(f" {member.role}", "cool"))
        if self._fits(member):
            line += [Span(" " * max(1, _ROLE - len(member.role))), Span(member.ailment, "warn")]
        return line

    def _fits(self, member: MemberRow) -> bool:
        return bool(member.ailment) and max(_ROLE, len(member.role) + 1) + cell_len(member.ailment) <= self.rest

    def ailments(self) -> list[Spans]:
        """Those with no room beside their member, once each, however many share them."""
        shared: dict[str, list[str]] = {}
        for member in self.roster.members:
            if member.ailment and not self._fits(member):
                shared.setdefault(member.ailment, []).append(member.name)
        return [
            line
            for ailment, names in shared.items()
            for line in wrapped([Span(f"{self._in_few_words(names)}: {ailment}", "warn")], self.width, 1)
        ]

    def _in_few_words(self, names: list[str]) -> str:
        spared = [member.name for member in self.roster.members if member.name not in names]
        if len(spared) + 1 >= len(names):
            return ", ".join(names)
        return f"All but {listed(spared)}" if spared else "All"

    def foot(self, warning: str) -> list[Spans]:
        lasts = ([self._lasts(supply, lasting)] for supply, lasting in self.roster.lasts.items())
        return [
            *self._pool(),
            *flowed(lasts, self.width, gap="  "),
            *wrapped([Span(warning, "bad")], self.width),
            *self._note(),
        ]

    def _pool(self) -> list[Spans]:
        row, pool = len(self.roster.members), self.roster.pool
        line = [Span(fit("Pool", self.name_width), "faint")]
        for column, size in self.widths.items():
            line += [Span(" "), self._count(row, column, pool[column], size) if column in pool else Span(" " * size)]
        shared = (self._pooled(row, name) for name in pool if name not in self.widths)
        return [line, *flowed(shared, self.width, gap="  ")]

    def _pooled(self, row: int, name: str) -> Spans:
        spans = [Span(f"{name} ", "faint"), self._count(row, name, self.roster.pool[name], 1)]
        if in_packs := self.roster.extras.get(name):
            spans.append(Span(f" +{in_packs} in {'purses' if name == GOLD else 'packs'}", "faint"))
        return spans

    def _lasts(self, supply: str, lasting: Lasting) -> Span:
        if self.roster.pool[supply] is None:
            return Span(f"{supply} not tracked", "faint")
        if lasting.periods is None:
            return Span(f"no {supply} needed", "faint")
        if supply not in RATIONS and not (self.roster.pool[supply] or self.roster.extras.get(supply)):
            return Span(f"out of {supply}", "bad")
        ink = "bad" if lasting.periods <= LOW_DAYS else "good"
        return Span(f"{supply} for {counted(lasting.periods, lasting.period)}", ink)

    def _note(self) -> list[Spans]:
        """Of the member under the cursor. Its lines are kept free, so that the rest stays put as the cursor moves."""
        notes = [
            cut_to(wrapped([Span(f"{_HAS_A_NOTE} {member.note}", "secret")], self.width, 2), _NOTE_LINES, self.width)
            if member.note
            else []
            for member in self.roster.members
        ]
        chosen = notes[self.cursor.row] if self.cursor and self.cursor.row < len(notes) else []
        return [*chosen, *[[]] * (max(map(len, notes), default=0) - len(chosen))]

    def _count(self, row: int, column: str, count: Quantity | None, size: int) -> Span:
        text, ink = ("–", "faint") if count is None else (str(count), "plain")
        if column not in self.roster.pool:
            ink = "faint"
            if column in self.pips:
                text, ink = ("●" * int(count or 0)).ljust(size, "○"), "rule"
            if count:
                ink = "warn"
        elif column in self.roster.extras and not count:
            ink = "faint"
        if self.cursor and self.cursor[:2] == (row, column):
            text, ink = f"{self.cursor.typed}_" if self.cursor.typed else text, "chosen"
        return Span(text.rjust(size), ink, f"{row} {column}")


def _name(member: MemberRow) -> str:
    return member.name + _HAS_A_NOTE if member.note else member.name


def _title(column: str, size: int) -> str:
    return fit(column, size) if cell_len(column) > size else " " * (size - cell_len(column)) + column


def _around(members: list[Spans], chosen: int, room: int) -> list[Spans]:
    """As many members as fit, always with the chosen one, and a count of the rest."""
    if len(members) <= room:
        return members
    shown = max(1, room - 1)
    first = max(0, min(chosen - shown + 1, len(members) - shown))
    below = len(members) - first - shown
    rest = f"and {first} above, {below} below" if first else f"and {below} more"
    if first and not below:
        rest = f"and {first} above"
    return [*members[first : first + shown], [Span(rest, "faint")]][:room]
