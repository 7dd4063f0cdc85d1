"""Line mode on this process's own input and output."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread

from sabacc_tui.plain.console import Console, Quit
from sabacc_tui.storage.profile import Profile

# A longer line is read in pieces, and all but the first are dropped.
_PIECE = 4096


def _next_line() -> str | None:
    # Unbuffered, so that a thread which is still waiting at the end holds no lock.
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stream:
        line = last = stream.readline(_PIECE)
        while len(last) == _PIECE and not last.endswith(b"\n"):
            last = stream.readline(_PIECE)
        return line.decode(sys.stdin.encoding, "replace") if line else None
    return None


async def _read() -> str | None:
    line: Future[str | None] = Future()
    line.set_running_or_notify_cancel()
    # A daemon, since Ctrl+C mustn't wait for Enter.
    Thread(target=lambda: line.set_result(_next_line()), daemon=True).start()
    return await asyncio.wrap_future(line)


def _write(text: str) -> None:
    print(text, end="", flush=True)


def run_in_lines(profile: Profile, start: Callable[[Console], Awaitable[object]]) -> int:
    console = Console(profile, _read, _write)
    if not (sys.stdin and sys.stdin.isatty()):
        # Nothing typed is echoed, so a prompt would run into the next line.
        console.prompt = ""

    async def run() -> None:
        with suppress(Quit):
            await start(console)
        console.say("Goodbye.")

    asyncio.run(run())
    return 0
