"""Pictures in half-blocks: two square pixels a cell."""

from collections.abc import Callable, Mapping, Sequence

from sabacc_tui.ui.paint.canvas import Canvas


def shade(canvas: Canvas, colour_at: Callable[[int, int], str | None]) -> None:
    """Colour every pixel; None leaves what is underneath."""
    for y in range(canvas.height):
        for x in range(canvas.width):
            top, bottom = colour_at(x, 2 * y), colour_at(x, 2 * y + 1)
            if top and bottom and canvas.palette.has_pixels:
                canvas.put(x, y, " " if top == bottom else "▄", "text" if top == bottom else bottom, top)
            elif ink := top or bottom:
                canvas.put(x, y, "█" if top and bottom else "▀" if top else "▄", ink)


def sprite(canvas: Canvas, x: int, y: int, rows: Sequence[str], inks: Mapping[str, str]) -> None:
    """Each letter of `rows` is a pixel in its ink, or clear if it has none."""
    window = canvas.window(x, y, len(rows[0]), (len(rows) + 1) // 2)
    shade(window, lambda across, down: inks.get(rows[down][across]) if down < len(rows) else None)
