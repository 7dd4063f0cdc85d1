"""Taking turns to paint. Every app shares one core, so under load an animation loses frames and a key loses nothing."""

import asyncio
from collections.abc import Callable, Hashable
from contextvars import Context, copy_context
from time import monotonic

# Seconds: how long a key gives its app the right of way, and the gap between paintings that lets messages through.
RIGHT_OF_WAY, GAP = 0.02, 0.001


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
            self._call_the_next(0)

    def _call_the_next(self, seconds: float) -> None:
        self._next = asyncio.get_running_loop().call_later(seconds, self._take_a_turn, context=Context())

    def _take_a_turn(self) -> None:
        typist, when = self._typist
        first = next(iter(self._waiting))
        if monotonic() - when < RIGHT_OF_WAY:
            first = next((painter for painter in self._waiting if hash(painter) == typist), first)
        context, paint = self._waiting.pop(first)
        try:
            context.run(paint)
        finally:
            self._next = None
            if self._waiting:
                self._call_the_next(GAP)
