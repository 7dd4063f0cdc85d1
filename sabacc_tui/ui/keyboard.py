"""From a terminal's bytes to keys, clicks and pastes."""

import asyncio
import codecs
from collections.abc import Callable, Iterable

from textual import constants, events
from textual.message import Message

from sabacc_tui.text import SHAPING
from sabacc_tui.ui.compat import InputParser

# Characters that may go by without making an event, as in a paste that never ends.
MOST_PENDING = 16_384
LONGEST_PASTE = 1000
# Seconds of silence after which a marked paste is taken to have lost its end.
PASTE_LOST = 1.0
# Seconds. No hand types two letters within the first, and a paste is over once the second has passed in silence.
SAME_INSTANT, PASTE_OVER = 0.003, 0.05
_LINE_ENDS = ("enter", "ctrl+j")


class Burst(events.Event):
    """Letters that came faster than anyone types, up to the end of their first line.

    It is a paste from a terminal that doesn't mark them, or typing that a slow link has held up.
    """

    def __init__(self, keys: list[events.Key]) -> None:
        super().__init__()
        self.keys = keys


def _is_text(key: events.Key) -> bool:
    return key.is_printable or key.key in (*_LINE_ENDS, "tab") or bool(SHAPING.match(key.character or ""))


class Keyboard:
    """No timer runs while nothing is typed."""

    def __init__(self, deliver: Callable[[Message], None], wanted: Callable[[Message], bool]) -> None:
        self._deliver, self._wanted = deliver, wanted
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._parser, self._pending = InputParser(), 0
        self._held: list[events.Key] = []
        self._pasting = self._past_first_line = False
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}

    def feed(self, data: bytes) -> None:
        # An empty string would tell the parser that the input has ended.
        if text := self._decoder.decode(data):
            self._pending += len(text)
            self._cancel(self._start_afresh)
            self._take(self._parser.feed(text))
            if self._pending > MOST_PENDING:
                self._start_afresh()
            # Only silence tells the Escape key from the start of a sequence.
            self._after(constants.ESCAPE_DELAY + 0.005, self._tick)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._parser.close()

    def _tick(self) -> None:
        self._take(self._parser.tick())
        if self._pending:
            self._after(PASTE_LOST, self._start_afresh)

    def _take(self, parsing: Iterable[Message]) -> None:
        try:
            messages = list(parsing)
        except (ValueError, ArithmeticError, LookupError):
            # The parser trusts the numbers in a sequence.
            self._start_afresh()
            return
        for message in messages:
            self._pending = 0
            if not self._wanted(message):
                continue
            if isinstance(message, events.Key) and _is_text(message):
                self._held.append(message)
                continue
            self._release()
            if isinstance(message, events.Paste):
                message = events.Paste(message.text[:LONGEST_PASTE])
            self._deliver(message)
        if len(self._held) == 1 and not self._held[0].key.isdecimal():
            # It may be the first of a paste that is coming a byte at a time. A digit is never a move by itself.
            self._after(SAME_INSTANT, self._release)
        else:
            self._release()

    def _release(self) -> None:
        keys, self._held = self._held, []
        if len(keys) == 1 and not self._pasting:
            self._deliver(keys[0])
        elif keys:
            self._pasting = True
            self._after(PASTE_OVER, self._end_paste)
            if not self._past_first_line:
                end = next((place for place, key in enumerate(keys) if key.key in _LINE_ENDS), len(keys))
                self._past_first_line = end < len(keys)
                self._deliver(Burst(keys[: min(end + 1, LONGEST_PASTE)]))

    def _end_paste(self) -> None:
        self._release()
        self._pasting = self._past_first_line = False

    def _start_afresh(self) -> None:
        self._parser.close()
        self._parser, self._pending = InputParser(), 0

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        self._cancel(action)
        self._timers[action] = asyncio.get_running_loop().call_later(seconds, action)

    def _cancel(self, action: Callable[[], None]) -> None:
        if timer := self._timers.get(action):
            timer.cancel()
