"""The GM's words, made fit to stand among other sentences."""

import re

_ENDINGS = tuple(".!?…")
_CLOSERS = "\"”'’)"
_WORDS_IN_A_NAME, _WORDS_IN_A_SENTENCE = 2, 4
_UNDER_TWENTY = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def with_a_stop(text: str) -> str:
    return text if text.rstrip(_CLOSERS).endswith(_ENDINGS) else f"{text}."


def meeting_in_words(told: str) -> str:
    """What the players are told of an encounter may be a sentence or only a name, and reads well as either."""
    sentence, words = with_a_stop(told), len(told.split())
    if words <= _WORDS_IN_A_NAME and not told[0].isupper():
        return f"They meet {sentence}"
    signs_of_a_sentence = sentence == told, told[0].isupper(), words >= _WORDS_IN_A_SENTENCE
    if sum(signs_of_a_sentence) > 1:
        return _with_its_number_spelt(sentence)
    return f"They have an encounter: {sentence}"


def _with_its_number_spelt(sentence: str) -> str:
    """A rolled row often opens with how many there are."""
    opening = re.match(r"([1-9][0-9]?)(?= [^\W\d])", sentence)
    if opening is None:
        return sentence
    return _in_words(int(opening[1])).capitalize() + sentence[opening.end() :]


def _in_words(number: int) -> str:
    if number < len(_UNDER_TWENTY):
        return _UNDER_TWENTY[number]
    tens, units = divmod(number - len(_UNDER_TWENTY), 10)
    return f"{_TENS[tens]}-{_UNDER_TWENTY[units]}" if units else _TENS[tens]
