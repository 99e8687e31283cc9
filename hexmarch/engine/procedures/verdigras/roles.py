"""Who is proposed for each action and each shift: yesterday's choice, or else the best suited."""

from msgspec.structs import replace

from hexmarch.engine.procedures.sheet_parts import EXHAUSTION
from hexmarch.engine.procedures.verdigras.arithmetic import free_shifts
from hexmarch.engine.procedures.verdigras.day import WATCH_SKILL, Duty, Plan, TravelAction, VerdigrasPosition
from hexmarch.engine.procedures.verdigras.exhaustion import MAX_EXHAUSTION
from hexmarch.engine.roster import Kind, Member


def able(position: VerdigrasPosition) -> dict[str, Member]:
    members = position.party.members
    return {one.name: one for one in members if one.takes_roles and EXHAUSTION.of(one) < MAX_EXHAUSTION}


def best_at(skill: str, members: list[Member]) -> Member:
    return max(members, key=lambda member: (member.bonus(skill), skill in member.proficient))


def entered(position: VerdigrasPosition) -> list[Duty]:
    day = position.progress
    return [Duty(check.who, action) for action, check in day.checks.items() if action is not TravelAction.COOK] + [
        *day.assists
    ]


def applies(position: VerdigrasPosition, action: TravelAction) -> bool:
    plan = position.progress.plan
    ruled_out = {TravelAction.LEAD: plan is Plan.HOLD, TravelAction.TRACK: plan is not Plan.FOLLOW}
    return not ruled_out.get(action, False) and action not in position.progress.passed_over


class _Lineup:
    """Today's duties as they are being proposed, one after another."""

    def __init__(self, position: VerdigrasPosition) -> None:
        self.position = position
        self.members = able(position)
        self.duties = entered(position)
        self.kept = [duty for duty in position.progress.roles if duty.who in self.members]
        self.exclusive = position.is_on("one_action_each")

    def is_free(self, name: str) -> bool:
        return all(duty.who != name for duty in self.duties)

    def is_vacant(self, action: TravelAction) -> bool:
        return applies(self.position, action) and all(duty.assists or duty.action is not action for duty in self.duties)

    def keep(self, action: TravelAction) -> None:
        for duty in self.kept:
            if (
                duty == Duty(duty.who, action)
                and self.is_vacant(action)
                and (self.is_free(duty.who) or not self.exclusive)
            ):
                self.duties.append(duty)

    def fill(self, action: TravelAction, spoken_for: set[str]) -> None:
        free = [member for name, member in self.members.items() if self.is_free(name)]
        willing = [member for member in free if member.name not in spoken_for]
        if not willing and action is TravelAction.LEAD:
            willing = free if free or self.exclusive else list(self.members.values())
        if willing and self.is_vacant(action):
            self.duties.append(Duty(best_at(action.skill, willing).name, action))

    def keep_assists(self) -> None:
        unrolled = {duty.action for duty in self.duties if not duty.assists} - set(self.position.progress.checks)
        for duty in self.kept:
            helpful = duty.assists and duty.action in unrolled and can_assist(self.members[duty.who], duty.action)
            if helpful and self.is_free(duty.who):
                self.duties.append(duty)


def duties(position: VerdigrasPosition) -> list[Duty]:
    """What has been entered today, and after it what is only proposed."""
    lineup = _Lineup(position)
    # The march cannot do without its leader or its tracker, so those may take anyone who is not stood down.
    for action in (TravelAction.LEAD, TravelAction.TRACK):
        lineup.keep(action)
        lineup.fill(action, {duty.who for duty in lineup.kept if duty.action is None})
    for action in (TravelAction.SCOUT, TravelAction.FORAGE, TravelAction.COVER):
        lineup.keep(action)
    spoken_for = {duty.who for duty in lineup.kept if duty.action is not TravelAction.TRACK}
    if position.progress.plan is Plan.HOLD and not lineup.kept and len(lineup.members) > 2:
        # Nobody leads today, but the others keep the roles that the checklist has been showing them.
        spoken_for.add(best_at(TravelAction.LEAD.skill, list(lineup.members.values())).name)
    for action in (TravelAction.SCOUT, TravelAction.FORAGE):
        lineup.fill(action, spoken_for)
    lineup.keep_assists()
    return lineup.duties


def can_assist(member: Member, action: TravelAction | None) -> bool:
    return action is not None and action.skill in member.proficient


def is_short_handed(position: VerdigrasPosition) -> bool:
    return any(one.kind is not Kind.ANIMAL and one.name not in able(position) for one in position.party.living)


def is_stand_in(position: VerdigrasPosition, duty: Duty) -> bool:
    """Whether the app proposed it only for want of somebody else, who should have it back tomorrow."""
    unusual = position.progress.plan is not Plan.DECLARE or is_short_handed(position)
    return unusual and duty.action is not TravelAction.TRACK and duty in duties(position)


def with_role(position: VerdigrasPosition, new: Duty) -> tuple[Duty, ...]:
    """The roles to keep once `new` is one of them. Tracking comes and goes, so it displaces no other role."""

    def displaced(old: Duty) -> bool:
        if new.action is not None and old.action is new.action and not old.assists and not new.assists:
            return True
        if old.who != new.who or TravelAction.TRACK in (old.action, new.action):
            return old == new
        return position.is_on("one_action_each") or new.assists or old.assists or None in (old.action, new.action)

    return (*(old for old in position.progress.roles if not displaced(old)), new)


def rota(position: VerdigrasPosition) -> dict[int, list[str]]:
    """For each shift, those who have stood it tonight and then those who are proposed for it."""
    day, members = position.progress, able(position)
    shifts = range(1, position.rules.watch.shifts + 1)
    found = {shift: [watch.who for watch in day.watches if watch.shift == shift] for shift in shifts}
    swapped = {watch.who for watch in day.watches if watch.who not in day.rota.get(watch.shift, (watch.who,))}
    for shift in shifts:
        kept = day.rota.get(shift, ())
        if shift not in day.unwatched and all(name in kept for name in found[shift]):
            found[shift] += [name for name in kept if name in members and name not in (*found[shift], *swapped)]
    for shift in shifts:
        if found[shift] or shift in day.unwatched or day.rota.get(shift) == ():
            continue
        stood = {name: sum(name in names for names in found.values()) for name in members}
        fresh = [member for name, member in members.items() if stood[name] < free_shifts(member, position.rules)]
        if fresh:
            found[shift].append(max(fresh, key=lambda one: (-stood[one.name], one.bonus(WATCH_SKILL))).name)
    return found


def rota_to_keep(position: VerdigrasPosition) -> dict[int, tuple[str, ...]]:
    """Tonight's watches become the rota, except where somebody only stood in."""
    day = position.progress
    stood: dict[int, tuple[str, ...]] = {}
    for watch in day.watches:
        stood[watch.shift] = (*stood.get(watch.shift, ()), watch.who)
    if is_short_handed(position):
        proposed = rota(position.with_state(position.state.with_party(progress=replace(day, watches=()))))
        stood = {shift: names for shift, names in stood.items() if set(names) != set(proposed.get(shift, ()))}
    # Whoever stood a different shift tonight has moved to it, and is not proposed for both.
    moved = {name for shift, names in stood.items() for name in names if name not in day.rota.get(shift, ())}
    return {shift: names for shift, names in day.rota.items() if not moved.intersection(names)} | stood


def by_member(duties: list[Duty]) -> dict[str, str]:
    found: dict[str, list[str]] = {}
    for duty in duties:
        found.setdefault(duty.who, []).append("Assist" if duty.assists else str(duty.action).capitalize())
    return {who: ", ".join(names) for who, names in found.items()}
