"""A key that applies now. One list of these feeds the keyboard, the buttons and the footer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rich.cells import cell_len

from sabacc_tui.ui.paint.canvas import Action, Canvas
from sabacc_tui.ui.paint.palette import mix

_SHOWN = {"escape": "esc", "question_mark": "?", "slash": "/", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_SHOWN |= {"pageup": "pgup/", "pagedown": "pgdn"}


@dataclass(frozen=True, slots=True)
class Key:
    """Neighbours with one label are shown together. With no label a key works unseen."""

    key: str
    label: str
    action: Action
    refusal: str | None = None
    button: bool = False
    # A key that answers the table is guarded against being doubled or held.
    answers: bool = False
    clicked: bool = False

    def by_mouse(self) -> "Key":
        return replace(self, clicked=True)

    @property
    def shown(self) -> str:
        return _SHOWN.get(self.key, self.key)


def _click(press: Callable[[Key], object], key: Key) -> None:
    press(key.by_mouse())


def draw_buttons(canvas: Canvas, keys: Sequence[Key], press: Callable[[Key], object]) -> int:
    """A row of buttons, one or three rows tall. Returns the column after them."""
    x, y = 1, canvas.height // 2
    left, gap, right = (" ", " ", " ") if canvas.palette.shaded else ("[", "", "]")
    for key in keys:
        paper, ink = ("panel", mix("muted", "panel", 0.3)) if key.refusal else ("accent", "background")
        cap = mix(paper, "line" if key.refusal else "text", 0.5 if canvas.palette.dark else 0.3)
        middle = canvas.put(x, y, f"{left}{key.label} ", ink, paper)
        end = canvas.put(middle, y, f"{gap}{key.shown}{right}", f"{ink} bold", cap)
        if y and canvas.palette.has_pixels:
            for edge, glyph in ((y - 1, "▄"), (y + 1, "▀")):
                canvas.write(x, edge, (glyph * (middle - x), paper), (glyph * (end - middle), cap))
        canvas.on_click(partial(_click, press, key), x, 0, end - x, canvas.height)
        x = end + 1
    return x


def draw_button_rows(canvas: Canvas, keys: Sequence[Key], press: Callable[[Key], object]) -> int:
    """The keys that are buttons, wrapped. Returns the row after them."""
    x, y = 0, 0
    for key in (key for key in keys if key.button):
        if x and x + cell_len(key.label + key.shown) + 5 > canvas.width:
            x, y = 0, y + 3
        x += draw_buttons(canvas.window(x, y, canvas.width, 3), [key], press) - 1
    return y + 3


def draw_key_line(canvas: Canvas, keys: Sequence[Key], press: Callable[[Key], object]) -> int:
    """It wraps if there is a row to wrap to. Returns the column after the keys."""
    groups: dict[str, list[Key]] = {}
    for key in keys:
        groups.setdefault(key.label, []).append(key)
    widths = {label: cell_len(label + "".join(key.shown for key in group)) + 1 for label, group in groups.items()}
    x, y, gap = 1, 0, 3 if sum(widths.values()) + 3 * len(groups) <= canvas.width else 2
    for label, group in groups.items():
        if x + widths[label] > canvas.width and y + 1 < canvas.height:
            x, y = 1, y + 1
        for key in group:
            start, x = x, canvas.put(x, y, key.shown, "muted" if key.refusal else "accent bold")
            canvas.on_click(partial(_click, press, key), start, y, x - start)
        start, x = x, canvas.put(x + 1, y, label, "muted")
        canvas.on_click(partial(_click, press, group[-1]), start, y, x - start)
        x += gap
    return x
