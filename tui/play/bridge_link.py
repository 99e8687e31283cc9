"""Joins the running bridge to the play screen. It is imported only once the bridge has been set up."""

import time
from collections import deque
from contextlib import suppress
from functools import partial

from config.folders import bridge_folder
from hexmarch.campaign.campaign import Behind, Result
from hexmarch.campaign.roll_desk import Fill, RollDesk
from hexmarch.engine.refusals import Refusal
from hexmarch.roll20.bridge.bridge import Bridge
from hexmarch.roll20.bridge.news import Arrived, Crashed, Down, News, Outage, Shown, Unconfirmed, Up
from hexmarch.roll20.chat import call_for_rolls
from tui.actions import Context
from tui.base_screen import Shell
from tui.play.bridge_lines import SentLines
from tui.play.bridge_notices import Notices
from tui.play.bridge_queue import RollQueue
from tui.play.runner import Runner
from tui.play.unseen import Unseen
from tui.play.view_state import BridgeStatus
from tui.shortcuts import Handler

_MOST_NEWS = 8
_MENDED_IN_THE_SET_UP = (Outage.UNREADABLE, Outage.PORT_TAKEN, Outage.WRONG_KEY, Outage.OLD_EXTENSION)


class BridgeLink:
    def __init__(self, runner: Runner, shell: Shell) -> None:
        self._runner, self._shell = runner, shell
        self._campaign, self._view, self._ui = campaign, view, ui = runner.campaign, runner.view, runner.ui
        self._news = deque[News]()
        self._is_woken = False
        self._state: Up | Down = Down(Outage.NO_TAB)
        self._has_warned = False
        self._desk = RollDesk(campaign)
        self._desk.watch(view.checklist, time.time())
        self._queue = RollQueue(campaign, view, ui, runner, self._desk, shell)
        self._notices, self._unseen = Notices(view, ui), Unseen(view, ui)
        self.bridge = Bridge(bridge_folder(), self._report)
        self._lines = SentLines(self.bridge, view, runner.copier, self._notices.add)
        runner.copier.to_chat = self._lines.send
        self.bridge.start()

    def adapted(self, handlers: dict[str, Handler]) -> dict[str, Handler]:
        own: dict[str, Handler] = {"queue": self._queue.open, "call": partial(self._call_by_key, handlers["call"])}
        return handlers | own | self._unseen.stops()

    def catch_up(self) -> None:
        """Before every drawing, so that each check is timed from when the GM is first shown it."""
        view, desk = self._view, self._desk
        self._unseen.watch_typing()
        desk.watch(view.checklist, time.time())
        is_busy = self._ui.is_busy or bool(view.typed) or view.mode is not Context.DAY
        if not is_busy:
            self._enter_those_in_hand()
            self._call_if_due()
        view.bridge = self._status()

    def _status(self) -> BridgeStatus | None:
        cause = self._state.cause if isinstance(self._state, Down) else None
        if cause is Outage.OFF:
            return None
        status = BridgeStatus(cause.value, self._advice(cause)) if cause else BridgeStatus()
        if self._view.players:  # Even a count would tell of a whispered roll.
            return status
        doubts = tuple(str(doubt.arrival) for doubt in self._desk.doubts())
        return status._replace(in_hand=self._desk.in_hand, unclear=doubts)

    # News, from the bridge's thread to this one.

    def _report(self, news: News) -> None:
        self._news.append(news)
        if not self._is_woken:  # A page's history is one drawing, not a hundred.
            self._is_woken = True
            self._ui.soon(self._take_news)

    def _take_news(self) -> None:
        self._is_woken = False
        while self._news:
            match news := self._news.popleft():
                case Up() | Down():
                    self._change_state(news)
                case Arrived(message):
                    if self._desk.receive(message) and not self._view.players:
                        self._notices.add(f"A roll could not be read. {self._ui.key('queue')} says more.", "warn")
                case Shown() | Unconfirmed():
                    self._lines.hear(news)
                case Crashed(error):
                    raise error

    def _change_state(self, state: Up | Down) -> None:
        """That no tab has called yet is no news: the header has it."""
        was_up, self._state = self._state == Up(), state
        if isinstance(state, Up):
            if self._has_warned:
                self._notices.clear()
                self._notices.add("The bridge is up again.", "good")
            self._has_warned = False
        elif state.cause is not Outage.OFF and (was_up or state.cause is not Outage.NO_TAB):
            self._has_warned = True
            self._notices.add(f"{self._advice(state.cause)} Until then, the keys copy.", "warn")

    def _advice(self, cause: Outage) -> str:
        if cause in _MENDED_IN_THE_SET_UP:
            return f"{cause.advice} The set-up is on {self._ui.key('bridge')}."
        return cause.advice

    # Rolls in, and calls out.

    def _enter_those_in_hand(self) -> None:
        """They are told as one piece of news, so that none pushes another's dice out before they were seen."""
        view, entered = self._view, []
        while fill := self._desk.next_fill(watched=bool(view.players)):
            if self._enter(fill):
                entered.append(str(fill))
            self._desk.watch(view.checklist, time.time())
        if entered:
            self._notices.add(" ".join(entered), "cool")

    def _enter(self, fill: Fill) -> bool:
        view = self._view
        offers, read, chosen, cursor = view.offers, view.news, view.chosen_check, view.map.cursor
        try:
            result = self._commit(fill.match.commands)
        except Behind:  # The roll is weighed again, against the checks that the other window has left.
            result, cause, is_entered = Result(), "Another window played.", False
        except Refusal as refusal:
            self._desk.refused(fill, str(refusal))
            return False
        else:
            self._desk.filled(fill)
            cause, is_entered = str(fill), True
        self._runner.show(result)
        # The GM may be in the middle of reading something out, or of choosing a hex.
        view.news = [*read, *view.news][-_MOST_NEWS:]
        view.chosen_check, view.forceable = chosen, ()
        if cursor:
            view.map.point(cursor)
        self._unseen.changed_from(offers, cause)
        return is_entered

    def _commit(self, commands: tuple[str, ...]) -> Result:
        if players := self._view.players:
            return players.fire_if_due(also=commands) or players.do(*commands)
        return self._campaign.do(*commands)

    def _call_by_key(self, call: Handler) -> None:
        call()
        self._desk.open.note_call(time.time())

    def _call_if_due(self) -> None:
        if not (self._shell.settings.call_by_itself and self._state == Up() and self._desk.open.is_call_due):
            return
        with suppress(Refusal):  # The players' view can show a check that a secret holds back.
            if self._lines.send(call_for_rolls(self._campaign.view_of_day()), "the call for rolls"):
                self._desk.open.note_call(time.time())
