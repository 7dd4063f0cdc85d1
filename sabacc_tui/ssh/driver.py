"""Textual's end of an SSH channel. It has no thread, and no timer runs while a client is idle and keeping up."""

import asyncio
import codecs
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from sabacc_tui.ssh.limits import Meter

if TYPE_CHECKING:
    from sabacc_tui.ssh.session import Session

# The other screen, no cursor, no wrapping, clicks and the wheel, and pastes marked as such. No screen follows the
# pointer, so its movements aren't asked for.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[?2026l\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
# Seconds between new layouts while a window is dragged, and between looks at a client that has fallen behind.
RESIZING, CATCHING_UP = 0.1, 0.25


class RemoteDriver(Driver):
    def __init__(self, session: "Session", app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._session, self._limits = session, session.limits
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser = XTermParser()
        # Characters that have made no event yet, as in a paste that never ends.
        self._pending = 0
        # Apart, so that a spun wheel never costs a key.
        self._keys, self._clicks = Meter(self._limits.keys), Meter(self._limits.keys)
        self._layouts = Meter(self._limits.layouts)
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}
        self._showing = False

    def start_application_mode(self) -> None:
        self._showing = True
        self._session.driver = self
        self._session.send(ENTER)
        self._resized()

    def disable_input(self) -> None:
        self._session.driver = None

    def stop_application_mode(self) -> None:
        self.disable_input()
        if self._showing:
            self._showing = False
            self._session.send(LEAVE)

    def close(self) -> None:
        self.stop_application_mode()
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._finish_parser()

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """Nothing: it would open on the host's screen."""

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def write(self, data: str) -> None:
        if not self._showing or self._catch_up in self._timers:
            return
        if self._session.backlog > self._limits.backlog:
            self._after(CATCHING_UP, self._catch_up)
        else:
            self._session.send(data)

    def _catch_up(self) -> None:
        """Frames have been dropped, so once the client reads again it needs a whole one."""
        if self._session.backlog > self._limits.backlog // 4:
            self._after(CATCHING_UP, self._catch_up)
        else:
            self._app.call_later(self._repaint)

    def _repaint(self) -> None:
        self._app.screen.refresh(layout=True)

    def resize(self) -> None:
        if self._resized not in self._timers:
            # Put off and never dropped, so that the screen always ends at the window's last size.
            self._layouts.spend()
            self._after(max(RESIZING, -self._layouts.left / self._layouts.rate.a_second), self._resized)

    def _resized(self) -> None:
        self._size = self._session.size
        self.process_message(events.Resize.from_dimensions(self._size, None))

    def feed(self, data: bytes) -> None:
        # An empty string would tell the parser that the input has ended.
        if text := self._decoder.decode(data):
            self._pending += len(text)
            self._pass_on(self._parser.feed(text))
            if self._pending > self._limits.typed_bytes.burst:
                self._start_afresh()
            # Only silence tells the Escape key from the start of a sequence.
            self._after(constants.ESCAPE_DELAY + 0.005, self._tick)

    def _tick(self) -> None:
        self._pass_on(self._parser.tick())

    def _pass_on(self, parsing: Iterable[Message]) -> None:
        try:
            parsed = list(parsing)
        except (ValueError, ArithmeticError, LookupError):
            # The parser trusts the numbers in a sequence.
            self._start_afresh()
            return
        for message in parsed:
            self._pending = 0
            if isinstance(message, events.Paste):
                message = events.Paste(message.text[: self._limits.paste])
            if self._wanted(message):
                self.process_message(message)

    def _wanted(self, message: Message) -> bool:
        """Not reports from the terminal, which weren't asked for: one of them would get round the window's limit."""
        if isinstance(message, events.Key | events.Paste):
            return self._keys.allows()
        return isinstance(message, events.MouseEvent) and self._clicks.allows()

    def _start_afresh(self) -> None:
        self._finish_parser()
        self._parser, self._pending = XTermParser(), 0

    def _finish_parser(self) -> None:
        """Its generator and it hold each other until then."""
        self._parser._gen.close()

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if timer := self._timers.get(action):
            timer.cancel()
        self._timers[action] = self._loop.call_later(seconds, self._ring, action)

    def _ring(self, action: Callable[[], None]) -> None:
        del self._timers[action]
        action()
