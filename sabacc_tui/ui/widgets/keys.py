"""A key that applies now. One list of these feeds the keyboard, the buttons and the footer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sabacc_tui.engine.steps import Move
from sabacc_tui.ui.paint.canvas import Action, Canvas, cell_len
from sabacc_tui.ui.paint.palette import mix

_SHOWN = {"escape": "esc", "question_mark": "?", "slash": "/", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_SHOWN |= {"pageup": "pgup", "pagedown": "pgdn"}


@dataclass(frozen=True, slots=True)
class Key:
    """A key and what it does. Neighbours with one label are shown together, and with no label a key works unseen."""

    key: str
    label: str
    action: Action
    refusal: str | None = None
    button: bool = False
    # A key that answers the table is guarded against being doubled or held.
    answers: bool = False
    clicked: bool = False
    # A few words for a phone's taller button, where they take the key's place if both don't fit.
    detail: str = ""
    # Whether its action repaints what it changes, so that the rest of the screen needn't be.
    repaints: bool = False
    # The move that it makes, if it makes one at once.
    move: Move | None = None

    def by_mouse(self) -> "Key":
        return replace(self, clicked=True)

    @property
    def shown(self) -> str:
        return _SHOWN.get(self.key, self.key)


def _click(press: Callable[[Key], object], key: Key) -> None:
    press(key.by_mouse())


def _colours(key: Key) -> tuple[str, str]:
    """A button's paper and ink."""
    return ("panel", mix("muted", "panel", 0.3)) if key.refusal else ("accent", "background")


def draw_buttons(canvas: Canvas, keys: Sequence[Key], press: Callable[[Key], object]) -> int:
    """Draws a row of buttons, one or three rows tall, and returns the column after them."""
    x, y = 1, canvas.height // 2
    left, gap, right = (" ", " ", " ") if canvas.palette.shaded else ("[", "", "]")
    for key in keys:
        paper, ink = _colours(key)
        cap = mix(paper, "line" if key.refusal else "text", 0.5 if canvas.palette.dark else 0.3)
        middle = canvas.put(x, y, f"{left}{key.label} ", ink, paper)
        end = canvas.put(middle, y, f"{gap}{key.shown}{right}", f"{ink} bold", cap)
        if y and canvas.palette.has_pixels:
            for edge, glyph in ((y - 1, "▄"), (y + 1, "▀")):
                canvas.write(x, edge, (glyph * (middle - x), paper), (glyph * (end - middle), cap))
        canvas.on_click(partial(_click, press, key), x, 0, end - x, canvas.height)
        x = end + 1
    return x


def draw_thumb_buttons(canvas: Canvas, keys: Sequence[Key], press: Callable[[Key], object], across: int = 3) -> int:
    """Draws a phone's buttons, two lines tall, sharing the width in up to two rows. Returns their height."""
    if not keys:
        return 0
    widths = [max(cell_len(key.label), len(key.detail or key.shown)) + 2 for key in keys]
    split = len(keys)
    if sum(widths) + len(keys) + 1 > canvas.width or len(keys) > across:
        split = min(range(1, len(keys) + 1), key=lambda at: max(sum(widths[:at]), sum(widths[at:])))
    for y, row in ((0, slice(split)), (2, slice(split, None))):
        x, spare = 1, canvas.width - 1 - sum(widths[row]) - len(keys[row])
        for place, (key, width) in enumerate(zip(keys[row], widths[row], strict=True)):
            width += (spare + place) // len(keys[row])
            _draw_thumb_button(canvas.window(x, y, width, 2), key)
            canvas.on_click(partial(_click, press, key), x, y, width, 2)
            x += width + 1
    return 2 if split == len(keys) else 4


def _draw_thumb_button(canvas: Canvas, key: Key) -> None:
    paper, ink = _colours(key)
    if not (key.button or key.refusal):
        paper, ink = (mix("panel", "text", 0.16) if canvas.palette.shaded else "background"), "text"
    if canvas.palette.shaded:
        canvas.fill(paper)
        canvas.put(0, 1, " " * canvas.width, ink, mix(paper, "background", 0.25))
    else:
        for y in (0, 1):
            canvas.put(0, y, f"[{' ' * (canvas.width - 2)}]", ink, paper)
    canvas.centre(0, (key.label, f"{ink} bold"))
    both = f"{key.shown} · {key.detail}" if key.detail else key.shown
    canvas.centre(1, (both if len(both) < canvas.width - 1 else key.detail or both, ink))


def draw_button_rows(canvas: Canvas, keys: Sequence[Key], press: Callable[[Key], object]) -> int:
    """Draws the keys that are buttons, wrapped, and returns the row after them."""
    x, y = 0, 0
    for key in (key for key in keys if key.button):
        if x and x + cell_len(key.label + key.shown) + 5 > canvas.width:
            x, y = 0, y + 3
        x += draw_buttons(canvas.window(x, y, canvas.width, 3), [key], press) - 1
    return y + 3


def _names(group: Sequence[Key]) -> list[str]:
    """The keys' names as they are shown together. Arrows can touch, but words need a stroke between them."""
    return [f"{key.shown}/" if len(key.shown) > 1 and key is not group[-1] else key.shown for key in group]


def draw_key_line(canvas: Canvas, keys: Sequence[Key], press: Callable[[Key], object]) -> None:
    """Draws the keys and their labels in a line, which wraps if there is a row to wrap to."""
    groups: dict[str, list[Key]] = {}
    for key in keys:
        groups.setdefault(key.label, []).append(key)
    widths = {label: cell_len(label + "".join(_names(group))) + 1 for label, group in groups.items()}
    x, y, gap = 1, 0, 3 if sum(widths.values()) + 3 * len(groups) <= canvas.width else 2
    for label, group in groups.items():
        if x + widths[label] > canvas.width and y + 1 < canvas.height:
            x, y = 1, y + 1
        for key, name in zip(group, _names(group), strict=True):
            start, x = x, canvas.put(x, y, name, "muted" if key.refusal else "accent bold")
            canvas.on_click(partial(_click, press, key), start, y, x - start)
        start, x = x, canvas.put(x + 1, y, label, "muted")
        canvas.on_click(partial(_click, press, group[-1]), start, y, x - start)
        x += gap
