"""Reference articles that read the same in every game."""

from collections import Counter

from hexmarch.engine.play import Position
from hexmarch.engine.procedures.base import Article
from hexmarch.engine.rules import ALL_SEASONS, Rule, Source
from hexmarch.engine.supplies import for_sale


def source_of(*rules: Rule) -> Source:
    """Several rules together are only as official as the least official of them."""
    return max((rule.source for rule in rules), key=list(Source).index, default=Source.HOUSE)


def weather(position: Position, effect: str, source: Source) -> Article:
    rules, season = position.rules, position.setting("season")
    counts = Counter(rules.deck_for(season))
    cards = [(name, f"{rules.cards[name].modifier:+}", f"×{count}") for name, count in counts.items()]
    table: list[tuple[str, ...]] = [("Card", "Modifier", "Copies"), *cards]
    if not position.procedure.weather_counts:
        table = [(card, copies) for card, _, copies in table]
    parts = {name: rules.cards[name].source for name in counts}
    if season != ALL_SEASONS:
        parts[f"the {season} mix"] = rules.seasons[season].source
    when = "every dawn" if position.setting("reshuffle") == "daily" else "when it runs out"
    text = f"{effect} At this table the deck is reshuffled {when}."
    return Article("Weather", text, source, ("card", "deck", "season"), table, parts)


def half_rations() -> Article:
    text = "The GM may lower what you need in a day. Whoever gets all that they need is fed, however little that is."
    return Article("Half rations", text, Source.FILLER, ("need", "eats", "drinks"))


def prices(position: Position) -> Article:
    prices = for_sale(position)
    rows = [(name.capitalize(), f"{price.gold} gp") for name, price in prices.items()]
    text = "What inns and settlements ask, for one of each."
    return Article("Prices", text, source_of(*prices.values()), ("buy", "gold"), [("Item", "Price"), *rows])
