"""Posting the report to Discord from the app: shown for approval first, and sent while play goes on."""

from dataclasses import dataclass
from functools import partial
from threading import Event

from hexmarch.campaign.posting import Recap, check_webhook, recap_maker, send
from hexmarch.engine.text import counted
from hexmarch.engine.views.scope import Scope
from tui.dialogs.texts import paragraphs, stacked
from tui.play.part import Part
from tui.shortcuts import Shortcut


@dataclass(repr=False)  # The webhook is a password.
class RecapPoster(Part):
    webhook: str

    def prepare(self, scope: Scope, *, with_log: bool = False, again: bool = False) -> None:
        if stop := self.view.posting:
            self.ui.read("Discord", paragraphs("A post is on its way."), [Shortcut("s", "Stop posting", stop.set)])
            return
        check_webhook(self.webhook)
        make = recap_maker(self.campaign, scope, with_log=with_log, again=again)
        self.ui.say("Drawing the map...")
        self.ui.background().run(make, partial(self._show, scope, with_log), self.runner.refuse)

    def _show(self, scope: Scope, with_log: bool, recap: Recap) -> None:
        notes, buttons = [], []
        if recap.messages:
            # Not on Enter: this opens by itself, perhaps just as the GM is pressing Enter for the next step.
            buttons.append(Shortcut("y", f"Post {counted(len(recap.messages), 'message')}", partial(self._post, recap)))
            if recap.map_png:
                notes.append("The players' map is attached.")
        else:
            notes.append("Nothing is new since the last post.")
        once_more = partial(self.prepare, scope, with_log=with_log, again=recap.again)
        other_way = "Only the report" if with_log else "Add the full log"
        buttons.append(Shortcut("l", other_way, partial(once_more, with_log=not with_log)))
        if recap.in_doubt:
            notes.append("An earlier message may have been posted, and is left out.")
            buttons.append(Shortcut("a", "Include it", partial(once_more, again=True)))
        self.ui.say("")
        text = stacked(paragraphs(" ".join(notes), "warn"), paragraphs(recap.preview))
        self.ui.read("Post to Discord", text, buttons, wide=True)

    def _post(self, recap: Recap) -> None:
        def finish(said: str, ink: str) -> None:
            self.view.posting = None
            self.ui.say(said, ink)

        stop = self.view.posting = Event()
        background = self.ui.background()
        self.ui.say("Posting...")
        background.run(
            partial(send, recap, self.webhook, self.campaign, partial(background.report, self.ui.say), stop),
            lambda _: finish(f"Posted {counted(len(recap.messages), 'message')}.", "good"),
            lambda refusal: finish(str(refusal), "bad"),
        )
