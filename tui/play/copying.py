"""Getting a text to Roll20, over the bridge or by the clipboard, and showing a look-up with the keys that do so."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from hexmarch.campaign.campaign import Campaign
from hexmarch.engine.play import Answer
from tui import clipboard
from tui.base_screen import Shell
from tui.dialogs.texts import definitions, paragraphs, stacked
from tui.play.ui import Ui
from tui.play.view_state import ViewState
from tui.shortcuts import Shortcut
from widgets.spans import Span

_SHOWN = 3000

Say = Callable[[str, str], None]
"""Takes a text and an ink."""


@dataclass
class Copier:
    campaign: Campaign
    view: ViewState
    ui: Ui
    shell: Shell
    to_chat: Callable[[str, str, Say | None], bool] | None = None  # The bridge's way of sending, once it is set up.

    def send(self, text: str, what: str, say: Say | None = None) -> None:
        """For lines of chat. `say` is for a screen that covers the footer."""
        tell = say or self.ui.say
        if self.to_chat and self.to_chat(text, what, say):
            tell(f"Sending {what}…", "plain")
        elif not self.copy(text, what):
            tell("", "plain")
        elif self.view.bridge:
            why = (
                f"The bridge is down ({self.view.bridge.outage})" if self.view.bridge.outage else "It could not be sent"
            )
            tell(f"{why}. Copied {what}. Paste it into Roll20.", "warn")
        else:
            tell(f"Copied {what}. Paste it into Roll20.", "good")

    def copy_unasked(self, text: str) -> None:
        """It opens no dialog, for the GM may be typing."""
        if not clipboard.copy(text):
            self.shell.copy_to_clipboard(text)

    def copy(self, text: str, what: str) -> bool:
        """True if it is known to be on the clipboard; if not, it is shown, and offered as a file."""
        if clipboard.copy(text):
            return True
        self.shell.copy_to_clipboard(text)
        caution = (
            "This was sent to your terminal's clipboard, which some terminals ignore. If it does not paste, save it "
            "and copy it from the file: copied from the screen, its line breaks would split it into public messages."
        )
        shown = stacked(paragraphs(caution, "warn"), paragraphs(f" \n{text[:_SHOWN]}"))
        saving = Shortcut("s", "Save as a file", partial(self.save, "to-paste.txt", text))
        self.ui.read(what[0].upper() + what[1:], shown, [saving])
        return False

    def show_answer(self, answer: Answer, *, secret: bool = False, more: Sequence[Shortcut] = ()) -> None:
        from hexmarch.roll20.chat import answer_card

        def copying(key: str, title: str, *, whisper: bool) -> Shortcut:
            return Shortcut(key, title, lambda: self.send(answer_card(answer, whisper=whisper), answer.title))

        verb = "Send" if self.view.is_bridged else "Copy"
        if secret:
            buttons = [copying("c", f"{verb} as a whisper", whisper=True)]
        else:
            buttons = [
                copying("c", f"{verb} for the players", whisper=False),
                copying("C", "As a whisper", whisper=True),
            ]
        rows = definitions((Span(key, "cool"), Span(value)) for key, value in answer.rows)
        self.ui.read(answer.title, rows, [*buttons, *more])

    def save(self, name: str, text: str) -> None:
        from hexmarch.exports.export import File
        from tui.play.saving import Saver

        Saver(self.campaign, self.ui, self.shell.settings, self.ui.say).save_file(File(name, text))
