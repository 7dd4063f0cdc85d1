"""Playing in lines on a server, from the text alone."""

import asyncio
import re

from tests.plain.talking import choices_in
from tests.ssh.client import until

SAFE = ("check", "see", "stand", "call", "new", "start")


class Listener:
    """It reads on from the last thing that it heard."""

    def __init__(self, client):
        self.client, self._read = client, 0

    @property
    def said(self):
        return self.client.raw.decode()

    @property
    def unread(self):
        return self.said[self._read :]

    async def hears(self, words, timeout=15):
        """All that was said up to the end of the line that has these words."""
        await until(lambda: words in self.unread, timeout, lambda: f"{words!r} was never said in:\n{self.said}")
        told = re.match(rf"(?s:.*?){re.escape(words)}.*\n?", self.unread)[0]
        self._read += len(told)
        return told

    async def types(self, line, words=""):
        self.client.send(f"{line}\n")
        return words and await self.hears(words)

    async def play_until(self, done):
        async with asyncio.timeout(120):
            while not done():
                offered = choices_in(self.unread) if self.unread.strip() else []
                if move := next((one for one in offered if one.split()[0] in SAFE), None):
                    self._read = len(self.said)
                    await self.types(move)
                await asyncio.sleep(0.02)
