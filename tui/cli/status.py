"""`status`: where play stands."""

import json
from contextlib import closing
from pathlib import Path

import click

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.views import status as status_view
from hexmarch.engine.views.checklist import Status
from hexmarch.engine.views.coming import all_timers, when_in_full
from hexmarch.engine.views.condition import condition_of, part_rations
from hexmarch.engine.views.gm_only import gm_only
from tui.campaigns import open_campaign
from tui.cli.arguments import folder_argument
from tui.cli.output import alerts

_MARKS = {Status.DONE: "✓", Status.CURRENT: "▶", Status.TO_COME: " ", Status.SKIPPED: "–"}


@click.command()
@folder_argument
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--hexes", is_flag=True, help="Include every hex.")
def status(folder: Path, as_json: bool, hexes: bool) -> None:
    """Show where play stands, as the GM sees it."""
    with closing(open_campaign(folder)) as campaign:
        if as_json:
            click.echo(json.dumps(status_view.status(campaign.position, with_hexes=hexes), ensure_ascii=False))
        else:
            click.echo("\n".join(_in_words(campaign) + (_hexes(campaign) if hexes else [])))


def _in_words(campaign: Campaign) -> list[str]:
    position = campaign.position
    state, checklist = position.state, position.procedure.checklist(position)
    today = state.world.calendar.name_of(state.party.day)
    headline = [campaign.name, today, position.named(state.party.at), checklist.working]
    lines = [gm_only(" · ".join(filter(None, headline)))]
    if checklist.clock:
        lines.append("  ".join(f"{_MARKS[turn.status]}{turn.title} {turn.summary}".strip() for turn in checklist.clock))
    lines += [
        f"{_MARKS[step.status]} {step.number} {step.title:<12} {step.summary}".rstrip() for step in checklist.steps
    ]
    party, sheet = state.party, position.procedure.sheet.shown(state.party)
    for member in party.members:
        condition = condition_of(position, member)
        stock = [f"{supply} {member.carries(supply)}" for supply in sheet.carried if party.tracks(supply)]
        stock += [f"{supply} {held}" for supply, held in member.pack.items() if held and supply not in sheet.carried]
        about = [*sheet.notes_on(member), *part_rations(member), *stock, *condition.counts, *condition.ailments]
        lines.append(f"{member.name} ({member.presence}): {', '.join(about) or 'well'}")
        if member.note:
            lines.append(f"  Note: {member.note}")
    supplies = [*(supply.name for supply in sheet.stock), *sheet.named_stock(party)]
    totals = (f"{name} {party.stock(name) if party.tracks(name) else 'not tracked'}" for name in supplies)
    lines += [f"In all: {', '.join(totals)}", *alerts(checklist)]
    lines += [f"! Due: {timer.text}" for timer in party.due]
    lines += [f"{when_in_full(position, timer)}: {timer.text}" for timer in all_timers(position)]
    if (offer := checklist.prompt.offers.get("next")) and offer.commands:
        lines.append(f"Next: {'; '.join(offer.commands)}")
    return lines


def _hexes(campaign: Campaign) -> list[str]:
    position = campaign.position
    world = position.world
    return [
        " · ".join([position.named(hex), world.fog_at(hex), *(f"{site.name} ({site.tier})" for site in place.sites)])
        for hex, place in sorted(world.places().items())
    ]
