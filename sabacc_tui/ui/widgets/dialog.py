"""A box over the screen: some words, and a few things to choose from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from sabacc_tui.text import printable
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.canvas import Action
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.menu import Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.scrolling import Scroller


class Dialog(Page[Action], ModalScreen[Action], inherit_bindings=False):
    """Escape closes it. An item's action runs once it has closed."""

    AUTO_FOCUS = "Line"
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 55% !important; }
    .-plain Dialog { background: transparent !important; }
    #dialog { width: 64; max-width: 100%; height: auto; max-height: 100%; }
    #dialog { padding: 0 1; border: round $primary; background: $background; color: $foreground; }
    #dialog-title { dock: top; padding-bottom: 1; text-align: center; text-style: bold; color: $primary; }
    #answers { dock: bottom; height: auto; padding-top: 1; }
    #answers Line { margin-bottom: 1; }
    #dialog.-menu { width: 36; }
    #dialog.-wordless #answers { dock: none; padding-top: 0; }
    """

    def __init__(self, title: str, words: str = "", items: Sequence[Item] = (), field: Widget | None = None) -> None:
        super().__init__()
        self.title, self.words, self.field = title, printable(words), field
        self.box = Scroller(id="dialog").set_class(not words, "-wordless").set_class(not (words or field), "-menu")
        items = items or [Item("OK", nothing)]
        self.menu = Menu([replace(item, action=partial(self.close, item.action)) for item in items], self.press)

    def body(self) -> ComposeResult:
        # More items than this scroll, so that the words keep some of the smallest window.
        self.menu.styles.height = min(len(self.menu.items), 10 if self.words else 16)
        with self.box:
            yield Static(self.title or "", markup=False, id="dialog-title")
            if self.words:
                yield Static(self.words, markup=False)
            with Vertical(id="answers"):
                if self.field:
                    yield self.field
                yield self.menu

    def offered(self) -> list[Key]:
        scrolling = self.box.scroll_keys(arrows=len(self.menu.items) == 1)
        taken = {key.key for key in scrolling}
        return [*scrolling, *(key for key in self.menu.offered() if key.key not in taken), *super().offered()]
