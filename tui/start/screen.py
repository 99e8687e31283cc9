"""The start screen: recent campaigns, the samples, and a new one."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical

from config.folders import data_folder
from config.rule_packs import load_rules, pack_data
from config.sample_campaigns import sample_of
from hexmarch.campaign import backups
from hexmarch.campaign.backups import Damaged, newest_sound_backup
from hexmarch.campaign.folder import COVER, read_cover
from hexmarch.campaign.recent import recent_campaigns
from hexmarch.engine.procedures.base import Procedure
from hexmarch.engine.procedures.registry import PROCEDURES
from hexmarch.engine.refusals import Refusal
from hexmarch.engine.text import clean_line
from tui.base_screen import BaseScreen
from tui.campaigns import demo_folder, open_campaign
from tui.dialogs.choices import Choice
from tui.dialogs.files import pick_file
from tui.dialogs.picker import ChoiceList
from tui.dialogs.reader import Reader
from tui.dialogs.texts import paragraphs
from tui.preferences import edit_preferences
from tui.shortcuts import Handler, Shortcut, hints
from tui.start.new_campaign import NewCampaignForm
from widgets.pane import Board, Pane
from widgets.spans import Span, Spans, flowed, wrapped

_WIDTH = 72
_BANNER = (
    ("  __    __  ", "", ""),
    (" /  \\__/  \\ ", "  H E X M A R C H", "key"),
    (" \\__/  \\__/ ", "", ""),
    (" /  \\__/  \\ ", "  The hexcrawl, beside Roll20", "plain"),
    (" \\__/  \\__/ ", "", ""),
)


class StartScreen(BaseScreen):
    DEFAULT_CSS = f"""
    StartScreen {{ align: center middle; }}
    StartScreen Vertical {{ width: {_WIDTH}; max-width: 100%; height: 22; max-height: 100%; }}
    StartScreen #banner {{ height: 6; }}
    StartScreen ChoiceList {{ height: 1fr; }}
    StartScreen #foot-note {{ height: 5; }}
    """

    def __init__(self) -> None:
        super().__init__()
        self._banner, self._foot = Board(id="banner"), Board(id="foot-note")
        samples = (
            Choice(f"The {pack_data(game)['title']} sample", partial(self._open_sample, game), "ready to play")
            for game in PROCEDURES.values()
            if sample_of(game)
        )
        self.list = ChoiceList(
            [
                *(
                    Choice(_name_of(folder), partial(self._open, folder), _where(folder))
                    for folder in recent_campaigns(data_folder())
                ),
                Choice("A new campaign", self._new, "from your own map, or a blank one"),
                *samples,
                Choice("Open another", self._browse, f"find its {COVER}"),
                Choice("Preferences", self._preferences, "theme, keyboard, folders"),
            ]
        )

    def compose(self) -> ComposeResult:
        yield Vertical(self._banner, self.list, self._foot)

    def on_mount(self) -> None:
        self._banner.show([[Span(art, "good"), Span(words, ink or "plain")] for art, words, ink in _BANNER])
        self._say(self.shell.settings_fault)

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("up", "Choose", partial(self.list.step, -1)),
            Shortcut("down tab", "Choose", partial(self.list.step, 1)),
            Shortcut("enter", "Open", self.list.choices[self.list.index].pick),
            Shortcut("n", "New", self._new),
            Shortcut("q ctrl+c", "Quit", self.shell.exit),
        ]

    def take_other_click(self, pane: Pane, target: str) -> None:
        if pane is self.list and target:
            self.act(self.list.choices[int(target)].pick)

    def _say(self, fault: str) -> None:
        lines: list[Spans] = [[], *flowed(hints(self.shortcuts()), _WIDTH, gap="  ")]
        self._foot.show(lines + wrapped([Span(fault, "bad")], min(_WIDTH, self.app.size.width)))

    def act(self, handler: Handler) -> None:
        try:
            handler()
        except Refusal as refusal:
            self._say(str(refusal))

    def _open(self, folder: Path) -> None:
        try:
            self.shell.play(open_campaign(folder, attended=True))
        except Damaged as damage:
            self._say(str(damage))
            backup = newest_sound_backup(folder, load_rules)
            restore = Shortcut("r", "Restore it", partial(self._restore, folder, backup))
            offer = f"{damage}\n \nThe newest sound backup is {backup}. Any play since is not in it."
            self.shell.open(Reader("A damaged journal", paragraphs(offer), [restore], act=self.act))

    def _restore(self, folder: Path, backup: backups.Backup) -> None:
        backups.restore(folder, backup)
        self._open(folder)

    def _open_sample(self, procedure: Procedure) -> None:
        self._open(demo_folder(procedure))

    def _browse(self) -> None:
        start = self.shell.settings.campaigns

        def picked(file: str) -> None:
            self.act(partial(self._open, Path(file).parent))

        pick_file(self.shell.open, start if start.is_dir() else Path.cwd(), picked)

    def _new(self) -> None:
        self.shell.open(NewCampaignForm(self.shell))

    def _preferences(self) -> None:
        edit_preferences(self.shell)


def _name_of(folder: Path) -> str:
    try:
        return read_cover(folder).name
    except Refusal:
        return clean_line(folder.name)


def _where(folder: Path) -> str:
    shown = clean_line(str(folder).replace(str(Path.home()), "~", 1))
    return shown if len(shown) <= 40 else f"…{shown[-39:]}"
