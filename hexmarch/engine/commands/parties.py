"""Rulings on the parties: forming one, choosing which is in play, and what passes between them."""

from hexmarch.engine import parties, pool_sharing
from hexmarch.engine.commands.arguments import WHO, is_number, named, read_number
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands, many, optional
from hexmarch.engine.commands.stock_arguments import HOW_MANY, amount_of
from hexmarch.engine.commands.words import Words, quote
from hexmarch.engine.events.parties import Switched
from hexmarch.engine.party import LONGEST_PARTY_NAME, Party
from hexmarch.engine.play import Play
from hexmarch.engine.quantities import Sum
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.roster import Member

commands = Commands("Several parties")


def _read_party(words: Words, position: AnyPosition) -> Party:
    return words.take_name("party", {party.name: party for party in position.state.parties})


def _read_other(words: Words, position: AnyPosition) -> Party:
    party = _read_party(words, position)
    if party.name == position.party.name:
        raise Impossible(f"{party.name} is the party in play. Name another, or make one with: form NAME WHO...")
    return party


def _others(position: AnyPosition) -> list[str]:
    return [quote(party.name) for party in position.state.others]


def _read_new_name(words: Words, position: AnyPosition) -> str:
    name = words.take().strip()
    if not name or len(name) > LONGEST_PARTY_NAME:
        raise NotUnderstood(f"A party needs a name, of at most {LONGEST_PARTY_NAME} characters.")
    for party in position.state.parties:
        if party.name.casefold() == name.casefold():
            raise Impossible(
                f"There is already a party called {party.name}. To add to it: send {quote(party.name)} WHO"
            )
    # A party that sets out again under an old name goes on with its old log.
    return next((old for old in position.state.merged_away if old.casefold() == name.casefold()), name)


def _read_percent(words: Words, _: AnyPosition) -> int:
    return read_number(words.take().removesuffix("%"), "PERCENT", 1, 100)


def _pooled_by_others(position: AnyPosition) -> dict[str, str]:
    return {supply: supply for party in position.state.others for supply in party.pool}


STOCK_OF_ANY_PARTY = named("NAME", "stock in a pool", _pooled_by_others, quoted=True)
PARTY = Arg("PARTY", _read_party, _others)
OTHER_PARTY = Arg("PARTY", _read_other, _others)
PERCENT = Arg("PERCENT", _read_percent, fits=lambda word: is_number(word.removesuffix("%")))


@commands.add("form", Arg("NAME", _read_new_name), many(WHO))
def form(play: Play, name: str, members: list[Member]) -> None:
    """Make a new party of these members and their packs, here and today, and switch to it. The pool stays behind."""
    parties.form(play, name, members)


@commands.add("switch", PARTY)
def switch(play: Play, party: Party) -> None:
    """Take up another party, exactly where it was left."""
    play.emit(Switched(party.name))


@commands.add("merge", OTHER_PARTY)
def merge(play: Play, party: Party) -> None:
    """Take another party on this hex into the one in play. Whichever is behind first waits for the other."""
    parties.merge(play, party)


@commands.add("send", OTHER_PARTY, many(WHO))
def send(play: Play, party: Party, members: list[Member]) -> None:
    """Send members, with their packs, to another party on this hex."""
    parties.send(play, party, members)


@commands.add("share", OTHER_PARTY, optional(PERCENT))
def share(play: Play, party: Party, percent: int | None) -> None:
    """Take a share of the pool of another party on this hex: so many percent, or else by heads."""
    part = pool_sharing.by_percent(party, percent) if percent else pool_sharing.by_heads(play.party, party)
    pool_sharing.take(play, party, part)


@commands.add("take", OTHER_PARTY, STOCK_OF_ANY_PARTY, HOW_MANY)
def take(play: Play, party: Party, supply: str, written: Sum) -> None:
    """Take some of one thing from the pool of another party on this hex."""
    pool_sharing.take(play, party, {supply: amount_of(supply, written, whole=play.procedure.sheet.is_whole(supply))})
