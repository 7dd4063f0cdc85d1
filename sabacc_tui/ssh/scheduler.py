"""Sharing one core among all the apps: under load an animation loses frames and a key loses nothing."""

import asyncio
from collections.abc import Callable
from contextvars import Context, copy_context
from dataclasses import dataclass
from time import monotonic, thread_time

from sabacc_tui.ui.compat import CompatApp

# Seconds for which each kind of work gives way to newer work, so that none is put off for ever: a key at a table, a
# new visitor, news of other seats' moves, a frame of an animation, and a key in the menus.
PLAYING, ARRIVING, WATCHING, ANIMATING, BROWSING = 0.0, 1.0, 2.0, 3.0, 5.0
# Seconds after a key is taken for which its app's painting counts as the answer.
ANSWERING = 0.1
# A job that waits this many seconds shows an overload, which is then taken to last for this many more.
LONG_WAIT, OVERLOAD = 0.25, 2.0
# A round of the event loop that takes fewer seconds than this had next to nothing to do.
QUIET = 0.0001
# What one job sets off is over in fewer rounds than this.
MOST_ROUNDS = 50


@dataclass(eq=False)
class Job:
    due: float
    work: Callable[[], object]
    context: Context
    asked: float


class Scheduler:
    """One job at a time, the soonest due first, and the next only once all that it set off is done.

    Textual passes a key through a dozen messages, and each waits for a round of the event loop. Left to themselves, a
    hundred apps would put a piece of their work in every one of those rounds.
    """

    def __init__(self) -> None:
        self._waiting: list[Job] = []
        self._running: asyncio.Task[None] | None = None
        self._overloaded_until = 0.0

    @property
    def overloaded(self) -> bool:
        return monotonic() < self._overloaded_until

    def add(self, due: float, work: Callable[[], object]) -> Job:
        self._waiting.append(job := Job(due, work, copy_context(), monotonic()))
        if not self._running:
            self._running = asyncio.create_task(self._run(), context=Context())
        return job

    async def wait(self, patience: float) -> None:
        """What the caller does next is its job."""
        come = asyncio.Event()
        self.add(monotonic() + patience, come.set)
        await come.wait()

    async def _run(self) -> None:
        while self._waiting:
            if monotonic() - self._waiting[0].asked > LONG_WAIT:
                self._overloaded_until = monotonic() + OVERLOAD
            job = min(self._waiting, key=lambda job: job.due)
            self._waiting.remove(job)
            asyncio.get_running_loop().call_soon(job.work, context=job.context)
            await _quiet()
        self._running = None


async def _quiet() -> None:
    calm = 0
    for _ in range(MOST_ROUNDS):
        start = thread_time()
        await asyncio.sleep(0)
        calm = calm + 1 if thread_time() - start < QUIET else 0
        if calm == 2:
            return


class AppJobs:
    """One app's jobs. However much has changed while it waited, it is laid out and painted once."""

    def __init__(self, app: CompatApp, scheduler: Scheduler) -> None:
        self._app, self._scheduler = app, scheduler
        self._layouts: dict[Callable[[], None], None] = {}
        self._paintings: dict[Callable[[], None], None] = {}
        self._job: Job | None = None
        # When the last key came, and when it was taken. The first screen is answered as a key is.
        self._pressed = self._taken = monotonic()

    async def wait_for_key(self, patience: float) -> None:
        pressed = monotonic()
        await self._scheduler.wait(patience)
        self._pressed, self._taken = pressed, monotonic()
        if self._job:
            self._job.due = pressed

    def lay_out(self, work: Callable[[], None]) -> None:
        self._layouts[work] = None
        self._ask()

    def paint(self, work: Callable[[], None]) -> None:
        self._paintings[work] = None
        self._ask()

    def _ask(self) -> None:
        if not self._job:
            now = monotonic()
            due = self._pressed if now - self._taken < ANSWERING else now + WATCHING
            self._job = self._scheduler.add(due, self._catch_up)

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
