"""The Procedure pane: the steps with their working, what must stay in sight, and the next key."""

from collections.abc import Sequence

from msgspec import Struct

from hexmarch.engine.log import Line
from hexmarch.engine.views.checklist import Checklist, OpenCheck, Row, Status, Step, Tone
from widgets.pane import Pane
from widgets.spans import Span, Spans, clipped, cut_to, flowed, spread, wrapped

_MARKS = {
    Status.DONE: Span("✓", "good"),
    Status.CURRENT: Span("▶", "key"),
    Status.TO_COME: Span(" "),
    Status.SKIPPED: Span("–", "faint"),
}
_TITLE_INKS = {Status.DONE: "plain", Status.CURRENT: "key", Status.TO_COME: "faint", Status.SKIPPED: "faint"}
_SUMMARY_AT = 16
_LABEL_WIDTH = 8
_LEAST_NOTES = 4  # Lines, with their title.
_MOST_OF_NOTES = 4000  # Characters: more than any pane holds.


class Cue(Struct, frozen=True):
    """What the keys do just now."""

    say: str
    slot: OpenCheck | None
    typed: str
    enter: Spans
    hints: Sequence[Spans]


class ChecklistPane(Pane):
    _shown: tuple[Checklist, Cue, Sequence[Line]] | None = None
    _key_to_read = ""

    def show(self, checklist: Checklist, cue: Cue, news: Sequence[Line], key_to_read: str) -> None:
        """`news` is what has just happened."""
        self._shown = checklist, cue, news
        self._key_to_read = key_to_read
        self.redraw()

    def draw(self, width: int, height: int) -> list[Spans]:
        if self._shown is None:
            return []
        checklist, cue, news = self._shown
        foot = [*_alerts(checklist.alerts, width), [Span("─" * width, "rule")], *_cue(cue, width)]
        head = _clock(checklist.clock, width)
        room = height - len(head) - len(foot) - len(checklist.steps)
        # Room goes first to the open step, then to the timers, notes and news, and then to the latest other steps.
        rows = {step.number: _overflow(step, width) + _rows(step.rows, cue, width) for step in checklist.steps}
        asking = [step for step in checklist.steps if cue.slot and any(row.slot == cue.slot.id for row in step.rows)]
        current = asking or [step for step in checklist.steps if step.status is Status.CURRENT]
        opened = {step.number: rows[step.number] for step in current}
        room -= sum(map(len, opened.values()))
        coming = _coming(checklist.coming[: max(1, room // 3)], width) if room > 0 else []
        room -= len(coming)
        told = _news(news, width)
        notes = _notes(checklist.notes, self._key_to_read, width, max(_LEAST_NOTES, room - len(told)))
        room -= len(notes)
        told = cut_to(told, room, width)
        room -= len(told)
        foot = coming + notes + foot
        for step in reversed(checklist.steps):
            if step.number not in opened and len(rows[step.number]) <= room:
                opened[step.number] = rows[step.number]
                room -= len(rows[step.number])
        body = [line for step in checklist.steps for line in _step(step, opened.get(step.number, []), width)]
        # In a very short pane the steps slide up, rather than push the open one or the prompt out.
        first = next((index for index, step in enumerate(checklist.steps) if step in current), 0)
        body = (body[min(first, -room) :] if room < 0 else body)[: max(0, height - len(head) - len(foot))]
        return [*head, *body, *[[]] * room, *told, *foot][-height:]


def _clock(turns: Sequence[Step], width: int) -> list[Spans]:
    if not turns:
        return []
    cells = [max(len(turn.title), len(turn.summary)) for turn in turns]
    if sum(cells) + len(cells) - 1 > width:
        cells = [max(1, (width + 1) // len(turns) - 1)] * len(turns)
    inks = {Status.CURRENT: "chosen", Status.DONE: "good"}
    hours: Spans = []
    doings: Spans = []
    for turn, cell in zip(turns, cells, strict=True):
        hours += [Span(turn.title[:cell].ljust(cell), "key" if turn.status is Status.CURRENT else "faint"), Span(" ")]
        doings += [Span((turn.summary or "·")[:cell].ljust(cell), inks.get(turn.status, "faint")), Span(" ")]
    return [hours[:-1], doings[:-1], [Span("─" * width, "rule")]]


def _summary(step: Step, width: int) -> list[Spans]:
    if step.status is Status.SKIPPED and not step.summary:
        return [[Span("skipped", "faint")]]
    ink = "faint" if step.status is Status.TO_COME else step.tone
    return wrapped([Span(step.summary, ink)], width - _SUMMARY_AT)


def _overflow(step: Step, width: int) -> list[Spans]:
    """The part of a summary that does not fit beside its title."""
    more = [] if step.sums_up_rows and step.rows else cut_to(_summary(step, width)[1:], 2, width - _SUMMARY_AT)
    return [[Span(" " * _SUMMARY_AT), *line] for line in more]


def _step(step: Step, rows: list[Spans], width: int) -> list[Spans]:
    summary = [] if rows and step.rows and step.sums_up_rows else _summary(step, width)
    first = (summary[:1] if rows else cut_to(summary, 1, width - _SUMMARY_AT)) or [[]]
    title = Span(f" {step.number} {step.title}".ljust(_SUMMARY_AT - 1), _TITLE_INKS[step.status])
    return [[_MARKS[step.status], title, *first[0]], *rows]


def _rows(rows: Sequence[Row], cue: Cue, width: int) -> list[Spans]:
    lines = []
    for row in rows:
        if not row.label:
            lines += [[Span("    "), *line] for line in wrapped([Span(row.text, row.tone)], width - 4)]
            continue
        is_open = cue.slot is not None and row.slot == cue.slot.id
        target = f"slot:{row.slot}" if row.slot else ""
        label = Span(f"  {'›' if is_open else ' '} {row.label:<{_LABEL_WIDTH}}", "key" if is_open else "plain", target)
        resting_ink = "faint" if row.tone is Tone.FAINT else "plain"
        text = Span(row.text, "strong" if is_open else resting_ink, target)
        box = [_box(cue.typed), Span(" ")] if is_open else []
        lines.append(spread([label, text], [*box, Span(f"{row.result:>4}", "faint" if row.slot else row.tone)], width))
    return lines


def _box(typed: str) -> Span:
    return Span(f" {typed:_<2} ", "chosen")


def _alerts(alerts: Sequence[Row], width: int) -> list[Spans]:
    return [
        line
        for alert in alerts[:3]
        for line in cut_to(wrapped([Span(f"! {alert.label}: {alert.text}", alert.tone)], width, indent=2), 3, width)
    ]


def _coming(timers: Sequence[Row], width: int) -> list[Spans]:
    """A line each."""
    longest = max((len(timer.label) for timer in timers), default=0)
    return [
        clipped(
            [Span(f"In {timer.label:<{longest}}  ", "faint", "timers"), Span(timer.text, timer.tone, "timers")], width
        )
        for timer in timers
    ]


def _notes(notes: str, key_to_read: str, width: int, height: int) -> list[Spans]:
    if not notes:
        return []
    lines = [line for text in notes[:_MOST_OF_NOTES].splitlines() for line in wrapped([Span(text, "secret")], width)]
    title = f"─ Your notes ({key_to_read} reads on) " if len(lines) >= height else "─ Your notes "
    return [[Span(title.ljust(width, "─")[:width], "secret")], *cut_to(lines, height - 1, width)]


def _news(lines: Sequence[Line], width: int) -> list[Spans]:
    said = ([Span(f"GM: {line.text}", "secret")] if line.secret else [Span(line.text, "cool")] for line in lines)
    return [line for spans in said for line in wrapped(spans, width, indent=1)]


def _cue(cue: Cue, width: int) -> list[Spans]:
    lines = wrapped([Span(cue.say, "strong")], width)
    if cue.slot:
        lines += flowed([*([Span(word)] for word in f"Type {cue.slot.ask}".split()), [_box(cue.typed)]], width)
    elif cue.typed:
        lines.append([Span("No check is open for ", "warn"), _box(cue.typed)])
    return lines + flowed(filter(None, [cue.enter, *cue.hints]), width, gap="  ")
