"""Log lines in brief, in the order that things happened, for a chat card or a handout's small print."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from hexmarch.engine.facts import CheckMade, CountChanged, ReadOut, SitesFound, SitesSighted, Walked
from hexmarch.engine.log import Voice, leading_hour
from hexmarch.engine.text import joined, listed
from hexmarch.engine.views.chapters import Entry


def in_runs(entries: Iterable[Entry]) -> list[tuple[str, list[str]]]:
    """Each run of a topic, under its label."""
    return [(label, _in_brief(list(run))) for label, run in groupby(entries, key=lambda entry: entry.label)]


def in_rows(entries: Sequence[Entry]) -> list[tuple[str, list[str]]]:
    """A row to each turn in a game that has them, and otherwise to each run of a topic."""
    if not all(entry.time for entry in entries):
        return in_runs(_with_the_march(entries))
    turns = groupby(entries, key=lambda entry: entry.time)
    return [(str(time), list(_of_a_turn(turn))) for time, turn in turns]


def _of_a_turn(entries: Iterable[Entry]) -> Iterator[str]:
    for label, run in groupby(map(_without_its_hour, entries), key=lambda entry: entry.label):
        some = list(run)
        needs_its_topic = some[0].secret or some[0].voice is Voice.CHECK
        yield from (f"{label}: {text}" if needs_its_topic else text for text in _in_brief(some))


def _without_its_hour(entry: Entry) -> Entry:
    hour = leading_hour(entry.story, entry.time)
    return replace(entry, text=entry.text.removeprefix(f"{hour} ") if hour else entry.text, time=None)


def _with_the_march(entries: Iterable[Entry]) -> list[Entry]:
    """What is seen on the way stays in the march's row, which it would otherwise cut in pieces."""
    kept: list[Entry] = []
    march = None
    for entry in entries:
        if march and isinstance(entry.fact, SitesFound | SitesSighted | ReadOut):
            kept.append(replace(entry, topic=march.topic))
        else:
            kept.append(entry)
            march = entry if isinstance(entry.fact, Walked) else None
    return kept


def _in_brief(entries: Sequence[Entry]) -> list[str]:
    shifts = [entry.fact for entry in entries if isinstance(entry.fact, CheckMade) and entry.fact.shift]
    if len(shifts) == len(entries) > 1 and not any(check.outcome for check in shifts):
        return [", ".join(f"{check.who} {check.total}" for check in shifts) + "."]
    runs: list[list[Entry]] = []
    for entry in entries:
        if runs and _carries_on(runs[-1][-1], entry):
            runs[-1].append(entry)
        else:
            runs.append([entry])
    return [_said_once(run) for run in runs]


def _carries_on(before: Entry, entry: Entry) -> bool:
    """The next step of a march does, and so does the same change to another member."""
    first, second = before.fact, entry.fact
    if isinstance(first, Walked) and isinstance(second, Walked):
        return first.end == second.start
    if isinstance(first, CountChanged) and isinstance(second, CountChanged):
        return bool(first.who and second.who) and replace(first, who=second.who) == second
    return False


def _said_once(run: Sequence[Entry]) -> str:
    first, facts = run[0], [entry.fact for entry in run]
    match first.fact:
        case Walked():
            return _path([fact for fact in facts if isinstance(fact, Walked)])
        case CountChanged() as change:
            who = listed(fact.who for fact in facts if isinstance(fact, CountChanged))
            return replace(change, who=who).words()
        case CheckMade() as check:
            return replace(check, working="").words()
    return first.text


def _path(steps: Sequence[Walked]) -> str:
    *before, last = steps
    stops = [_with_sites(step.called or str(step.end), step) for step in before]
    start = (last.called and steps[0].start.lettered) or str(steps[0].start)
    end = joined(last.called or str(last.end), last.terrain)
    return " → ".join([start, *stops, _with_sites(end, last)]) + "."


def _with_sites(place: str, step: Walked) -> str:
    return f"{place} ({listed(step.sites)})" if step.sites else place
