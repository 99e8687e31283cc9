"""Steps 6 to 8: camp, the night watch and the short rest."""

from collections import Counter
from collections.abc import Mapping

from hexmarch.engine import quantities, supplies, travel
from hexmarch.engine.commands.arguments import DC, TOTAL, WHO, is_number, read_number
from hexmarch.engine.commands.grammar import Arg, Commands, keyword, many, optional
from hexmarch.engine.commands.stock_arguments import gold
from hexmarch.engine.events.journey import Progressed
from hexmarch.engine.events.roster import Bought, MemberChanged, StockChanged
from hexmarch.engine.facts import (
    CheckMade,
    MealServed,
)
from hexmarch.engine.log import Story, Voice
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.procedures.sheet_parts import PROVISIONS, RESTED
from hexmarch.engine.procedures.verdigras import (
    actions,
    arithmetic,
    closing_steps,
    day_so_far,
    privation,
    recovery,
    roles,
)
from hexmarch.engine.procedures.verdigras.day import (
    WATCH_SKILL,
    Check,
    Day,
    DayStage,
    Night,
    TravelAction,
    VerdigrasPlay,
    VerdigrasPosition,
    Watch,
)
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.roster import WATER, Kind, Member
from hexmarch.engine.text import listed
from hexmarch.engine.world import SiteKind

commands = Commands("Verdigras")

SHIFT = Arg(
    "SHIFT", lambda words, position: read_number(words.take(), "SHIFT", 1, position.rules.watch.shifts), fits=is_number
)
_FULL_HIT_DICE = "Hit Dice spent tonight give their maximum"


def _stop_for_the_night(play: VerdigrasPlay) -> None:
    closing_steps.open_stage(play, DayStage.CAMP)
    if chosen := play.progress.night:
        play.against_rules(f"Tonight is already settled ({chosen}): it is one of camp, cook or inn.")
    play.proceed(stage=max(play.progress.stage, DayStage.WATCH), skipped=play.progress.skipped - {DayStage.CAMP})


@commands.add("camp")
def camp(play: VerdigrasPlay) -> None:
    """Step 6: make camp; everyone takes a food and a water."""
    _stop_for_the_night(play)
    closing_steps.make_camp(play)


@commands.add("cook", WHO, optional(TOTAL))
def cook(play: VerdigrasPlay, member: Member, total: int | None) -> None:
    """Step 6: spend a provision to feed everyone; success maximises tonight's Hit Dice."""
    _stop_for_the_night(play)
    cook_meal(play, member, total, day_so_far.travel_dc(play) or 0)


def cook_meal(play: VerdigrasPlay, member: Member, typed: int | None, dc: int) -> None:
    actions.check_able(play, member)
    if play.party.stock(PROVISIONS.name):
        play.emit(StockChanged(PROVISIONS.name, -1))
    else:
        play.against_rules("There is no provision to cook. Forage for one, or rule: provisions +1")
    total, working = actions.total_of(play, member, TravelAction.COOK.skill, typed)
    check = Check(member.name, total, dc, working)
    play.proceed(night=Night.COOK, chef=None, checks={**play.progress.checks, TravelAction.COOK: check})
    covered = day_so_far.saved_by_cooking(play)
    supplies.feed(play, covered)
    drink = MealServed() if WATER in covered else supplies.eat(play, [WATER], again=False)
    who = member.name
    occasion = f"{who} cooks a provision at {play.named(play.party.at)}, and all are fed."
    ways = (
        f"In camp that night, {who} cooks for everyone.",
        f"{who} cooks supper.",
        f"The day ends with {who}'s cooking.",
    )
    supplies.tell_meal(play, "Camp", drink, occasion, Story(in_turn(play, *ways)))
    outcome = f"success. {_FULL_HIT_DICE}" if check.success else "failure"
    play.tell(TravelAction.COOK.label, CheckMade(member.name, total, working, dc, outcome), Voice.CHECK)


def inn_bill(position: VerdigrasPosition) -> Quantity:
    return quantities.total(*(position.rules.prices[_lodging(member)].gold for member in position.party.present))


def _lodging(member: Member) -> str:
    return "stabling" if member.kind is Kind.ANIMAL else "room"


@commands.add("inn", optional(gold("PRICE")))
def inn(play: VerdigrasPlay, price: Quantity | None) -> None:
    """Step 6: sleep at an inn, for the listed prices or PRICE in all; no rations, no watch."""
    _stop_for_the_night(play)
    lodge(play, price)


def lodge(play: VerdigrasPlay, price: Quantity | None = None) -> None:
    inns = play.world.known_sites(play.party.at, SiteKind.INN)
    play.proceed(night=Night.INN, chef=None)
    supplies.feed(play)
    if price is None:
        price = inn_bill(play)
        for ware in sorted({_lodging(member) for member in play.party.present}):
            play.emit(Bought(ware))
    house = inns[0].name if inns else "an inn"
    terms = f"{supplies.pay(play, price)} {_FULL_HIT_DICE}."
    sentence = in_turn(
        play,
        f"The night is spent at {house}.",
        f"There are beds that night at {house}.",
        f"Lodging is found at {house}.",
    )
    play.tell("Camp", f"The party lodges at {house}. {terms}", story=Story(sentence, small_print=terms, routine=True))


@commands.add("watch", SHIFT, WHO, optional(TOTAL), keyword("vs", DC))
def watch(play: VerdigrasPlay, shift: int, member: Member, typed: int | None, threat: int | None) -> None:
    """Step 7: stand a shift; N is a threat's Stealth, to use in place of the Travel DC."""
    closing_steps.open_stage(play, DayStage.WATCH)
    day = play.progress
    if day.night is Night.INN:
        play.against_rules("There is no watch at an inn.")
    actions.check_able(play, member)
    earlier = [one for one in day.watches if (one.shift, one.who) == (shift, member.name)]
    for one in earlier:
        play.retract(one.line)
    total, working = actions.total_of(play, member, WATCH_SKILL, typed)
    # No verdict here: it would tell the players whether there was anything to notice.
    line = play.tell("Watch", CheckMade(member.name, total, working, shift=f"Shift {shift}"), Voice.CHECK)
    watches = (*(one for one in day.watches if one not in earlier), Watch(shift, member.name, total, line))
    play.proceed(watches=watches, threat=day.threat if threat is None else threat)


@commands.add("rota", SHIFT, optional(many(WHO)))
def rota(play: VerdigrasPlay, shift: int, members: list[Member]) -> None:
    """Propose who stands a shift from now on; with no names, nobody."""
    names = tuple(dict.fromkeys(member.name for member in members))
    play.proceed(rota={**play.progress.rota, shift: names}, unwatched=play.progress.unwatched - {shift})
    play.note("Roles", f"Shift {shift}: {listed(names) or 'nobody'}.")


@commands.add("rest")
def rest(play: VerdigrasPlay) -> None:
    """Step 8: the short rest, and the next day begins."""
    closing_steps.open_stage(play, DayStage.REST)
    sleep(play)


def _weary(position: VerdigrasPosition) -> list[str]:
    stood = Counter(watch.who for watch in position.progress.watches)
    return [one.name for one in position.party.present if stood[one.name] > arithmetic.free_shifts(one, position.rules)]


def sleep(play: VerdigrasPlay) -> None:
    day, weary = play.progress, _weary(play)
    if day.arrived:
        supplies.feed(play)
    if day.night or weary:
        but = f", but not for {listed(weary)}, who stood too many shifts" if weary else " for all"
        said, aside = (
            f"Dawn, and a short rest{but}.",
            f"No rest for {listed(weary)}, after so many watches" if weary else "",
        )
        play.tell("Rest", said, Voice.STORY if weary else Voice.LEDGER, story=Story("", small_print=said, aside=aside))
    travel.end_date(play)


def turn_over(play: VerdigrasPlay, days_without: Mapping[str, Mapping[str, int]]) -> None:
    """Begin a fresh day, keeping the roles and the rota."""
    weary = _weary(play)
    for member in play.party.present:
        if RESTED.of(member) == (member.name in weary):
            play.emit(MemberChanged(member.name, RESTED.set(member, member.name not in weary)))
    relieved = recovery.relieved_at_dawn(play)
    privation.assess(play, days_without)
    day = play.progress
    play.emit(Progressed(Day(roles=day.roles, rota=roles.rota_to_keep(play), proposed=day.proposed, relieved=relieved)))
