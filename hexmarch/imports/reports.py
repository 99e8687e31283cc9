"""What a reader hands back: a map or a party, and an account of how the file was understood."""

from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from hexmarch.engine.hexes import Hex
from hexmarch.engine.roster import Member
from hexmarch.engine.roster_file import RosterFile
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.text import counted
from hexmarch.engine.world import Chart
from hexmarch.imports.outlines import Outline
from hexmarch.imports.random_tables.reading import TablesImport

_ALL_BUT_HUGE = 1000  # For the lists that the GM has to be able to check to the end.


class LabelReading(Struct, frozen=True):
    label: str
    terrain: str | None  # The id, or None if unrated.
    hexes: int

    def __str__(self) -> str:
        return f"{self.label or '(no label)'} → {self.terrain or 'unrated'} ({counted(self.hexes, 'hex')})"


class MapReport(Struct, frozen=True):
    format: str
    readings: tuple[LabelReading, ...]  # The commonest first.
    skipped: tuple[str, ...]
    conflicts: tuple[str, ...]
    remarks: tuple[str, ...]
    columns: tuple[str, ...]  # What each was read as.
    veiled: tuple[str, ...]  # What was kept from the players, and why.
    to_learn: tuple[str, ...]
    made_known: tuple[str, ...]
    accented: tuple[str, ...] = ()  # Words that a wrong code page would garble.

    @property
    def unrated(self) -> dict[str, int]:
        """How many hexes have each label that the GM has yet to rate."""
        return {reading.label: reading.hexes for reading in self.readings if reading.terrain is None}

    def lines(self) -> list[str]:
        rates = any(reading.label for reading in self.readings)  # A key that names no terrain leaves none to rate.
        return [
            f"Read {counted(sum(reading.hexes for reading in self.readings), 'hex')} ({self.format}).",
            *_accents(self.accented),
            *_section("Columns", self.columns, _ALL_BUT_HUGE),
            *_section("Left for you to rate", [one for one in self.readings if not one.terrain and rates], most=60),
            *_section("Skipped", self.skipped),
            *_section("Conflicts", self.conflicts),
            *_section("Also", self.remarks),
            *_section("Kept from the players", self.veiled, _ALL_BUT_HUGE),
            *_section("The file makes known to the players", self.made_known, _ALL_BUT_HUGE),
            *(
                _section("By this file alone, the players will learn as they explore", self.to_learn, _ALL_BUT_HUGE)
                or ["This file has no name and no text that the players will learn by exploring."]
            ),
            *_section("Terrain", [reading for reading in self.readings if reading.terrain], most=60),
        ]


class MapImport(Struct, frozen=True):
    chart: Chart
    given: frozenset[str]  # The fields of Place, and "fog", that the file speaks about.
    report: MapReport
    outline: Outline | None = None  # Of a sheet.
    passed_over: Mapping[Hex, Collection[str]] = {}  # The fields whose cells were not understood.
    tables: TablesImport | None = None  # Those that the same file holds.


class PartyReport(Struct, frozen=True):
    format: str
    members: tuple[Member, ...]
    layout: SheetLayout
    skipped: tuple[str, ...]
    remarks: tuple[str, ...]
    columns: tuple[str, ...] = ()
    accented: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        offered = self.layout.offered()
        summaries = [_summary(member, offered) for member in self.members]
        return [
            f"Read {counted(len(self.members), 'member')} ({self.format}).",
            *_accents(self.accented),
            *_section("Columns", self.columns, _ALL_BUT_HUGE),
            *_section("Skipped", self.skipped),
            *_section("Also", self.remarks),
            *_section("Members, as the players will see them", summaries, _ALL_BUT_HUGE),
        ]


class PartyImport(Struct, frozen=True):
    roster: RosterFile
    report: PartyReport
    outline: Outline | None = None  # Of a sheet.


def _summary(member: Member, layout: SheetLayout) -> str:
    numbers = {skill: member.bonus(skill) for skill in layout.skill_names}
    numbers |= {field.name: field.of(member) for field in layout.fields if field.ability}
    bonuses = [f"{name} {bonus:+}" for name, bonus in numbers.items() if bonus]
    return f"{member.name}: {', '.join(bonuses)}" if bonuses else member.name


def _accents(words: Sequence[str]) -> list[str]:
    if not words:
        return []
    return [f"Check the spelling of: {', '.join(words)}. If it is garbled, save the file as UTF-8 and import that."]


def _section(title: str, entries: Sequence[object], most: int = 20) -> list[str]:
    lines = [f"  {entry}" for entry in entries[:most]]
    if len(entries) > most:
        lines.append(f"  and {len(entries) - most:,} more")
    return [f"{title}:", *lines] if lines else []
