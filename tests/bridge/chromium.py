"""Driving a real, headless Chromium over its debugging pipe. No name but the mock's resolves in it."""

import base64
import json
import os
import select
import shutil
import signal
import subprocess
import sys
import time
from itertools import count

PATIENCE = 40
MOCK_HOST = "table.test"

# Chromium wants the pipes as descriptors 3 and 4, which Popen cannot arrange.
_WITH_PIPES = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null'


def find_chromium():
    """Google's own builds of Chrome ignore --load-extension."""
    return None if sys.platform == "win32" else shutil.which("chromium") or shutil.which("chromium-browser")


def until(condition, what="the condition"):
    """Returns its first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return value


class BrowserError(Exception):
    pass


class Chromium:
    def __init__(self, profile, extension, mock_port):
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--no-proxy-server",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--remote-debugging-pipe",
            f"--user-data-dir={profile}",
            f"--load-extension={extension}",
            f"--host-resolver-rules=MAP {MOCK_HOST} 127.0.0.1:{mock_port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            "--ignore-certificate-errors",
            # Or else the mock would be a local page, and allowed what Roll20's is not.
            f"--ip-address-space-overrides=127.0.0.1:{mock_port}=public",
        ]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        self._process = subprocess.Popen(
            ["sh", "-c", _WITH_PIPES, "sh", find_chromium(), *flags, "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        self._numbers, self._unread = count(1), b""

    def close(self):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()

    def call(self, method, session=None, **params):
        number = next(self._numbers)
        request = {"id": number, "method": method, "params": params} | ({"sessionId": session} if session else {})
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        while (reply := self._next_message()).get("id") != number:
            pass
        if "error" in reply:
            raise BrowserError(f"{method}: {reply['error']}")
        return reply["result"]

    def _next_message(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium has stopped answering."
            chunk = self._process.stdout.read(1 << 16)
            assert chunk, "Chromium has ended."
            self._unread += chunk
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def targets(self, ending):
        return [one["targetId"] for one in self.call("Target.getTargets")["targetInfos"] if one["url"].endswith(ending)]

    def find(self, ending):
        return Target(self, until(lambda: self.targets(ending), ending)[0])

    def open(self, url):
        return Target(self, self.call("Target.createTarget", url=url)["targetId"])


class Target:
    """A tab, a popup or a worker."""

    def __init__(self, browser, id):
        self.browser, self.id = browser, id
        self._session = browser.call("Target.attachToTarget", targetId=id, flatten=True)["sessionId"]

    def call(self, method, **params):
        return self.browser.call(method, self._session, **params)

    def run(self, script):
        outcome = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in outcome:
            raise BrowserError(outcome["result"].get("description"))
        return outcome["result"].get("value")

    def until(self, script):
        def value():
            try:
                return self.run(script)
            except BrowserError:  # The page is still loading.
                return None

        return until(value, script)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def close(self):
        self.browser.call("Target.closeTarget", targetId=self.id)
        until(lambda: all(one["targetId"] != self.id for one in self.browser.call("Target.getTargets")["targetInfos"]))
