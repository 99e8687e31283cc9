"""A post for the players' channel, made from the player view and the receipt alone: the report, and perhaps the log."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from hexmarch.engine.log import Voice
from hexmarch.engine.text import clean_line
from hexmarch.engine.views.export import PlayerView
from hexmarch.handouts.discord_text import MESSAGE_LENGTH, escaped, length_of
from hexmarch.handouts.pictures.maps import map_svg
from hexmarch.handouts.pictures.png import to_png
from hexmarch.handouts.report.writing import expedition_report
from hexmarch.web.receipts import Marks, Receipt, line_mark, mark_of, receipt_key

# Escaping can double a line, which must still fit a message along with its heading.
_LINE_LENGTH, _HEADING_LENGTH = 800, 150


class Message(Struct, frozen=True):
    content: str  # As it is sent.
    plain: str  # As it will read.
    marks: Marks
    map_png: bytes | None = None


class Recap(Struct, frozen=True):
    messages: tuple[Message, ...]  # None at all if nothing is new.
    again: bool
    receipt_key: str
    built_on: str | None  # The party's receipt, as it was found...
    receipt: Receipt  # ...and as this recap takes it to be.

    @property
    def in_doubt(self) -> bool:
        """Whether it leaves out a message that may or may not have been posted."""
        return self.receipt.in_doubt != Marks()

    @property
    def preview(self) -> str:
        return "\n\n".join(message.plain for message in self.messages)

    @property
    def map_png(self) -> bytes | None:
        return self.messages[0].map_png if self.messages else None


class _Line(NamedTuple):
    heading: str
    text: str
    small: bool
    mark: str


def build_recap(view: PlayerView, receipt: str | None, *, with_log: bool = False, again: bool = False) -> Recap:
    """As much of the view's news as has not been posted."""
    taken = Receipt.read(receipt).taken(again=again)
    posted = taken.settled().posted
    news = tuple(line_mark(entry) for chapter in view.news.chapters for entry in chapter.entries)
    messages = list(_report(view, news, posted, with_log=with_log))
    if with_log:
        lines = list(_log_lines(view, {*news, *posted.promised}, set(posted.log)))
        messages += map(_message, _grouped(lines))
    return Recap(tuple(messages), again, receipt_key(view.party_name), receipt, taken)


def _report(view: PlayerView, news: tuple[str, ...], posted: Marks, *, with_log: bool) -> Iterator[Message]:
    """Or only the map, if that is all that has changed."""
    svg, told = _map(view), posted.told
    drawn = "" if view.days else mark_of(svg)  # That of a span has only some of the route.
    if new := tuple(mark for mark in news if mark not in told):
        marks = Marks(promised=new) if with_log else Marks(reported=new)
        yield Message(*expedition_report(view), marks.plus(Marks(last_report=news, map=drawn)), to_png(svg))
    elif drawn and posted.map not in ("", drawn):
        said = f"The map, as {view.party_name or 'the party'} knows it on day {view.day}."
        yield Message(escaped(said), said, Marks(map=drawn), to_png(svg))


def _map(view: PlayerView) -> str:
    if view.art is None:
        return map_svg(view)
    from hexmarch.handouts.pictures.own_art import own_art_svg
    from hexmarch.imports.pictures.decoding import MOST_PIXELS, decode

    return own_art_svg(view, decode(view.art.read(), MOST_PIXELS).image, view.art.fit)


def _log_lines(view: PlayerView, wanted: Collection[str], sent: Collection[str]) -> Iterator[_Line]:
    for chapter in view.log:
        new, begun = [], False
        for entry in chapter.entries:
            small = entry.voice is not Voice.STORY
            text = clean_line(f"{entry.topic}: {entry.text}" if small else entry.text)
            for number, piece in enumerate(textwrap.wrap(text, _LINE_LENGTH, break_on_hyphens=False)):
                if (mark := line_mark(entry, number)) in sent:
                    begun = True
                elif line_mark(entry) in wanted:
                    new.append((piece, small, mark))
        heading = clean_line(f"{view.whose}, {view.calendar.in_passing(chapter.day)}")[:_HEADING_LENGTH]
        yield from (_Line(f"{heading} (continued)" if begun else heading, *line) for line in new)


def _written(line: _Line, before: _Line | None, *, plain: bool = False) -> str:
    """A line, after whatever parts it from the one before."""
    text = line.text if plain else escaped(line.text)
    if line.small:
        text = f"  {text}" if plain else f"-# {text}"
    if before and before.heading == line.heading:
        return f"\n{text}"
    heading = line.heading if plain else f"**{escaped(line.heading)}**"
    return ("\n\n" if before else "") + f"{heading}\n{text}"


def _grouped(lines: Sequence[_Line]) -> Iterator[list[_Line]]:
    group: list[_Line] = []
    used = 0
    for line in lines:
        if group and used + length_of(_written(line, group[-1])) > MESSAGE_LENGTH:
            yield group
            group, used = [], 0
        used += length_of(_written(line, group[-1] if group else None))
        group.append(line)
    if group:
        yield group


def _message(lines: Sequence[_Line]) -> Message:
    pairs = list(zip(lines, [None, *lines], strict=False))
    content, plain = ("".join(_written(*pair, plain=plain) for pair in pairs) for plain in (False, True))
    return Message(content, plain, Marks(log=tuple(line.mark for line in lines)))
