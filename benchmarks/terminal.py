"""A Python program in a real pseudo-terminal, with its frames timed and its bytes counted."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import pyte

ROOT = Path(__file__).parent.parent
KEYS = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "escape": "\x1b",
    "space": " ",
    "ctrl+q": "\x11",
}
# Once it is told that the terminal has synchronised output, Textual marks the end of each frame.
SYNC_QUERY, SYNC_REPLY, FRAME_END = b"\x1b[?2026$p", b"\x1b[?2026;2$y", b"\x1b[?2026l"
UNSET = ("PYTHONDONTWRITEBYTECODE", "NO_COLOR", "COLUMNS", "LINES", "TERM_PROGRAM", "STY", "TMUX", "LC_ALL", "LC_CTYPE")
PATIENCE = 20


class Response(NamedTuple):
    """The seconds from a key to the end of its first frame, and all the bytes sent until the screen was still."""

    seconds: float
    bytes: int


class Terminal:
    def __init__(self, *arguments, size=(80, 24), program=sys.executable, controlling=False, **environment):
        """A `controlling` terminal sends signals and has jobs. With none, the program runs as under `setsid`."""
        usual = {name: value for name, value in os.environ.items() if name not in UNSET}
        usual |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self._screen), 0
        self._synchronised = False
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.modes_at_first = self.modes
        self.started = self.last_read = perf_counter()
        self.process = subprocess.Popen(
            [program, *arguments],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=ROOT,
            env=usual | environment,
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.close()

    def close(self):
        """Close the window."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    @property
    def modes(self):
        return termios.tcgetattr(self._master)

    def resize(self, width, height):
        self._screen.resize(height, width)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def wipe(self):
        """Lose what is on the screen, as when another program writes over it."""
        self.output += b"\x1b[0m\x1b[2J"

    @property
    def text(self):
        """The screen. Reading it is slow, so it is brought up to date only when asked for."""
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        return "\n".join(self._screen.display)

    def read(self, timeout):
        """Whether anything came in time."""
        if not select.select([self._master], [], [], timeout)[0]:
            return False
        data = b""
        with suppress(OSError):
            data = os.read(self._master, 1 << 16)
        if not data:
            raise EOFError(f"The program has ended:\n{self.text}")
        self.last_read = perf_counter()
        self.output += data
        if not self._synchronised and SYNC_QUERY in self.output:
            self._synchronised = True
            os.write(self._master, SYNC_REPLY)
        return True

    def until(self, condition):
        deadline = perf_counter() + PATIENCE
        while not condition():
            if perf_counter() > deadline or not self.read(PATIENCE):
                raise TimeoutError(f"Still waiting, with this on the screen:\n{self.text}")

    def wait_for(self, *phrases):
        """Wait until one of these is on the screen."""
        self.until(lambda: (text := self.text) and any(phrase in text for phrase in phrases))

    def seconds_to(self, words):
        """From the start until some words, all in one style, are first sent."""
        self.until(lambda: words.encode() in self.output)
        return self.last_read - self.started

    def settle(self, quiet=0.05):
        while self.read(quiet):
            pass

    def send(self, key):
        os.write(self._master, key if isinstance(key, bytes) else KEYS.get(key, key).encode())

    def press(self, key, quiet=0.05):
        """Press a key that changes the screen."""
        mark, start = len(self.output), perf_counter()
        self.send(key)
        self.until(lambda: self.output.find(FRAME_END, mark) >= 0)
        seconds = self.last_read - start
        self.settle(quiet)
        return Response(seconds, len(self.output) - mark)

    def quit(self):
        """Returns the exit status."""
        self.send("ctrl+q")
        return self.status()

    def status(self):
        """Wait for the program to end."""
        with suppress(EOFError):
            self.until(lambda: False)
        return self.process.wait(PATIENCE)


def sabacc(home, *arguments, size=(80, 24), **environment):
    return Terminal("-m", "sabacc_tui", *arguments, size=size, SABACC_HOME=str(home), **environment)


def bare(size=(80, 24)):
    return Terminal("-m", "benchmarks.bare_app", size=size)
