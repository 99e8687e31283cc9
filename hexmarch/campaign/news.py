"""Which part of a party's log its report tells. Only the players' lines, and what has been posted, decide it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.facts import Died, EncounterMet, PartyFormed, Stayed
from hexmarch.engine.log import Line
from hexmarch.engine.views.chapters import News, chapters_of
from hexmarch.engine.views.export import PlayerView, View, player_view
from hexmarch.engine.views.players.position import known_lines
from hexmarch.engine.views.scope import Scope
from hexmarch.handouts.report.happenings import entries_of, happenings
from hexmarch.web.receipts import Marks, Receipt, id_in, line_mark, receipt_key


class UntoldEncounter(NamedTuple):
    day: int
    line: int  # The number of the one that says only that there was an encounter.
    row: str  # As the GM read it.


def view_with_news(campaign: Campaign, scope: Scope, *, again: bool = False) -> PlayerView:
    """`again` takes a post that is in doubt as lost."""
    position, whole = campaign.logbook.extract(scope)
    view = player_view(position, campaign.name, whole, campaign.picture_bytes, scope.days)
    lines = known_lines(whole)
    if not scope.days:
        posted = Receipt.read(campaign.receipt(receipt_key(view.party_name))).taken(again=again).settled().posted
        lines = _since_the_last_post(lines, posted) or _latest_night(
            lines, campaign.logbook.nights(position.party.name)
        )
    marches = [line for line in lines if line.path]
    parties = [campaign.logbook.party_after(march) for march in (*marches[:1], *marches[-1:])] or [position.party]
    went = [member.name for party in parties for member in party.present]
    return replace(view, news=News(chapters_of(lines), _with_those_lost(went, lines)))


def untold_encounters(campaign: Campaign, scope: Scope, view: View) -> list[UntoldEncounter]:
    """For the GM alone: those of the view's report that it cannot name."""
    entries = entries_of(view)
    ids = {entries[one.order][1].id for one in happenings(view) if one.fact == EncounterMet("")}
    if not ids:
        return []
    return [
        UntoldEncounter(met.day, met.number, before.text if _is_the_row_of(met, before) else "")
        for before, met in pairwise(campaign.logbook.extract(scope).lines)
        if met.id in ids and not met.secret
    ]


def _is_the_row_of(met: Line, before: Line) -> bool:
    return before.secret and before.topic == met.topic and before.fact is None


def _since_the_last_post(lines: Sequence[Line], posted: Marks) -> list[Line]:
    """With nothing new, what that post told. What came before the first post is not news."""
    told = posted.told
    ids = set(map(id_in, told))
    places = [place for place, line in enumerate(lines) if line.id in ids]
    if not places:
        return []
    latest = lines[places[-1]].number
    # A struck line is never posted, but its move is drawn.
    new = [
        line for line in lines[places[0] :] if (line.number > latest if line.struck else line_mark(line) not in told)
    ]
    if any(not line.struck for line in new):
        return new
    last_report = set(map(id_in, posted.last_report))
    return [line for line in lines if line.id in last_report]


def _latest_night(lines: Sequence[Line], beginnings: Sequence[int]) -> list[Line]:
    """A word added next morning, or prep for next week, is no night of its own."""
    played = [line.number for line in lines if line.path or isinstance(line.fact, EncounterMet | Stayed)]
    if not played:
        return list(lines)
    first = next((number for number in beginnings if number <= played[-1]), 0)
    return [line for line in lines if line.number >= first or first <= played[0]]


def _with_those_lost(went: Sequence[str], lines: Sequence[Line]) -> tuple[str, ...]:
    """Those who set out went too, though they did not come back."""
    facts = [line.fact for line in lines if not line.struck]
    formed = [fact.members for fact in facts if isinstance(fact, PartyFormed)]
    dead = [name for fact in facts if isinstance(fact, Died) for name in fact.who]
    return tuple(dict.fromkeys([*(formed[-1] if formed else ()), *went, *dead]))
