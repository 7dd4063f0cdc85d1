"""A list of things to choose from."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.geometry import Size
from textual.reactive import var

from sabacc_tui.ui.base import Item
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.scrolling import Rows


class Menu(Rows):
    DEFAULT_CSS = "Menu { height: auto; }"
    cursor = var(0)
    # Whether a first click only chooses, so that the mouse can reach what else applies to an item.
    LOOK_FIRST = False

    def __init__(self, items: Sequence[Item], press: Callable[[Key], object]) -> None:
        super().__init__()
        self.items, self._press = items, press
        self.virtual_size = Size(0, len(items))
        self.set_reactive(Menu.cursor, next((place for place, item in enumerate(items) if item.current), 0))

    @property
    def current(self) -> Item:
        return self.items[self.cursor]

    def show(self, items: Sequence[Item]) -> None:
        self.items, self.virtual_size = items, Size(0, len(items))
        self._jump(0)
        self.repaint()

    def offered(self, verb: str = "select") -> list[Key]:
        if not self.items:
            return []
        return [
            Key("up", "choose", partial(self._step, -1)),
            Key("down", "choose", partial(self._step, 1)),
            Key("tab", "", partial(self._step, 1)),
            Key("pageup", "", partial(self._jump, -self.size.height)),
            Key("pagedown", "", partial(self._jump, self.size.height)),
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
        if self.in_view and self.cursor not in self.in_view:
            self.move_by(self.cursor - (self.in_view[0] if self.cursor < self.in_view[0] else self.in_view[-1]))
        self.repaint()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        # Enter must never pick an item that the scrollbar has taken out of sight.
        if self.in_view:
            self.cursor = min(max(self.cursor, self.in_view[0]), self.in_view[-1])

    def on_resize(self) -> None:
        self.watch_cursor()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, by: int) -> None:
        event.prevent_default().stop()
        self._press(Key("", "", partial(self._jump, by)))

    def paint(self, canvas: Canvas) -> None:
        for y, place in enumerate(self.in_view):
            item, row = self.items[place], canvas.window(0, y, self.scrollable_content_region.width, 1)
            if place == self.cursor:
                row.fill("accent")
                row.put(1, 0, "▸", "background bold")
            ink = "background bold" if place == self.cursor else "muted" if item.refusal else "text"
            self.paint_item(row.window(3, 0, row.width - 4, 1), place, ink)
            row.on_click(partial(self._pick, place))

    def paint_item(self, row: Canvas, place: int, ink: str) -> None:
        row.put(0, 0, fit(self.items[place].label, row.width), ink)
