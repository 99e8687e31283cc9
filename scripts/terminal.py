"""A program in a real pseudo-terminal, and the times at which it draws."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import pyte

_PATIENCE = 60


class Terminal:
    def __init__(
        self, command: Sequence[str], environment: Mapping[str, str], size: tuple[int, int] = (120, 40)
    ) -> None:
        self.size = size
        self._fd, inside = pty.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        settings = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **environment}
        settings |= {"COLUMNS": str(size[0]), "LINES": str(size[1])}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=inside, stdout=inside, stderr=inside, env=settings, start_new_session=True
        )
        os.close(inside)
        self.output: list[tuple[float, bytes]] = []

    def read(self, quiet: float) -> float | None:
        """Take output until it has been quiet for so long, and return when the last of it came."""
        last = None
        while select.select([self._fd], [], [], quiet)[0]:
            try:
                data = os.read(self._fd, 1 << 16)
            except OSError:  # How Linux says that the other end has closed.
                break
            if not data:
                break
            last = time.perf_counter()
            self.output.append((last, data))
        return last

    def send(self, keys: str) -> float:
        sent = time.perf_counter()
        os.write(self._fd, keys.encode())
        return sent

    def wait_for(self, *texts: str) -> float:
        """When the screen first held all of these. It is worked out afterwards, so as not to slow the program."""
        deadline = time.perf_counter() + _PATIENCE
        screen = pyte.Screen(*self.size)
        stream, seen = pyte.ByteStream(screen), 0
        while time.perf_counter() < deadline:
            self.read(0.3)
            for when, data in self.output[seen:]:
                stream.feed(data)
                if all(text in "\n".join(screen.display) for text in texts):
                    return when
            seen = len(self.output)
            if self.process.poll() is not None:
                break
        self.kill()  # It gets no hang-up from us, and would spin on a dead terminal.
        raise AssertionError(f"The screen never showed {texts}:\n" + "\n".join(screen.display))

    def peak_megabytes(self) -> float:
        """Linux only. `getrusage` would count the memory of the process that started it."""
        status = Path(f"/proc/{self.process.pid}/status").read_text(encoding="utf-8")
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def processor_seconds(self) -> float:
        """Linux only."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text(encoding="utf-8").split()[0]) for thread in threads) / 1e9

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._fd)
