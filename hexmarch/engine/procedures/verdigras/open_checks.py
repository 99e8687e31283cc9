"""The checks that are open now, each with the commands that would fill it."""

from hexmarch.engine.commands.words import quote
from hexmarch.engine.procedures.sheet_parts import EXHAUSTION, PROVISIONS
from hexmarch.engine.procedures.verdigras import closing_steps, day_so_far, roles
from hexmarch.engine.procedures.verdigras.day import (
    TRAVEL_ACTIONS,
    WATCH_SKILL,
    DayStage,
    Duty,
    Night,
    TravelAction,
    VerdigrasPosition,
)
from hexmarch.engine.roster import Member
from hexmarch.engine.views.checklist import Call, Offer, OpenCheck
from hexmarch.engine.views.common_prompts import run


def _candidates(position: VerdigrasPosition, skill: str) -> list[Member]:
    return sorted(roles.able(position).values(), key=lambda member: -member.bonus(skill))


def choose_member(position: VerdigrasPosition, label: str, skill: str, command: str) -> Offer:
    """`command` has {} where the name goes."""
    members = _candidates(position, skill)
    choices = (
        run(one.name, command.format(quote(one.name)), detail=f"{skill} {one.bonus(skill):+}") for one in members
    )
    return Offer(label, choices=tuple(choices))


def _call(
    position: VerdigrasPosition,
    title: str,
    member: Member,
    skill: str,
    dc: int | None = None,
    *,
    assisted: bool = False,
) -> Call:
    roll = day_so_far.d20(position, member, skill, assisted=assisted)
    return Call(title, member.name, skill, mode=roll.mode, bonus=roll.bonus, dc=dc, docked_for=EXHAUSTION.name)


def helpers(duties: list[Duty], action: TravelAction) -> list[str]:
    return [duty.who for duty in duties if duty.assists and duty.action is action]


def action_slots(position: VerdigrasPosition, duties: list[Duty]) -> list[OpenCheck]:
    day, members = position.progress, roles.able(position)
    if day.stage not in (DayStage.ENCOUNTER, DayStage.ACTIONS):
        return []
    takers = {duty.action: duty.who for duty in duties if not duty.assists}
    assisting = {(duty.who, duty.action) for duty in day.assists}
    slots = []
    for action in TRAVEL_ACTIONS:
        if action in day.checks or action not in takers:
            continue
        who, helping = takers[action], helpers(duties, action)
        assists = [f"assist {quote(name)} {action}" for name in helping if (name, action) not in assisting]
        offers = {"who": choose_member(position, f"Who takes {action.label}", action.skill, f"role {{}} {action}")}
        if action is not TravelAction.LEAD:
            offers["skip"] = run("Skip", f"skip {action}")
        if action is TravelAction.TRACK:
            offers["versus"] = Offer("Quarry's roll", start=f"track {quote(who)} vs ")
        dc = None if action in (TravelAction.TRACK, TravelAction.COVER) else day_so_far.travel_dc(position)
        call = _call(position, action.label, members[who], action.skill, dc, assisted=bool(helping))
        ask = f"{who}'s {action.skill.capitalize()} total"
        slots.append(OpenCheck(action, ask, (*assists, f"{action} {quote(who)}"), call, offers))
    return slots


def can_cook(position: VerdigrasPosition) -> bool:
    foraged = position.progress.stage is DayStage.ACTIONS and closing_steps.owed(position)[1] > 0
    return foraged or position.party.stock(PROVISIONS.name) > 0


def cook_slot(position: VerdigrasPosition) -> OpenCheck | None:
    chef = roles.able(position).get(position.progress.chef or "")
    if chef is None or not can_cook(position):
        return None
    skill = TravelAction.COOK.skill
    offers = {
        "who": choose_member(position, "Who cooks", skill, "role {} cook"),
        "skip": run("Don't cook", "skip cook"),
    }
    call = _call(position, TravelAction.COOK.label, chef, skill, day_so_far.travel_dc(position))
    return OpenCheck(TravelAction.COOK, f"{chef.name}'s Cooking total", (f"cook {quote(chef.name)}",), call, offers)


def watch_id(shift: int, who: str) -> str:
    return f"watch {shift} {quote(who)}"


def watch_slots(position: VerdigrasPosition) -> list[OpenCheck]:
    day, members = position.progress, roles.able(position)
    if day.night is Night.INN or day.arrived:
        return []
    stood = {(watch.shift, watch.who) for watch in day.watches}
    return [
        OpenCheck(
            watch_id(shift, who),
            f"{who}'s Perception total",
            (watch_id(shift, who),),
            _call(position, f"Watch {shift}", members[who], WATCH_SKILL),
            {
                "who": choose_member(position, f"Who stands shift {shift}", WATCH_SKILL, f"rota {shift} {{}}"),
                "skip": run("Skip", f"skip watch {shift}"),
            },
        )
        for shift, names in roles.rota(position).items()
        for who in names
        if (shift, who) not in stood
    ]


def role_choices(position: VerdigrasPosition, duties: list[Duty]) -> Offer:
    """A member, and then what they are to do."""

    def options(member: Member) -> tuple[Offer, ...]:
        name = quote(member.name)
        actions = [
            action for action in TRAVEL_ACTIONS if action is not TravelAction.TRACK or roles.applies(position, action)
        ]
        takes = [
            run(one.label, f"role {name} {one}", detail=f"{one.skill} {member.bonus(one.skill):+}") for one in actions
        ]
        assists = [
            run(f"Assist: {one.label}", f"role {name} {one} assist") for one in actions if roles.can_assist(member, one)
        ]
        return (*takes, *assists, run("Nothing", f"role {name} none"))

    def described(member: Member) -> Offer:
        skills = ", ".join(f"{skill} {member.bonus(skill):+}" for skill in ("survival", "perception", "stealth"))
        detail = f"{doing.get(member.name, 'Idle'):<7} {skills}"
        return Offer(member.name, choices=options(member), detail=detail, member=member.name)

    doing = roles.by_member(duties)
    return Offer("Roles", choices=tuple(map(described, roles.able(position).values())))


def could_assist(position: VerdigrasPosition, duties: list[Duty]) -> tuple[str, TravelAction] | None:
    """An idle member, and an unrolled action that their help would improve."""
    busy = {duty.who for duty in duties}
    unhelped = [duty.action for duty in duties if duty.action and not helpers(duties, duty.action)]
    for action in unhelped:
        for name, member in roles.able(position).items():
            if name not in busy and action not in position.progress.checks and roles.can_assist(member, action):
                return name, action
    return None
