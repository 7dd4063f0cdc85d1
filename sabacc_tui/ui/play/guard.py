"""A doubled or held key must never answer two questions."""

from enum import Enum, auto
from functools import partial
from math import inf
from time import monotonic

from textual.timer import Timer

from sabacc_tui.table.frames import Ticket
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.play.model import TableModel
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page

DOUBLED = 0.25
# A held key first repeats after as long as this, and then at least every NEXT_REPEAT.
FIRST_REPEAT = 0.75
NEXT_REPEAT = 0.11
# Space this soon after a question appears was meant to skip the animation before it.
LATE_SKIP = 0.2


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
        if gap < DOUBLED:
            return Press.ECHO
        return Press.UNSURE if gap < FIRST_REPEAT else Press.FRESH


class GuardedPage(Page[None]):
    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self.model, self.guard = model, KeyGuard()
        self._unsure: Timer | None = None

    def note_press(self, key: str) -> None:
        """A key that did something else must not go on to answer the table, if it is held."""
        self.guard.judge(key, monotonic())

    def press(self, key: Key) -> None:
        if not key.answers:
            super().press(key)
            return
        if self._unsure:
            self._unsure.stop()
        # The next question's button appears under the pointer, so all clicks count as one key.
        press = self.guard.judge("mouse" if key.clicked else key.key, monotonic())
        if press is Press.UNSURE:
            self._unsure = self.set_timer(NEXT_REPEAT, partial(self._answer, key, self.model.question))
        elif press is Press.FRESH:
            self._answer(key, self.model.question)
        elif self.guard.echoes > 1 and self.model.question is not None:
            self.say("That came too fast to count. Let go, then press it once.")

    def _answer(self, key: Key, question: Ticket | None) -> None:
        model = self.model
        if question != model.question:
            return
        if model.busy and not model.asleep:
            # The player hasn't seen the next question yet, so a key can skip to it but not answer it.
            model.skip()
        elif not (key.key == "space" and app_of(self).animated and monotonic() - model.shown_at < LATE_SKIP):
            super().press(key)
