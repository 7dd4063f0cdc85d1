"""When to collect garbage. A full collection goes through every player's screens, and holds all of them up."""

import asyncio
import gc
from contextvars import Context

# Young collections come often, so that each is short. Left to itself, Python would also make a full one each time
# that a crowd grew by a quarter.
THRESHOLDS = 400, 0, 10_000
FEWEST_DEPARTURES = 10
# Seconds for the last app to let go of everything.
DELAY = 0.5


def collect_seldom() -> None:
    # What is loaded by now stays for good, so the collector need never go through it.
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)


class Collector:
    """Runs full garbage collections, since nothing else frees an app that has ended."""

    def __init__(self) -> None:
        self._departures, self._most_here, self._due = 0, 0, False

    def note_departure(self, still_here: int) -> None:
        """Schedules a collection once departures reach the peak of players, so a crowd going home holds up nobody."""
        self._departures += 1
        self._most_here = max(self._most_here, still_here + 1)
        if not self._due and self._departures >= max(FEWEST_DEPARTURES, self._most_here):
            self._due = True
            asyncio.get_running_loop().call_later(DELAY, self._collect, context=Context())

    def _collect(self) -> None:
        self._departures, self._most_here, self._due = 0, 0, False
        gc.collect()
