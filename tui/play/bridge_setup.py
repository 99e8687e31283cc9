"""The dialog in which the GM sets the bridge up, tests it and turns it off."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from config.folders import bridge_folder, bridge_is_on, extension_folder
from hexmarch.engine.refusals import Refusal
from hexmarch.roll20.bridge import setting_up
from hexmarch.roll20.bridge.bridge import Bridge
from hexmarch.roll20.bridge.news import Down
from hexmarch.roll20.bridge.self_test import Trial, TrialStep, self_test
from tui import clipboard
from tui.dialogs.dialog import Dialog, KeyBar, frame
from tui.dialogs.reader import Page
from tui.dialogs.texts import Wrappable, definitions, paragraphs, stacked
from tui.play.copying import Copier
from tui.play.ui import Ui
from tui.shortcuts import Handler, Shortcut
from widgets.spans import Span

_WIDTH = 76
_SECONDS_BETWEEN_LOOKS = 0.3
_GAP = paragraphs(" ")
_OFFER = (
    "With the bridge, your players' rolls in Roll20 fill the checklist, and the keys that copy a line send it to the "
    "chat instead. It works on a free account, in Chrome or Edge.\n \n"
    "Setting it up writes a small browser extension, which you load in three steps. Hexmarch then listens for that "
    "extension, on this computer only."
)


class BridgeSetup(Dialog):
    def __init__(self, ui: Ui, copier: Copier, running_bridge: Callable[[], Bridge | None]) -> None:
        """`running_bridge` starts it, if it has just been turned on."""
        super().__init__(ui.act)
        self._ui, self._copier, self._running_bridge = ui, copier, running_bridge
        self._trial: Trial | None = None
        self._is_testing = False
        self._said = self._state = Span("")
        self._page, self._keys = Page(_GAP), KeyBar()

    def compose(self) -> ComposeResult:
        yield frame("The bridge to Roll20", self._page, self._keys)

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._follow_the_bridge)

    def on_resize(self) -> None:
        width = max(8, min(_WIDTH, self.size.width) - 4)
        room = self.size.height - 2 - len(self._keys.draw(width, 0))
        self._page.styles.height = max(1, min(len(self._page.lines(width)), room))

    def shortcuts(self) -> list[Shortcut]:
        return [
            *self._buttons(),
            Shortcut("escape", "Close", self.close),
            Shortcut("up", "", partial(self._page.turn, -1)),
            Shortcut("down", "", partial(self._page.turn, 1)),
        ]

    def _buttons(self) -> list[Shortcut]:
        if not bridge_is_on():
            return [Shortcut("s", "Set it up", self._set_up)]
        if self._trial:
            buttons = [Shortcut("t", "Test again", self._test), Shortcut("b", "Back to the steps", self._forget_trial)]
            if unread := self._trial.unread:
                save = partial(self._copier.save, "unread-message.txt", unread.as_saved)
                buttons.append(Shortcut("m", "Save the message", partial(self.finish, save)))
            return buttons
        return [
            Shortcut("t", "Self-test", self._test),
            Shortcut("c", "Copy the folder's path", self._copy_path),
            Shortcut("s", "Set up again", self._set_up),
            Shortcut("K", "New key", partial(self._set_up, new_key=True)),
            Shortcut("P", "New port", partial(self._set_up, new_port=True)),
            Shortcut("O", "Turn off", self._turn_off),
        ]

    def act(self, handler: Handler) -> None:
        before = self._said, self._trial
        try:
            handler()
        except Refusal as refusal:
            self._said = Span(str(refusal), "bad")
        if (self._said, self._trial) != before:  # Showing it again would undo a scroll.
            self._show()

    # What the keys do.

    def _set_up(self, *, new_key: bool = False, new_port: bool = False) -> None:
        home = bridge_folder()
        folder = setting_up.last_folder(home) or extension_folder()
        written = setting_up.set_up(home, folder, new_key=new_key, port=setting_up.free_port() if new_port else None)
        if new_key:
            done = "The key is new."
        elif new_port:
            done = f"The port is {written.pairing.port}."
        else:
            done = "The extension is written."
        self._changed(f"{done} {written.remark}")

    def _turn_off(self) -> None:
        setting_up.turn_off(bridge_folder())
        self._changed("The bridge is off, and nothing listens.")

    def _changed(self, what: str) -> None:
        if bridge := self._running_bridge():
            bridge.look_again()
        self._said = Span(what.strip(), "good")

    def _copy_path(self) -> None:
        if clipboard.copy(_folder()):
            self._said = Span("Copied. Paste it where the browser asks for the folder.", "good")
        else:
            self.shell.copy_to_clipboard(_folder())
            self._said = Span("It was sent to your terminal's clipboard, which some terminals ignore.", "warn")

    def _test(self) -> None:
        bridge = self._running_bridge()
        if bridge and not self._is_testing:
            self._is_testing, self._trial = True, None
            self._said = Span("Testing. This takes up to half a minute.")
            self._ui.background().run(partial(self_test, bridge_folder(), bridge), self._tested, self._refused)

    def _tested(self, trial: Trial) -> None:
        self._is_testing, self._trial, self._said = False, trial, Span("")
        if self.is_attached:
            self._show()
        else:
            self._ui.say(trial.verdict, "bad" if trial.failed else "good")

    def _refused(self, refusal: Refusal) -> None:
        self._tested(Trial(TrialStep.TYPED, str(refusal)))

    def _forget_trial(self) -> None:
        self._trial = None

    # What it shows.

    def _follow_the_bridge(self) -> None:
        if self._how_it_stands() != self._state:
            if not bridge_is_on():  # By the command line, so what was last said here does not hold.
                self._said = Span("")
            self._show()

    def _how_it_stands(self) -> Span:
        bridge = self._running_bridge() if bridge_is_on() else None
        if bridge is None:
            return Span("")
        state = bridge.state
        return Span(state.cause.advice, "warn") if isinstance(state, Down) else Span("The bridge is up.", "good")

    def _show(self) -> None:
        self._state = self._how_it_stands()
        if not bridge_is_on():
            text = stacked(paragraphs(_OFFER), _GAP, paragraphs(setting_up.CAUTION, "warn"))
        elif self._trial:
            text = _results(self._trial)
        else:
            text = stacked(_steps(), _GAP, paragraphs(self._state.text, self._state.ink))
        self._page.show(text)
        self._keys.offer(self.shortcuts(), self._said)
        self.on_resize()


def _folder() -> str:
    return str(setting_up.last_folder(bridge_folder()) or extension_folder())


def _steps() -> Wrappable:
    steps = enumerate(setting_up.steps_to_load(_folder()), 1)
    return definitions((Span(f"{number}.", "cool"), Span(step)) for number, step in steps)


def _results(trial: Trial) -> Wrappable:
    rows = [(Span("ok", "good"), Span(step.value)) for step in trial.passed]
    if trial.failed:
        rows.append((Span("FAILED", "bad"), Span(trial.failed.value)))
    return stacked(definitions(rows), _GAP, paragraphs(trial.remark, "warn" if trial.failed else "good"))
