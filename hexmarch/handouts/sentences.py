"""The GM's words, made fit to stand among other sentences."""

_ENDINGS = tuple(".!?…")
_CLOSERS = "\"”'’)"
_WORDS_IN_A_NAME, _WORDS_IN_A_SENTENCE = 2, 4


def with_a_stop(text: str) -> str:
    return text if text.rstrip(_CLOSERS).endswith(_ENDINGS) else f"{text}."


def meeting_in_words(told: str) -> str:
    """What the players are told of an encounter may be a sentence or only a name, and reads well as either."""
    sentence, words = with_a_stop(told), len(told.split())
    if words <= _WORDS_IN_A_NAME and not told[0].isupper():
        return f"They meet {sentence}"
    signs_of_a_sentence = sentence == told, told[0].isupper(), words >= _WORDS_IN_A_SENTENCE
    if sum(signs_of_a_sentence) > 1:
        return sentence
    return f"They have an encounter: {sentence}"
