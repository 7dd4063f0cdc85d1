"""An event loop with a clock of its own and no threads: waiting costs nothing, and a run repeats exactly."""

import asyncio
import pkgutil
import sys
import time
from contextlib import ExitStack, contextmanager
from importlib import import_module
from selectors import SelectSelector
from unittest.mock import patch

import sabacc_tui.ui


class Clock(SelectSelector):
    """Where the loop would sleep, the time jumps."""

    now = 1000.0

    def select(self, timeout=None):
        if timeout is None:
            raise TimeoutError("Everything is waiting for something else.")
        self.now += timeout
        return []


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.clock = Clock()
        super().__init__(self.clock)

    def time(self):
        return self.clock.now

    def run_in_executor(self, executor, job, *arguments):
        async def run():
            return job(*arguments)

        return self.create_task(run())

    async def shutdown_default_executor(self, *_):
        """There is none."""


@contextmanager
def virtual_time():
    """Gives a function that runs a coroutine, while the game and Textual tell the time by its loop."""
    for module in pkgutil.walk_packages(sabacc_tui.__path__, "sabacc_tui."):
        import_module(module.name)
    with asyncio.Runner(loop_factory=VirtualTimeLoop) as runner, ExitStack() as patches:
        for name, module in list(sys.modules.items()):
            if name.startswith("textual.") or ".ui." in name:
                for attribute, value in list(vars(module).items()):
                    if value is time.monotonic or value is time.perf_counter:
                        patches.enter_context(patch.object(module, attribute, runner.get_loop().time))
        yield runner.run
