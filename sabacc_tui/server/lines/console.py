"""A remote player's console, and the lines that they have sent to it."""

import asyncio
import os
from collections.abc import Callable
from typing import Any

from sabacc_tui.plain.console import Console
from sabacc_tui.server.limits import Limits, Meter
from sabacc_tui.server.scheduler import Scheduler, Urgency
from sabacc_tui.storage.profile import Profile


class TypedLines:
    """What a client has typed and the game has yet to read. Through a pipe, that may be all of its input."""

    def __init__(self, limits: Limits) -> None:
        self._most, self._meter = limits.wire_bytes.burst, Meter(limits.keys)
        self._unread, self._arrival = bytearray(), asyncio.Event()
        # How many lines have come, and whether the last has.
        self.count, self.ended = 0, False

    def feed(self, data: bytes) -> bool:
        """Returns whether there was room."""
        if room := len(self._unread) + len(data) <= self._most:
            self._unread += data
            self.count += data.count(b"\n")
            self._arrival.set()
        return room

    def end(self) -> None:
        if self._unread and not self._unread.endswith(b"\n"):
            self.count += 1
        self.ended = True
        self._arrival.set()

    async def next(self) -> str | None:
        while not (self.ended or b"\n" in self._unread):
            self._arrival.clear()
            await self._arrival.wait()
        # A line costs what a key does. One too many waits, since dropping it would give its question to the next.
        while not self._meter.allows():
            await asyncio.sleep(1 / self._meter.rate.a_second)
        if not self._unread:
            return None
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(errors="replace")


class RemoteConsole(Console):
    def __init__(
        self, profile: Profile, typed: TypedLines, write: Callable[[str], object], scheduler: Scheduler
    ) -> None:
        self.typed, self._scheduler = typed, scheduler
        # How many lines have been read.
        self.count = 0
        # Called after each line, before it is acted on.
        self.on_line: Callable[[], object] | None = None
        self.on_settings: Callable[[], object] = lambda: None
        super().__init__(profile, self._next_line, write)

    async def _next_line(self) -> str | None:
        line = await self.typed.next()
        await self._scheduler.wait(Urgency.PLAYING if self.on_line else Urgency.BROWSING)
        return line

    async def line(self) -> str:
        line = await super().line()
        self.count += 1
        if self.on_line:
            self.on_line()
        return line

    def quote(self, text: str) -> None:
        # The host's folders are none of a player's business.
        super().quote(text.replace(f"{self.profile.data}{os.sep}", ""))

    def change_settings(self, **changes: Any) -> None:
        super().change_settings(**changes)
        self.on_settings()

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()
