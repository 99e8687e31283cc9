"""Step 4: the travel actions."""

from msgspec.structs import replace

from hexmarch.engine.chance import Stream
from hexmarch.engine.commands.arguments import DC, TOTAL, WHO, is_number, named, one_of, text
from hexmarch.engine.commands.grammar import AnyPosition, Commands, keyword, optional
from hexmarch.engine.commands.words import quote
from hexmarch.engine.facts import (
    CheckMade,
)
from hexmarch.engine.log import Paragraph, Story, Voice
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.verdigras import arithmetic, closing_steps, day_so_far, roles
from hexmarch.engine.procedures.verdigras.day import (
    TRAVEL_ACTIONS,
    Check,
    DayStage,
    Duty,
    Earned,
    Plan,
    TravelAction,
    VerdigrasPlay,
)
from hexmarch.engine.procedures.verdigras.rules import Band
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.roster import Kind, Member, Presence
from hexmarch.engine.text import counted

commands = Commands("Verdigras")

ACTION = one_of(TRAVEL_ACTIONS, "ACTION")
_COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}


def check_able(play: VerdigrasPlay, member: Member) -> None:
    if member.presence is not Presence.ACTIVE:
        play.against_rules(f"{member.name} is {member.presence}, and takes no role.")
    elif member.kind is Kind.ANIMAL:
        play.against_rules(f"{member.name} is an animal, and takes no role.")


def total_of(
    play: VerdigrasPlay, member: Member, skill: str, typed: int | None, *, assisted: bool = False
) -> tuple[int, str]:
    """A typed total is final. Otherwise the app rolls, and shows its working."""
    d20 = day_so_far.d20(play, member, skill, assisted=assisted)
    if typed is None:
        return d20.roll(play.die(Stream.CHECKS))
    if typed not in d20.totals:
        gives = f"{skill.capitalize()} at {d20.bonus:+} gives {d20.totals[0]} to {d20.totals[-1]}"
        play.note("Total", f"{member.name}'s {gives}, so the dice cannot give {typed}. It stands as typed.")
    return typed, ""


def _take_up(play: VerdigrasPlay, duty: Duty, member: Member) -> None:
    closing_steps.open_stage(play, DayStage.ACTIONS)
    day = play.progress
    if day.stage > DayStage.ACTIONS:
        play.against_rules("The travel actions are over for today.")
    check_able(play, member)
    if duty.action is TravelAction.LEAD and day.plan is Plan.HOLD:
        play.against_rules("Nobody leads on a day when the party stays put.")
    if duty.action is TravelAction.TRACK and day.plan is not Plan.FOLLOW:
        play.against_rules("Tracking takes the place of declaring a hex. Start the day with: follow")
    if play.is_on("one_action_each"):
        _check_free(play, duty)
    kept = day.roles if roles.is_stand_in(play, duty) else roles.with_role(play, duty)
    play.proceed(roles=kept, skipped=day.skipped - {DayStage.ACTIONS})


def _check_free(play: VerdigrasPlay, duty: Duty) -> None:
    for other in roles.entered(play):
        replaced = other.assists == duty.assists and (duty.assists or other.action is duty.action)
        if other.who == duty.who and not replaced:
            doing = f"{'assists with' if other.assists else 'takes'} {other.action and other.action.label}"
            play.against_rules(f"{duty.who} already {doing}, and has one action a day.")


def _act(
    play: VerdigrasPlay, action: TravelAction, member: Member, typed: int | None, quarry: int | None = None
) -> None:
    late = play.progress.stage > DayStage.ACTIONS
    _take_up(play, Duty(member.name, action), member)
    landed = closing_steps.owed(play)
    assisted = any(duty.action is action and duty.who != member.name for duty in play.progress.assists)
    total, working = total_of(play, member, action.skill, typed, assisted=assisted)
    _record(play, action, Check(member.name, total, None, working, quarry))
    if late:
        closing_steps.land(play, *landed)


def _dc_for(play: VerdigrasPlay, action: TravelAction, check: Check) -> int | None:
    dc = day_so_far.travel_dc(play) or 0
    return None if action is TravelAction.COVER else max(dc, check.quarry or dc)


def _record(play: VerdigrasPlay, action: TravelAction, check: Check) -> None:
    if earlier := play.progress.checks.get(action):
        play.retract(earlier.line)
    check, told, sentence = _judged(play, action, check)
    paragraph = Paragraph.NEW if action is TravelAction.LEAD else Paragraph.SAME
    line = play.tell(action.label, told, Voice.CHECK, story=Story(sentence, paragraph=paragraph, routine=True))
    _keep(play, action, replace(check, line=line))


def _keep(play: VerdigrasPlay, action: TravelAction, check: Check) -> None:
    play.proceed(checks={**play.progress.checks, action: check})
    if action is TravelAction.TRACK:
        verdict = "the trail is true" if check.success else "the trail is cold, or false"
        play.note(action.label, f"{check.total} against DC {check.dc}: {verdict}.")


def _judged(play: VerdigrasPlay, action: TravelAction, check: Check) -> tuple[Check, CheckMade, str]:
    """The check against today's DC, what the players are told of that, and what the story says of it."""
    check = replace(check, dc=_dc_for(play, action, check))
    told = CheckMade(check.who, check.total, check.working)
    if action is TravelAction.TRACK:
        return check, told, ""  # A false trail must look the same as a true one.
    if check.dc is None:
        return check, replace(told, outcome="is the DC to follow the party"), ""
    if action is TravelAction.LEAD:
        band = arithmetic.band_for(arithmetic.bands(play.rules), check.total - check.dc)
        hexes = arithmetic.allowance(band.hexes, play.party.extra_hexes)
        told = replace(told, dc=check.dc, outcome=f"{band.name}: {counted(hexes, 'hex')}")
        return (
            replace(check, earned=Earned(band.hexes, band.exhaustion)),
            told,
            in_turn(play, *_how_they_led(check, band)),
        )
    told = replace(told, dc=check.dc, outcome="success" if check.success else "failure")
    if action is TravelAction.FORAGE and check.success:
        return check, told, in_turn(play, *_what_they_foraged(check.who))
    return check, told, ""


def _how_they_led(check: Check, band: Band) -> tuple[str, ...]:
    """By what the band does, for a house rule may rename it or add another."""
    who = check.who
    if band.exhaustion:
        return f"{who} leads, and it is a gruelling day.", f"It is a punishing march, with {who} in the lead."
    if not check.success:
        slow = f"{who} leads, but the going is slow."
        return slow, f"{who} is slow to find the way.", f"With {who} in front, little ground is covered."
    if band.margin is not None and band.margin > 0:
        fine = f"{who} leads, and sets a fine pace."
        return fine, f"With {who} in front, the going is easy.", f"{who} finds the best of ways."
    return f"{who} leads the way.", f"{who} takes the lead.", f"{who} picks the route.", f"{who} sets a steady pace."


def _what_they_foraged(who: str) -> tuple[str, ...]:
    return f"{who} finds something for the pot.", f"{who} has luck foraging.", f"{who}'s foraging brings in a meal."


def judge_again(play: VerdigrasPlay) -> None:
    """While step 4 is open, a change of DC reaches the checks already entered."""
    if play.progress.stage is not DayStage.ACTIONS:
        return
    for action, check in play.progress.checks.items():
        if (dc := _dc_for(play, action, check)) == check.dc:
            continue
        if action is TravelAction.TRACK:
            _keep(play, action, replace(check, dc=dc))  # Moving its line would hint at the quarry's roll.
        else:
            _record(play, action, check)


@commands.add("lead", WHO, optional(TOTAL))
def lead(play: VerdigrasPlay, member: Member, total: int | None) -> None:
    """Step 4: Lead the March, which sets how far the party gets."""
    _act(play, TravelAction.LEAD, member, total)


@commands.add("scout", WHO, optional(TOTAL))
def scout(play: VerdigrasPlay, member: Member, total: int | None) -> None:
    """Step 4: Scout Ahead, to reveal the hexes along the way."""
    _act(play, TravelAction.SCOUT, member, total)


@commands.add("forage", WHO, optional(TOTAL))
def forage(play: VerdigrasPlay, member: Member, total: int | None) -> None:
    """Step 4: Hunt and Forage, for a provision."""
    _act(play, TravelAction.FORAGE, member, total)


@commands.add("cover", WHO, optional(TOTAL))
def cover(play: VerdigrasPlay, member: Member, total: int | None) -> None:
    """Step 4: Cover Tracks; the total is the DC to follow the party."""
    _act(play, TravelAction.COVER, member, total)


@commands.add("track", WHO, optional(TOTAL), keyword("vs", DC))
def track(play: VerdigrasPlay, member: Member, total: int | None, quarry: int | None) -> None:
    """Step 4: Track, against the Travel DC or the quarry's roll N, whichever is higher."""
    _act(play, TravelAction.TRACK, member, total, quarry)


@commands.add("assist", WHO, ACTION)
def assist(play: VerdigrasPlay, member: Member, action: TravelAction) -> None:
    """Step 4: give advantage on an action; needs proficiency in its skill."""
    duty = Duty(member.name, action, assists=True)
    _take_up(play, duty, member)
    if not roles.can_assist(member, action):
        play.against_rules(f"{member.name} is not proficient in {action.skill.capitalize()}, so cannot assist.")
    exclusive = play.is_on("one_action_each")
    earlier = [one for one in play.progress.assists if one.who == member.name and (exclusive or one.action is action)]
    for one in earlier:
        play.retract(one.line)
    line = play.tell(action.label, f"{member.name} assists.", Voice.CHECK)
    if (check := play.progress.checks.get(action)) and check.working:
        play.note(
            action.label, f"It was rolled before this help. To roll again with advantage: {action} {quote(check.who)}"
        )
    play.proceed(assists=(*(one for one in play.progress.assists if one not in earlier), replace(duty, line=line)))


@commands.add("role", WHO, one_of((*TravelAction, "none"), "ACTION|none"), keyword("assist"))
def role(play: VerdigrasPlay, member: Member, action: TravelAction | str, assists: bool | None) -> None:
    """Propose a member for an action or to assist it, from now on, or to cook tonight; nothing is rolled."""
    day = play.progress
    chosen = action if isinstance(action, TravelAction) else None
    if chosen:
        check_able(play, member)
    if chosen is TravelAction.COOK:
        play.proceed(chef=member.name)
    elif assists and not roles.can_assist(member, chosen):
        raise Impossible(f"{member.name} lacks the proficiency to assist with that.")
    else:
        kept = roles.with_role(play, Duty(member.name, chosen, bool(assists)))
        play.proceed(roles=kept, passed_over=day.passed_over - {chosen})
    doing = f"will {'assist with' if assists else 'take'} {chosen.label}" if chosen else "is stood down"
    play.note("Roles", f"{member.name} {doing}.")


def _ways(position: AnyPosition) -> dict[str, str]:
    return {way: way for way in (*position.world.layout.directions, "cold")}


@commands.add("trail", named("DIRECTION|cold", "direction", _ways), optional(text("AGE")))
def trail(play: VerdigrasPlay, way: str, age: str | None) -> None:
    """Tell the players where the tracks lead and how old they are, truly or not."""
    if age and is_number(age):
        raise NotUnderstood(f"{age} what? Give the age as the players will read it, as in: trail {way} {age} hours old")
    heading = "-".join(_COMPASS.get(letter, "") for letter in way)
    said = "The trail has gone cold" if way == "cold" else f"The tracks lead {heading}"
    play.tell("Trail", f"{said}: {age.rstrip('.')}." if age else f"{said}.", story=Story(newsworthy=True))
    play.proceed(trail_told=True, trail_leads_to=None if way == "cold" else play.world.layout.step(play.party.at, way))
