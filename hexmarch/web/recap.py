"""The recap for the players' channel, made from the player view and the receipt alone."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from hexmarch.engine.log import Voice
from hexmarch.engine.roster import RATIONS, Member, Presence
from hexmarch.engine.text import clean_line, counted
from hexmarch.engine.views.export import PlayerView
from hexmarch.handouts.hex_sheet import whereabouts
from hexmarch.handouts.pictures.maps import map_svg
from hexmarch.handouts.pictures.png import to_png
from hexmarch.web.receipts import UNKNOWN_ACCOUNT, Marks, Receipt, line_mark, mark_of, party_mark, receipt_key

MESSAGE_LENGTH = 2000
# Escaping can double a line, which must still fit a message along with its heading.
_LINE_LENGTH, _NAME_LENGTH = 800, 80
# Marks that count anywhere; those that start a list; and the colon of a link or an emoji.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|:(?=/|[\w+-]{1,40}:)")
_NUMBERED = re.compile(r"^([0-9]+)([.)])(?= |$)")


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
        return self.messages[-1].map_png if self.messages else None


class _Line(NamedTuple):
    heading: str
    text: str
    small: bool
    marks: Marks


def build_recap(view: PlayerView, receipt: str | None, *, again: bool = False) -> Recap:
    """What is new since the last post. `again` takes a message in doubt as lost, and a dead webhook as alive."""
    taken = Receipt(Receipt.read(receipt).posted) if again else Receipt.read(receipt)
    posted, svg = taken.settled().posted, _map(view)
    lines = list(_log_lines(view, posted))
    if lines or UNKNOWN_ACCOUNT not in posted.party:
        lines += _party_lines(view, svg, posted)
    groups = list(_grouped(lines))
    shows_map = bool(lines and lines[-1].marks.party)
    messages = (_message(group, to_png(svg) if shows_map and group is groups[-1] else None) for group in groups)
    return Recap(tuple(messages), again, receipt_key(view.party_name), receipt, taken)


def _map(view: PlayerView) -> str:
    if view.art is None:
        return map_svg(view)
    from hexmarch.handouts.pictures.own_art import own_art_svg
    from hexmarch.imports.pictures.decoding import MOST_PIXELS, decode

    return own_art_svg(view, decode(view.art.read(), MOST_PIXELS).image, view.art.fit)


def escaped(text: str) -> str:
    """One line that Discord shows as it was typed. A space of no width keeps each @ from naming anyone."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text)).replace("@", "@\u200b")


def _pieces(text: str) -> list[str]:
    return textwrap.wrap(clean_line(text), _LINE_LENGTH, break_on_hyphens=False)


def _log_lines(view: PlayerView, posted: Marks) -> Iterator[_Line]:
    sent = set(posted.log)
    for chapter in view.log:
        new, begun = [], False
        for entry in chapter.entries:
            small = entry.voice is not Voice.STORY
            for number, piece in enumerate(_pieces(f"{entry.topic}: {entry.text}" if small else entry.text)):
                mark = line_mark(entry, number)
                if mark in sent:
                    begun = True
                else:
                    new.append((piece, small, Marks(log=(mark,))))
        heading = f"{_name(view)}, {view.calendar.in_passing(chapter.day)}{' (continued)' if begun else ''}"
        yield from (_Line(heading, *line) for line in new)


def _name(view: PlayerView) -> str:
    return clean_line(view.whose)[:_NAME_LENGTH]


def _party_lines(view: PlayerView, svg: str, posted: Marks) -> Iterator[_Line]:
    party = view.party
    stores = [
        f"{supply} {party.stock(supply)}"
        + (f" ({counted(days, 'day')})" if supply in RATIONS and (days := party.days_left(supply)) is not None else "")
        for supply in view.sheet.shown(party).held_by(party)
    ]
    said = [
        f"At {whereabouts(view, view.at)}.",
        *(_how_they_are(view, member) for member in party.living),
        f"Supplies: {', '.join(stores)}." if stores else "",
        "The map, as the party knows it:",
    ]
    pieces = [piece for text in said for piece in _pieces(text)]
    # Any change to the log, the party or the map calls for a fresh account.
    log = [line_mark(entry, 0) for chapter in view.log for entry in chapter.entries]
    account = mark_of(log, view.day, pieces, svg)
    for number, piece in enumerate(pieces):
        if (mark := party_mark(account, number)) not in posted.party:
            heading = f"{view.party_name or 'The party'} on {view.calendar.in_passing(view.day)}"
            yield _Line(heading, piece, False, Marks(party=(mark,)))


def _how_they_are(view: PlayerView, member: Member) -> str:
    notes = [
        "away" if member.presence is Presence.AWAY else "",
        *view.conditions[member.name].counts,
        *view.conditions[member.name].ailments,
    ]
    return f"{member.name}: {', '.join(filter(None, notes)) or 'well'}."


def _written(line: _Line, before: _Line | None, *, plain: bool = False) -> str:
    """A line, after whatever parts it from the one before."""
    text = line.text if plain else escaped(line.text)
    if line.small:
        text = f"  {text}" if plain else f"-# {text}"
    if before and before.heading == line.heading:
        return f"\n{text}"
    heading = line.heading if plain else f"**{escaped(line.heading)}**"
    return ("\n\n" if before else "") + f"{heading}\n{text}"


def _length(text: str) -> int:
    """In UTF-16, the stricter way to count: most emoji are two."""
    return len(text.encode("utf-16-le")) // 2


def _grouped(lines: Sequence[_Line]) -> Iterator[list[_Line]]:
    group: list[_Line] = []
    used = 0
    for line in lines:
        if group and used + _length(_written(line, group[-1])) > MESSAGE_LENGTH:
            yield group
            group, used = [], 0
        used += _length(_written(line, group[-1] if group else None))
        group.append(line)
    if group:
        yield group


def _message(lines: Sequence[_Line], map_png: bytes | None) -> Message:
    pairs = list(zip(lines, [None, *lines], strict=False))
    marks = Marks()
    for line in lines:
        marks = marks.plus(line.marks)
    content, plain = ("".join(_written(*pair, plain=plain) for pair in pairs) for plain in (False, True))
    return Message(content, plain, marks, map_png)
