"""A real SSH client with a terminal emulator, for tests and benchmarks. It only ever dials loopback."""

import asyncio
import codecs
import re
import time

import asyncssh
import pyte

from sabacc_tui.ui.keyboard import PASTE_OVER

HOST = "127.0.0.1"
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "tab": "\t",
    "space": " ",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "ctrl+c": "\x03",
    "ctrl+q": "\x11",
}


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


async def log_in(port, name="Han", key=None, **options):
    """A connection with no session yet. With no key it is a guest's."""
    usual = {
        "client_keys": [key] if key else None,
        "known_hosts": None,
        "config": None,
        "agent_path": None,
        "gss_host": None,
        "x509_trusted_certs": None,
        # asyncssh tries keyboard-interactive only if it has a password to answer with.
        "password": "",
    }
    return await asyncssh.connect(HOST, port, username=name, **usual | options)


def enrolled(people, login="Han", key=None):
    """Somebody who has come in and stored something, with no connection; and their code, if they are a guest."""
    visitor = people.identify(login, key, HOST)
    return visitor, people.enrol(visitor)


async def until(check, timeout=10, complaint=lambda: "It never happened."):
    deadline = time.monotonic() + timeout
    while not (result := check()):
        assert time.monotonic() < deadline, complaint()
        await asyncio.sleep(0.01)
    return result


class Client(asyncssh.SSHClientSession):
    """`raw` is every byte received. They are drawn only when the screen is looked at, so a benchmark pays nothing."""

    def __init__(self, connection, size):
        self.connection, self.channel = connection, None
        self.raw = bytearray()
        self.heard = asyncio.Event()
        self.closed = asyncio.Event()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")()
        self._drawn, self._text = 0, ""

    @classmethod
    async def connect(cls, port, name="Han", key=None, *, term="xterm-256color", size=(80, 24), env=None, **options):
        """`term=None` asks for no terminal. Other options are asyncssh's, such as `password`."""
        window = options.pop("window", 2**21)
        client = cls(await log_in(port, name, key, **options), size)
        client.channel, _ = await client.connection.create_session(
            lambda: client, term_type=term, term_size=size, env=env or {}, encoding=None, window=window
        )
        return client

    def data_received(self, data, datatype):
        self.raw += data
        self.heard.set()

    def connection_lost(self, exc):
        self.closed.set()

    @property
    def screen(self):
        """pyte's screen, whose `buffer[row][column]` has each cell's colours."""
        if self._drawn < len(self.raw):
            self._stream.feed(self._decoder.decode(self.raw[self._drawn :]))
            self._drawn, self._text = len(self.raw), ""
        return self._screen

    @property
    def text(self):
        screen = self.screen
        if not self._text:
            rows = ((screen.buffer[y][x].data for x in range(screen.columns)) for y in range(screen.lines))
            self._text = "\n".join("".join(row).rstrip() for row in rows)
        return self._text

    def send(self, data):
        self.channel.write(data.encode() if isinstance(data, str) else data)

    async def press(self, *keys):
        """Each is a name from KEYS, or text to type. It waits a little for each to be answered."""
        for key in keys:
            self.heard.clear()
            self.send(KEYS.get(key, key))
            try:
                await asyncio.wait_for(self.heard.wait(), 0.3)
            except TimeoutError:
                continue
            # Text that comes at once is a paste, and whatever follows it too closely is more of it.
            pasted = key not in KEYS and len(key) > 1 and key.isprintable()
            await asyncio.sleep(0.02 + PASTE_OVER if pasted else 0.02)

    async def click(self, words):
        await self.sees(words)
        y, x = next((y, line.index(words)) for y, line in enumerate(self.text.split("\n")) if words in line)
        await self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def note_code(self):
        """Read the secret code off its page, and go on."""
        await self.sees("I have noted it")
        code = re.search(r"\w{5}-\w{5}", self.text)[0]
        await self.press("y")
        await self.loses(code)
        return code

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._text = ""
        self.channel.change_terminal_size(width, height)

    async def sees(self, words, timeout=10):
        await until(lambda: words in self.text, timeout, lambda: f"{words!r} never showed on:\n{self.text}")
        return self.text

    async def loses(self, words, timeout=10):
        await until(lambda: words not in self.text, timeout, lambda: f"{words!r} stayed on:\n{self.text}")

    async def settled(self, quiet=0.2, timeout=10):
        """The screen, once nothing has come for `quiet` seconds."""
        async with asyncio.timeout(timeout):
            count = None
            while count != len(self.raw):
                count = len(self.raw)
                await asyncio.sleep(quiet)
        return self.text

    async def last_words(self, timeout=10):
        """What the server said after the game's screen had gone, once it has closed the session."""
        await asyncio.wait_for(self.closed.wait(), timeout)
        self.connection.close()
        return self.raw.decode().rpartition("\x1b[?25h")[2].strip().replace(".\r\n", ". ")

    @property
    def status(self):
        return self.channel.get_exit_status()

    def drop(self):
        """As a lost network does it, with no goodbye."""
        self.connection.abort()
