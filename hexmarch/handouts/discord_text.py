"""Text as Discord reads it and counts it."""

import re

MESSAGE_LENGTH = 2000
# Marks that count anywhere; those that start a list; and the colon of a link or an emoji.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|:(?=/|[\w+-]{1,40}:)")
_NUMBERED = re.compile(r"^([0-9]+)([.)])(?= |$)")


def escaped(text: str) -> str:
    """One line that Discord shows as it was typed. A space of no width keeps each @ from naming anyone."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text)).replace("@", "@\u200b")


def length_of(text: str) -> int:
    """In UTF-16, the stricter way to count: most emoji are two."""
    return len(text.encode("utf-16-le")) // 2
