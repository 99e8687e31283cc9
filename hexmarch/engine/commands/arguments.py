"""The kinds of thing that commands take."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from hexmarch.engine.commands.grammar import AnyPosition, Arg
from hexmarch.engine.commands.words import Words, quote
from hexmarch.engine.hexes import Hex, parse_hex
from hexmarch.engine.refusals import Impossible, NotUnderstood
from hexmarch.engine.roster import Member
from hexmarch.engine.terrain_labels import stems_of
from hexmarch.engine.world import Site

_NUMBER = re.compile(r"[-+−]?[0-9]{1,9}")
_COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")


class Amount(NamedTuple):
    """`+2` and `-2` change a number; a bare `2` sets it."""

    number: int
    relative: bool

    def applied_to(self, old: int, least: int = 0, most: int = 10**9) -> int:
        return max(least, min(most, old + self.number if self.relative else self.number))


def is_number(word: str) -> bool:
    return _NUMBER.fullmatch(word) is not None


def read_number(word: str, label: str, least: int, most: int) -> int:
    if not is_number(word):
        raise NotUnderstood(f'{label} must be a whole number, not "{word[:40]}".')
    value = int(word.replace("−", "-"))
    if not least <= value <= most:
        raise Impossible(f"{label} must be from {least} to {most}, not {value}.")
    return value


def number(label: str, least: int, most: int) -> Arg:
    return Arg(label, lambda words, _: read_number(words.take(), label, least, most), fits=is_number)


def named(label: str, what: str, names: Callable[[AnyPosition], Mapping[str, object]], *, quoted: bool = False) -> Arg:
    return Arg(
        label,
        lambda words, position: words.take_name(what, names(position)),
        lambda position: [quote(name) if quoted else name for name in names(position)],
        lambda word: not is_number(word),
    )


def one_of(options: Iterable[str], label: str = "") -> Arg:
    """One of a few fixed words. Members of a StrEnum are read back as themselves."""
    names = {str(option): option for option in options}
    arg = named(label or "|".join(names), label.lower() or "choice", lambda _: names)
    return replace(arg, fits=lambda word: any(name.startswith(word) for name in names))


def text(label: str) -> Arg:
    def read(words: Words, _: AnyPosition) -> str:
        if said := words.take_rest().strip():
            return said
        raise NotUnderstood(f"{label} is empty.")

    return Arg(label, read)


def _read_prose(words: Words, _: AnyPosition) -> str:
    said, words.offset = words.rest, len(words.text)
    return said


def _read_amount(words: Words, _: AnyPosition) -> Amount:
    word = words.take()
    return Amount(read_number(word, "The amount", -1_000_000, 1_000_000), relative=not word[0].isdigit())


def is_hex(word: str) -> bool:
    return word in _COMPASS or parse_hex(word) is not None


def _read_any_hex(words: Words, position: AnyPosition) -> Hex:
    word, layout = words.take().casefold(), position.world.layout
    hex = layout.step(words.hex, word) if word in layout.directions else parse_hex(word)
    if hex is None:
        directions = ", ".join(layout.directions)
        raise NotUnderstood(f'"{word[:40]}" is not a hex. Give its number, as in 0203 or 2.3, or one of {directions}.')
    words.hex = hex
    return hex


def read_hex(words: Words, position: AnyPosition) -> Hex:
    hex = _read_any_hex(words, position)
    position.place(hex)
    return hex


def _read_step(words: Words, position: AnyPosition) -> Hex:
    hex = _read_any_hex(words, position)
    if not position.is_yet_to_be_drawn(hex):
        position.place(hex)
    return hex


def _nearby(position: AnyPosition) -> list[str]:
    state = position.state
    world = state.world
    first = [hex for hex in (*world.layout.neighbours(state.party.at), state.party.at) if world.get(hex)]
    return [*map(str, first), *world.layout.directions, *map(str, world.hexes())]


def _site_names(position: AnyPosition) -> list[str]:
    return [site.name for place in position.world.places().values() for site in place.sites]


def _read_site(words: Words, position: AnyPosition) -> tuple[Hex, Site]:
    """A site by name. Of several with one name, the party's own hex wins; else its hex must follow."""
    keyed: dict[str, list[tuple[Hex, Site]]] = {}
    for hex, place in position.world.places().items():
        for site in place.sites:
            keyed.setdefault(site.name.casefold(), []).append((hex, site))
    same_name = dict(words.take_name("site", {found[0][1].name: found for found in keyed.values()}))
    if parse_hex(words.peek()):
        hex = read_hex(words, position)
    else:
        hex = next(iter(same_name)) if len(same_name) == 1 else position.party.at
    if hex not in same_name:
        hexes = ", ".join(map(str, list(same_name)[:12]))
        raise NotUnderstood(f"That name is keyed in {hexes}. Put the hex that you mean after it.")
    return hex, same_name[hex]


def _known_here(position: AnyPosition) -> dict[str, str]:
    return {site.name: site.name for site in position.world.known_sites(position.party.at)}


def _read_destination(words: Words, position: AnyPosition) -> Hex:
    return read_hex(words, position) if is_hex(words.peek()) else _read_site(words, position)[0]


def _terrains(position: AnyPosition) -> dict[str, str]:
    return {name: id for id, terrain in position.rules.terrains.items() for name in (id, terrain.name)}


def _read_terrain(words: Words, position: AnyPosition) -> str:
    """By its name, or by any word that a map may call it, such as woods."""
    names = _terrains(position)
    terrains = position.rules.terrains.items()
    keywords = {_in_the_singular(word): id for id, terrain in terrains for word in terrain.keywords}
    keywords |= {_in_the_singular(name): id for name, id in names.items()}

    def by_keyword(phrase: str) -> str | None:
        begins_a_name = any(name.casefold().startswith(phrase.casefold()) for name in names)
        return None if begins_a_name else keywords.get(_in_the_singular(phrase))

    return words.take_known(by_keyword) or words.take_name("terrain", names)


def _in_the_singular(phrase: str) -> str:
    return " ".join("".join(stems_of(word)) if word.isalpha() else word.casefold() for word in phrase.split())


def _read_member(words: Words, position: AnyPosition) -> Member:
    _check_not_elsewhere(words, position)
    members = position.party.members
    if not members:
        raise Impossible("The party has no members. Add one with: join NAME")
    # Where there is a Guard, `Guard 2` is that member and a number; "Guard 2" needs its quotes.
    return words.take_name("member", {member.name: member for member in members}, shortest=True)


def _check_not_elsewhere(words: Words, position: AnyPosition) -> None:
    """Or the name of someone in another party would be taken for the start of a name in this one."""
    if not position.state.others:
        return
    in_play = position.party
    for find in (words.whole_name, words.name_with_next_word):
        if find(member.name for member in in_play.members):
            return
        for party in position.state.others:
            if name := find(member.name for member in party.members):
                mend = f"First: switch {quote(party.name)}"
                raise Impossible(f"{name} is in {party.name}, and {in_play.name} is in play. {mend}")


def _read_members(words: Words, position: AnyPosition) -> list[Member]:
    if not words.take_if("all"):
        return [_read_member(words, position)]
    if present := position.party.present:
        return present
    raise Impossible("Nobody is with the party. Add a member with: join NAME")


def _read_holder(words: Words, position: AnyPosition) -> Member | None:
    return None if words.take_if("pool") else _read_member(words, position)


def _who(read: Callable[[Words, AnyPosition], object], *others: str) -> Arg:
    return Arg(
        "|".join(("WHO", *others)),
        read,
        lambda position: [*others, *(quote(member.name) for member in position.party.members)],
        lambda word: not is_number(word),
    )


TOTAL = number("TOTAL", -50, 99)
DC = number("N", -50, 200)
LINE = Arg("LINE", lambda words, position: read_number(words.take(), "LINE", 1, position.state.lines), fits=is_number)
TEXT = Arg("TEXT", _read_prose)  # As typed, quotation marks and all.
AMOUNT = Arg("±N", _read_amount, fits=is_number)
ANY_HEX = Arg("HEX", _read_any_hex, _nearby, is_hex)
HEX = replace(ANY_HEX, read=read_hex)
STEP = replace(ANY_HEX, read=_read_step)  # For `travel.check_step` to judge.
SITE = Arg("SITE", _read_site, _site_names)
KNOWN_SITE_HERE = named("SITE", "known site here called", _known_here)
DESTINATION = Arg("HEX|SITE", _read_destination, lambda position: _site_names(position) + _nearby(position))
WHO = _who(_read_member)
WHO_OR_ALL = _who(_read_members, "all")
WHO_OR_POOL = _who(_read_holder, "pool")
CARD = named("CARD", "card", lambda position: {name: name for name in position.rules.cards})
TERRAIN = Arg("TERRAIN", _read_terrain, lambda position: position.rules.terrains, lambda word: not is_number(word))
