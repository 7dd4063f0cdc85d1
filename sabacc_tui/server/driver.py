"""Textual's end of a remote terminal. No timer runs while a client is idle and keeping up."""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol

from textual import events
from textual.app import App
from textual.message import Message

from sabacc_tui.server.limits import Limits, Meter
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.driver import ENTER, LEAVE, TerminalDriver

# Seconds between new layouts while a window is dragged, and between looks at a client that has fallen behind.
RESIZING, CATCHING_UP = 0.1, 0.25


class Channel(Protocol):
    """The line to a client's screen."""

    limits: Limits

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def backlog(self) -> int:
        """Bytes that the client has yet to read."""

    def send(self, text: str) -> None: ...


class RemoteDriver(TerminalDriver):
    def __init__(self, channel: Channel, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._channel, self._limits = channel, channel.limits
        # Apart, so that a spun wheel never costs a key.
        self._keys, self._clicks = Meter(self._limits.keys), Meter(self._limits.keys)
        self._layouts = Meter(self._limits.layouts)
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}
        self._showing = self.listening = False
        self._unsent: list[str] = []

    def start_application_mode(self) -> None:
        self._showing = self.listening = True
        self._channel.send(ENTER)
        self._resized()

    def disable_input(self) -> None:
        self.listening = False

    def stop_application_mode(self) -> None:
        self.disable_input()
        if self._showing:
            self._showing = False
            self._send()
            self._channel.send(LEAVE)

    def close(self) -> None:
        super().close()
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Does nothing, since it would open on the host's screen."""

    def suspend(self) -> None:
        app_of(self.app).say("The game can't be suspended over SSH or the web. Ctrl+Q quits, and keeps your seat.")

    def wanted(self, message: Message) -> bool:
        meter = self._clicks if isinstance(message, events.MouseEvent) else self._keys
        return super().wanted(message) and meter.allows()

    def write(self, data: str) -> None:
        if not self._showing or self._catch_up in self._timers:
            return
        if self._channel.backlog > self._limits.backlog:
            self._after(CATCHING_UP, self._catch_up)
            return
        # A frame comes in pieces, and one packet costs less than several.
        if not self._unsent:
            self.loop.call_soon(self._send)
        self._unsent.append(data)

    def _send(self) -> None:
        frame, self._unsent = "".join(self._unsent), []
        self._channel.send(frame)

    def _catch_up(self) -> None:
        """Repaints the whole screen once the client reads again, since frames have been dropped."""
        if self._channel.backlog > self._limits.backlog // 4:
            self._after(CATCHING_UP, self._catch_up)
        else:
            self.repaint()

    def resize(self) -> None:
        if self._resized not in self._timers:
            # Put off and never dropped, so that the screen always ends at the window's last size.
            self._layouts.spend()
            self._after(max(RESIZING, -self._layouts.left / self._layouts.rate.a_second), self._resized)

    def _resized(self) -> None:
        self.report_size(self._channel.size)

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._timers[action] = self.loop.call_later(seconds, self._fire, action)

    def _fire(self, action: Callable[[], None]) -> None:
        del self._timers[action]
        action()
