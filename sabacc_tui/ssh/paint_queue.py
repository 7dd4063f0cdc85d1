"""Taking turns to paint. Every app shares one core, so under load an animation loses frames and a key loses nothing."""

import asyncio
from collections.abc import Callable, Hashable
from contextvars import Context, copy_context
from time import monotonic

# Seconds: how long a key gives its app priority, and the gap between paintings that lets messages through.
PRIORITY, GAP = 0.02, 0.001


class PaintQueue:
    def __init__(self) -> None:
        self._waiting: dict[Hashable, tuple[Context, Callable[[], None]]] = {}
        # By its hash, so that an app that has gone can be freed.
        self._typist: tuple[int, float] = (0, 0.0)
        self._next: asyncio.TimerHandle | None = None

    def typed(self, painter: Hashable) -> None:
        self._typist = hash(painter), monotonic()

    def ask(self, painter: Hashable, paint: Callable[[], None]) -> None:
        self._waiting[painter] = copy_context(), paint
        if not self._next:
            self._schedule(0)

    def _schedule(self, seconds: float) -> None:
        self._next = asyncio.get_running_loop().call_later(seconds, self._paint_next, context=Context())

    def _paint_next(self) -> None:
        typist, when = self._typist
        first = next(iter(self._waiting))
        if monotonic() - when < PRIORITY:
            first = next((painter for painter in self._waiting if hash(painter) == typist), first)
        context, paint = self._waiting.pop(first)
        try:
            context.run(paint)
        finally:
            self._next = None
            if self._waiting:
                self._schedule(GAP)
