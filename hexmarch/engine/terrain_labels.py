"""The GM's own word for a terrain: as much of a map's label as plainly names the land, and so is fit for anyone.

A label may hold a secret, as in "Hills, goblin lair", so only words known to be words for land are let through.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from hexmarch.engine.rules import Terrain

_LANDS = {
    "across": (
        "badland barrens beach brushland chaparral coast coastline countryside desert dune farm farmland field flats"
        " floodplain glacier grass grassland heath heathland ice land lake lowland meadow moor moorland ocean pampas"
        " pasture permafrost plain prairie rock sand savanna savannah scrubland sea shore shrubland snow snowfield"
        " steppe tundra veldt waste wasteland water"
    ),
    "over": "cliff crag downs fells foothill highland hill mesa plateau ridge upland volcano wold",
    "through": (
        "bayou bog bracken brush bush canyon dale delta fen fenland fir forest glen gorge grove jungle mangrove marsh"
        " marshland mire mountain peak pine rainforest ravine scrub swamp swampland taiga thicket tree vale valley"
        " wetland wood woodland"
    ),
}
_QUALITIES = (
    "alpine arctic arid barren birch boreal broken coastal cold coniferous craggy cultivated dark dead deciduous deep"
    " dense dry evergreen forested frozen grassy grazing heavily heavy high hilly icy lava low marshy mixed"
    " mountainous oak open peat rain river rocky rolling rough rugged salt sandy shallow snowy sparse steep stony"
    " swampy temperate thick tropical volcanic wet wooded"
)
_MANY = {"hill", "foothill", "mountain", "peak", "tree", "fir", "pine", "dune", "rock", "field", "farm"}
_LONGEST = 200
_WORD = re.compile(r"[^\W\d_]+")
_PARTS = re.compile(r"[^\w\s]|\b(?:and|with|of|in|on|by|near|under|over|beneath)\b")
_DENIED = re.compile(r"\b(?:no|not|without) \w+")


def _singular(word: str) -> str:
    if word in ("barrens", "downs", "fells", "flats"):  # Without the s they are other words.
        return word
    return re.sub(r"(?<=[cs]h)es$|(?<=o)es$|(?<!s)s$", "", word)


def stems_of(text: str) -> list[str]:
    return [_singular(word) for word in _WORD.findall(text.casefold())]


_NOUNS = {land: how for how, lands in _LANDS.items() for land in stems_of(lands)}
_VOCABULARY = {*_NOUNS, *stems_of(_QUALITIES)}


def crossing(name: str) -> str:
    """How one goes: across a plain, over hills, through a forest."""
    return _NOUNS.get("".join(stems_of(name)[-1:]), "through")


def is_common_noun(name: str) -> bool:
    """Any other may be a proper name."""
    return _VOCABULARY.issuperset(stems_of(name))


def own_word(label: str, terrain: Terrain) -> str:
    """Our name for the terrain, where the label has none that is plain."""
    return _own_word(label[:_LONGEST], terrain.name, terrain.keywords)


def other_names(terrain: Terrain) -> str:
    """For a list to search: its keywords, each as a plural, which has the singular in it."""
    return " ".join(keyword + ("es" if keyword.endswith(("sh", "ch", "s")) else "s") for keyword in terrain.keywords)


def with_rating(word: str, name: str) -> str:
    """As in "Tundra (as Barren Land)". Nobody needs telling that hills are Rolling Hills."""
    theirs, ours = " ".join(stems_of(word)), " ".join(stems_of(name))
    return word if ours.endswith(theirs) or ours == f"{theirs}land" else f"{word} (as {name})"


@lru_cache(maxsize=4096)
def _own_word(label: str, name: str, keywords: tuple[str, ...]) -> str:
    if stems_of(label) == stems_of(name) and len(stems_of(name)) > 1:
        return name
    own = [stems for keyword in (name, *keywords) if (stems := stems_of(keyword))]
    parts = [_WORD.findall(part) for part in _PARTS.split(_DENIED.sub("", label.casefold()))]

    def names_it(words: list[str]) -> bool:
        return any(set(map(_singular, words)).issuperset(stems) for stems in own)

    phrase = next((phrase for part in parts for phrase in _phrases(part, own) if names_it(phrase)), None)
    if phrase is None and not names_it([word for part in parts for word in part]):
        phrase = next(_phrases(parts[0], own), None)  # The GM has said what a word of their own counts as.
    if phrase is None:
        return name
    if stems_of(" ".join(phrase)) == stems_of(name) and phrase[-1] in name.casefold():
        return name
    return " ".join(phrase).title() + ("s" if phrase[-1] in _MANY else "")


def _phrases(words: list[str], own: list[list[str]]) -> Iterator[list[str]]:
    """Each run of words for land, as far as its last noun."""
    known = _VOCABULARY.union(*own)
    nouns = {*_NOUNS, *(stems[-1] for stems in own if stems[-1] not in _VOCABULARY)}
    run: list[str] = []
    for word in [*words, ""]:
        if _singular(word) in known:
            run.append(word)
            continue
        while run and _singular(run[-1]) not in nouns:
            run.pop()
        if run:
            yield _without_category(run, own)
        run = []


def _without_category(run: list[str], own: list[list[str]]) -> list[str]:
    """A mapping tool files its names under a few nouns, as in "Hills Forest" and "Water Sea"."""
    if run[0] not in ("hills", "mountains", "forest", "water"):
        return run
    return run[1:] if any([_singular(word)] in own for word in run[1:]) else run[:1]
