"""The rules in force at this table. The GM's copy labels each with its source, and the players' says it all once."""

from collections.abc import Iterator, Sequence

from hexmarch.engine.procedures.base import Article
from hexmarch.engine.rules import Source
from hexmarch.engine.text import listed
from hexmarch.engine.views.export import GmView, View
from hexmarch.handouts.document import Block, Document, Grid, Style, Text

_OUR_FILLER = "Hexmarch filler covers a gap in the rules, and is not official."
_NOT_THE_TEXT = {
    "These are this table's own rulings, and not the rule text": (Source.FILLER, Source.HOUSE),
    "These come from the base game": (Source.BASE,),
}


def rules_reference(view: View) -> Document:
    caption = Text(f"{view.game}, as played in {view.campaign}", Style.CAPTION)
    blocks = _for_the_gm(view) if isinstance(view, GmView) else _for_the_players(view)
    return Document.of(view, "Travel rules", [caption, *blocks])


def _for_the_gm(view: View) -> Iterator[Block]:
    for article in view.reference:
        yield Text(article.title, Style.HEADING)
        yield Text(article.labelled_text)
        yield Text(f"Source: {article.source.label}.", Style.ASIDE)  # Above the table, whose rows may have their own.
        if article.table:
            yield Grid(article.labelled_table)
    yield Text("Credits", Style.HEADING)
    yield Text(f"{view.credit} {_OUR_FILLER}", Style.ASIDE)


def _for_the_players(view: View) -> Iterator[Block]:
    words = _terrain_words(view)
    articles = [_in_the_gms_words(article, words) for article in view.reference]
    for article in articles:
        yield Text(article.title, Style.HEADING)
        yield Text(article.text)
        if article.table:
            yield Grid(article.table)
    yield Text("Where these rules come from", Style.HEADING)
    for opening, sources in _NOT_THE_TEXT.items():
        if named := [name for article in articles if (name := _what_is_from(article, sources))]:
            yield Text(f"{opening}: {'; '.join(named)}.")
    yield Text(view.credit, Style.ASIDE)


def _terrain_words(view: View) -> dict[str, str]:
    """By our name for a terrain, what the hexes of it that the players have seen are called."""
    words: dict[str, set[str]] = {}
    for sight in view.hexes.values():
        words.setdefault(sight.rated_as, set()).add(sight.terrain)
    return {name: " or ".join(sorted(called)) for name, called in words.items()}


def _in_the_gms_words(article: Article, words: dict[str, str]) -> Article:
    table = [(words.get(first, first), *rest) for first, *rest in article.table]
    return article._replace(table=table, parts={words.get(part, part): one for part, one in article.parts.items()})


def _what_is_from(article: Article, sources: Sequence[Source]) -> str:
    """The whole of it, by its title, or else some of its parts."""
    if article.source in sources:
        return article.title
    parts = [part for part, source in article.parts.items() if source in sources]
    return f"{article.title} (only for {listed(parts)})" if parts else ""
