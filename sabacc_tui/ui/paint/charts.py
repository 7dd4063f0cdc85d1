"""Small pictures of numbers."""

from collections.abc import Sequence
from math import ceil

from sabacc_tui.ui.paint.canvas import Canvas, wrap

BARS = " ▁▂▃▄▅▆▇█"


def sparkline(values: Sequence[int], width: int, top: int | None = None) -> str:
    if len(values) > width:
        values = [values[round(place * (len(values) - 1) / max(width - 1, 1))] for place in range(width)]
    top = max(top or 0, *values, 1)
    return "".join(BARS[1 + round(value / top * 7)] for value in values)


def draw_bar(canvas: Canvas, x: int, share: float, ink: str) -> None:
    """A column standing on the canvas's bottom edge. Anything above nothing shows."""
    eighths = max(round(share * canvas.height * 8), 1 if share > 0 else 0)
    for y in range(canvas.height - 1, -1, -1):
        if eighths > 0:
            canvas.put(x, y, BARS[min(eighths, 8)], ink)
        eighths -= 8


def _along(values: Sequence[int], x: int, width: int) -> float:
    """A straight line joins each value to the next, so that a few of them make slopes and not slabs."""
    place, part = divmod(x * (len(values) - 1) / max(width - 1, 1), 1)
    return values[int(place)] * (1 - part) + values[min(int(place) + 1, len(values) - 1)] * part


def draw_balance(canvas: Canvas, values: Sequence[int]) -> None:
    """Winnings over time: columns stand on a line at zero, or hang from it."""
    high, low = max(*values, 0), min(*values, 0)
    rows = canvas.height - 1
    # Both sides have one scale, and the line goes where that is finest.
    places = range(1 if high > 0 else 0, rows if low < 0 else rows + 1)
    scales = ((max(high / max(up, 1), -low / max(rows - up, 1)), up) for up in places)
    per_row, above = min(scales) if (high or low) and rows > 1 else (max(high, -low, 1), max(rows // 2, 1))
    labels = {above - ceil(high / per_row - 1e-9): high, above + ceil(-low / per_row - 1e-9): low, above: 0}
    margin = max(len(f"{value:+,}") for value in labels.values())
    for y, label in labels.items():
        canvas.right(margin, y, (f"{label:+,}" if label else "0", "muted"))
    chart = canvas.window(margin + 1, 0, canvas.width - margin - 1, canvas.height)
    chart.put(0, above, "─" * chart.width, "line")
    for x in range(chart.width):
        value = _along(values, x, chart.width)
        if value > 0:
            draw_bar(chart.window(0, 0, chart.width, above), x, value / per_row / above, "good")
        elif value < 0:
            whole, half = divmod(max(round(-value / per_row * 2), 1), 2)
            for y, glyph in enumerate("█" * whole + "▀" * half, above + 1):
                chart.put(x, y, glyph, "bad")


def draw_gauge(canvas: Canvas, y: int, total: int, limit: int, ink: str) -> None:
    """Where a total lies between -limit and +limit."""
    half = (canvas.width - 9) // 2
    canvas.write(
        0,
        y,
        (f"-{limit} ", "muted"),
        ("─" * half, "line"),
        ("0", "muted"),
        ("─" * half, "line"),
        (f" +{limit}", "muted"),
    )
    reach = max(round(min(abs(total), limit) / limit * half), 1 if total else 0)
    middle = 4 + half
    canvas.put(middle + 1 if total > 0 else middle - reach, y, "━" * reach, ink)
    if abs(total) <= limit:
        marker = "●"
    else:
        marker = "▸" if total > 0 else "◂"
    canvas.put(middle + (reach if total > 0 else -reach), y, marker, f"{ink} bold")


def tone(gain: int) -> str:
    if gain > 0:
        return "good"
    return "bad" if gain else "muted"


def draw_nothing_yet(canvas: Canvas, title: str, words: str) -> None:
    """The ghost of a chart, and what it takes to fill it."""
    heights = (1, 2, 3, 2, 4, 5, 4, 6, 8, 7, 10, 12)
    top = max(canvas.height // 2 - 6, 0)
    ghost = canvas.window((canvas.width - 3 * len(heights)) // 2, top, 3 * len(heights), 6)
    for place, height in enumerate(heights):
        for x in (3 * place, 3 * place + 1):
            draw_bar(ghost, x, height / max(heights), "line")
    canvas.centre(top + 7, (title, "accent bold"))
    for y, line in enumerate(wrap(words, min(canvas.width - 2, 50)), top + 9):
        canvas.centre(y, (line, "muted"))
