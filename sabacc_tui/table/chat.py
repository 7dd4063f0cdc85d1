"""What people say at a shared table: what is kept, who hears it, and how fast it may come."""

from collections import defaultdict, deque
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from time import monotonic
from typing import NamedTuple, Self

from sabacc_tui.engine.steps import Illegal
from sabacc_tui.table.slow_seat import SlowSeat

REMARK_LENGTH = 140
REMARKS_KEPT = 200
# So many remarks in so many seconds.
REMARK_RATE = (8, 10)


class Remark(NamedTuple):
    """Something said in a table's chat. With no speaker, it is the house that speaks."""

    speaker: str
    words: str


class ChatLine(NamedTuple):
    """A person's remark, and its place in the night."""

    number: int
    person: str
    speaker: str
    words: str
    # The bout's number and its heading in the log, and how many of its events had happened.
    bout: int
    title: str
    events: int
    # When it was said, by the calendar, or 0 if that isn't known.
    said: float = 0


@dataclass(frozen=True, slots=True)
class Company:
    """What a table keeps about its people, such as their talk. It is no part of the game, or of its save."""

    chat: tuple[ChatLine, ...] = ()
    # Each a listener, and someone whom they have chosen not to hear.
    mutes: frozenset[tuple[str, str]] = frozenset()
    removed: frozenset[str] = frozenset()
    # At a slow table, by each person's id.
    seats: Mapping[str, SlowSeat] = field(default_factory=dict)

    @property
    def next_number(self) -> int:
        return self.chat[-1].number + 1 if self.chat else 1

    def hears(self, listener: str, speaker: str) -> bool:
        return (listener, speaker) not in self.mutes

    def with_line(self, line: ChatLine) -> Self:
        return replace(self, chat=(*self.chat, line)[-REMARKS_KEPT:])

    def with_mute(self, listener: str, speaker: str, muted: bool) -> Self:
        pair = {(listener, speaker)}
        return replace(self, mutes=self.mutes | pair if muted else self.mutes - pair)

    def with_removal(self, person: str) -> Self:
        return replace(self, removed=self.removed | {person})

    def without_lines_of(self, person: str) -> Self:
        return replace(self, chat=tuple(line for line in self.chat if line.person != person))


class ChatLimit:
    def __init__(self) -> None:
        self._spoken: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=REMARK_RATE[0]))

    def spend(self, speaker: str) -> None:
        spoken, (most, seconds) = self._spoken[speaker], REMARK_RATE
        if len(spoken) == most and monotonic() - spoken[0] < seconds:
            raise Illegal(f"That's over {most} messages in {seconds} seconds. Wait a moment.")
        spoken.append(monotonic())

    def forget_the_quiet(self) -> None:
        """Forgets those who haven't spoken lately. Forgetting any others would let a return beat the rate limit."""
        for person in [one for one, times in self._spoken.items() if monotonic() - times[-1] >= REMARK_RATE[1]]:
            del self._spoken[person]
