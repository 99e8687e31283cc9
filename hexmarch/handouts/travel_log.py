"""The log as a tale: each day's story in paragraphs, with its sums small and underneath."""

from collections.abc import Iterable, Sequence

from hexmarch.engine.facts import (
    WeatherTold,
)
from hexmarch.engine.text import counted, joined
from hexmarch.engine.views.chapters import Chapter, Entry
from hexmarch.engine.views.export import GmView, View
from hexmarch.handouts.document import Block, Document, Style, Text
from hexmarch.handouts.hex_sheet import landmark, whereabouts
from hexmarch.handouts.marches import route_in_words
from hexmarch.handouts.narration import narrate, small_print
from hexmarch.handouts.summaries import by_topic


def travel_log(view: View) -> Document:
    blocks: list[Block] = [Text(_so_far(view, view.log), Style.CAPTION)]
    for chapter in view.log:
        blocks += _day(view, chapter)
    if isinstance(view, GmView) and view.pending:
        blocks.append(Text(view.pending, Style.SECRET, "Pending:"))
    title = f"Travel log of {view.party_name}" if view.party_name else "Travel log"
    return Document.of(view, joined(title, view.days.words()), blocks)


def _so_far(view: View, chapters: Sequence[Chapter]) -> str:
    hexes = sum(len(chapter.moves) for chapter in chapters)
    gone = f", with {counted(hexes, 'hex')} behind it" if hexes else ""
    today = view.calendar.in_passing(view.day)
    return f"{view.campaign}. On {today} the party has reached {whereabouts(view, view.at)}{gone}."


def _day(view: View, chapter: Chapter) -> list[Text]:
    reached = landmark(view, chapter.moves[-1][1]) if chapter.moves else ""
    day = view.calendar.name_of(chapter.day)
    blocks = [Text(f"{day}: {reached}" if reached else day, Style.HEADING)]
    if caption := " · ".join(filter(None, [_sky(chapter), route_in_words(chapter.moves)])):
        blocks.append(Text(caption, Style.CAPTION))
    public = [entry for entry in chapter.entries if not entry.secret]
    blocks += narrate(public, view.layout)
    if sums := _sums(small_print(public)):
        blocks.append(Text(sums, Style.ASIDE))
    return blocks + [Text(entry.text, Style.SECRET, f"{entry.topic}:") for entry in chapter.entries if entry.secret]


def _sky(chapter: Chapter) -> str:
    cards = [entry.fact.card for entry in chapter.entries if isinstance(entry.fact, WeatherTold)]
    return cards[-1] if cards else ""


def _sums(entries: Iterable[Entry]) -> str:
    return " · ".join(f"{topic} — {' '.join(texts)}" for topic, texts in by_topic(entries).items())
