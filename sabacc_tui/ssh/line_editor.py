"""Echo and rubbing out, for line mode in a terminal. Nothing is ever redrawn, since that would be read out again.

asyncssh's own editor has to be chosen as a channel opens, before it is known whether its player wants lines.
"""

import codecs
import re
from collections.abc import Callable

from rich.cells import cell_len

from sabacc_tui.plain.console import LONGEST_LINE

# An escape sequence, such as an arrow's, or else one key.
_KEY = re.compile(r"\x1b(?:\[[0-?]*[@-~]|O.)|.", re.DOTALL)
_RUB_OUT, _RUB_OUT_LINE, _INTERRUPT, _END = "\b\x7f", "\x15", "\x03\x11", "\x04"


class LineEditor:
    def __init__(self, send: Callable[[str], None], take: Callable[[bytes], None], end: Callable[[], None]) -> None:
        self._send, self._take, self._end = send, take, end
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._line = self._last_key = ""
        # Whether the cursor is after a prompt or an echo, and whether the line being typed has been written over.
        self._in_mid_line = self._parted = False

    def for_terminal(self, text: str) -> str:
        """The text on a line of its own, with a terminal's line ends."""
        if self._in_mid_line and not text.startswith("\n"):
            text = f"\n{text}"
        self._in_mid_line, self._parted = not text.endswith("\n"), True
        return text.replace("\n", "\r\n")

    def write(self, text: str) -> None:
        if text:
            self._send(self.for_terminal(text))

    def feed(self, data: bytes) -> None:
        echo, self._parted = self._line if self._parted else "", False
        if echo := echo + "".join(map(self._press, _KEY.findall(self._decoder.decode(data)))):
            self._in_mid_line = not echo.endswith("\n")
            self._send(echo)

    def _press(self, key: str) -> str:
        """Returns the key's echo."""
        line, before, self._last_key = self._line, self._last_key, key
        if key == "\r" or (key == "\n" and before != "\r"):
            self._line = ""
            self._take(f"{line}\n".encode())
            return "\r\n"
        if key in _INTERRUPT or (key == _END and not line):
            self._end()
        elif key in _RUB_OUT or key == _RUB_OUT_LINE:
            self._line = line[:-1] if key in _RUB_OUT else ""
            return "\b \b" * (cell_len(line) - cell_len(self._line))
        elif key.isprintable() and len(line) < LONGEST_LINE:
            self._line += key
            return key
        return ""
