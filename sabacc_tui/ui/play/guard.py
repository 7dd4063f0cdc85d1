"""A doubled or held key must never answer two questions."""

from enum import Enum, auto
from math import inf

DOUBLED = 0.25
# A held key first repeats after as long as this, and then at least every NEXT_REPEAT.
FIRST_REPEAT = 0.75
NEXT_REPEAT = 0.11


class Press(Enum):
    FRESH = auto()
    ECHO = auto()
    # Either a second press or the first repeat of a held key: it counts unless another follows at once.
    UNSURE = auto()


class KeyGuard:
    def __init__(self) -> None:
        self.key, self._time = "", -inf
        self.echoes = 0

    def judge(self, key: str, now: float) -> Press:
        gap = now - self._time if key == self.key else inf
        self.key, self._time = key, now
        self.echoes = self.echoes + 1 if gap < DOUBLED else 0
        return Press.ECHO if gap < DOUBLED else Press.UNSURE if gap < FIRST_REPEAT else Press.FRESH
