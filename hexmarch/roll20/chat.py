"""Lines to paste into Roll20's chat. Whatever is made from the GM's view is whispered."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from hexmarch.engine.calendar import DayDetail
from hexmarch.engine.commands.words import Words
from hexmarch.engine.facts import (
    CheckMade,
    ReadOut,
    Walked,
    WeatherTold,
)
from hexmarch.engine.log import Obvious, Voice
from hexmarch.engine.play import Answer
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.views.chapters import Chapter, Entry
from hexmarch.engine.views.checklist import Call, RollMode
from hexmarch.engine.views.export import GmView, View
from hexmarch.handouts.marches import route_in_words
from hexmarch.handouts.summaries import in_rows
from hexmarch.handouts.tale import named_before_described, without_the_obvious
from hexmarch.handouts.weather_sheet import deck_in_words
from hexmarch.roll20.macros import D20
from hexmarch.roll20.names import distinct
from hexmarch.roll20.sheet_line import sheet_skills
from hexmarch.roll20.template import NEWLINE, button, card, inert, lines

_REPEATS = ("", ", later", ", later still")


def day_summary(view: View, day: int | None = None) -> str:
    """Of that day, or of each day of the view's span, or else of the latest."""
    if day is None and view.days:
        days = dict.fromkeys(chapter.day for chapter in view.log if chapter.entries)
        if not days:
            raise Impossible(f"The log has nothing {view.days.words()}.")
        return "\n".join(day_summary(view, one) for one in days)
    chapter = _latest(view) if day is None else _last_told(view, day)
    if chapter is None:
        raise Impossible(f"The log has nothing for day {day}.")
    told = in_rows(_checks_in_order(_worth_saying(chapter.entries), list(view.checks)))
    keys = _unlike([key for key, _ in told])
    rows = [(key, lines(texts)) for key, (_, texts) in zip(keys, told, strict=True)]
    if len(chapter.moves) > sum(isinstance(entry.fact, Walked) for entry in chapter.entries):
        rows.append(("Route", inert(route_in_words(chapter.moves))))  # The lines do not give all of it.
    if isinstance(view, GmView) and view.pending and day is None:
        rows.append(("Pending", inert(view.pending)))
    return _card(view, f"{view.whose}: {view.calendar.name_of(chapter.day)}", rows)


def step_topics(view: View) -> list[str]:
    """The latest day's topics, the newest first."""
    return list(dict.fromkeys(entry.topic for entry in reversed(_latest(view).entries)))


def step_result(view: View, topic: str = "") -> str:
    """The latest step; or, given a topic or the start of one, its lines on the last day that had any."""
    chapter = _latest(view)
    if not topic.strip():
        return _card(view, _briefly(view, chapter.day), _rows(_last_step(chapter.entries)))
    last_seen = {entry.topic: (entry.topic, one) for one in view.log for entry in one.entries}
    topic, chapter = Words(topic, view.at).take_name("step", last_seen)
    return _card(view, _briefly(view, chapter.day), _rows(entry for entry in chapter.entries if entry.topic == topic))


def call_for_rolls(view: View) -> str:
    if not view.calls:
        raise Impossible("No rolls are due from the players now.")
    rows = [(call.title, _asking(view, call)) for call in view.calls]
    day = _briefly(view, view.day)
    return _card(view, f"{view.party_name}, {day}: your rolls" if view.party_name else f"{day}: your rolls", rows)


def deck_card(view: View) -> str:
    rows = [(key, inert(text)) for key, text in deck_in_words(view)]
    return _card(view, f"{_briefly(view, view.day)}: the weather", rows)


def answer_card(answer: Answer, *, whisper: bool) -> str:
    return card(answer.title, [(key, lines(text.splitlines())) for key, text in answer.rows], whisper=whisper)


def entry_card(topic: str, text: str, *, whisper: bool) -> str:
    return card("Travel log", [(topic, inert(text))], whisper=whisper)


def _briefly(view: View, day: int) -> str:
    return view.calendar.name_of(day, DayDetail.DATE)


def _card(view: View, title: str, rows: Sequence[tuple[str, str]]) -> str:
    return card(title, rows, whisper=isinstance(view, GmView))


def _latest(view: View) -> Chapter:
    return _last_told(view, None) or Chapter(0, view.day)


def _last_told(view: View, day: int | None) -> Chapter | None:
    """The last day with any line, of those with this number. It is whole, though it had another number for a while."""
    last = next((one for one in reversed(view.log) if one.entries and day in (None, one.day)), None)
    if last is None:
        return None
    parts = [one for one in view.log if (one.date, one.day) == (last.date, last.day)]
    entries = tuple(entry for part in parts for entry in part.entries)
    return Chapter(last.date, last.day, entries, tuple(move for part in parts for move in part.moves))


def _worth_saying(entries: Sequence[Entry]) -> list[Entry]:
    """The pane is narrow: only the latest description is repeated, and a march is told by its steps."""
    described = [entry for entry in entries if isinstance(entry.fact, ReadOut)]
    redrawn = [entry for entry in entries if isinstance(entry.fact, WeatherTold)][:-1]
    return [
        entry
        for entry in named_before_described(without_the_obvious(entries))
        if entry not in (*described[:-1], *redrawn) and entry.story.obvious is not Obvious.BEFORE_A_STEP
    ]


def _checks_in_order(entries: Sequence[Entry], titles: Sequence[str]) -> list[Entry]:
    """Those that are rolled together come in as the players click. One with a secret DC stays where it is."""

    def is_rolled_with_others(entry: Entry) -> bool:
        return isinstance(entry.fact, CheckMade) and entry.fact.dc is not None and entry.topic in titles

    ordered: list[Entry] = []
    for are_checks, run in groupby(entries, key=is_rolled_with_others):
        some = list(run)
        if are_checks:
            some.sort(key=lambda entry: titles.index(entry.topic))
        ordered += some
    return ordered


def _unlike(keys: Sequence[str]) -> list[str]:
    """Roll20 shows only one row of each name."""
    worded = (key + _REPEATS[min(keys[:place].count(key), len(_REPEATS) - 1)] for place, key in enumerate(keys))
    return distinct(worded, "{} ({})")


def _rows(entries: Iterable[Entry]) -> list[tuple[str, str]]:
    """A row for each run of one topic, word for word."""
    runs = groupby(entries, key=lambda entry: entry.label)
    return [(key, lines(entry.text for entry in run)) for key, run in runs]


def _last_step(entries: Sequence[Entry]) -> Sequence[Entry]:
    """The last topic's run, or the checks rolled together, with the book-keeping that followed."""
    start = len(entries) - 1
    while start > 0 and entries[start].voice is Voice.LEDGER and not entries[start].secret:
        start -= 1
    while start > 0 and _together(entries[start - 1], entries[start]):
        start -= 1
    return entries[start:]


def _together(first: Entry, second: Entry) -> bool:
    rolled = all(entry.voice is Voice.CHECK and not isinstance(entry.fact, WeatherTold) for entry in (first, second))
    return rolled or first.topic == second.topic


def _asking(view: View, call: Call) -> str:
    terms = [call.skill.capitalize() or call.dice]
    if call.mode is not RollMode.NORMAL:
        terms.append(f"with {call.mode}")
    if call.dc is not None:
        terms.append(f"against DC {call.dc}")
    dice = f"{D20[call.mode]}{call.bonus:+}" if call.skill else call.dice
    # The title rides along with the roll, so that a paste of the chat finds its check.
    buttons = [button(f"Roll {dice}", f"/r {dice} {call.title}")]
    if call.skill in sheet_skills(view.sheet):
        buttons.append(button("Use my token", f"%{{selected|{call.skill}}}"))
    return inert(f"{call.who or 'Anyone'}: {' '.join(terms)}") + NEWLINE + " ".join(buttons)
