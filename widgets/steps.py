"""A checklist's steps and their working, as lines."""

from collections.abc import Sequence

from hexmarch.engine.views.checklist import Row, Status, Step, Tone
from widgets.spans import Span, Spans, clipped, cut_to, spread, width_of, wrapped

_MARKS = {
    Status.DONE: Span("✓", "good"),
    Status.CURRENT: Span("▶", "key"),
    Status.TO_COME: Span(" "),
    Status.SKIPPED: Span("–", "faint"),
}
_TITLE_INKS = {Status.DONE: "plain", Status.CURRENT: "key", Status.TO_COME: "faint", Status.SKIPPED: "faint"}
_SUMMARY_AT = 16
_LABEL_WIDTH = 8
_MOST_OF_A_SUMMARY = 4  # Lines.


def box(typed: str) -> Span:
    return Span(f" {typed:_<2} ", "chosen")


def clock(turns: Sequence[Step], width: int) -> list[Spans]:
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


def folded(step: Step, width: int) -> Spans:
    """In one line."""
    return _heading(step, cut_to(_summary(step, width), 1, width - _SUMMARY_AT))


def together(run: Sequence[Step], width: int) -> Spans:
    """Several in one line."""
    first, last = run[0], run[-1]
    status = Status.DONE if any(step.status is Status.DONE for step in run) else first.status
    titles = ", ".join(step.title for step in run)
    return clipped([_MARKS[status], Span(f" {first.number}-{last.number} {titles}", "faint")], width)


def unfolded(step: Step, open_slot: str, typed: str, width: int) -> list[Spans]:
    summary = [] if step.sums_up_rows and step.rows else _summary(step, width)
    more = cut_to(summary[1:], _MOST_OF_A_SUMMARY - 1, width - _SUMMARY_AT)
    return [
        _heading(step, summary),
        *([Span(" " * _SUMMARY_AT), *line] for line in more),
        *(line for row in step.rows for line in _row(row, open_slot, typed, width)),
    ]


def _heading(step: Step, summary: list[Spans]) -> Spans:
    title = Span(f" {step.number} {step.title}".ljust(_SUMMARY_AT - 1), _TITLE_INKS[step.status])
    return [_MARKS[step.status], title, *(summary[0] if summary else [])]


def _summary(step: Step, width: int) -> list[Spans]:
    if step.status is Status.SKIPPED and not step.summary:
        return [[Span("skipped", "faint")]]
    ink = "faint" if step.status is Status.TO_COME else step.tone
    return wrapped([Span(step.summary, ink)], width - _SUMMARY_AT)


def _row(row: Row, open_slot: str, typed: str, width: int) -> list[Spans]:
    """What does not fit beside the result runs on below, so that no name or sum is cut."""
    if not row.label:
        return [[Span("    "), *line] for line in wrapped([Span(row.text, row.tone)], width - 4)]
    is_open = bool(row.slot) and row.slot == open_slot
    target = f"slot:{row.slot}" if row.slot else ""
    label = Span(f"  {'›' if is_open else ' '} {row.label:<{_LABEL_WIDTH - 1}} ", "key" if is_open else "plain", target)
    resting_ink = "faint" if row.tone is Tone.FAINT else "plain"
    text = Span(row.text, "strong" if is_open else resting_ink, target)
    result = [Span(f"{row.result:>3}", "faint" if row.slot else row.tone)] if row.result else []
    end = [box(typed), Span(" "), *result] if is_open else result
    if width_of([label, text, *end]) < width:
        return [spread([label, text], end, width)]
    margin = Span(" " * width_of([label]))
    first, *rest = wrapped([text], width - width_of([label])) or [[]]
    lines = [[label, *first], *([margin, *line] for line in rest)]
    if end and width_of([*lines[-1], *end]) >= width:
        lines.append([])
    return [*lines[:-1], spread(lines[-1], end, width)]
