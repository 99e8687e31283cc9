"""What a row's plain words mean: whether it is quiet, and which of its dice are the number met."""

import re

# Left for `re` to compile when they are first used: most launches fire no row.
_QUIET = (
    r"(?i)\W*(?:"
    r"(?:nothing|none|nil|n/a|empty|uneventful|(?:all |it is |all is )?quiet|no (?:events?|results?|one|monsters?))"
    r"(?: (?:at all|happens|occurs|appears|encountered|of note|of interest|unusual|special|much|here|today|tonight"
    r"|day|night|watch|journey|travel))*\W*"
    r"|no (?:random )?encounters?\b.*"
    r")|[-‐‑‒–—−_. ]+"
)
_DICE = (
    r"(?i)(?<![\w+*/-])[0-9]{0,2}d[1-9][0-9]{0,3}(?: ?[-+−] ?[0-9]{1,4}(?:d[1-9][0-9]{0,2})?)?"
    r"(?: ?[x×*] ?[0-9]{1,4})?(?![\w/])"
)
_NUMBERS_OF_A_FIGHT = r"(?:ac|hd|hp|hit dice|hit points?|damage|dmg|dam|att|atk|thac0|dc)"
_BLOWS = r"(?:bites?|claws?|attacks?|sting|gore|slam|breath|saves?|takes?|taking|deals?|dealing|suffers?|loses?|heals?)"
_STAT_BLOCK = rf"(?i)\b(?:{_NUMBERS_OF_A_FIGHT}\b|{_BLOWS}\W*$)"
_IS_A_MEASURE = (
    r"(?i)[)\]]? (?:points? of )?(?:[^\W\d]+ )?(?:damage|dmg)\b(?!:? ?d?[0-9])| (?:hd|hp|hit dice|hit points?)\b"
    r"| (?:acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder|bludgeoning|piercing|slashing)"
    r"(?: *$| *[^\w -]| (?:and|plus|or)\b)"
)
_IS_COIN = r"(?i) ?(?:[gscep]p|coins?|(?:gold|silver|copper)(?: pieces?| coins?|(?! \w)))\b"
_LEADS_TO_MORE = r"(?i)(?:\b(?:and|with|by|of|plus|or)|[,&+]) $"
_NAME_AND_BRACKET = r"[^():;.\[\]]*[^\W\d][^():;.\[\]]*[(\[]"
_ASIDE = r"\{[^{}]*\}|\([^()]*\)|\[[^\[\]]*\]"
_MOST_READ = 400  # The number met is near the start. What follows is a stat block, or a story.


def is_quiet(text: str) -> bool:
    return len(text) <= _MOST_READ and re.fullmatch(_QUIET, text) is not None


def with_number_braced(text: str) -> str:
    """`2d4 gnolls (bite 1d6)` becomes `{2d4} gnolls (bite 1d6)`, so that only the first is rolled."""

    def braced(dice: re.Match[str]) -> str:
        if dice.start() > _MOST_READ or not _is_the_number_met(text[: dice.start()], text[dice.end() :]):
            return dice[0]
        return "{" + re.sub("[xX]", "*", dice[0]) + "}"

    return re.sub(_DICE, braced, text)


def counts_those_met(before: str, after: str) -> bool:
    """Of dice between these words. At least one is then met, whereas a purse can be empty."""
    return _is_the_number_met(before, after) and not re.match(_IS_COIN, after)


def _is_the_number_met(before: str, after: str) -> bool:
    if re.match(_IS_A_MEASURE, after):
        return False
    if re.fullmatch(_NAME_AND_BRACKET, before):
        return after[:1] in (")", "]") and not re.search(_STAT_BLOCK, before)
    outside = re.sub(_ASIDE, "", before)
    if re.search(r"[(\[{]", outside) or re.search(_STAT_BLOCK, outside):
        return False
    if not any(character.isalnum() for character in before):
        return True
    return bool(re.search(_LEADS_TO_MORE, outside) and re.match(r" [^\W\d]", after))
