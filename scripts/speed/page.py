"""The Markdown that the figures are set out in."""

import textwrap
from collections.abc import Sequence


def paragraph(text: str) -> str:
    indent = "  " if text.startswith("- ") else ""
    return textwrap.fill(" ".join(text.split()), 120, subsequent_indent=indent, break_on_hyphens=False)


def bullets(*items: str) -> str:
    return "\n".join(paragraph(f"- {item}") for item in items)


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    head, *body = ("|" + "|".join(f" {cell} " if cell else " " for cell in row) + "|" for row in (headings, *rows))
    return "\n".join([head, "|---" * len(headings) + "|", *body])


def section(title: str, method: str, *figures: str) -> str:
    return "\n\n".join([f"## {title}", paragraph(method), *figures])
