"""The look of land that the rules have no terrain for, so that tundra is not drawn as what it is rated as."""

from functools import lru_cache

from hexmarch.engine.terrain_labels import stems_of

_NOUNS = {
    "tundra": "tundra permafrost",
    "snow": "snow snowfield ice icefield glacier",
    "farmland": "farm farmland field",
    "heath": "heath heathland moor moorland",
    "volcanic": "volcano lava",
}
# These decide it only before a noun for bare land: a snowy waste is snow, but a snowy forest is forest.
_QUALITIES = {
    "tundra": "arctic cold tundra",
    "snow": "frozen ice icy snow snowy",
    "farmland": "cultivated farm",
    "volcanic": "lava volcanic",
}
_BARE = stems_of("barrens desert field flats land plain waste wasteland")
_BY_NOUN = {stem: look for look, words in _NOUNS.items() for stem in stems_of(words)}
_BY_QUALITY = {stem: look for look, words in _QUALITIES.items() for stem in stems_of(words)}
EXTRA_LOOKS = tuple(_NOUNS)


@lru_cache(maxsize=256)
def look_of(word: str, terrain: str) -> str:
    """From the word that everyone reads, so the look tells no more than that does."""
    *before, noun = stems_of(word) or [""]
    if terrain == "water":
        return terrain
    if noun in _BARE and before:
        return next((_BY_QUALITY[stem] for stem in before if stem in _BY_QUALITY), terrain)
    return _BY_NOUN.get(noun, terrain)
