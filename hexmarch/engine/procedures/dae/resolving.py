"""Step 3: resolving the turn's action."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.engine import staying, supplies, travel
from hexmarch.engine.chance import Stream
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands, many, optional
from hexmarch.engine.commands.words import Words
from hexmarch.engine.facts import WayLost
from hexmarch.engine.log import Obvious, Paragraph, Story, Voice
from hexmarch.engine.phrasing import here, in_turn
from hexmarch.engine.procedures.dae import arithmetic, exploring, hazard_encounter, hazards, locations
from hexmarch.engine.procedures.dae.turn import Bank, DaePlay, TurnAction, TurnStage
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.roster import FOOD, RATIONS
from hexmarch.engine.text import counted
from hexmarch.engine.world import Fog

commands = Commands("Dae Empire")

_MEASURE = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,2})?)([hmt]?)")
_MINUTES = {"": 60, "h": 60, "m": 1, "t": 10}


class Measure(NamedTuple):
    """A die's face, or a length of time."""

    number: float
    unit: str


def _read_measure(words: Words, _: AnyPosition) -> Measure:
    word = words.take()
    match = _MEASURE.fullmatch(word.casefold())
    if match is None:
        raise NotUnderstood(f'"{word[:40]}" is not a die or a time. Give a number, or a time such as 9, 40m or 14t.')
    return Measure(float(match[1]), match[2])


def _faces(typed: list[Measure], *sides: int) -> list[int | None]:
    """The dice that were typed, with None for each that the app is to roll."""
    if len(typed) > len(sides):
        wanted = counted(len(sides), "die", "dice") if sides else "no die"
        raise Impossible(f"This action takes {wanted}, not {len(typed)}. Alone, resolve does the rest.")
    for measure, most in zip(typed, sides, strict=False):
        if measure.unit or measure.number not in range(1, most + 1):
            raise Impossible(f"A d{most} cannot show {measure.number:g}{measure.unit}.")
    return [*(int(measure.number) for measure in typed), *[None] * (len(sides) - len(typed))]


@commands.add("resolve", optional(many(Arg("N", _read_measure))))
def resolve(play: DaePlay, typed: list[Measure]) -> None:
    """Step 3: move takes the lost die; forage its die, then the food; enter takes hours, 40m or 14t."""
    hazards.check_decided(play)
    if play.progress.stage is TurnStage.END:
        raise Impossible("This turn is already resolved. Next: end")
    hazards.pass_over(play)
    match play.progress.action:
        case TurnAction.MOVE:
            _march(play, *_faces(typed, 6))
        case TurnAction.FORAGE:
            _forage(play, *_faces(typed, 6, play.rules.forage.food_die))
        case TurnAction.ENTER:
            _enter(play, round(sum(measure.number * _MINUTES[measure.unit] for measure in typed)))
        case action:
            _faces(typed)
            resolvers = {TurnAction.EXPLORE: exploring.explore, TurnAction.CAMP: _camp}
            resolvers.get(action or TurnAction.SLEEP, _sleep)(play)
    play.proceed(stage=TurnStage.END)


def _open_turn(play: DaePlay, topic: str, text: str, story: Story) -> None:
    play.tell(topic, text, story=replace(story, paragraph=Paragraph.TURN))


def _march(play: DaePlay, typed: int | None) -> None:
    turn = play.progress
    for hex in turn.path:
        play.terrain_id(hex)
    odds, miles = arithmetic.lost_in_6(play) or 0, arithmetic.miles_in_hand(play, turn.path)
    forced = arithmetic.march_is_forced(play)
    play.proceed(lost_in_6=odds, danger=arithmetic.danger(play), rest_owed=turn.rest_owed or forced)
    if forced:
        said = "A forced march: the party will owe a day of rest."
        _open_turn(play, "March", said, Story(deed="force the march", small_print=said, aside="A day of rest is owed"))
    else:
        _open_turn(play, "March", "The party marches.", Story(obvious=Obvious.BEFORE_A_STEP))
    die = typed or (play.die(Stream.SECRET)(6) if odds else None)
    if die:
        play.note("Lost die", f"{die} against {odds} in 6: {'lost' if die <= odds else 'on course'}.")
    if die and die <= odds:
        lost = in_turn(
            play, "lose their way, and end up back", "go astray, and find themselves back", "wander in a circle"
        )
        story = Story(deed=f"{lost} {here(play)}")
        play.tell("Travel", WayLost(play.named(play.party.at)), story=story)
        play.proceed(outcome=f"lost (rolled {die})", path=())
        hazard_encounter.find_the_lost(play)
        return
    play.proceed(bank=None, miles=miles)
    if hazard_encounter.waits_at_the_outset(play) and _can_be_waylaid(play):
        play.proceed(paused=True, waylaid=True)
    else:
        _walk(play)


def _can_be_waylaid(play: DaePlay) -> bool:
    """A script never pauses for an encounter or a note, and nor does a walk that has no further hex in it."""
    turn = play.progress
    reached, _ = arithmetic.reach(arithmetic.legs(play, turn.path[:1]), turn.miles)
    return play.attended and reached > 0


def _walk(play: DaePlay) -> None:
    play.proceed(waylaid=False, reading=False)
    while (turn := play.progress).path:
        reached, miles = arithmetic.reach(arithmetic.legs(play, turn.path[:1]), turn.miles)
        if not reached:
            break
        has_news = play.world.fog_at(turn.path[0]) is not Fog.EXPLORED and bool(play.place(turn.path[0]).notes)
        found = travel.enter(play, turn.path[0])
        play.proceed(path=turn.path[1:], miles=miles, outcome=f"to {play.named(play.party.at)}", paused=bool(found))
        look_around(play)
        if found:
            return
        if hazard_encounter.waits_here(play) and _can_be_waylaid(play):
            play.proceed(paused=True, waylaid=True)
            return
        if has_news and not play.watched and _can_be_waylaid(play):
            play.proceed(paused=True, waylaid=True, reading=True)
            return
    if turn.path and turn.miles:
        far = counted(turn.miles, "mile")
        play.tell(
            "Travel",
            f"They get {far} of the way to {play.world.name_of(turn.path[0])}.",
            story=Story(
                deed=in_turn(play, f"cover another {far}", f"press on for {far}", f"get {far} further"),
                obvious=Obvious.ONCE_MOVED,
            ),
        )
    bank = Bank(turn.miles, turn.path) if turn.path else None
    play.proceed(
        bank=bank, path=(), miles=0, paused=False, outcome=turn.outcome or f"{counted(turn.miles, 'mile')} banked"
    )


def look_around(play: DaePlay) -> None:
    at = play.party.at
    if play.is_on("see_neighbours") and play.rating(at) and arithmetic.terrain_at(play, at).open:
        travel.see(play, play.world.layout.neighbours(at))


def after_placing(play: DaePlay) -> None:
    """A path and its banked miles start from where the party was, so they no longer hold."""
    look_around(play)
    turn = play.progress
    if turn.path:
        play.proceed(encounter_at=None)  # It stays pending at its hex.
    if turn.path and turn.stage < TurnStage.END:
        play.proceed(stage=TurnStage.DECIDE, action=None, dice=())
    play.proceed(bank=None, path=(), paused=False, waylaid=False, reading=False, miles=0)


@commands.add("continue")
def walk_on(play: DaePlay) -> None:
    """Step 3: it was only a quick stop; walk on with the miles that are left."""
    if not play.progress.paused:
        raise Impossible("The party has not stopped on the way, so there is nothing to continue.")
    if play.progress.path and not play.progress.waylaid:
        play.tell("Travel", "After a quick look, they walk on.", story=Story(obvious=Obvious.BEFORE_A_STEP))
    _walk(play)


def _forage(play: DaePlay, typed: int | None, typed_food: int | None) -> None:
    odds, roll = arithmetic.forage_in_6(play), play.die(Stream.CHECKS)
    die = typed or roll(6)
    food = (typed_food or roll(play.rules.forage.food_die)) if die <= odds else 0
    found = f"food for {food}" if food else "nothing"
    sums, verb = (
        f"{odds} in 6, rolled {die}",
        in_turn(play, "forage", "go foraging", "hunt and gather", "look for food"),
    )
    story = Story(deed=f"{verb}, and find {found}", small_print=f"{sums}.", routine=not food)
    _open_turn(play, "Forage", f"The party forages ({sums}), and finds {found}.", story)
    if food:
        supplies.gain(play, FOOD, food, "Supplies", f"Food +{food}.")
    play.proceed(outcome=f"{found} (rolled {die})")


def _enter(play: DaePlay, minutes: int) -> None:
    turns = arithmetic.turns_for(minutes, play.rules.clock.hours)
    time = (
        counted(minutes, "minute")
        if 0 < minutes < 60
        else counted(round(minutes / 60, 1) or play.rules.clock.hours, "hour")
    )
    site = locations.entered(play)
    in_log, in_story = staying.where(play, site)
    deed = f"enter {site}, and spend {time} there" if site else f"spend {time} {in_story}"
    _open_turn(play, "Location", f"The party spends {time} {in_log}.", Story(deed=deed, newsworthy=True))
    play.proceed(length=turns, outcome=f"{time}: {counted(turns, 'turn')}")


def _camp(play: DaePlay) -> None:
    meal = supplies.eat(play)
    occasion = f"Camp is made at {play.named(play.party.at)}."
    verb = in_turn(play, "make camp", "pitch camp", "settle into camp", "set up camp")
    deed = verb if play.party.trail[1:] else f"{verb} {here(play)}"  # A march has just named the place.
    supplies.tell_meal(play, "Camp", meal, occasion, Story(deed=deed, paragraph=Paragraph.TURN))
    play.proceed(outcome=meal.words().rstrip(".") or "camp made")


def _sleep(play: DaePlay) -> None:
    if not play.progress.asleep:
        deed = in_turn(play, "sleep, with a watch set", "set a watch and turn in")
        story = Story(deed=deed, obvious=Obvious.AT_DAYS_END, routine=True)
        _open_turn(play, "Sleep", "The party sleeps, with a watch set.", story)
    play.proceed(outcome="asleep")


@commands.add("eat")
def eat(play: DaePlay) -> None:
    """Take a day's food and water without making camp; if some have gone short, only they do."""
    again = all(member.had_today.issuperset(RATIONS) for member in play.party.present)
    play.tell("Supplies", replace(supplies.eat(play, again=again), occasion="The party eats."), Voice.LEDGER)
