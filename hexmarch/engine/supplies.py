"""Drawing on what the party carries: meals and who goes short, bills, and stock that is used up."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.engine.events.roster import Fed, StockChanged
from hexmarch.engine.facts import CountChanged, MealServed
from hexmarch.engine.log import PLAINLY, Story, Voice
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.play import Play, Position
from hexmarch.engine.quantities import ONE, Quantity, from_hundredths, hundredths, shares, total
from hexmarch.engine.roster import GOLD, RATIONS, Interval, Roster
from hexmarch.engine.rules import Price
from hexmarch.engine.text import counted, joined, listed

LOW_DAYS = 2


class Serving(NamedTuple):
    taken: StockChanged
    fed: tuple[str, ...]
    short: tuple[str, ...]


class _Larder:
    """One supply while it is being drawn on, in hundredths."""

    def __init__(self, party: Roster, supply: str) -> None:
        self._party, self._supply = party, supply
        self._pool = hundredths(party.pooled(supply))
        self._packs = {member.name: hundredths(member.carries(supply)) for member in party.present}
        self.left = self._pool + sum(self._packs.values())

    def take(self, need: int, taker: str = "", wants: Mapping[str, int] = {}) -> None:
        """From the pool, then the taker's pack, then one at a time from whoever has most beyond their own `wants`."""
        self.left -= need
        from_pool = min(need, self._pool)
        self._pool -= from_pool
        need -= from_pool
        while need:
            if self._packs.get(taker):
                giver, part = taker, need
            else:
                spare = {other: held - wants.get(other, 0) for other, held in self._packs.items() if held}
                giver, part = max(spare, key=spare.__getitem__), min(need, ONE)
            part = min(part, self._packs[giver])
            self._packs[giver] -= part
            need -= part

    def change(self) -> StockChanged:
        party, supply = self._party, self._supply
        packs = {one.name: total(from_hundredths(self._packs[one.name]), -one.carries(supply)) for one in party.present}
        pool = total(from_hundredths(self._pool), -party.pooled(supply))
        return StockChanged(supply, pool, {name: by for name, by in packs.items() if by})


def serve(party: Roster, supply: str, *, again: bool = True, only: Collection[str] | None = None) -> Serving:
    """Down the roster, each takes from the pool, then their own pack, then from whoever has most to spare."""
    larder = _Larder(party, supply)
    diners = (member for member in party.present if only is None or member.name in only)
    queue = sorted(diners, key=lambda member: member.served_last)
    wants = {one.name: hundredths(one.need(supply)) for one in queue if again or supply not in one.had_today}
    fed, short = [], []
    for name in list(wants):
        need = wants.pop(name)
        if need > larder.left:
            short.append(name)
        else:
            fed.append(name)
            larder.take(need, name, wants)
    return Serving(larder.change(), tuple(fed), tuple(short))


def eat(
    play: Play, supplies: Iterable[str] = RATIONS, *, again: bool = True, only: Collection[str] | None = None
) -> MealServed:
    """Serve a day's rations to all, or `only` to those named, even `again` if they have had one. Says how it went."""
    used, gone_short = [], []
    for supply in supplies:
        party = play.party
        if not party.tracks(supply):
            feed(play, [supply])
            continue
        serving = serve(party, supply, again=again, only=only)
        play.emit(serving.taken)
        play.emit(Fed(supply, serving.fed))
        if amount := total(party.stock(supply), -play.party.stock(supply)):
            used.append((supply, amount))
        if serving.short:
            gone_short.append((supply, serving.short))
    return MealServed(tuple(used), tuple(gone_short))


def tell_meal(play: Play, topic: str, meal: MealServed, occasion: str, story: Story) -> None:
    """The log opens with `occasion`. Who went short is added to the story, and the rations are sums."""
    sentence = joined(story.sentence or "", _wants(play, meal))
    story = replace(story, sentence=sentence, small_print=meal.rations(), routine=not meal.short)
    play.tell(topic, replace(meal, occasion=occasion), story=story)


def _wants(position: Position, meal: MealServed) -> str:
    lacking: dict[tuple[str, ...], list[str]] = {}
    for supply, names in meal.short:
        lacking.setdefault(names, []).append(supply)
    sentences = []
    for names, wanted in lacking.items():
        what, who = " or ".join(wanted), listed(names)
        if len(names) == len(position.party.present) > 1:
            ways = (f"There is no {what} for anyone.", f"Nobody has any {what}.", f"All go without {what}.")
        else:
            ways = (f"There is no {what} for {who}.", f"No {what} is left for {who}.", f"{who} must go without {what}.")
        sentences.append(in_turn(position, *ways))
    return joined(*sentences)


def tell_rations(play: Play, meal: MealServed) -> None:
    """As book-keeping, and only if anything was used or wanting."""
    if meal.used or meal.short:
        play.tell("Supplies", meal, Voice.LEDGER)


def feed(play: Play, supplies: Iterable[str] = RATIONS) -> None:
    """Count everyone as having had these today, at no cost to the stock."""
    for supply in supplies:
        play.emit(Fed(supply, tuple(member.name for member in play.party.present)))


def pay(play: Play, bill: Quantity) -> str:
    """From the pool, and then evenly from the purses. Nobody is turned away for the rest: it is owed."""
    party = play.party
    if not party.tracks(GOLD):
        return f"The bill is {bill} gp."
    from_pool = min(bill, party.pooled(GOLD))
    parts = shares(hundredths(total(bill, -from_pool)), [hundredths(one.carries(GOLD)) for one in party.present])
    purses = {member.name: from_hundredths(part) for member, part in zip(party.present, parts, strict=True) if part}
    play.emit(StockChanged(GOLD, -from_pool, {name: -part for name, part in purses.items()}))
    paid = total(from_pool, *purses.values())
    said = f"The bill is {bill} gp: {paid} paid, {total(bill, -paid)} owed." if paid < bill else f"Paid {bill} gp."
    if purses:
        return f"{said} From purses: {listed(f'{name} {part}' for name, part in purses.items())}."
    return said


def use_up(play: Play, period: Interval, count: int = 1) -> None:
    """Burn what goes by the day or the turn. Running out is pointed out, and nothing follows from it."""
    before = play.party
    tell_used(play, before, burn(play, period, count))


def burn(play: Play, period: Interval, count: int = 1) -> list[str]:
    """Without a word. Says which supplies went down."""
    burnt = []
    for supply, rate in play.party.rates.items():
        if rate.per is not period or not play.party.stock(supply) or not count:
            continue
        larder = _Larder(play.party, supply)
        larder.take(min(hundredths(rate.amount) * count, larder.left))
        play.emit(larder.change())
        burnt.append(supply)
    return burnt


def tell_used(play: Play, since: Roster, supplies: Iterable[str]) -> None:
    for supply in supplies:
        before, after = since.stock(supply), play.party.stock(supply)
        play.tell("Supplies", CountChanged(supply, before, after, why="used" if after else "none left"), Voice.LEDGER)


def gain(play: Play, supply: str, amount: Quantity, topic: str, how: str, story: Story = PLAINLY) -> None:
    """Add to the pool. Finding some of what is not tracked must not start the party starving."""
    if play.party.tracks(supply):
        play.emit(StockChanged(supply, amount))
    play.tell(topic, how, Voice.LEDGER, story=story)


def for_sale(position: Position) -> dict[str, Price]:
    quiet = {supply.name for supply in position.procedure.sheet.supplies if supply.quiet}
    return {ware: price for ware, price in position.rules.prices.items() if ware not in quiet}


def shortages(party: Roster) -> list[str]:
    rations = [
        f"{supply.capitalize()} for {counted(days, 'more day')}" if days else f"Not enough {supply} for a meal"
        for supply in RATIONS
        if (days := party.days_left(supply)) is not None and days <= LOW_DAYS
    ]
    return rations + [f"Out of {supply}" for supply in party.rates if supply in party.pool and not party.stock(supply)]
