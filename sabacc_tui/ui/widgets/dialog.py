"""A box over the screen: some words, and a few things to choose from."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from sabacc_tui.text import printable, unjoined
from sabacc_tui.ui.base import Item, nothing
from sabacc_tui.ui.paint.canvas import Action, Canvas
from sabacc_tui.ui.widgets.form import TextBox
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.menu import Menu
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet
from sabacc_tui.ui.widgets.scrolling import Scroller, paging_buttons


class Dialog(Page[Action], ModalScreen[Action], inherit_bindings=False):
    """A box over the page, which Escape closes. An item's action runs once it has closed."""

    AUTO_FOCUS = "TextBox"
    THUMBS = True
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 55% !important; }
    .-plain Dialog { background: transparent !important; }
    .-plain Dialog.-narrow { background: $background !important; }
    #dialog { width: 64; max-width: 100%; height: auto; max-height: 100%; }
    #dialog { padding: 0 1; border: round $primary; background: $background; color: $foreground; }
    #dialog-title { dock: top; padding-bottom: 1; text-align: center; text-style: bold; color: $primary; }
    #answers { dock: bottom; height: auto; padding-top: 1; }
    #answers TextBox { margin-bottom: 1; }
    Prompt #answers TextBox { margin-bottom: 0; }
    #dialog.-menu { width: 40; }
    #dialog.-wordless #answers { dock: none; padding-top: 0; }
    /* More items than this scroll, so that the words keep some of the smallest window. */
    #answers Menu { max-height: 10; }
    #dialog.-wordless Menu { max-height: 18; }
    Dialog.-narrow #dialog { width: 100%; max-width: 64; }
    """

    def __init__(self, title: str, words: str = "", items: Sequence[Item] = (), field: Widget | None = None) -> None:
        super().__init__()
        self.title, self.words, self.field = title, printable(words), field
        self.box = Scroller(id="dialog").set_class(not words, "-wordless").set_class(not (words or field), "-menu")
        items = items or [Item("OK", nothing)]
        self.menu = Menu([replace(item, action=partial(self.close, item.action)) for item in items], self.press)

    def body(self) -> ComposeResult:
        with self.box:
            yield Static(unjoined(self.title or ""), markup=False, id="dialog-title")
            if self.words:
                yield Static(unjoined(self.words), markup=False)
            with Vertical(id="answers"):
                yield from self.fields()
                yield self.menu

    def fields(self) -> ComposeResult:
        if self.field:
            yield self.field

    def thumb_keys(self) -> list[Key]:
        return [*super().thumb_keys(), *paging_buttons(self.box, self.menu)]

    def offered(self) -> list[Key]:
        scrolling = self.box.scroll_keys(arrows=len(self.menu.items) == 1)
        taken = {key.key for key in scrolling}
        return [*scrolling, *(key for key in self.menu.offered() if key.key not in taken), *super().offered()]


class Prompt(Dialog):
    """Asks for a line of text. `attempt` returns why it won't do, and the box stays open until one will."""

    def __init__(
        self,
        title: str,
        words: str,
        value: str,
        verb: str,
        attempt: Callable[[str], str],
        then: Callable[[str], object],
    ) -> None:
        self.line, self.fault, self._attempt, self._then = TextBox(value), "", attempt, then
        super().__init__(title, words, field=self.line)
        self.menu.show([Item(verb, self._submit), Item("Cancel", self.close)])

    def fields(self) -> ComposeResult:
        yield self.line
        yield Sheet(self._draw_fault)

    def _draw_fault(self, canvas: Canvas) -> int:
        return canvas.paragraph(0, self.fault, "bad bold") + 1 if self.fault else 1

    def _submit(self) -> None:
        self.fault = printable(self._attempt(self.line.words))
        if self.fault:
            self.line.select_all()
        else:
            self.close()
            # A screen opened from here would send its answer to this one, which has gone.
            self.app.call_next(self._then, self.line.words)
