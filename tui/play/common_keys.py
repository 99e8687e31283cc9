"""The keys that work in every mode: moving between panes, rulings, undo, the players' view, and leaving."""

from dataclasses import dataclass
from functools import partial

from hexmarch.engine.text import counted
from tui.actions import Context
from tui.base_screen import Shell
from tui.play.copying import Copier
from tui.play.part import Part
from tui.play.players_view import PlayersView
from tui.shortcuts import Handler

_LINES_CAUGHT_UP = 5


@dataclass
class CommonKeys(Part):
    copier: Copier
    shell: Shell

    def handlers(self) -> dict[str, Handler]:
        return {
            "back": self._back,
            "party": partial(self._toggle, Context.PARTY),
            "log": partial(self._toggle, Context.LOG),
            "weather": partial(self._toggle, Context.WEATHER),
            "edit": self._toggle_editing,
            "ruling": partial(self.ui.start_ruling, ""),
            "tell": partial(self.ui.start_ruling, "tell "),
            "note": partial(self.ui.start_ruling, "note "),
            "meet": partial(self.ui.start_ruling, "meet "),
            "dice": partial(self.ui.start_ruling, "roll "),
            "force": self._force,
            "undo": partial(self.runner.run, "undo"),
            "redo": partial(self.runner.run, "redo"),
            "view": self._toggle_players_view,
            "zoom-in": partial(self.view.map.zoom_by, 1),
            "zoom-out": partial(self.view.map.zoom_by, -1),
            "help": self._help,
            "prep": self._prep,
            "timers": self._timers,
            "import": self._import,
            "export": self._export,
            "preferences": self._preferences,
            "campaigns": self.shell.choose_campaign,
            "quit": self.shell.exit,
        }

    def _back(self) -> None:
        if self.view.typed:
            self.view.typed = ""
        elif self.view.mode is Context.DAY and not self.view.map.cursor:
            self.view.map.point(None)
            self.view.in_sight.clear(self.view.position.party)
        else:
            self.view.map.point(None)
            self.view.switch_to(Context.DAY)

    def _toggle(self, mode: Context) -> None:
        self.view.switch_to(Context.DAY if self.view.mode is mode else mode)

    def _toggle_editing(self) -> None:
        self.view.map.point(self.view.cursor)
        self._toggle(Context.EDIT)

    def _force(self) -> None:
        if self.view.forceable:
            self.runner.run(*self.view.forceable)
        else:
            self.ui.say("Nothing has just been refused on the rules.")

    def _toggle_players_view(self) -> None:
        if players := self.view.players:
            self._stop_sharing(players)
        else:
            self._share()

    def _share(self) -> None:
        """Nothing is left as the GM had it: even where the map is scrolled to may point at a secret."""
        view = self.view
        view.players = PlayersView(self.campaign, self.ui.key("view"))
        view.switch_to(Context.DAY)
        view.moved_on()
        view.news = ()
        view.map.centre_on_party()

    def _stop_sharing(self, players: PlayersView) -> None:
        self.view.players = None
        meanwhile = self.campaign.log(players.first_line)
        self.view.news = meanwhile[-_LINES_CAUGHT_UP:]
        if secrets := sum(line.secret for line in meanwhile):
            lines = counted(secrets, "line")
            self.ui.say(f"Meanwhile the log took {lines} for you alone. {self.ui.key('log')} opens it.")
        for show in players.kept_for_gm:
            show()

    # What follows is imported when it is asked for, to keep the launch quick.

    def _help(self) -> None:
        from tui.play.help import Help

        self.ui.open(Help(self.view, self.shell.keymap))

    def _prep(self) -> None:
        from tui.play.prep.screen import PrepScreen

        self.ui.open(PrepScreen(self.runner))

    def _timers(self) -> None:
        from tui.play.timer_list import TimerList

        TimerList(self.campaign, self.view, self.ui, self.runner).open()

    def _import(self) -> None:
        from tui.play.importing import Importer

        Importer(self.campaign, self.view, self.ui, self.runner).choose()

    def _export(self) -> None:
        from tui.play.exports.recap import RecapPoster
        from tui.play.exports.screen import ExportScreen

        recap = RecapPoster(self.campaign, self.view, self.ui, self.runner, self.shell.settings.webhook)
        self.ui.open(ExportScreen(self.campaign, self.view, self.ui, self.runner, recap))

    def _preferences(self) -> None:
        from tui.preferences import edit_preferences

        edit_preferences(self.shell)
