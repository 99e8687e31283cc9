"""When Python looks for garbage. Its own habit, every few hundred objects, suits neither starting up nor play."""

import gc


def collect_seldom() -> None:
    """Imports and files make objects that last, so a search among them takes time and finds nothing."""
    gc.set_threshold(250_000)


def collect_for_play() -> None:
    """Each repaint leaves garbage that has outlived a search or two, so the old is searched nearly as often as the new.

    That is quick, because all that was made until now is left out.
    """
    gc.freeze()
    gc.set_threshold(10_000, 0, 0)
