"""The small print under a passage of the travel log: what a player would want to know, or all the sums for the GM."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexmarch.engine.facts import CheckMade, CountChanged, DiceRolled
from hexmarch.engine.log import Voice
from hexmarch.engine.quantities import Quantity, total
from hexmarch.engine.text import capitalised, listed
from hexmarch.engine.views.chapters import Entry
from hexmarch.handouts.summaries import in_runs

_NOTABLE_MARGIN = 10


def asides(entries: Sequence[Entry]) -> list[str]:
    return [*filter(None, map(_aside, entries)), *_changes(entry.fact for entry in entries)]


def all_the_sums(entries: Iterable[Entry]) -> list[str]:
    sums = []
    for entry in entries:
        if entry.story.small_print:
            sums.append(replace(entry, text=entry.story.small_print, fact=None))
        elif entry.voice is not Voice.STORY:
            sums.append(entry)
    return [f"{topic} — {' '.join(texts)}" for topic, texts in in_runs(sums)]


def _aside(entry: Entry) -> str:
    match entry.fact:
        case CheckMade(who, rolled, dc=int(dc)) if abs(rolled - dc) >= _NOTABLE_MARGIN:
            return f"{entry.topic}: {who} rolled {rolled} against DC {dc}"
        case DiceRolled():
            return f"Rolled {entry.text}"
        case CountChanged(what, after=0, who="", why=why) if why:
            return f"No {what} left"
    return entry.text if entry.amended and entry.voice is not Voice.STORY else entry.story.aside


def _changes(facts: Iterable[object]) -> list[str]:
    """What each holder has gained or lost in all. Those who fared alike are named together."""
    net: dict[tuple[str, str], Quantity] = {}
    for fact in facts:
        if isinstance(fact, CountChanged) and fact.who:
            key = (fact.member, fact.what)
            net[key] = total(net.get(key, 0), fact.after, -fact.before)
    alike: dict[tuple[str, bool], list[str]] = {}
    for (holder, what), change in net.items():
        if change:
            alike.setdefault((f"{what} {'+' if change > 0 else '−'}{abs(change)}", bool(holder)), []).append(holder)
    return [f"{listed(who)}: {said}" if named else capitalised(said) for (said, named), who in alike.items()]
