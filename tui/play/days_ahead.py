"""Showing the days that an offer would pass over, before they are played."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from operator import attrgetter

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.commands.decide import decide
from hexmarch.engine.facts import NotesMet
from hexmarch.engine.log import Line, Voice
from hexmarch.engine.play import Play
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.roster import RATIONS
from hexmarch.engine.text import counted, listed
from hexmarch.engine.views.checklist import Offer
from tui.dialogs.texts import definitions
from tui.play.ui import Ui
from tui.shortcuts import Shortcut
from widgets.spans import Span

_Days = list[tuple[Span, Span]]


def preview_days(campaign: Campaign, ui: Ui, offer: Offer, run: Callable[..., None]) -> None:
    days = _days(decide(campaign.position, offer.commands))
    buttons = [Shortcut("enter", "Go", partial(run, *offer.commands))]
    if (other := offer.instead) and _differs(campaign, other, days):
        buttons.append(Shortcut("tab", other.label, partial(preview_days, campaign, ui, other, run)))
    ui.read(offer.label, definitions(days), buttons)


def _differs(campaign: Campaign, other: Offer, days: _Days) -> bool:
    try:
        return _days(decide(campaign.position, other.commands)) != days
    except Refusal:
        return False


def _days(play: Play) -> _Days:
    days = [
        (Span(f"Day {day}", "key"), Span(_in_brief(play, list(lines))))
        for day, lines in groupby(play.lines, attrgetter("day"))
    ]
    party = play.party
    lasting = [
        f"{supply} for {counted(left, 'day')}" for supply in RATIONS if (left := party.days_left(supply)) is not None
    ]
    left_with = f", with {listed(lasting)}" if lasting else ""
    return [
        *(day for day in days if day[1].text),
        (Span("Then", "key"), Span(f"At {play.landmark(party.at)}{left_with}.")),
    ]


def _in_brief(play: Play, lines: Sequence[Line]) -> str:
    """A check is left out, since to see a roll beforehand would let the GM pick and choose."""
    hexes = [play.world.name_of(line.path[-1]) for line in lines if line.path]
    way = [f"By {listed(hexes)}."] if hexes else []
    since_setting_out = lines[next((index for index, line in enumerate(lines) if line.path), 0) :]
    rest = (line for line in since_setting_out if not line.path and not isinstance(line.fact, NotesMet))
    return " ".join([*way, *(line.text for line in rest if line.voice is Voice.STORY or line.secret)])
