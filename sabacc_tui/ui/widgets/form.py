"""The rows of a form: a choice, a number, or some text."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rich.highlighter import Highlighter
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input

from sabacc_tui.schema import IntField
from sabacc_tui.text import NAME_LENGTH, SHAPING, clean, printable, unjoined
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.widgets.painted import Painted

LABEL_WIDTH = 21
# Hears a row's key and its new value.
Changed = Callable[[str, Any], None]


def _draw_label(canvas: Canvas, label: str, focused: bool) -> None:
    canvas.put(0, 0, f"{'▸' if focused else ' '} {label}", "accent bold" if focused else "text")


class Stepper(Painted, can_focus=True):
    """A value that the arrows step through: one of some options, or a number, which can also be typed."""

    DEFAULT_CSS = "Stepper { height: 1; }"
    # Taken before the next key is routed, as the page's up and down are, so that they stay in order.
    BINDINGS = [
        Binding("left", "step(-1)", priority=True),
        Binding("right,space", "step(1)", priority=True),
        *(Binding(key, f"type('{key}')", priority=True) for key in (*"0123456789", "backspace")),
    ]
    changed: Changed

    def __init__(self, key: str, label: str, values: Mapping[Any, str] | IntField, value: Any) -> None:
        super().__init__()
        self.key, self.label, self.values, self.value = key, label, values, value
        self._typed = ""

    def set(self, value: Any) -> None:
        self.value = value
        self.repaint()

    def _edit(self, value: Any) -> None:
        self.set(value)
        self.changed(self.key, value)

    def action_step(self, by: int) -> None:
        # A click can land on a row that an earlier one has just hidden.
        if not self.display:
            return
        self.screen.set_focus(self)
        self._typed = ""
        if isinstance(values := self.values, IntField):
            self._edit(min(max((self.value // values.step + by) * values.step, values.least), values.most))
        else:
            options = list(values)
            self._edit(options[(options.index(self.value) + by) % len(options) if self.value in options else 0])

    def action_type(self, key: str) -> None:
        if isinstance(self.values, IntField):
            self._typed = str(self.value)[:-1] if key == "backspace" else (self._typed + key)[:7]
            self._edit(int(self._typed or 0))

    def on_blur(self) -> None:
        self._typed = ""

    def paint(self, canvas: Canvas) -> None:
        _draw_label(canvas, self.label, self.has_focus)
        box = canvas.window(LABEL_WIDTH, 0, canvas.width - LABEL_WIDTH, 1)
        box.fill("accent" if self.has_focus else "panel")
        ink = "background bold" if self.has_focus else "text"
        shown = f"{self.value:,}" if isinstance(self.values, IntField) else self.values.get(self.value, "Custom")
        box.window(2, 0, box.width - 4, 1).centre(0, (fit(shown, box.width - 4), ink))
        margin = int(len(shown) + 6 <= box.width)
        box.put(margin, 0, "◂", ink if self.has_focus else "muted")
        box.put(box.width - 1 - margin, 0, "▸", ink if self.has_focus else "muted")
        # The gap under a row is part of its target.
        canvas.on_click(partial(self.action_step, 1), LABEL_WIDTH, 0, box.width, canvas.height)
        canvas.on_click(partial(self.action_step, -1), LABEL_WIDTH, 0, box.width // 3, canvas.height)


class _Unjoiner(Highlighter):
    def highlight(self, text: Text) -> None:
        text.plain = unjoined(text.plain)


class TextBox(Input):
    """A line of text that holds nothing a terminal would act on."""

    DEFAULT_CSS = """
    TextBox { width: 1fr; padding: 0 1 !important; overflow: hidden; background-tint: transparent !important; }
    TextBox { color: $foreground !important; background: $panel !important; }
    TextBox > .input--cursor, TextBox > .input--selection {
        color: $primary !important; background: $panel !important; text-style: reverse !important;
    }
    """

    def __init__(self, value: str = "", limit: int = NAME_LENGTH) -> None:
        super().__init__(value, highlighter=_Unjoiner(), max_length=limit, compact=True)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return printable(value).replace("\n", " ")

    async def on_key(self, event: events.Key) -> None:
        if event.character and SHAPING.match(event.character) and not event.is_printable:
            # Textual ignores these, though a Persian or Indic keyboard has keys for them.
            self.replace(event.character, *self.selection)
            event.stop()
        # Left to its binding, an editing key goes round by the app, and the letters behind it get here first.
        for binding in Binding.make_bindings(Input.BINDINGS):
            if binding.key == event.key and await self.app.run_action(binding.action, self):
                event.stop()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # Enter belongs to the page, and Ctrl+C to the app.
        return action not in ("submit", "copy")

    @property
    def words(self) -> str:
        return clean(self.value, self.max_length or NAME_LENGTH)


class Caption(Painted):
    def __init__(self, label: str, line: TextBox) -> None:
        super().__init__()
        self.label, self.line = label, line

    def paint(self, canvas: Canvas) -> None:
        _draw_label(canvas, self.label, self.line.has_focus)


class TextRow(Horizontal):
    DEFAULT_CSS = f"TextRow {{ height: 1; }} Caption {{ width: {LABEL_WIDTH}; }}"
    changed: Changed

    def __init__(self, key: str, label: str, value: str, limit: int = NAME_LENGTH) -> None:
        super().__init__()
        self.key, self.label, self.line = key, label, TextBox(value, limit)

    def compose(self) -> ComposeResult:
        yield Caption(self.label, self.line)
        yield self.line

    def set(self, value: str) -> None:
        with self.line.prevent(Input.Changed):
            self.line.value = value

    def on_click(self) -> None:
        self.screen.set_focus(self.line)

    def on_input_changed(self) -> None:
        self.changed(self.key, self.line.words)
