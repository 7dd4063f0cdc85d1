"""What people say at a shared table: what is kept, who hears it, and how fast it may come."""

from collections import defaultdict, deque
from time import monotonic
from typing import NamedTuple

from sabacc_tui.engine.steps import Illegal

REMARK_LENGTH = 140
REMARKS_KEPT = 50
# So many remarks in so many seconds.
REMARK_RATE = (8, 10)


class Remark(NamedTuple):
    """With no speaker, it is the house that speaks."""

    speaker: str
    words: str


class Chat:
    def __init__(self) -> None:
        # Each remark with the speaker's id, for whoever comes later.
        self._said: deque[tuple[str, Remark]] = deque(maxlen=REMARKS_KEPT)
        # Whom each person has chosen not to hear.
        self._mutes: defaultdict[str, set[str]] = defaultdict(set)
        self._spoken: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=REMARK_RATE[0]))

    def add(self, speaker: str, remark: Remark) -> None:
        spoken, (most, seconds) = self._spoken[speaker], REMARK_RATE
        if len(spoken) == most and monotonic() - spoken[0] < seconds:
            raise Illegal(f"That's over {most} messages in {seconds} seconds. Wait a moment.")
        spoken.append(monotonic())
        self._said.append((speaker, remark))

    def heard_by(self, listener: str) -> deque[Remark]:
        return deque((remark for speaker, remark in self._said if self.hears(listener, speaker)), REMARKS_KEPT)

    def hears(self, listener: str, speaker: str) -> bool:
        return speaker not in self._mutes.get(listener, ())

    def mute(self, listener: str, speaker: str, muted: bool) -> None:
        if muted:
            self._mutes[listener].add(speaker)
        else:
            self._mutes[listener].discard(speaker)

    def forget_the_quiet(self) -> None:
        """Only they are forgotten, or leaving and coming back would beat the rate limit."""
        for person in [one for one, times in self._spoken.items() if monotonic() - times[-1] >= REMARK_RATE[1]]:
            del self._spoken[person]
