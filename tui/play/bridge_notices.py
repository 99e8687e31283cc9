"""What the bridge says in the footer. Its news comes in a rush, so each piece joins the last until a key is pressed."""

from tui.play.ui import Ui
from tui.play.view_state import ViewState
from widgets.spans import Span

_ROOM = 150  # Two lines of the narrowest screen.


class Notices:
    def __init__(self, view: ViewState, ui: Ui) -> None:
        self._view, self._ui = view, ui
        self._pieces: list[Span] = []
        self._shown: Span | None = None

    def add(self, text: str, ink: str = "plain") -> None:
        """Good news gives way to whatever follows it, and a warning only to another warning."""
        is_showing = self._view.notice is not None and self._view.notice is self._shown
        kept = [piece for piece in self._pieces if is_showing and piece.ink != "good" and piece.text != text]
        while kept and sum(len(piece.text) + 1 for piece in kept) + len(text) > _ROOM:
            spare = next((piece for piece in kept if ink == "warn" or piece.ink != "warn"), None)
            if spare is None:
                break
            kept.remove(spare)
        self._pieces = [*kept, Span(text, ink)]
        is_warning = any(piece.ink == "warn" for piece in self._pieces)
        self._ui.say(" ".join(piece.text for piece in self._pieces), "warn" if is_warning else ink)
        self._shown = self._view.notice

    def clear(self) -> None:
        self._pieces = []
