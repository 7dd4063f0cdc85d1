"""When to collect garbage. A full collection goes through every player's screens, and holds all of them up."""

import asyncio
import gc
from contextvars import Context

# Python's own would make a full collection each time that a crowd grew by a quarter.
THRESHOLDS = 5000, 4, 200
FEWEST_DEPARTURES = 10
# Seconds for the last app to let go of everything, and for the rest of a crowd to leave too.
DELAY = 0.5


def collect_seldom() -> None:
    # What is loaded by now stays for good, so the collector need never go through it.
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)


class Collector:
    """An app that has ended is garbage that only a full collection frees."""

    def __init__(self) -> None:
        self._departures, self._due = 0, False

    def note_departure(self, still_here: int) -> None:
        """The more people a collection would hold up, the more it has to free."""
        self._departures += 1
        if not self._due and self._departures >= max(FEWEST_DEPARTURES, still_here // 2):
            self._due = True
            asyncio.get_running_loop().call_later(DELAY, self._collect, context=Context())

    def _collect(self) -> None:
        self._departures, self._due = 0, False
        gc.collect()
