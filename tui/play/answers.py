"""Showing the answer to a look-up, and offering it to the players only if they could have given it themselves."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from hexmarch.engine.play import Answer
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.views.gm_only import gm_only
from hexmarch.engine.views.players.commands import rehearse
from hexmarch.engine.views.players.position import known_position
from tui.play.copying import Copier
from tui.play.view_state import ViewState
from tui.shortcuts import Shortcut


def show_answers(view: ViewState, copier: Copier, commands: Sequence[str], answers: Sequence[Answer]) -> None:
    known: Sequence[Answer] = ()
    with suppress(Refusal):  # Labelled as the GM's is, for a rule's source is no secret.
        known = answers if view.players else rehearse(known_position(view.position, labelled=True), commands)
    show = copier.show_answer
    for answer in answers:
        if answer in known:
            show(answer)
        else:
            forms = [Shortcut("v", "Players' form", partial(show, one)) for one in known if one.title == answer.title]
            show(answer._replace(title=gm_only(answer.title)), secret=True, more=forms)
