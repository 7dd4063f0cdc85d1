"""A list of things to choose from."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.reactive import var

from sabacc_tui.ui.base import Item
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Painted


class Menu(Painted):
    cursor = var(0)
    # Whether a first click only chooses, so that the mouse can reach what else applies to an item.
    LOOK_FIRST = False

    def __init__(self, items: Sequence[Item], press: Callable[[Key], object]) -> None:
        super().__init__()
        self.items, self._press = items, press
        self._top = 0
        self.set_reactive(Menu.cursor, next((place for place, item in enumerate(items) if item.current), 0))

    @property
    def current(self) -> Item:
        return self.items[self.cursor]

    def show(self, items: Sequence[Item]) -> None:
        self.items = items
        self.cursor = max(min(self.cursor, len(items) - 1), 0)
        self.repaint()

    def offered(self, verb: str = "select") -> list[Key]:
        if not self.items:
            return []
        return [
            Key("up", "choose", partial(self._step, -1)),
            Key("down", "choose", partial(self._step, 1)),
            Key("tab", "", partial(self._step, 1)),
            Key("enter", verb, self.current.action, self.current.refusal),
        ]

    def _step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % max(len(self.items), 1)

    def _pick(self, place: int) -> None:
        was, self.cursor = self.cursor, place
        if was == place or not self.LOOK_FIRST:
            self._press(self.offered()[-1])

    def watch_cursor(self) -> None:
        self.repaint()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._press(Key("down", "", partial(self._step, 1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._press(Key("up", "", partial(self._step, -1)))

    def paint(self, canvas: Canvas) -> None:
        self._top = max(min(self._top, self.cursor), self.cursor - canvas.height + 1, 0)
        for y, item in enumerate(self.items[self._top : self._top + canvas.height]):
            place, row = self._top + y, canvas.window(0, y, canvas.width, 1)
            if place == self.cursor:
                row.fill("accent")
                row.put(1, 0, "▸", "background bold")
            ink = "background bold" if place == self.cursor else "muted" if item.refusal else "text"
            self.paint_item(row.window(3, 0, row.width - 4, 1), place, ink)
            row.on_click(partial(self._pick, place))

    def paint_item(self, row: Canvas, place: int, ink: str) -> None:
        row.put(0, 0, fit(self.items[place].label, row.width), ink)
