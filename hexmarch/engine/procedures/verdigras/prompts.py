"""What each key does at each step of a Verdigras day."""

from math import ceil

from msgspec.structs import replace

from hexmarch.engine import weather
from hexmarch.engine.commands.words import quote
from hexmarch.engine.hexes import Hex
from hexmarch.engine.procedures.verdigras import day_so_far, night, open_checks, privation, roles, uneventful
from hexmarch.engine.procedures.verdigras.day import DayStage, Duty, Plan, TravelAction, VerdigrasPosition
from hexmarch.engine.procedures.verdigras.encounter_roll import CALLED, tables_today
from hexmarch.engine.text import counted
from hexmarch.engine.views.checklist import Call, Offer, OpenCheck, Prompt
from hexmarch.engine.views.common_prompts import (
    SAY_WHAT_THEY_MEET,
    card_choices,
    moves_from,
    onward,
    pause_for_encounter,
    run,
    standing_offers,
    unhinted,
)
from hexmarch.engine.world import SiteKind


def prompt(position: VerdigrasPosition, duties: list[Duty]) -> tuple[DayStage, Prompt]:
    """The step that the GM is on, which runs ahead of the open one once nothing is left to enter there."""
    stage, asked = _for_stage(position, duties)
    roles_offer = replace(open_checks.role_choices(position, duties), quiet=stage is not DayStage.ACTIONS)
    day = position.progress
    standing = standing_offers(
        position,
        at_leisure=day.arrived or stage in (DayStage.DECLARE, DayStage.CAMP),
        looking_round=day.arrived or (day.plan is Plan.HOLD and stage is DayStage.CAMP),
    )
    asked = replace(asked, offers=standing | {"roles": roles_offer} | dict(asked.offers))
    if proposed := day.proposed:
        # The day's keys stay, out of sight, so that pressing one is refused with the reason.
        waiting = unhinted(asked.offers)
        answers = {"next": run("Accept", "privation accept"), "skip": run("Waive", "privation waive")}
        say = f"The SRD, not the travel rules, proposes exhaustion: {privation.described(proposed)}."
        return stage, Prompt(say, waiting | answers, moves=asked.moves)
    if _is_due(position, stage, asked):
        return stage, pause_for_encounter(position, asked, "versus")
    return stage, asked


def _is_due(position: VerdigrasPosition, stage: DayStage, asked: Prompt) -> bool:
    """Not before the scout has rolled, nor before the shift's own watch has."""
    pending = position.party.pending
    if pending is None or not day_so_far.encounter_is_due(position) or DayStage.DECLARE < stage <= DayStage.ACTIONS:
        return False
    if pending.shift is None:
        return True
    its_watch = {open_checks.watch_id(pending.shift, member.name) for member in position.party.members}
    return its_watch.isdisjoint(slot.id for slot in asked.slots)


def _for_stage(position: VerdigrasPosition, duties: list[Duty]) -> tuple[DayStage, Prompt]:
    day = position.progress
    if day.stage is DayStage.DECLARE or (day.arrived and day.stage <= DayStage.CAMP):
        return DayStage.DECLARE if not day.arrived else DayStage.REST, _declaring(position)
    if day.stage is DayStage.WEATHER:
        return day.stage, _weather(position)
    if day.stage is DayStage.ENCOUNTER:
        # The actions do not hang on the encounter roll, so one call asks for them all.
        return day.stage, replace(_encounter(position), held_back=tuple(open_checks.action_slots(position, duties)))
    if open_slots := open_checks.action_slots(position, duties):
        return day.stage, _acting(position, open_slots, duties)
    if day.stage is DayStage.ACTIONS and day.plan is not Plan.HOLD and TravelAction.LEAD not in day.checks:
        return day.stage, _leaderless(position)
    if day_so_far.hexes_left(position) and not (day.walked and open_checks.cook_slot(position)):
        return DayStage.MOVE, _marching(position)
    if day.stage <= DayStage.CAMP:
        return DayStage.CAMP, _camping(position)
    return _night(position)


def _declaring(position: VerdigrasPosition) -> Prompt:
    moves = moves_from(position, position.party.at, "declare")
    offers = {"hold": run("Hold", "hold"), "follow": run("Follow tracks", "follow")}
    if route := uneventful.explored_route(position):
        offers["uneventful"] = _uneventful_days(position, route)
    if position.progress.arrived:
        offers |= {"arrive": run("Resume today", "resume"), "stay": Offer("Stay some days", start="stay ")}
        return Prompt(
            "Arrived. A direction begins the next day.", offers | _onward(position, moves, "Declare"), moves=moves
        )
    return Prompt("Where to? Press a direction.", offers | _onward(position, moves, "Declare"), moves=moves)


def _uneventful_days(position: VerdigrasPosition, route: list[Hex]) -> Offer:
    nights = ceil(len(route) / position.rules.march.uneventful_hexes)
    chef = _chef(position) if _needs_cooking(position, nights) else None
    camping = f"uneventful cook {chef}" if chef else "uneventful"
    instead = Offer("Camp every night", (camping,), previewed=True)
    return Offer("Uneventful days", (f"{camping} inns",), previewed=True, instead=instead)


def _onward(position: VerdigrasPosition, moves: dict[Hex, Offer], verb: str) -> dict[str, Offer]:
    ahead = onward(position)
    return (
        {"next": replace(moves[ahead], label=f"{verb} {moves[ahead].label} ({moves[ahead].detail})")}
        if ahead and ahead in moves
        else {}
    )


def _weather(position: VerdigrasPosition) -> Prompt:
    """Until the card is drawn, the declaration can still be changed."""
    moves = moves_from(position, position.party.at, "declare")
    instead = {plan: Offer(plan, (plan,), quiet=True) for plan in ("hold", "follow")}
    picker, draw = Offer("Name the card", choices=card_choices(position, "weather")), run("Draw the weather", "weather")
    if recorded := weather.on_record(position):
        shared = run(f"{recorded.card}, as already drawn for today", "weather")
        return Prompt("", instead | {"next": shared, "name-card": picker}, moves=moves)
    if position.setting("weather_from") == "roll20":
        return Prompt("Draw a weather card in Roll20.", instead | {"next": picker, "roll": draw}, moves=moves)
    return Prompt("", instead | {"next": draw, "name-card": picker}, moves=moves)


def _encounter(position: VerdigrasPosition) -> Prompt:
    # The players are always called on for the rule text's 2d6: which table applies is a secret.
    call, skip = Call("Encounter", dice=CALLED.name), {"skip": run("Skip", "skip")}
    slot = OpenCheck("encounter", f"the {CALLED.name}", (f"encounter {CALLED.name}",), call, skip)
    offers = {"next": run("Roll in secret", "encounter")}
    if any(tables_today(position)):
        return Prompt("", offers, (slot,))
    return Prompt("You have no table here.", offers | {"meet": SAY_WHAT_THEY_MEET}, (slot,))


def _leaderless(position: VerdigrasPosition) -> Prompt:
    mend = Offer("Lead as well", start="force lead ") if roles.able(position) else Offer("Add a member", start="join ")
    return Prompt("Nobody is free to lead.", {"next": mend, "skip": run("Go one hex, unled", "force skip")})


def _rolling(position: VerdigrasPosition, open_slots: list[OpenCheck]) -> dict[str, Offer]:
    if position.setting("player_dice") == "typed":
        return {}
    commands = (command for slot in open_slots for command in slot.commands)
    label = {1: "Roll it", 2: "Roll both"}.get(len(open_slots), f"Roll all {len(open_slots)}")
    return {"next": run(label, *commands)}


def _acting(position: VerdigrasPosition, open_slots: list[OpenCheck], duties: list[Duty]) -> Prompt:
    offers = _rolling(position, open_slots)
    if idle := open_checks.could_assist(position, duties):
        offers["assist"] = run(f"{idle[0]} assists", f"role {quote(idle[0])} {idle[1]} assist")
    return Prompt("", offers, tuple(open_slots))


def _stopping(position: VerdigrasPosition) -> dict[str, Offer]:
    offers = {"camp": run("Camp", "camp"), "arrive": run("Arrive", "arrive")}
    if chef := _chef(position):
        offers["cook"] = run("Cook", f"role {chef} cook")
    if position.place(position.party.at).sites_of(SiteKind.INN, SiteKind.SETTLEMENT):
        offers["inn"] = run(f"Inn, {night.inn_bill(position)} gp", "inn")
    return offers


def _halt(position: VerdigrasPosition, offers: dict[str, Offer]) -> Offer:
    """Arrive at the goal; otherwise camp, but never go short with a provision in the pack."""
    if position.party.at == position.party.goal and position.progress.walked:
        return offers["arrive"]
    should_cook = _needs_cooking(position, 1) and TravelAction.COOK not in position.progress.passed_over
    return offers["cook" if should_cook and "cook" in offers else "camp"]


def _needs_cooking(position: VerdigrasPosition, nights: int) -> bool:
    """Whether the rations that a cooked meal would save will not last so many nights."""
    saved = day_so_far.saved_by_cooking(position)
    return any((days := position.party.days_left(supply)) is not None and days < nights for supply in saved)


def _chef(position: VerdigrasPosition) -> str | None:
    members = list(roles.able(position).values())
    return (
        quote(roles.best_at(TravelAction.COOK.skill, members).name)
        if members and open_checks.can_cook(position)
        else None
    )


def _marching(position: VerdigrasPosition) -> Prompt:
    day = position.progress
    moves = moves_from(position, position.party.at, "move")
    say = f"{counted(day_so_far.hexes_left(position), 'hex')} left."
    if day.walked:
        offers = _stopping(position)
        return Prompt(
            say, {**offers, "next": _halt(position, offers), **_onward(position, moves, "On to")}, moves=moves
        )
    if target := day_so_far.bound_for(position):
        verb, command = ("Move to", "move") if position.may_enter(target) else ("Force a way into", "force move")
        first = run(f"{verb} {position.named(target)}", f"{command} {target}")
        return Prompt(say, {"next": first}, moves={target: first})
    if TravelAction.TRACK in day.checks and not day.trail_told:
        return _asking_for_the_trail(position)
    offers = _onward(position, moves, "On to")
    if day.trail_told:
        # Yesterday's heading has nothing to do with where the tracks lead.
        offers = {"tell-more": Offer("Give their age", start="tell The tracks are ")} if day.trail_leads_to else {}
        if day.trail_leads_to and (after := moves.get(day.trail_leads_to)):
            offers["next"] = replace(after, label=f"Follow them to {after.label}")
    return Prompt(f"{say} Press a direction.", offers, moves=moves)


def _asking_for_the_trail(position: VerdigrasPosition) -> Prompt:
    """The direction keys tell where the tracks lead. Nobody moves yet."""
    layout = position.world.layout
    around = zip(layout.neighbours(position.party.at), layout.directions, strict=True)
    ways = {hex: run(position.world.name_of(hex), f"trail {way}") for hex, way in around}
    truth = "true" if day_so_far.succeeded(position, TravelAction.TRACK) else "cold or false"
    offers = {"next": Offer("Type it, with its age", start="trail "), "skip": run("It has gone cold", "trail cold")}
    return Prompt(f"The trail is {truth}. Give its direction.", offers, moves=ways, moves_mean="The tracks lead to")


def _camping(position: VerdigrasPosition) -> Prompt:
    offers = _stopping(position)
    if slot := open_checks.cook_slot(position):
        return Prompt("", offers | _rolling(position, [slot]), (slot,))
    offers["next"] = _halt(position, offers)
    # A watch total typed now makes a plain camp on its way.
    watches = tuple(replace(slot, offers={}) for slot in open_checks.watch_slots(position))
    return Prompt("Camp, or go straight on to the watch:" if watches else "The march is over.", offers, watches)


def _night(position: VerdigrasPosition) -> tuple[DayStage, Prompt]:
    offers = {}
    if cook := position.progress.checks.get(TravelAction.COOK):
        offers["cook"] = Offer("Describe the meal", start=f"tell {cook.who} serves ")
    if position.party.pending:
        offers["versus"] = Offer("Fire with its Stealth", start="fire vs ")
    if open_slots := open_checks.watch_slots(position):
        return DayStage.WATCH, Prompt("", offers | _rolling(position, open_slots), tuple(open_slots))
    return DayStage.REST, Prompt("", offers | {"next": run("Short rest, and a new day", "rest")})
