"""Whose log and which days, as `--for`, `--since` and `--until` give them."""

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.commands.days import day_gone_by
from hexmarch.engine.views.scope import Days, Scope


def day_given(campaign: Campaign, typed: str | None) -> int | None:
    state = campaign.position.state
    latest = max(party.day for party in state.parties)
    return None if typed is None else day_gone_by(typed, state.world.calendar, latest)


def scope_given(campaign: Campaign, party: str, since: str | None, until: str | None) -> Scope:
    return Scope(party, Days(day_given(campaign, since), day_given(campaign, until)))
