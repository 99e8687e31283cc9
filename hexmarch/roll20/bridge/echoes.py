"""Telling whether a chat message is what Roll20 made of a line that we typed."""

import html
import re

_NOT_SHOWN = re.compile(
    r"""^/w\s+(?:"[^"]*"|\S+) | ^/\w+      # the command, and whom a whisper is to
    | [&@%?]\{[^{}]*\}                     # the template's name, and whatever Roll20 fills in
    | \{\{name= | %NEWLINE%
    | \[\[.*?\]\]                          # an inline roll
    | \[[^\[\]]*\]\(https?:[^()]*\)        # a link, which may be drawn as a picture
    | (?<=\])\([^()]*\)                    # what a button does
    """,
    re.VERBOSE,
)
_TAG = re.compile(r"<[^<>]*>")
_WORD = re.compile(r"[^\W_]+")


def shown_words(markup: str) -> list[str]:
    return _words(_TAG.sub(" ", markup))


def typed_words(line: str) -> list[str]:
    return _words(_NOT_SHOWN.sub(" ", line))


def is_echo(typed: list[str], shown: list[str]) -> bool:
    """Roll20 adds words, such as the speaker and the dice, but keeps ours in their order."""
    remaining = iter(shown)
    return bool(typed) and all(word in remaining for word in typed)


def _words(text: str) -> list[str]:
    # `unescape` fails on a reference with thousands of digits.
    return _WORD.findall(html.unescape(re.sub(r"&#\d{10,}", " ", text)).casefold())
