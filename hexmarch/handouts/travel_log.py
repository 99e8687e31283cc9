"""The log as a tale. The players' small print has what is worth a mention, and the GM's has every sum and secret."""

from hexmarch.engine.facts import Gathered, SitesFound, Stayed, Walked, WeatherTold
from hexmarch.engine.hexes import Hex
from hexmarch.engine.quantities import so_much
from hexmarch.engine.roster import GOLD, RATIONS, Roster
from hexmarch.engine.text import counted, joined, listed
from hexmarch.engine.views.export import GmView, View
from hexmarch.engine.world import SiteKind
from hexmarch.handouts.asides import all_the_sums, asides
from hexmarch.handouts.document import Block, Document, Style, Text
from hexmarch.handouts.marches import route_in_words
from hexmarch.handouts.narration import Narrator
from hexmarch.handouts.passages import Passage, passages
from hexmarch.handouts.places import at_place
from hexmarch.handouts.tale import without_the_obvious


def travel_log(view: View) -> Document:
    blocks: list[Block] = [Text(joined(_so_far(view), _what_is_left(view)), Style.CAPTION)]
    narrator = Narrator(view)
    for passage in passages(view.log):
        body = [*narrator.tell(passage), *_small_print(view, passage), *_secrets(passage)]
        if body or passage.moves or _skies(passage):
            blocks += [Text(_heading(view, passage), Style.HEADING), *_caption(view, passage), *body]
    if isinstance(view, GmView) and view.pending:
        blocks.append(Text(view.pending, Style.SECRET, "Pending:"))
    title = f"Travel log of {view.party_name}" if view.party_name else "Travel log"
    return Document.of(view, joined(title, view.days.words()), blocks)


def _so_far(view: View) -> str:
    hexes = sum(len(chapter.moves) for chapter in view.log)
    gone = f", with {counted(hexes, 'hex')} behind it" if hexes else ""
    today, who = view.calendar.in_passing(view.day), view.party_name or "the party"
    return f"{view.campaign}. On {today} {who} is {at_place(view, view.at)}{gone}."


def _what_is_left(view: View) -> str:
    party = view.party
    held = [_store(party, supply) for supply in view.sheet.shown(party).held_by(party) if party.present]
    return f"It has {listed(filter(None, held))}." if any(held) else ""


def _store(party: Roster, supply: str) -> str:
    stock = party.stock(supply)
    if supply not in RATIONS:
        return so_much(stock, "gp" if supply == GOLD else supply) if stock else ""
    if days := party.days_left(supply):
        return f"{supply} for {counted(days, 'day')}"
    return f"{stock or 'no'} {supply}"


def _heading(view: View, passage: Passage) -> str:
    first, last = passage.first_day, passage.last_day
    days = f"Days {first} {'and' if last == first + 1 else 'to'} {last}" if last > first else f"Day {first}"
    place = _place(view, passage)
    return f"{days}: {place}" if place else days


def _place(view: View, passage: Passage) -> str:
    """Where it ends, by what the party knew of the place then. A site that is found later renames no day."""
    facts = [entry.fact for entry in without_the_obvious(passage.public)]
    if stayed := [fact.site for fact in facts if isinstance(fact, Stayed) and fact.site]:
        return stayed[-1]
    if not passage.moves:
        return next((fact.sites[0] for fact in facts if isinstance(fact, Gathered) and fact.sites), "")
    end = passage.moves[-1][1]
    names = [name for fact in facts for name in _sites_at(end, fact)]
    sight = view.hexes.get(end)
    if sight is None:
        return min(names, default="")
    towns = {site.name for site in sight.sites if site.kind is SiteKind.SETTLEMENT}
    return min(names, key=lambda name: (name not in towns, name), default=sight.terrain if sight.look else "")


def _sites_at(hex: Hex, fact: object) -> tuple[str, ...]:
    match fact:
        case Walked(end=there, sites=sites) | SitesFound(there, sites) if there == hex:
            return sites
    return ()


def _caption(view: View, passage: Passage) -> list[Text]:
    calendar, first, last = view.calendar, passage.first_day, passage.last_day
    if last > first:
        dates = " to ".join(filter(None, [calendar.date_in_words(first), calendar.date_in_words(last)]))
    else:
        dates = calendar.date_and_moons(first)
    caption = " · ".join(filter(None, [dates, ", ".join(_skies(passage)), route_in_words(passage.moves)]))
    return [Text(caption, Style.CAPTION)] if caption else []


def _skies(passage: Passage) -> list[str]:
    """Each day's last card, for an earlier one was redrawn."""
    by_date = {
        chapter.date: entry.fact.card
        for chapter in passage.chapters
        for entry in chapter.entries
        if isinstance(entry.fact, WeatherTold)
    }
    return list(dict.fromkeys(by_date.values()))


def _small_print(view: View, passage: Passage) -> list[Text]:
    said = all_the_sums(passage.public) if isinstance(view, GmView) else asides(passage.public)
    return [Text(" · ".join(said), Style.ASIDE)] if said else []


def _secrets(passage: Passage) -> list[Text]:
    is_one_day = passage.first_day == passage.last_day
    return [
        Text(entry.text, Style.SECRET, f"{entry.topic}:" if is_one_day else f"{entry.topic}, day {chapter.day}:")
        for chapter in passage.chapters
        for entry in chapter.entries
        if entry.secret
    ]
