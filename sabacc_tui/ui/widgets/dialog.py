"""A box over the screen: some words, and a few things to choose from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget

from sabacc_tui.text import printable
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.canvas import Action, Canvas, wrap
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.menu import Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

MOST_LINES = 13


class Dialog(Page[Action], ModalScreen[Action], inherit_bindings=False):
    """Escape closes it. An item's action runs once it has closed."""

    AUTO_FOCUS = "Line"

    def __init__(self, title: str, words: str = "", items: Sequence[Item] = (), field: Widget | None = None) -> None:
        super().__init__()
        self.width = 64 if words or field else 36
        self.words = Words(title, printable(words), self.width - 4)
        self.field = field
        items = items or [Item("OK", nothing)]
        self.menu = Menu([replace(item, action=partial(self.close, item.action)) for item in items], self.press)

    def body(self) -> ComposeResult:
        self.menu.styles.height = len(self.menu.items)
        with Vertical(id="dialog") as box:
            box.styles.width = self.width
            yield self.words
            if self.field:
                yield self.field
            yield self.menu

    def offered(self) -> list[Key]:
        return [*self.menu.offered(), *super().offered()]


class Words(Painted):
    def __init__(self, title: str, words: str, width: int) -> None:
        super().__init__()
        self.title, self.lines = title, wrap(words, width) if words else []
        if len(self.lines) > MOST_LINES:
            self.lines[MOST_LINES - 1 :] = ["…"]
        self.styles.height = 2 + len(self.lines) + bool(self.lines)

    def paint(self, canvas: Canvas) -> None:
        canvas.centre(0, (self.title, "accent bold"))
        for y, line in enumerate(self.lines, 2):
            canvas.put(0, y, line)
