"""Rulings on what the party carries."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from hexmarch.engine import supplies
from hexmarch.engine.commands.arguments import WHO, WHO_OR_POOL, number, one_of
from hexmarch.engine.commands.grammar import Commands, keyword, many, optional
from hexmarch.engine.commands.stock_arguments import (
    ANY_STOCK,
    CHANGE,
    HELD_STOCK,
    HOLDERS,
    HOW_MANY,
    RATE,
    WARE,
    amount_of,
    gold,
    same_thing,
)
from hexmarch.engine.commands.words import quote
from hexmarch.engine.events.roster import Bought, RateSet, StockChanged, StockRemoved
from hexmarch.engine.facts import CountChanged
from hexmarch.engine.facts.sums import THE_PARTY, THE_POOL
from hexmarch.engine.log import Paragraph, Story, Voice
from hexmarch.engine.phrasing import in_turn
from hexmarch.engine.play import Play
from hexmarch.engine.quantities import (
    ONE,
    Quantity,
    Sum,
    from_hundredths,
    goods_in_words,
    hundredths,
    shares,
    times,
    total,
)
from hexmarch.engine.refusals import Impossible
from hexmarch.engine.roster import GOLD, WATER, Interval, Kind, Member, Presence, Rate
from hexmarch.engine.sheet_layout import SheetLayout
from hexmarch.engine.story_or_prep import has_begun
from hexmarch.engine.text import counted, listed

commands = Commands("Supplies")


def _held(play: Play, supply: str, member: Member | None) -> Quantity:
    return member.carries(supply) if member else play.party.pooled(supply)


def _add(play: Play, supply: str, member: Member | None, change: Quantity) -> None:
    if member and play.procedure.sheet.is_pooled(supply):
        raise Impossible(f"Only the pool holds {supply}. Leave out the member's name.")
    play.emit(StockChanged(supply, packs={member.name: change}) if member else StockChanged(supply, change))


def _amount(play: Play, supply: str, written: Sum) -> Quantity:
    return amount_of(supply, written, whole=play.procedure.sheet.is_whole(supply))


@commands.add("stock", ANY_STOCK, optional(HOLDERS), CHANGE)
def restock(play: Play, supply: str, members: list[Member] | None, change: Sum) -> None:
    """Change anything else that is carried, in a pack or in the pool; a bare N sets it."""
    amount, sheet = _amount(play, supply, change), play.procedure.sheet
    is_story = change.signed and has_begun(play)  # To set a number is to stock up before play, or to correct it.
    if amount < 0 and not play.party.tracks(supply):
        # Losing some of what is not tracked must not start the party starving.
        play.note("Supplies", f"{supply.capitalize()} {amount}, though no count is kept.")
        return
    at_hand = play.party.stock(supply)
    holders: Sequence[Member | None] = [None] if members is None else members
    for member in holders:
        before = _held(play, supply, member)
        after = max(0, total(before, amount) if change.signed else amount)
        _add(play, supply, member, total(after, -before))
        holder = member.name if member else THE_POOL if supply in sheet.in_packs(play.party) else THE_PARTY
        if after == before:
            play.note("Supplies", f"{holder}: {supply} stays {before}.")
        else:
            ran_out = at_hand and not play.party.stock(supply) and supply in sheet.named_stock(play.party)
            why = "none left" if ran_out else ""
            play.record("Supplies", CountChanged(supply, before, after, holder, why), is_story=is_story)


def _restock(supply: str, play: Play, members: list[Member] | None, change: Sum) -> None:
    restock(play, supply, members, change)


def _restock_pool(supply: str, play: Play, change: Sum) -> None:
    restock(play, supply, None, change)


def commands_for(sheet: SheetLayout) -> Commands:
    """One for each supply."""
    made = Commands(commands.group)
    for supply in sheet.stock:
        if sheet.is_pooled(supply.name):
            made.add(supply.name, CHANGE, help=supply.help, quiet=supply.quiet)(partial(_restock_pool, supply.name))
        else:
            add = made.add(supply.name, optional(HOLDERS), CHANGE, help=supply.help, quiet=supply.quiet)
            add(partial(_restock, supply.name))
    return made


def _called(holder: Member | None) -> str:
    return holder.name if holder else "the pool"


def _check_alive(play: Play, taker: Member | None) -> None:
    if taker and taker.presence is Presence.DEAD:
        play.against_rules(f"{taker.name} is dead, and what the dead carry is in no total.")


@commands.add("give", WHO_OR_POOL, WHO_OR_POOL, HELD_STOCK, HOW_MANY)
def give(play: Play, giver: Member | None, taker: Member | None, supply: str, written: Sum) -> None:
    """Move food, water, gold or other stock from the first pack, or the pool, to the second."""
    giving, taking, amount = _called(giver), _called(taker), _amount(play, supply, written)
    if giver is taker:
        raise Impossible(f"That would move {supply} from {giving} to {taking}. Name the giver, then the taker.")
    _check_alive(play, taker)
    if amount > (held := _held(play, supply, giver)):
        raise Impossible(f"There is only {held} {supply} to take from {giving}.")
    _add(play, supply, giver, -amount)
    _add(play, supply, taker, amount)
    play.note("Supplies", f"{amount} {supply} from {giving} to {taking}.")


@commands.add("hand-over", WHO, replace(HOLDERS, label="WHO|pool|all"))
def hand_over(play: Play, giver: Member, members: list[Member] | None) -> None:
    """Empty a pack and its purse into another or the pool, or share them among the people who are here."""
    takers: Sequence[Member | None] = [None]
    if members is not None:
        others = [one for one in members if one is not giver]
        takers = [one for one in others if one.kind is not Kind.ANIMAL] or others
    pack = {supply: held for supply, held in giver.pack.items() if held}
    if not pack:
        raise Impossible(f"{giver.name} carries nothing.")
    if not takers:
        raise Impossible(f"Name someone else to take it, or: hand-over {quote(giver.name)} pool")
    for taker in takers:
        _check_alive(play, taker)
    for supply, held in pack.items():
        _add(play, supply, giver, -held)
        for taker, part in zip(takers, _split(held, len(takers), 1 if supply == GOLD else ONE), strict=True):
            if part:
                _add(play, supply, taker, part)
    goods = goods_in_words(pack)
    heirs = "the others" if members is None else listed(map(_called, takers))
    story = Story(f"What {giver.name} carried passes to {heirs}.", paragraph=Paragraph.OWN)
    said = f"{goods} from {giver.name} to {listed(map(_called, takers))}."
    play.record("Supplies", said, is_story=giver.presence is Presence.DEAD, story=story)


def _split(held: Quantity, ways: int, piece: int) -> list[Quantity]:
    """In pieces of so many hundredths, for nobody wants a third of a torch. The last takes any part of one."""
    pieces, rest = divmod(hundredths(held), piece)
    parts = [part * piece for part in reversed(shares(pieces, [pieces] * ways))]
    parts[-1] += rest
    return [from_hundredths(part) for part in parts]


def _check_named(play: Play, supply: str) -> None:
    if supply not in play.procedure.sheet.named_stock(play.party):
        raise Impossible(f"That is only for stock that you have named. The rules keep count of {supply}.")


@commands.add("consume", HELD_STOCK, RATE, optional(one_of(Interval)))
def consume(play: Play, supply: str, amount: Quantity, period: Interval | None) -> None:
    """Have the party use up N of some stock each day, or each turn; 0 stops it."""
    _check_named(play, supply)
    if period is Interval.TURN and not play.procedure.turns_in_a_day(play):
        raise Impossible(f"{play.rules.title} has no turns. Give what a day uses: consume {quote(supply)} N day")
    rate = Rate(amount, period or Interval.DAY) if amount else None
    play.emit(RateSet(supply, rate))
    said = f"The party uses {supply} at {rate}." if rate else f"The party stops using up {supply}."
    play.note("Supplies", said)


@commands.add("remove-stock", HELD_STOCK)
def remove_stock(play: Play, supply: str) -> None:
    """Stop counting some stock that you named, in every pack and the pool."""
    _check_named(play, supply)
    play.emit(StockRemoved(supply))
    play.note("Supplies", f"No more count is kept of {supply}.")


@commands.add("refill", optional(number("DAYS", 1, 1000)))
def refill(play: Play, days: int | None) -> None:
    """Top every pack up to so many days of water."""
    party = play.party
    if not party.tracks(WATER):
        raise Impossible("Water is not tracked. To start tracking it: water all 4")
    days = days or play.rules.refill.days
    added = {one.name: max(0, total(times(one.need(WATER), days), -one.carries(WATER))) for one in party.present}
    play.emit(StockChanged(WATER, packs=added))
    said = f"Skins filled for {counted(days, 'day')}: water +{total(*added.values())}."
    story = Story(deed=in_turn(play, "fill their waterskins", "take on water"), routine=True)
    play.record("Supplies", said, is_story=has_begun(play), story=story)


@commands.add("buy", WARE, optional(HOW_MANY), keyword("for", gold("GOLD")))
def buy(play: Play, ware: str, how_many: Sum | None, haggled: Quantity | None) -> None:
    """Buy at the listed price, or anything at all for GOLD in all; what can be carried goes to the pool."""
    if ware == GOLD:
        raise Impossible("Gold is not bought. To add some: gold +N")
    quantity = _amount(play, ware, how_many) if how_many else 1
    listed_as = same_thing(ware, play.rules.prices)
    price = play.rules.prices[listed_as] if listed_as else None
    if haggled is not None:
        bill = haggled
    elif price:
        bill = times(price.gold, quantity)
    else:
        raise Impossible(f"There is no price for {ware}. Give one: buy {quote(ware)} {quantity} for GOLD")
    if listed_as:
        play.emit(Bought(listed_as))
    bought = f"Bought {ware} ×{quantity}. {supplies.pay(play, bill)}"
    story = Story(aside=f"Bought {ware} ×{quantity} for {bill} gp")
    if price is None or price.carried:
        supplies.gain(play, ware, quantity, "Supplies", bought, story)
    else:
        play.tell("Supplies", bought, Voice.LEDGER, story=story)


@commands.add("short", many(WHO))
def short(play: Play, members: list[Member]) -> None:
    """Say who goes short today, should there not be enough for everyone."""
    for member in play.party.members:
        if member.served_last != (member in members):
            play.change_member(member, served_last=member in members)
    play.note("Supplies", f"Served last today: {listed(member.name for member in members)}.")
