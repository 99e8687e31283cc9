"""Text for a dialog, which is laid out once its width is known."""

from collections.abc import Callable, Iterable

from rich.cells import cell_len

from widgets.spans import Span, Spans, fit, wrapped

Wrappable = Callable[[int], list[Spans]]
"""Lays itself out for a width."""


def paragraphs(text: str, ink: str = "plain") -> Wrappable:
    """Keeps each line's indent."""

    def laid_out(width: int) -> list[Spans]:
        lines: list[Spans] = []
        for line in text.splitlines():
            margin = min(len(line) - len(line.lstrip(" ")), width // 2)
            lines += [[Span(" " * margin), *part] for part in wrapped([Span(line, ink)], width - margin)] or [[]]
        return lines

    return laid_out


def definitions(rows: Iterable[tuple[Span, Span]]) -> Wrappable:
    """Terms down the left, and what each means wrapped beside it. One too long for its column gets a line."""
    pairs = list(rows)

    def laid_out(width: int) -> list[Spans]:
        column = min(max((cell_len(term.text) for term, _ in pairs), default=0), width // 3) + 2
        lines: list[Spans] = []
        for term, meaning in pairs:
            body = paragraphs(meaning.text, meaning.ink)(width - column) or [[]]
            beside = cell_len(term.text) <= column - 2
            lines += (
                [[term._replace(text=fit(term.text, column)), *body.pop(0)]] if beside else wrapped([term], width, 2)
            )
            lines += [[Span(" " * column), *line] for line in body]
        return lines

    return laid_out


def stacked(*texts: Wrappable) -> Wrappable:
    return lambda width: [line for text in texts for line in text(width)]
