"""What can be done with what the dead were carrying."""

from collections.abc import Iterable

from hexmarch.engine.commands.words import quote
from hexmarch.engine.facts import Died
from hexmarch.engine.log import Line
from hexmarch.engine.quantities import goods_in_words, total
from hexmarch.engine.roster import Roster
from hexmarch.engine.text import listed
from hexmarch.engine.views.checklist import Offer


def pack_offer(party: Roster, news: Iterable[Line]) -> Offer | None:
    """For those whose death is in the news, if they left anything."""
    names = [name for line in news if isinstance(line.fact, Died) for name in line.fact.who]
    dead = [member for member in party.members if member.name in names and any(member.pack.values())]
    if not (dead and party.present):
        return None

    def to(label: str, taker: str, detail: str = "") -> Offer:
        return Offer(label, tuple(f"hand-over {quote(member.name)} {taker}" for member in dead), detail=detail)

    left = {supply: total(*(member.carries(supply) for member in dead)) for supply in party.pool}
    goods = goods_in_words(left)
    choices = (
        to("Share it out", "all", goods),
        to("To the pool", "pool"),
        *(to(f"To {member.name}", quote(member.name)) for member in party.present),
    )
    return Offer(f"What {listed(member.name for member in dead)} carried", choices=choices)
