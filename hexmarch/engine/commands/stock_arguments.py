"""What the commands on gold and stock take: sums, and the names of things carried."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from hexmarch.engine.commands.arguments import WHO_OR_ALL
from hexmarch.engine.commands.grammar import AnyPosition, Arg
from hexmarch.engine.commands.words import Words, quote
from hexmarch.engine.quantities import COINS, MOST, Quantity, Sum, read_sum
from hexmarch.engine.refusals import Impossible, NotUnderstood, unknown
from hexmarch.engine.roster import FOOD, GOLD, LONGEST_STOCK_NAME, RESERVED_NAMES
from hexmarch.engine.supplies import for_sale

_MOST_WORDS = 24
_SIGNS = ("+", "-", "−")
_PLURALS = (("$", "s"), ("(?<=[hosx])$", "es"), ("y$", "ies"), ("fe?$", "ves"))


def is_sum(word: str) -> bool:
    return read_sum(word) is not None


def _take_sum(words: Words, label: str, least: Quantity, most: Quantity = MOST) -> Sum:
    """A sum in coins may run over several words, as `1 gp 5 sp` does."""
    said = words.take()
    while words and _goes_on(said, words):
        said += f" {words.take()}"
    written = read_sum(said)
    if written is None:
        raise NotUnderstood(f'{label} must be a number, as in 3 or 2.5, or for gold 5sp or 8cp; not "{said[:40]}".')
    if not written.is_exact:
        raise Impossible(f"{label} can be no finer than 0.01, which in gold is 1 cp; {said} is.")
    if not least <= written.quantity <= most:
        raise Impossible(f"{label} must be from {least} to {most}, not {written.quantity}.")
    return written


def _goes_on(said: str, words: Words) -> bool:
    first, second, *_ = [*words.rest.casefold().split(maxsplit=2), ""]
    return is_sum(f"{said} {first}") or (second in COINS and is_sum(f"{said} {first} {second}"))


def amount_of(supply: str, written: Sum, *, whole: bool = False) -> Quantity:
    if written.in_coin and supply != GOLD:
        raise NotUnderstood(f"Only gold is counted in gp, sp and cp. Give {supply} as a plain number.")
    if whole and not isinstance(written.quantity, int):
        raise NotUnderstood(f"The amount of {supply} must be a whole number, not {written.quantity}.")
    return written.quantity


def read_need(words: Words, label: str, most: int) -> Quantity:
    return amount_of("a need", _take_sum(words, label, 0, most))


def gold(label: str) -> Arg:
    return Arg(label, lambda words, _: _take_sum(words, label, 0).quantity, fits=is_sum)


def stock_names(position: AnyPosition) -> list[str]:
    sheet = position.procedure.sheet
    return [*(supply.name for supply in sheet.stock), *sheet.named_stock(position.party)]


def _offered_stock(position: AnyPosition) -> list[str]:
    sheet = position.procedure.sheet.shown(position.party)
    return [*_named_stock(position), *(supply.name for supply in sheet.stock)]


def _named_stock(position: AnyPosition) -> list[str]:
    return [quote(name) for name in position.procedure.sheet.named_stock(position.party)]


def same_thing(name: str, names: Iterable[str]) -> str | None:
    """Neither letter case nor a plural makes a new name: one torch is of the torches."""
    known, typed = {one.casefold(): one for one in names}, name.casefold()
    alike = (one for folded, one in known.items() if folded in _plurals(typed) or typed in _plurals(folded))
    return known.get(typed) or next(alike, None)


def _plurals(name: str) -> list[str]:
    return [re.sub(ending, plural, name) for ending, plural in _PLURALS]


def _new_name(name: str, position: AnyPosition) -> str:
    """As any other party spells it, so that the two add up when they meet."""
    if any(name.casefold() == counter.name for counter in position.procedure.sheet.counters):
        raise Impossible(f"{name} is not carried. To change it: {name.casefold()} WHO ±N")
    if not 0 < len(name) <= LONGEST_STOCK_NAME or is_sum(name) or name.casefold() in RESERVED_NAMES:
        raise NotUnderstood(f"Name the stock first, in {LONGEST_STOCK_NAME} characters at most: stock torches 6")
    return same_thing(name, (supply for party in position.state.others for supply in party.pool)) or name


def _phrases(words: Words) -> list[tuple[str, int]]:
    """The next word, the next two and so on, each with where it ends. A name may hold numbers, but ends in none."""
    ahead = Words(words.text, words.hex)
    ahead.offset = words.offset
    if words.peek().startswith(('"', "“")):
        return [(ahead.take().strip(), ahead.offset)]
    taken: list[str] = []
    phrases = []
    while ahead and len(taken) < _MOST_WORDS:
        is_quoted = ahead.peek().startswith(('"', "“"))
        taken.append(ahead.take())
        if is_quoted or (len(taken) > 1 and taken[-1].startswith(_SIGNS) and is_sum(taken[-1])):
            break
        if len(taken) == 1 or not (is_sum(taken[-1]) or taken[-1].casefold() in COINS):
            phrases.append((" ".join(taken), ahead.offset))
    return phrases


def _before_the_sum(text: str) -> str:
    return text.strip().rpartition(" ")[0].strip()


def _read_stock(words: Words, position: AnyPosition) -> str:
    """An old name or a new one: the words before the holder, if one is named, and the amount."""
    names, phrases = stock_names(position), _phrases(words)
    if len(phrases) > 1 and not is_sum(words.rest.rpartition(" ")[2]) and words.peek() != GOLD:
        phrases = phrases[:-1]  # The last word stands where the amount should.
    holders = [*RESERVED_NAMES, *(one.name.casefold() for party in position.state.parties for one in party.members)]
    name, words.offset = phrases[-1]
    if known := same_thing(name, names):
        return known
    for head, end in phrases[:-1]:
        rest, known = name[len(head) :].strip(), same_thing(head, names)
        is_holder = _before_the_sum(words.text[end:]).casefold() in holders or rest.casefold() in holders
        begins_one = any(holder.startswith(rest.casefold()) for holder in holders)
        # A misspelt member is refused as one, and does not become new stock called "torches Asj".
        is_capitalised = rest[:1].isupper() and not head[:1].isupper()
        if is_holder or (known and begins_one) or (is_capitalised and (known or begins_one)):
            words.offset = end
            return known or _new_name(head, position)
    return _new_name(name, position)


def _read_held(words: Words, position: AnyPosition) -> str:
    names = stock_names(position)
    for phrase, end in reversed(_phrases(words)):
        if known := same_thing(phrase, names):
            words.offset = end
            return known
    return words.take_name("stock", {name: name for name in names})


def _read_ware(words: Words, position: AnyPosition) -> str:
    """Anything at all, if its price is given. The start of a name will do for what is on the price list."""
    priced = re.fullmatch(r"(?P<ware>.*) for \"?[-+.0-9½¼¾].*", words.text[words.offset :], re.IGNORECASE)
    names = [*stock_names(position), *position.rules.prices]
    end = words.offset + (priced.end("ware") if priced else len(words.text))
    phrases = [phrase for phrase in _phrases(words) if phrase[1] <= end]
    if not phrases:
        raise NotUnderstood("Name the stock first, as in: buy rope 2 for 1.5")
    name, after = phrases[-1]
    begun: list[str] = [ware for ware in position.rules.prices if ware.casefold().startswith(name.casefold())]
    known = same_thing(name, names)
    if not known and same_thing(name, ["rations"]):  # As other stock, they would never be eaten.
        known = FOOD
    if not known and begun:
        return words.take_name("ware", {ware: ware for ware in begun})
    if not (known or priced):
        advice = f"To buy anything else, give its price: buy {quote(name[:40])} 1 for GOLD"
        raise unknown("ware", name, for_sale(position), advice)
    words.offset = after
    return known or _new_name(name, position)


def _read_holders(words: Words, position: AnyPosition) -> object:
    return None if words.take_if("pool") else WHO_OR_ALL.read(words, position)


CHANGE = Arg("±N", lambda words, _: _take_sum(words, "The amount", -MOST), fits=is_sum)
HOW_MANY = Arg("N", lambda words, _: _take_sum(words, "N", 0.01), fits=lambda word: word != "for")
RATE = Arg("N", lambda words, _: amount_of("what is used", _take_sum(words, "N", 0, 1000)), fits=is_sum)
HOLDERS = replace(WHO_OR_ALL, read=_read_holders, fits=lambda word: not (is_sum(word) or word.startswith(_SIGNS)))
ANY_STOCK = Arg("NAME", _read_stock, _offered_stock)
HELD_STOCK = Arg("NAME", _read_held, _offered_stock)
WARE = Arg("ITEM", _read_ware, lambda position: [*map(quote, for_sale(position)), *_named_stock(position)])
