"""The app with a stand-in for the bridge's thread, so that a test says what Roll20 does."""

import time

from hexmarch.roll20.bridge.news import Arrived, ChatLine, ChatMessage, Down, Outage, Shown, Up
from tests.roll20.page_markup import message, typed


class Roll20:
    def __init__(self, copied):
        self.lines, self.copied = [], copied
        self.is_up, self.echoes = False, True
        self._ids = 0

    def bridge(self, home, report):
        self.report = report
        return self

    def start(self):
        self.report(Down(Outage.NO_TAB))

    def stop(self):
        self.is_up = False

    def send(self, text):
        if not self.is_up:
            return None
        self.lines.append(line := ChatLine(text))
        if self.echoes:
            self.report(Shown(line, None))
        return line

    @property
    def sent(self):
        return [line.text for line in self.lines]

    async def comes_up(self, gm):
        await gm.sees("Bridge: no tab")
        self.is_up = True
        await self.tells(gm, Up())

    async def goes_down(self, gm):
        self.is_up = False
        await self.tells(gm, Down(Outage.TAB_CLOSED))

    async def tells(self, gm, news):
        self.report(news)
        await gm.pilot.pause()
        await gm.pilot.pause()

    async def shows(self, gm, body, by, *, classes="", id="", made=None):
        """`made` is the earliest and the latest that it can have been."""
        self._ids += 1
        id = id or f"id-{self._ids}"
        made = made or (time.time(),) * 2
        await self.tells(gm, Arrived(ChatMessage(id, message(body, by, classes, id), "", *made)))

    async def rolls(self, gm, check, face, **how):
        """With the check's own button, under the player's name."""
        call = check.call
        formula = f"1d20{call.bonus:+}" if call.skill else call.dice
        await self.shows(gm, typed(f"{formula} {call.title}", face + call.bonus, face), "Sam", **how)


def open_checks(gm):
    return {check.id: check for check in gm.screen.view.checklist.prompt.slots}
