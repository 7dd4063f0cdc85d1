"""What scrolls. None of it takes the focus: its keys join the page's one list."""

from functools import partial

from textual.containers import Grid, ScrollableContainer
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBar, ScrollBarRender

from sabacc_tui.ui.widgets.box import Box
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import page_of
from sabacc_tui.ui.widgets.painted import Painted


class WholeCells(ScrollBarRender):
    """Draws a scrollbar in reversed spaces, which need no colour and no block characters."""

    VERTICAL_BARS = [" "]


ScrollBar.renderer = WholeCells
_SCROLLS = """
overflow: hidden auto; scrollbar-size-vertical: 1;
scrollbar-color: $primary; scrollbar-color-hover: $primary; scrollbar-color-active: $foreground;
scrollbar-background: $panel; scrollbar-background-hover: $panel; scrollbar-background-active: $panel;
"""


class Scroller(ScrollableContainer, can_focus=False, inherit_bindings=False):
    DEFAULT_CSS = f"Scroller {{ {_SCROLLS} }}"

    @property
    def page_height(self) -> int:
        docked = sum(child.outer_size.height for child in self.children if child.styles.dock in ("top", "bottom"))
        return max(self.size.height - docked - 1, 1)

    def scroll_keys(self, arrows: bool = True) -> list[Key]:
        """The keys that scroll it. The footer names the page keys only where the arrows have another job."""
        if not self.show_vertical_scrollbar:
            return []
        page, whole = self.page_height, self.virtual_size.height
        steps = {"up": -1, "down": 1, "home": -whole, "end": whole, "space": page} if arrows else {}
        steps |= {"pageup": -page, "pagedown": page}
        named = list(steps)[:2]
        return [Key(key, "scroll" if key in named else "", partial(self.move_by, by)) for key, by in steps.items()]

    def move_by(self, rows: int) -> None:
        self.scroll_relative(y=rows, animate=False, immediate=True)

    def watch_show_vertical_scrollbar(self) -> None:
        page_of(self).repaint()


def paging_buttons(*scrollers: Scroller) -> list[Key]:
    """Page buttons for a phone, whose taps can't drag a scrollbar. Several scrollers are paged through in turn."""
    long = [scroller for scroller in scrollers if scroller.show_vertical_scrollbar]

    def page_up() -> None:
        if scroller := next((one for one in reversed(long) if one.scroll_y), None):
            scroller.move_by(-scroller.page_height)

    def page_down() -> None:
        if scroller := next((one for one in long if one.scroll_y < one.max_scroll_y), None):
            scroller.move_by(scroller.page_height)

    return [Key("pageup", "▲", page_up), Key("pagedown", "▼", page_down)] if long else []


class NoteBox(Scroller, Box):
    """Words in a frame, beside something else that scrolls. A tap shows the next part of them."""

    def on_click(self) -> None:
        self.move_by(self.size.height if self.scroll_y < self.max_scroll_y else -self.max_scroll_y)

    def watch_show_vertical_scrollbar(self) -> None:
        super().watch_show_vertical_scrollbar()
        self.border_subtitle = "more ▼" if self.show_vertical_scrollbar else ""


class Rows(Painted, ScrollView, Scroller, can_focus=False, inherit_bindings=False):
    """A list that paints only the rows in view, however long it is."""

    DEFAULT_CSS = f"Rows {{ {_SCROLLS} }}"

    @property
    def in_view(self) -> range:
        return range(self.virtual_size.height)[self.scroll_offset.y :][: self.size.height]

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._canvas = None


class Columns(Grid):
    """Lays its children out side by side and equally tall, or one under another on a narrow screen."""

    SCOPED_CSS = False
    DEFAULT_CSS = """
    Columns { height: auto; grid-rows: auto; grid-size-columns: 2; }
    Columns > Sheet { height: 100%; }
    Page.-narrow Columns { grid-size-columns: 1; grid-columns: 1fr; }
    """
