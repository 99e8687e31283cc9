"""Driving the real app by keys, and reading its screen."""

import asyncio
from pathlib import Path

from textual import events

from hexmarch.engine.views.status import status
from tests.memory_game import campaign_in
from tui.app import Hexmarch
from tui.play.screen import PlayScreen

_PATIENCE = 20
_MOST_PRESSES = 40


class Gm:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    @property
    def screen(self):
        return next(screen for screen in self.app.screen_stack if isinstance(screen, PlayScreen))

    @property
    def status(self):
        return status(self.screen.view.position, with_hexes=True)

    @property
    def log(self):
        return [line.text for line in self.screen.campaign.log()]

    @property
    def in_dialog(self):
        return not isinstance(self.app.screen, PlayScreen)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        """The screen's text with each run of spaces as one."""
        return " ".join(self.text.split())

    def member(self, name):
        return next(member for member in self.status["members"] if member["name"] == name)

    async def press(self, keys):
        for key in keys.split():
            self.send(key)
            await self.pilot.pause()
        await self.pilot.pause()

    async def press_until(self, key, is_there):
        for _ in range(_MOST_PRESSES):
            if is_there():
                return
            await self.press(key)
        raise AssertionError(f"{key} never got there:\n{self.text}")

    async def burst(self, *keys):
        """As a fast typist does, or a slow link: every key arrives before the first is dealt with."""
        self.send(*keys)
        await self.pilot.pause()
        await self.pilot.pause()

    def send(self, *keys):
        """Without waiting for them to be dealt with."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key("space" if key == " " else key, character))

    async def type(self, text):
        await self.burst(*text)

    async def rule(self, command):
        await self.burst(":", *command, "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()
        await self.pilot.pause()

    async def sees(self, text):
        """For what arrives from another thread or on a timer."""
        async with asyncio.timeout(_PATIENCE):
            while text not in self.words:
                await self.pilot.pause(0.02)


def in_app(campaign, play, size=(120, 40)):
    """Run `play(gm)` on a campaign; given a folder, on a new one in the Vale; given None, on the start screen."""

    async def run():
        app = Hexmarch(campaign_in(campaign, attended=True) if isinstance(campaign, Path) else campaign)
        async with app.run_test(size=size) as pilot:
            await pilot.pause()
            await play(Gm(app, pilot))

    asyncio.run(run())
