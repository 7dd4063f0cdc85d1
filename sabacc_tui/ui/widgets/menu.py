"""A list of things to choose from."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from textual import events
from textual.geometry import Size
from textual.reactive import var

from sabacc_tui.ui.base import Item, app_of
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.scrolling import Rows

THUMB_ROWS = 2


class Menu(Rows):
    DEFAULT_CSS = "Menu { height: auto; }"
    cursor = var(0)
    # Whether a first click only chooses, so that the mouse can reach what else applies to an item.
    LOOK_FIRST = False
    # Whether an item has words for a second row.
    DETAILED = False

    def __init__(self, items: Sequence[Item], press: Callable[[Key], object]) -> None:
        super().__init__()
        self.items, self._press = items, press
        # The rows to an item.
        self.pitch, self.virtual_size = 1, Size(0, len(items))
        self.set_reactive(Menu.cursor, next((place for place, item in enumerate(items) if item.current), 0))

    @property
    def current(self) -> Item:
        return self.items[self.cursor]

    @property
    def in_view(self) -> range:
        """The items whose first row shows."""
        top, pitch = self.scroll_offset.y, self.pitch
        return range(len(self.items))[ceil(top / pitch) : ceil((top + self.size.height) / pitch)]

    @property
    def page_height(self) -> int:
        return max(self.size.height // self.pitch, 1) * self.pitch

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._fit_window()
        return self.virtual_size.height

    def _fit_window(self) -> None:
        self.pitch = THUMB_ROWS if app_of(self).narrow else 1
        self.virtual_size = Size(0, len(self.items) * self.pitch)

    def show(self, items: Sequence[Item]) -> None:
        self.items, self.virtual_size = items, Size(0, len(items) * self.pitch)
        self._jump(0)
        self.repaint()

    def offered(self, verb: str = "select") -> list[Key]:
        if not self.items:
            return []
        return [
            Key("up", "choose", partial(self._step, -1)),
            Key("down", "choose", partial(self._step, 1)),
            Key("tab", "", partial(self._step, 1)),
            Key("pageup", "", partial(self._jump, -len(self.in_view))),
            Key("pagedown", "", partial(self._jump, len(self.in_view))),
            Key("home", "", partial(self._jump, -len(self.items))),
            Key("end", "", partial(self._jump, len(self.items))),
            Key("enter", verb, self.current.action, self.current.refusal),
        ]

    def _step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % max(len(self.items), 1)

    def _jump(self, by: int) -> None:
        self.cursor = max(min(self.cursor + by, len(self.items) - 1), 0)

    def _pick(self, place: int) -> None:
        was, self.cursor = self.cursor, place
        if was == place or not self.LOOK_FIRST:
            self._press(self.offered()[-1])

    def watch_cursor(self) -> None:
        above = self.cursor * self.pitch - self.scroll_offset.y
        below = above + self.pitch - self.size.height
        if self.in_view and (above < 0 or below > 0):
            self.move_by(above if above < 0 else below)
        self.repaint()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        # Enter must never pick an item that the scrollbar has taken out of sight.
        if self.in_view:
            self.cursor = min(max(self.cursor, self.in_view[0]), self.in_view[-1])

    def on_resize(self) -> None:
        self._fit_window()
        self.watch_cursor()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, by: int) -> None:
        event.prevent_default().stop()
        self._press(Key("", "", partial(self._jump, by)))

    def paint(self, canvas: Canvas) -> None:
        pitch, width = self.pitch, self.scrollable_content_region.width
        for place in self.in_view:
            item, row = self.items[place], canvas.window(0, place * pitch - self.scroll_offset.y, width, pitch)
            ink = "muted" if item.refusal else "text"
            if place == self.cursor:
                ink = "background bold"
                row.window(0, 0, width, pitch if self.DETAILED else 1).fill("accent")
                row.put(1, 0, "▸", "background bold")
            self.paint_item(row.window(3, 0, width - 4, pitch), place, ink)
            row.on_click(partial(self._pick, place), height=pitch)

    def paint_item(self, row: Canvas, place: int, ink: str) -> None:
        row.put(0, 0, fit(self.items[place].label, row.width), ink)

    def paint_detail(self, row: Canvas, place: int, words: str) -> None:
        """Draws words on an item's second row, if it has one."""
        row.put(0, 1, fit(words, row.width), "background" if place == self.cursor else "muted")
