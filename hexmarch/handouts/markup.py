"""A document as HTML that Roll20 keeps, as Markdown, and as plain text."""

import html
import re
from collections.abc import Sequence

from hexmarch.engine.text import clean_line
from hexmarch.handouts.document import GM_ONLY, Block, Document, Grid, Style, Text

# Middle tones, which read on Roll20's light and dark themes alike.
_COPPER, _GREY, _RED = "#2e8b74", "#7d776c", "#c0504a"
_TAGS = {
    Style.HEADING: ("h2", f"color:{_COPPER};font-size:1.3em;border-bottom:1px solid {_COPPER}"),
    Style.CAPTION: ("p", f"color:{_GREY};font-style:italic"),
    Style.BODY: ("p", ""),
    Style.QUOTE: ("blockquote", "font-style:italic"),
    Style.ASIDE: ("p", f"color:{_GREY};font-size:0.8em"),
    Style.SECRET: ("p", f"color:{_RED};font-size:0.9em"),
}
# Only for the browser: what is copied is the text inside.
_PAGE = (
    "max-width:44em;margin:2em auto;padding:0 1em;font-family:Georgia,serif;line-height:1.5;overflow-wrap:break-word"
)
# Square brackets would make a journal link or a roll, and braces a sheet's attribute.
_BRACKETS = {ord(mark): f"&#{ord(mark)};" for mark in "[]{}"}
_MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]|#~$]|^[-+=]|(?<=[0-9])[.)](?= |$)")
_MARKDOWN = {Style.HEADING: "## {}", Style.CAPTION: "*{}*", Style.QUOTE: "> {}", Style.ASIDE: "*{}*"}


def as_html(document: Document) -> str:
    """Only headings, paragraphs, quotes and tables, styled inline by colour, font, border and alignment."""
    title = f'<h1 style="color:{_COPPER}">{_escaped(document.heading)}</h1>'
    return "\n".join([title, *map(_html_block, document.blocks)])


def as_page(document: Document) -> str:
    title = _escaped(f"{document.campaign}: {document.heading}")
    head = f'<head><meta charset="utf-8"><title>{title}</title></head>'
    doctype = f"<!DOCTYPE html><!-- {GM_ONLY} -->" if document.for_gm else "<!DOCTYPE html>"
    return f'{doctype}\n<html lang="en">\n{head}\n<body style="{_PAGE}">\n{as_html(document)}\n</body>\n</html>\n'


def as_markdown(document: Document) -> str:
    return "\n\n".join([f"# {_unmarked(document.heading)}", *map(_markdown_block, document.blocks)]) + "\n"


def as_plain_text(document: Document) -> str:
    return "\n".join([document.heading, *map(_plain_block, document.blocks)])


def _escaped(text: str) -> str:
    return html.escape(clean_line(text)).translate(_BRACKETS)


def _html_block(block: Block) -> str:
    if isinstance(block, Grid):
        header, *rows = block.rows
        heads = _html_row(header, f'<th style="text-align:left;border-bottom:1px solid {_GREY}">', "</th>")
        body = "".join(_html_row(row, "<td>", "</td>") for row in rows)
        return f'<table style="border-spacing:14px 4px;font-size:0.9em">\n{heads}{body}</table>'
    tag, style = _TAGS[block.style]
    lead = f"<strong>{_escaped(block.lead)}</strong> " if block.lead else ""
    styled = f' style="{style}"' if style else ""
    return f"<{tag}{styled}>{lead}{_escaped(block.text)}</{tag}>"


def _html_row(cells: Sequence[str], opening: str, closing: str) -> str:
    return "<tr>" + "".join(opening + _escaped(cell) + closing for cell in cells) + "</tr>\n"


def _unmarked(text: str) -> str:
    def escape(mark: re.Match[str]) -> str:
        # A full stop after a number matters only where it would start a list.
        harmless = mark[0] in ".)" and not mark.string[: mark.start()].isdigit()
        return mark[0] if harmless else f"\\{mark[0]}"

    return html.escape(_MARKDOWN_MARKS.sub(escape, clean_line(text)), quote=False)


def _markdown_block(block: Block) -> str:
    if isinstance(block, Grid):
        header, *rows = ([_unmarked(cell) for cell in row] for row in block.rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
    lead = f"**{_unmarked(block.lead)}** " if block.lead else ""
    return _secret_mark(block) + lead + _MARKDOWN.get(block.style, "{}").format(_unmarked(block.text))


def _plain_block(block: Block) -> str:
    if isinstance(block, Grid):
        return "\n".join("  " + " · ".join(filter(None, row)) for row in block.rows)
    gap = {Style.HEADING: "\n", Style.QUOTE: "  ", Style.ASIDE: "  "}.get(block.style, "")
    return gap + _secret_mark(block) + f"{block.lead} {block.text}".strip()


def _secret_mark(block: Text) -> str:
    return "(GM) " if block.style is Style.SECRET else ""
