"""A screen of rows to fill in, beside a note about the row in hand."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from sabacc_tui.ui.base import nothing
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.form import Edited, Stepper, TextRow
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted


class FormPage(Page[None]):
    AUTO_FOCUS = "Line, Stepper"
    # Taken before the next key is routed, because a slow link delivers several at once.
    BINDINGS = [
        Binding("up,shift+tab", "app.focus_previous", priority=True),
        Binding("down,tab", "app.focus_next", priority=True),
    ]

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__()
        self.values = values
        self.rows = {row.key: row for row in self.make_rows()}

    def make_rows(self) -> Sequence[Stepper | TextRow]:
        raise NotImplementedError

    def buttons(self) -> list[Key]:
        raise NotImplementedError

    def paint_note(self, canvas: Canvas, key: str) -> None:
        raise NotImplementedError

    def edited(self, key: str) -> None:
        """Called after a row's value has changed."""

    def body(self) -> ComposeResult:
        with Vertical(id="form", classes="-airy" if len(self.rows) <= 9 else ""):
            with Horizontal():
                yield Vertical(*self.rows.values(), id="rows")
                yield Note(self)
            yield Buttons(self)

    def offered(self) -> list[Key]:
        return [
            *self.buttons(),
            Key("up", "choose", self.focus_previous),
            Key("down", "choose", self.focus_next),
            Key("left", "change", nothing),
            Key("right", "change", nothing),
            *super().offered(),
        ]

    def on_edited(self, message: Edited) -> None:
        self.values[message.key] = message.value
        self.say("")
        self.edited(message.key)

    def on_descendant_focus(self) -> None:
        self.say("")

    @property
    def in_hand(self) -> str:
        holders = self.focused.ancestors_with_self if self.focused else []
        return next((key for key, row in self.rows.items() if row in holders), next(iter(self.rows)))


class Note(Painted):
    def __init__(self, page: FormPage) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        inside = canvas.frame(self.page.rows[self.page.in_hand].label)
        self.page.paint_note(inside, self.page.in_hand)


class Buttons(Painted):
    def __init__(self, page: FormPage) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        draw_buttons(canvas, self.page.buttons(), self.page.press)
