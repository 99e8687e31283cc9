"""The Procedure pane: the steps with their working, what must stay in sight, and the next key."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from hexmarch.engine.log import Line
from hexmarch.engine.views.checklist import Checklist, OpenCheck, Row, Status, Step
from widgets import steps
from widgets.pane import Pane
from widgets.spans import Span, Spans, cut_to, flowed, wrapped

_MOST_OF_NOTES = 4000  # Characters: more than any pane holds.
_LINES_OF_AN_ALERT = 3


class Cue(Struct, frozen=True):
    """What the keys do just now."""

    say: str
    slot: OpenCheck | None
    typed: str
    enter: Spans
    hints: Sequence[Spans]


class Happenings(Struct, frozen=True):
    """What the checklist does not hold, because it comes of earlier commands."""

    news: Sequence[Line]
    encounter: Sequence[Line]  # The one that is being played out.
    encounter_is_past: bool  # It was on an earlier day.
    key_to_clear: str
    notes_are_new: bool
    key_to_read: str


class ChecklistPane(Pane):
    _shown: tuple[Checklist, Cue, Happenings] | None = None

    def show(self, checklist: Checklist, cue: Cue, happenings: Happenings) -> None:
        if self._shown != (checklist, cue, happenings):
            self._shown = checklist, cue, happenings
            self.redraw()

    def draw(self, width: int, height: int) -> list[Spans]:
        if self._shown is None:
            return []
        checklist, cue, happenings = self._shown
        head, foot = steps.clock(checklist.clock, width), [[Span("─" * width, "rule")], *_cue(cue, width)]
        room = _Room(height - len(head) - len(foot), width)
        listed = _Steps(checklist.steps, cue, room)
        # In the order of their claim to the room, each with the lines that it has before the steps get a line each.
        warnings = [_alert(alert, width) for alert in checklist.alerts if not alert.is_asked]
        alerts = [room.claim(lines, _LINES_OF_AN_ALERT) for lines in warnings[:3]]
        encounter = room.claim(_encounter(happenings, width), 8)
        listed.mention_the_others()
        notes = room.claim(_notes(checklist.notes, happenings, width), 4)
        news = room.claim(_said(happenings.news, width), 6)
        timers = [room.claim(_timer(timer, width), int(index == 0)) for index, timer in enumerate(checklist.coming)]
        alerts += [room.claim(lines, 0) for lines in warnings[3:]]
        room.extend(encounter)
        listed.list_the_others()
        room.extend(*alerts, news, *timers, notes)
        listed.unfold_the_others()
        below = [line for claim in (news, *timers, notes, encounter, *alerts) for line in room.lines_of(claim)]
        return [*head, *listed.lines(), *[[]] * room.left, *below, *foot][-height:]


class _Claim(Struct):
    lines: list[Spans]
    granted: int = 0


class _Room:
    """The pane's rows, handed out to whoever asks first."""

    def __init__(self, rows: int, width: int) -> None:
        self.left, self.width = max(0, rows), width

    def take(self, rows: int) -> int:
        taken = min(rows, self.left)
        self.left -= taken
        return taken

    def claim(self, lines: list[Spans], at_first: int) -> _Claim:
        return _Claim(lines, self.take(min(at_first, len(lines))))

    def extend(self, *claims: _Claim) -> None:
        for claim in claims:
            claim.granted += self.take(len(claim.lines) - claim.granted)

    def lines_of(self, claim: _Claim) -> list[Spans]:
        return cut_to(claim.lines, claim.granted, self.width)


class _Steps:
    """The open step has the first claim of all. Where the others cannot have a line each, they share one."""

    def __init__(self, listed: Sequence[Step], cue: Cue, room: _Room) -> None:
        self._steps, self._room = listed, room
        self._slot, self._typed = cue.slot.id if cue.slot else "", cue.typed
        self._open = [step for step in listed if step.status is Status.CURRENT]
        self._shown: dict[int, list[Spans]] = {}
        self._mentions_all = False
        for step in self._open:
            lines = self._unfolded(step)
            self._shown[step.number] = lines[: room.take(len(lines))]

    def _unfolded(self, step: Step) -> list[Spans]:
        return steps.unfolded(step, self._slot, self._typed, self._room.width)

    def _runs_left_out(self, but: Step | None = None) -> int:
        is_left_out = (step.number not in self._shown and step is not but for step in self._steps)
        return sum(left_out for left_out, _ in groupby(is_left_out))

    def mention_the_others(self) -> None:
        """A line for those before the open step, and one for those after."""
        runs = self._runs_left_out()
        self._mentions_all = runs <= self._room.left
        if self._mentions_all:
            self._room.take(runs)

    def list_the_others(self) -> None:
        if not self._mentions_all:
            return
        begun = [step for step in reversed(self._steps) if step.status is not Status.TO_COME]
        has_room_for_all = len(self._steps) - len(self._shown) - self._runs_left_out() <= self._room.left
        if has_room_for_all:
            self._room.take(len(self._steps) - len(self._shown) - self._runs_left_out())
        for step in (*begun, *self._steps):
            if step.number in self._shown:
                continue
            rows = 0 if has_room_for_all else 1 + self._runs_left_out(but=step) - self._runs_left_out()
            if rows <= self._room.left:
                self._room.take(rows)
                self._shown[step.number] = [steps.folded(step, self._room.width)]

    def unfold_the_others(self) -> None:
        for step in reversed(self._steps):
            if step.number in self._shown and step not in self._open:
                lines = self._unfolded(step)
                if len(lines) - 1 <= self._room.left:
                    self._room.take(len(lines) - 1)
                    self._shown[step.number] = lines

    def lines(self) -> list[Spans]:
        lines: list[Spans] = []
        for is_shown, run in groupby(self._steps, key=lambda step: step.number in self._shown):
            if is_shown:
                lines += [line for step in run for line in self._shown[step.number]]
            elif self._mentions_all:
                lines.append(steps.together(list(run), self._room.width))
        return lines


def _alert(alert: Row, width: int) -> list[Spans]:
    return wrapped([Span(f"! {alert.label}: {alert.text[:_MOST_OF_NOTES]}", alert.tone)], width, indent=2)


def _timer(timer: Row, width: int) -> list[Spans]:
    spans = [Span(f"In {timer.label}", "faint", "timers"), Span(timer.text[:400], timer.tone, "timers")]
    return cut_to(wrapped(spans, width, indent=2), 2, width)


def _titled(title: str, lines: list[Spans], ink: str, width: int) -> list[Spans]:
    return [[Span(f"─ {title} ".ljust(width, "─")[:width], ink)], *lines]


def _notes(notes: str, happenings: Happenings, width: int) -> list[Spans]:
    """Those that have been read before are only called to mind."""
    if not notes:
        return []
    if not happenings.notes_are_new:
        return [[Span(f"You have notes here: {happenings.key_to_read} reads them.", "secret")]]
    lines = [line for text in notes[:_MOST_OF_NOTES].splitlines() for line in wrapped([Span(text, "secret")], width)]
    return _titled(f"Your notes ({happenings.key_to_read} reads on)", lines, "secret", width)


def _encounter(happenings: Happenings, width: int) -> list[Spans]:
    if not happenings.encounter:
        return []
    when = f", day {happenings.encounter[0].day}" if happenings.encounter_is_past else ""
    clearing = f" ({happenings.key_to_clear} clears)" if happenings.key_to_clear else ""
    return _titled(f"Encounter{when}{clearing}", _said(happenings.encounter, width), "warn", width)


def _said(lines: Sequence[Line], width: int) -> list[Spans]:
    said = ([Span(f"GM: {line.text}", "secret")] if line.secret else [Span(line.text, "cool")] for line in lines)
    return [line for spans in said for line in wrapped(spans, width, indent=1)]


def _cue(cue: Cue, width: int) -> list[Spans]:
    lines = wrapped([Span(cue.say, "strong")], width)
    if cue.slot:
        *words, last = f"Type {cue.slot.ask}".split()
        lines += flowed([*([Span(word)] for word in words), [Span(f"{last} "), steps.box(cue.typed)]], width)
    elif cue.typed:
        lines.append([Span("No check is open for ", "warn"), steps.box(cue.typed)])
    return lines + flowed(filter(None, [cue.enter, *cue.hints]), width, gap="  ")
