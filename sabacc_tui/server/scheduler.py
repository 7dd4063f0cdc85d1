"""Sharing one core among all the apps: under load an animation loses frames and a key loses nothing."""

import asyncio
from collections.abc import Callable
from contextvars import Context, copy_context
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import count
from time import monotonic

from sabacc_tui.ui.compat import CompatApp


class Urgency(IntEnum):
    """Kinds of work, the most urgent first."""

    PLAYING = auto()
    ARRIVING = auto()
    BROWSING = auto()
    # News of other seats' moves.
    WATCHING = auto()
    ANIMATING = auto()


# One turn in so many goes to the job that has waited longest, if that is so many seconds, so none waits for ever.
FAIR_TURN, OVERDUE = 8, 3.0
# Seconds after a key is taken for which its app's painting counts as the answer.
ANSWERING = 0.3
# A job that waits this many seconds shows an overload, which is then taken to last for this many more.
LONG_WAIT, OVERLOAD = 0.25, 2.0
# A round of the event loop that takes fewer seconds than this had next to nothing to do.
QUIET = 0.0001
# What one job sets off is over in fewer rounds than this.
MOST_ROUNDS = 50


@dataclass(eq=False)
class Job:
    rank: Urgency
    asked: float
    work: Callable[[], object]
    context: Context
    owner: object


class Scheduler:
    """Runs one job at a time, the most urgent first, and the next only once all that it set off is done.

    Textual passes a key through a dozen messages, and each waits for a round of the event loop. Left to themselves, a
    hundred apps would put a piece of their work in every one of those rounds.
    """

    def __init__(self) -> None:
        self.current: Job | None = None
        self._waiting: list[Job] = []
        self._running: asyncio.Task[None] | None = None
        self._overloaded_until = 0.0

    @property
    def overloaded(self) -> bool:
        return monotonic() < self._overloaded_until

    def add(self, rank: Urgency, work: Callable[[], object], owner: object = None) -> Job:
        self._waiting.append(job := Job(rank, monotonic(), work, copy_context(), owner))
        if not self._running:
            self._running = asyncio.create_task(self._run(), context=Context())
        return job

    async def wait(self, rank: Urgency, owner: object = None) -> None:
        """Waits for a turn. What the caller does next is its job."""
        come = asyncio.Event()
        self.add(rank, come.set, owner)
        await come.wait()

    async def _run(self) -> None:
        for turn in count(1):
            if not self._waiting:
                break
            job, waited = self._waiting[0], monotonic() - self._waiting[0].asked
            if waited > LONG_WAIT:
                self._overloaded_until = monotonic() + OVERLOAD
            if turn % FAIR_TURN or waited < OVERDUE:
                job = min(self._waiting, key=lambda job: (job.rank, job.asked))
            self._waiting.remove(job)
            self.current = job
            asyncio.get_running_loop().call_soon(job.work, context=job.context)
            await _quiet()
        self._running = self.current = None


async def _quiet() -> None:
    calm = 0
    for _ in range(MOST_ROUNDS):
        start = monotonic()
        await asyncio.sleep(0)
        calm = calm + 1 if monotonic() - start < QUIET else 0
        if calm == 2:
            return


class AppJobs:
    """One app's jobs. However much has changed while it waited, it is laid out and painted once."""

    def __init__(self, app: CompatApp, scheduler: Scheduler) -> None:
        self._app, self._scheduler = app, scheduler
        self._layouts: dict[Callable[[], None], None] = {}
        self._paintings: dict[Callable[[], None], None] = {}
        self._job: Job | None = None
        # The job that is being answered. At first it is the arrival, during which the app is made.
        self._cause, self._caused_at = scheduler.current, monotonic()

    async def wait_for_key(self, rank: Urgency) -> None:
        await self._scheduler.wait(rank, owner=self)
        self._cause, self._caused_at = self._scheduler.current, monotonic()

    async def wait_for_news(self) -> None:
        """Waits for a turn on an overloaded server, unless the news comes of the player's own move."""
        if self._scheduler.overloaded and self._scheduler.current is not self._cause:
            await self._scheduler.wait(Urgency.WATCHING)

    def lay_out(self, work: Callable[[], None]) -> None:
        self._layouts[work] = None
        self._ask()

    def paint(self, work: Callable[[], None]) -> None:
        self._paintings[work] = None
        self._ask()

    def _ask(self) -> None:
        job = self._job = self._job or self._scheduler.add(Urgency.WATCHING, self._catch_up, owner=self)
        current = self._scheduler.current
        cause = current if current and current.owner is self else None
        if monotonic() - self._caused_at < ANSWERING:
            cause = self._cause
        if cause and cause.rank < job.rank:
            # It finishes the answer to a key, so it goes before any newer key.
            job.rank, job.asked = cause.rank, cause.asked

    def _catch_up(self) -> None:
        try:
            while due := self._layouts or self._paintings:
                work = next(iter(due))
                del due[work]
                if self._app.is_running and self._app.screen_stack:
                    work()
        except Exception as fault:
            self._app.fail(fault)
        self._job = None
