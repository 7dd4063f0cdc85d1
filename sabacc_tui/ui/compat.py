"""Every use of Textual's private parts. A test checks that each name is still there."""

import asyncio
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeVar, cast

from rich.console import Console, RenderableType
from textual import events
from textual._compositor import CompositorUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.screen import Screen
from textual.worker import WorkerFailed

Answer = TypeVar("Answer")


class _Codes(CompositorUpdate):
    def __init__(self, codes: str) -> None:
        self.codes = codes

    def render_segments(self, console: Console) -> str:
        return self.codes

    def __rich__(self) -> str:
        return self.codes


class CompatApp(App[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        # Deaf to this process's environment, which says nothing of a remote player's terminal.
        self.console = Console(
            file=self.console.file, color_system="truecolor", force_terminal=True, legacy_windows=False, _environ={}
        )

    @property
    def driver(self) -> Driver | None:
        return self._driver

    @property
    def holding_updates(self) -> bool:
        return bool(self._batch_count)

    def send_codes(self, codes: str) -> None:
        """Write a frame of escape codes, with the cursor and synchronised output seen to."""
        self._display(self.screen, _Codes(codes))

    @property
    def crash(self) -> BaseException | None:
        return self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception

    def fail(self, fault: BaseException) -> None:
        """End the app, for a fault that came from outside Textual's own handlers."""
        self._handle_exception(fault if isinstance(fault, Exception) else RuntimeError(repr(fault)))

    def panic(self, *renderables: RenderableType) -> None:
        # Textual's report prints local variables, and those hold hidden cards.
        if not self._exception:
            self._exception = RuntimeError("Textual gave up.")
            self._exception.__cause__ = sys.exception()
        self._close_messages_no_wait()

    def _fatal_error(self) -> None:
        self.panic()

    async def run_on_shared_loop(self, size: tuple[int, int]) -> None:
        """`App.run_async`, less the eager task factory that it gives the whole loop from Python 3.12 on.

        asyncssh starts a login's task before it records that login as the current one, and drops the answers of any
        that isn't current. An eager task answers at once, so the client would wait for ever.
        """
        # Each app swaps these in for the process's streams and back, which is sound only if apps end in reverse order.
        self._capture_stdout, self._capture_stderr = cast(Any, sys.stdout), cast(Any, sys.stderr)
        self._thread_init()  # type: ignore[no-untyped-call]
        self._loop = asyncio.get_running_loop()
        with self._context():
            try:
                await self._process_messages(terminal_size=size)
            finally:
                with suppress(asyncio.CancelledError):
                    await asyncio.shield(self._shutdown())
                self._loop, self._thread_id = None, 0
                # Textual keys this on each widget's cache of lines, and so would keep the last thousand of those.
                StylesCache.get_inner_outer.cache_clear()


class CompatScreen(Screen[Answer], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self._laid_out = self._compositor._full_map

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        if wanted := self.outer_size if size is None else size:
            self.take_breakpoints(wanted)
        # Textual repaints what has moved since its last map, but asking a widget's size can redraw that map early.
        self._compositor._full_map, self._compositor._full_map_invalidated = self._laid_out, False
        super()._refresh_layout(size, scroll)
        self._laid_out = self._compositor._full_map

    def take_breakpoints(self, size: Size) -> None:
        """Textual lays a new size out once with the old size's classes, which can leave a pane no room at all."""
        classes = {}
        for length, points in zip(size, (self.app.HORIZONTAL_BREAKPOINTS, self.app.VERTICAL_BREAKPOINTS), strict=True):
            met = self._get_breakpoint_classes(length, points or [])
            classes |= {name: name in met for _, name in points or []}
        self.update_classes(classes, animate=False)


def awaits_layout(screen: Screen[Any]) -> bool:
    return screen._layout_required


def laid_out_size(screen: Screen[Any]) -> Size:
    """It lags behind the window's."""
    return screen._compositor.size


class CompatDriver(Driver):
    @property
    def app(self) -> App[Any]:
        return self._app

    @property
    def loop(self) -> asyncio.AbstractEventLoop:
        return self._loop

    def report_size(self, size: tuple[int, int]) -> None:
        self._size = size
        self.process_message(events.Resize.from_dimensions(size, None))


class InputParser:
    def __init__(self) -> None:
        self._parser = XTermParser()

    def feed(self, text: str) -> Iterable[Message]:
        return self._parser.feed(text)

    def tick(self) -> Iterable[Message]:
        return self._parser.tick()

    def close(self) -> None:
        """The parser and its generator hold each other until then."""
        self._parser._gen.close()
