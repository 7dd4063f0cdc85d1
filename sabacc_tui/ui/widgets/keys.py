"""A key that applies now. One list of these feeds the keyboard, the buttons and the footer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sabacc_tui.ui.paint.canvas import Action, Canvas, span_width
from sabacc_tui.ui.paint.palette import mix

_SHOWN = {"escape": "esc", "question_mark": "?", "slash": "/", "left": "←", "right": "→", "up": "↑", "down": "↓"}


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
    x, y, pixels = 1, canvas.height // 2, canvas.palette.has_pixels
    shaded = canvas.palette.shaded
    left, right = (" ", " ") if shaded else ("[", "]")
    for key in keys:
        paper, ink = ("panel", mix("muted", "panel", 0.3)) if key.refusal else ("accent", "background")
        cap = mix(paper, "line" if key.refusal else "text", 0.5 if canvas.palette.dark else 0.3)
        middle = canvas.put(x, y, f"{left}{key.label} ", ink, paper)
        end = canvas.put(middle, y, f"{' ' * shaded}{key.shown}{right}", f"{ink} bold", cap)
        for edge, glyph in ((y - 1, "▄"), (y + 1, "▀")) if y and pixels else ():
            canvas.write(x, edge, (glyph * (middle - x), paper), (glyph * (end - middle), cap))
        canvas.on_click(partial(_click, press, key), x, 0, end - x, canvas.height)
        x = end + 1
    return x


def draw_key_line(canvas: Canvas, keys: Sequence[Key], press: Callable[[Key], object]) -> int:
    """Returns the column after the keys."""
    groups: dict[str, list[Key]] = {}
    for key in keys:
        groups.setdefault(key.label, []).append(key)
    words = sum(span_width([(label, ""), *((key.shown, "") for key in group)]) + 1 for label, group in groups.items())
    x, gap = 1, 3 if words + 3 * len(groups) <= canvas.width else 2
    for label, group in groups.items():
        for key in group:
            start, x = x, canvas.put(x, 0, key.shown, "muted" if key.refusal else "accent bold")
            canvas.on_click(partial(_click, press, key), start, 0, x - start)
        start, x = x, canvas.put(x + 1, 0, label, "muted")
        canvas.on_click(partial(_click, press, group[-1]), start, 0, x - start)
        x += gap
    return x
