"""The terminal's bell and title, for a player who has looked away while the others move."""

from collections.abc import Callable
from time import monotonic

from sabacc_tui.table.frames import Frame

BELL = "\a"
# The old title is put on the terminal's stack, and taken off again. One without a stack is left with the plain name.
TITLE_ON = "\x1b[22;2t\x1b]2;Your move - Sabacc\x1b\\"
TITLE_OFF = "\x1b]2;Sabacc\x1b\\\x1b[23;2t"
# Against bots alone, whoever has pressed a key within so many seconds is plainly looking.
LOOKING = 10


class TurnAlert:
    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send
        self._titled = self._waited = False
        self._last_key = monotonic()

    def typed(self) -> None:
        self._last_key = monotonic()

    def follow(self, frame: Frame) -> None:
        night, view = frame.night, frame.view
        if frame.question is None or (night.between and not night.grudge):
            # A turn of several moves rings once.
            self._waited |= night.between or any(seat != view.seat for seat in view.waiting_for)
            self.clear()
        elif not self._titled:
            company = any(not one.bot and one != night.me for one in night.seated)
            rings = self._waited and (company or monotonic() - self._last_key >= LOOKING)
            self._titled, self._waited = True, False
            self._send(TITLE_ON + BELL if rings else TITLE_ON)

    def clear(self) -> None:
        if self._titled:
            self._titled = False
            self._send(TITLE_OFF)
