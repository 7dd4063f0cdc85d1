"""Sending the terminal only the cells that changed."""

from collections.abc import Callable, Iterable
from typing import Protocol

from sabacc_tui.ui.paint.codes import Run


class Changing(Protocol):
    @property
    def is_attached(self) -> bool: ...

    def paint_changes(self) -> list[Run]: ...


class DiffPainter:
    """Sends only changed cells. Textual would send each line from the widget's left edge, at many times the cost."""

    def __init__(self, send: Callable[[Iterable[Run]], None], ask: Callable[[Callable[[], None]], object]) -> None:
        """`ask` arranges for a painting to happen soon."""
        self._send, self._ask = send, ask
        self._due: dict[Changing, None] = {}

    def add(self, widget: Changing) -> None:
        if not self._due:
            self._ask(self.paint)
        self._due[widget] = None

    def paint(self) -> None:
        due, self._due = self._due, {}
        self._send(run for widget in due if widget.is_attached for run in widget.paint_changes())
