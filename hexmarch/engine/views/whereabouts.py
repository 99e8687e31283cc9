"""Where and when a party is, and how it stands, for the roster screen."""

from typing import NamedTuple

from hexmarch.engine.calendar import DayDetail
from hexmarch.engine.play import Position
from hexmarch.engine.quantities import goods_in_words
from hexmarch.engine.roster import RATIONS, Kind, Member, Presence
from hexmarch.engine.text import counted, listed
from hexmarch.engine.views.checklist import Row, Status
from hexmarch.engine.views.condition import condition_of


class Whereabouts(NamedTuple):
    where: str
    when: str
    step: str  # The one that it was left at.
    rows: list[Row]  # Its stores, its goal and whatever is waiting for it.


def whereabouts(position: Position) -> Whereabouts:
    """Of the party in play."""
    party, checklist = position.party, position.procedure.checklist(position)
    day, time = position.world.calendar.name_of(party.day, DayDetail.DATE), position.procedure.time_of_day(position)
    pool = goods_in_words(party.pool)
    lasting = (f"{supply} for {counted(days, 'day')}" for supply in RATIONS if (days := party.days_left(supply)))
    rows = [
        Row("Pool", pool or "empty"),
        Row("In all", listed(lasting)),
        Row("Goal", position.landmark(party.goal) if party.goal else ""),
        *checklist.alerts,
    ]
    return Whereabouts(
        where=position.landmark(party.at),
        when=f"{day}, {time}" if time else day,
        step=next((step.title for step in checklist.steps if step.status is Status.CURRENT), ""),
        rows=[row for row in rows if row.text],
    )


def standing(position: Position, member: Member) -> str:
    """In a few words: what sort of member they are, whether they are here, and what ails them."""
    kind = "" if member.kind is Kind.CHARACTER else member.kind
    presence = "" if member.presence is Presence.ACTIVE else member.presence
    return ", ".join(filter(None, [kind, presence, *condition_of(position, member).ailments]))
