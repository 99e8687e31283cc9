"""Going through the encounters of which the report can say only that there was one."""

from collections.abc import Callable, Sequence

from hexmarch.campaign.news import UntoldEncounter
from hexmarch.engine.text import clean_line, counted
from hexmarch.handouts.sentences import meeting_in_words
from tui.base_screen import Shell
from tui.dialogs.form import Field, Form, Values

_FITS_ON_A_LINE = 50


def untold_in_words(untold: Sequence[UntoldEncounter]) -> str:
    return f"The players have not been told what they met in {counted(len(untold), 'encounter')}. Press M to say."


def ask_what_they_met(shell: Shell, untold: Sequence[UntoldEncounter], commit: Callable[[str], None]) -> None:
    """One at a time, so that no row's secrets go out unread."""
    encounter, *rest = untold

    def tell(values: Values) -> None:
        if words := clean_line(values["words"]):
            commit(f"amend {encounter.line} {words}")
        if rest:
            form.app.call_later(ask_what_they_met, shell, rest, commit)

    proposed = meeting_in_words(encounter.row) if encounter.row else ""
    is_long = len(proposed) > _FITS_ON_A_LINE  # None of it may be out of sight.
    field = Field("words", "The players read", proposed, hint="Left empty, it stays untold", prose=is_long)
    form = Form(f"The encounter of day {encounter.day}: reword it, or clear it", [field], tell, verb="Tell them")
    shell.open(form)
