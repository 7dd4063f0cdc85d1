"""How long each person at a shared table has to answer."""

from collections import Counter
from collections.abc import Iterable
from time import monotonic

from sabacc_tui.table.frames import Ticket

# The times in a row that a person may run out of time before they are sat out.
MISSES = 2
# Seconds added for the animation before a question.
GRACE = 2.0
# Seconds left at which a player is warned.
WARNING_SECONDS = 10


class TurnClock:
    def __init__(self) -> None:
        self.deadlines: dict[Ticket, float] = {}
        self._misses: Counter[str] = Counter()

    def start(self, asked: Iterable[Ticket], seconds: float, paused: Iterable[Ticket | None]) -> None:
        """Sets a deadline for each new question. One still asked, or paused, keeps its own; the rest are forgotten."""
        fresh = monotonic() + seconds + GRACE
        kept = {ticket: self.deadlines[ticket] for ticket in paused if ticket in self.deadlines}
        self.deadlines = kept | {ticket: self.deadlines.get(ticket, fresh) for ticket in asked}

    def running(self, asked: Iterable[Ticket]) -> dict[Ticket, float]:
        return {ticket: self.deadlines[ticket] for ticket in asked if ticket in self.deadlines}

    def carry_over(self, question: Ticket | None, again: Ticket) -> None:
        if question in self.deadlines:
            self.deadlines[again] = self.deadlines.pop(question)

    def miss(self, player: str) -> bool:
        """Counts a missed turn, and returns whether that was their last chance."""
        self._misses[player] += 1
        return self._misses[player] >= MISSES

    def forgive(self, player: str) -> None:
        self._misses.pop(player, None)
