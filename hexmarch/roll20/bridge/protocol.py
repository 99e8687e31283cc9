"""All that the extension may say, and all that it is told. The other end is `extension/tab.js`."""

from typing import Annotated

from msgspec import Meta, Struct

VERSION = 1
"""Raise it when a loaded extension would no longer do. It is the path of every request."""

MOST_MARKUP = 100_000
MOST_MESSAGES = 100

Name = Annotated[str, Meta(max_length=64)]
Milliseconds = Annotated[float, Meta(ge=-1e14, le=1e14)]
"""A moment by the browser's clock."""


class Sighting(Struct, frozen=True):
    id: Name
    markup: Annotated[str, Meta(max_length=MOST_MARKUP)]
    speaker: Annotated[str, Meta(max_length=2000)]
    seen: Milliseconds
    found: bool
    """It was in the chat before the extension began to watch."""


class Typing(Struct, frozen=True):
    """What became of a line that was handed over."""

    number: int
    typed: bool


class TabRequest(Struct, frozen=True, forbid_unknown_fields=True):
    run: Name
    """From the last reply. A request without the current one gets only that, so an old request is of no use."""
    page: Name
    """New with each load of the tab."""
    chosen: Milliseconds
    now: Milliseconds
    has_chat: bool
    waits: bool = False
    """Whether to hold the reply until there is a line to type."""
    sightings: Annotated[tuple[Sighting, ...], Meta(max_length=MOST_MESSAGES)] = ()
    typing: Typing | None = None


class Order(Struct, frozen=True):
    number: int
    text: str
    until: float
    """By the browser's clock. A tab that was frozen until after this must not type it."""


class TabReply(Struct, frozen=True):
    run: str
    passed_over: bool = False
    """A tab that was chosen later, in another browser, has the bridge."""
    order: Order | None = None
