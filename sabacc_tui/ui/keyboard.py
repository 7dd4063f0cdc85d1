"""From a terminal's bytes to keys, clicks and pastes."""

import asyncio
import codecs
import re
from collections.abc import Callable, Iterable

from textual import constants, events
from textual.message import Message

from sabacc_tui.text import SHAPING
from sabacc_tui.ui.compat import parse_input
from sabacc_tui.ui.sequences import ESCAPE, Splitter

PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
LONGEST_PASTE = 1000
# Seconds of silence after which a marked paste may have lost its end, so that any key but text ends it.
PASTE_STALLED = 1.0
# Seconds. No hand types two letters within the first, and a paste is over once the second has passed in silence.
SAME_INSTANT, PASTE_OVER = 0.003, 0.05
_LINE_ENDS = ("enter", "ctrl+j")
_NOT_TEXT = re.compile(rb"(?![\t\r\n])[\x00-\x1f]")


class Burst(events.Event):
    """Letters that came faster than anyone types, up to the end of their first line.

    It is a paste from a terminal that doesn't mark them, or typing that a slow link has held up.
    """

    def __init__(self, keys: list[events.Key]) -> None:
        super().__init__()
        self.keys = keys


def _is_text(key: events.Key) -> bool:
    return key.is_printable or key.key in (*_LINE_ENDS, "tab") or bool(SHAPING.match(key.character or ""))


def _meaning(sequence: bytes) -> list[Message]:
    """The key, click or report that an escape sequence stands for, if any."""
    if sequence == ESCAPE:
        return [events.Key("escape", "\x1b")]
    if sequence.startswith(2 * ESCAPE):
        return []
    try:
        messages = parse_input(sequence.decode("latin-1"))
    except (ValueError, ArithmeticError, LookupError):
        # The parser trusts the numbers in a sequence.
        return []
    # It spells out one that is too long for it.
    return messages if len(messages) == 1 else []


class Keyboard:
    """Turns a terminal's bytes into keys, clicks and pastes. No timer runs while nothing is typed."""

    def __init__(self, deliver: Callable[[Message], None], wanted: Callable[[Message], bool]) -> None:
        self._deliver, self._wanted = deliver, wanted
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._splitter = Splitter()
        # The text of a marked paste, while one is open.
        self._marked: str | None = None
        self._stalled = self._button_down = False
        self._held: list[events.Key] = []
        self._pasting = self._past_first_line = False
        self._timers: dict[Callable[[], None], asyncio.TimerHandle] = {}

    def feed(self, data: bytes) -> None:
        if not data:
            return
        self._take(self._splitter.split(data))
        if data.endswith(ESCAPE):
            self._after(constants.ESCAPE_DELAY, self._take_escapes)
        if self._marked is not None:
            self._after(PASTE_STALLED, self._stall)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()

    def _take_escapes(self) -> None:
        if self._marked is None or self._stalled:
            self._take(self._splitter.take_escapes())

    def _stall(self) -> None:
        if self._marked is not None:
            self._pass_on(self._pasted())
            self._marked, self._stalled = "", True

    def _pasted(self) -> list[Message]:
        return [events.Paste(self._marked.replace("\0", ""))] if self._marked else []

    def _take(self, pieces: Iterable[bytes]) -> None:
        messages: list[Message] = []
        for piece in pieces:
            if piece.endswith(PASTE_END) or (self._stalled and _NOT_TEXT.match(piece)):
                messages += self._pasted()
                self._marked, self._stalled = None, False
            if piece.endswith(PASTE_START):
                self._marked = self._marked or ""
            elif piece.startswith(ESCAPE):
                if self._marked is None:
                    messages += _meaning(piece)
            elif self._marked is not None:
                self._marked = (self._marked + self._decoder.decode(piece))[:LONGEST_PASTE]
            elif text := self._decoder.decode(piece):
                messages += parse_input(text)
        self._pass_on(messages)

    def _pass_on(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if not self._wanted(message):
                continue
            if isinstance(message, events.Key) and _is_text(message):
                self._held.append(message)
                continue
            self._release()
            if isinstance(message, events.MouseDown | events.MouseUp):
                was_down, self._button_down = self._button_down, isinstance(message, events.MouseDown)
                if not (was_down or self._button_down):
                    # Its press was dropped, and Textual would make a click of it with the press before that.
                    continue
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

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if timer := self._timers.get(action):
            timer.cancel()
        self._timers[action] = asyncio.get_running_loop().call_later(seconds, action)
