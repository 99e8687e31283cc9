"""Questions that change nothing."""

from hexmarch.engine.commands.arguments import text
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands
from hexmarch.engine.play import Answer, Play
from hexmarch.engine.procedures.base import Article
from hexmarch.engine.refusals import NotUnderstood

commands = Commands("Look-ups")


def _index(position: AnyPosition) -> dict[str, Article]:
    articles = position.procedure.reference(position)
    return {word.casefold(): article for article in articles for word in (article.title, *article.words)}


@commands.add("rule", Arg("WORD", text("WORD").read, _index), changes_nothing=True)
def rule(play: Play, word: str) -> None:
    """Look up a rule, with this campaign's numbers and its source."""
    index, asked = _index(play), word.casefold()
    if not index:
        raise NotUnderstood(f"{play.rules.title} has no rules to look up.")
    near = [article for key, article in index.items() if key.startswith(asked) or asked.startswith(key)]
    near += [article for article in index.values() if asked in article.text.casefold()]
    article = index.get(asked) or next(iter(near), None)
    if article is None:
        titles = ", ".join(dict.fromkeys(article.title for article in index.values()))
        raise NotUnderstood(f'No rule speaks of "{word[:60]}". Choose from: {titles}.')
    said, table = (article.text, article.table) if play.for_players else (article.labelled_text, article.labelled_table)
    entries = [(first, ", ".join(rest)) for first, *rest in table[1:]]
    rows = [("Rule", said), *entries, *play.source_rows(article.source)]
    play.answers.append(Answer(article.title, rows))
