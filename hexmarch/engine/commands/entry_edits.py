"""Changing the weather deck's cards and seasons, the prices, and a game's own die."""

from collections.abc import Callable, Iterable

from hexmarch.engine import prep_edits, weather
from hexmarch.engine.commands.arguments import CARD, TEXT, named, number, one_of
from hexmarch.engine.commands.grammar import AnyPosition, Arg, Commands, optional
from hexmarch.engine.commands.prep_arguments import NEW_NAME
from hexmarch.engine.commands.stock_arguments import gold, is_sum
from hexmarch.engine.commands.words import Words, quote
from hexmarch.engine.events.prep import EntrySet
from hexmarch.engine.play import Play
from hexmarch.engine.quantities import Quantity
from hexmarch.engine.refusals import Impossible, NotUnderstood, unknown
from hexmarch.engine.rules import ALL_SEASONS, GameDie

commands = Commands("Cards, seasons and prices")

_MOST_FACES = 100
_MODIFIER = number("MODIFIER", -100, 100)
_COPIES = number("COPIES", 0, prep_edits.MOST_COPIES)
_SEASON = named("SEASON", "season", lambda position: {name: name for name in position.rules.choices("season")})
_WARE = named("ITEM", "ware", lambda position: {name: name for name in position.rules.prices})


def _old_or_new(label: str, names: Callable[[AnyPosition], Iterable[str]]) -> Arg:
    """Every word up to the number that follows."""

    def read(words: Words, position: AnyPosition) -> str:
        name = str(NEW_NAME.read(words, position))
        while words and not is_sum(words.peek()):
            name += f" {NEW_NAME.read(words, position)}"
        return prep_edits.known_as(name, names(position)) or name

    return Arg(label, read, lambda position: map(quote, names(position)))


def _note_deck(play: Play, said: str) -> None:
    weather.keep_deck_whole(play)
    play.note("House rule", said)


@commands.add("set-card", _old_or_new("CARD", lambda position: position.rules.cards), _MODIFIER)
def set_card(play: Play, name: str, modifier: int) -> None:
    """Set a card's modifier. A new card has one copy, in the deck of all seasons."""
    is_new = name not in play.rules.cards
    prep_edits.set_keys(play, "cards", name, modifier=modifier)
    _note_deck(play, f"{name}: {modifier:+}{f', a new card in the {ALL_SEASONS} deck' if is_new else ''}.")


@commands.add("card-count", CARD, _COPIES, optional(_SEASON))
def set_count(play: Play, name: str, copies: int, season: str | None) -> None:
    """Set a card's copies in one season's deck, or else in every deck that has it."""
    prep_edits.set_counts(play, season or ALL_SEASONS, {name: copies})
    _note_deck(play, f"{name}: {copies} in the {season or ALL_SEASONS} deck.")


@commands.add("remove-card", CARD)
def remove_card(play: Play, name: str) -> None:
    """Take a card out of every deck."""
    for season in play.rules.choices("season"):
        if prep_edits.counts_of(play.rules, season)[name]:
            prep_edits.set_counts(play, season, {name: 0})
    if name not in play.beneath.cards and name != play.world.deck.face_up:
        play.emit(EntrySet("cards", name, {}))
    _note_deck(play, f"{name} is in no deck.")


@commands.add("new-season", NEW_NAME, optional(_SEASON))
def new_season(play: Play, name: str, like: str | None) -> None:
    """Add a season, with the cards of another to start from."""
    if taken := prep_edits.known_as(name, play.rules.choices("season")):
        raise Impossible(f'There is already a season "{taken}".')
    name = prep_edits.known_as(name, play.beneath.seasons) or name
    prep_edits.set_counts(play, name, prep_edits.counts_of(play.rules, like or ALL_SEASONS))
    play.note("House rule", f"New season: {name}.")


@commands.add("remove-season", _SEASON)
def remove_season(play: Play, name: str) -> None:
    """Remove a season."""
    if name in (ALL_SEASONS, play.rules.settings["season"].default):
        raise Impossible(f'"{name}" cannot be removed: it is the deck that play falls back on.')
    if name == play.setting("season"):
        raise Impossible(f"It is {name} now. Change the season first.")
    play.emit(EntrySet("seasons", name, None))
    play.note("House rule", f"Season removed: {name}.")


@commands.add("price", _old_or_new("ITEM", lambda position: position.rules.prices), gold("GOLD"))
def set_price(play: Play, ware: str, price: Quantity) -> None:
    """Set a price, or add something to buy."""
    prep_edits.set_keys(play, "prices", ware, gold=price)
    play.note("House rule", f"{ware}: {price} gp.")


@commands.add("remove-price", _WARE)
def remove_price(play: Play, ware: str) -> None:
    """Take back a price that you set in the campaign."""
    if not play.state.own.keys_of("prices", ware):
        raise Impossible(f"The price of {ware} was not set in the campaign. To change it: price {quote(ware)} GOLD")
    play.emit(EntrySet("prices", ware, {}))
    beneath = play.rules.prices.get(ware)
    play.note("House rule", f"{ware} is back at {beneath.gold} gp." if beneath else f"{ware} is off the price list.")


def die_commands(die: GameDie) -> Commands:
    """For a game that has a die of its own."""
    group = Commands(commands.group)
    keys = ("name", "text", *die.choices)

    @group.add("face", number("FACE", 1, _MOST_FACES), one_of(keys), optional(TEXT))
    def set_face(play: Play, face: int, key: str, value: str | None) -> None:
        """Change a face of the game's own die. With a new name it is a new face, which keeps nothing of ours."""
        sides = len(play.rules.faces())
        if face > sides:
            raise Impossible(f"The {die.title} has {sides} faces. For more: faces {face}")
        value = value or ""
        if key in die.choices and value.casefold() not in die.choices[key]:
            raise unknown(key, value, die.choices[key])
        if key == "name" and not value:
            raise NotUnderstood("A face needs a name.")
        chosen = die.choices[key][value.casefold()] if key in die.choices else value
        prep_edits.set_keys(play, die.section, str(face), **{key: chosen})
        now = play.rules.faces()[str(face)]
        rest = ", ".join(f"{key} {die.word_for(now, key)}" for key in die.choices)
        play.note("House rule", f"Face {face} of the {die.title}: {now.name} ({rest}). {now.text}".strip())

    @group.add("faces", number("N", 1, _MOST_FACES))
    def set_sides(play: Play, sides: int) -> None:
        """Say how many faces the game's own die has. The highest go, or blank ones are added."""
        before = len(play.rules.faces())
        for face in range(before, sides, -1):
            play.emit(EntrySet(die.section, str(face), None))
        for face in range(before + 1, sides + 1):
            play.emit(EntrySet(die.section, str(face), {"name": "Nothing"}))
        play.note("House rule", f"The {die.title} is a d{sides}.")

    return group
