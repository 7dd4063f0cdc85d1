"""Small pictures of numbers."""

from collections.abc import Sequence

from sabacc_tui.games.stakes import SABACC
from sabacc_tui.ui.paint.canvas import Canvas

BARS = " ▁▂▃▄▅▆▇█"


def sparkline(values: Sequence[int], width: int, top: int | None = None) -> str:
    if len(values) > width:
        values = [values[round(place * (len(values) - 1) / max(width - 1, 1))] for place in range(width)]
    top = max(top or 0, *values, 1)
    return "".join(BARS[1 + round(value / top * 7)] for value in values)


def draw_bar(canvas: Canvas, x: int, share: float, ink: str) -> None:
    """A column standing on the canvas's bottom edge. Anything above nothing shows."""
    eighths = max(round(share * canvas.height * 8), share > 0)
    for y in range(canvas.height - 1, -1, -1):
        if eighths > 0:
            canvas.put(x, y, BARS[min(eighths, 8)], ink)
        eighths -= 8


def draw_history(canvas: Canvas, values: Sequence[int], level: int) -> None:
    """Credits over time, with those at or above `level` in the good colour."""
    top = max(*values, level, 1)
    chart = canvas.window(len(f"{top:,}") + 1, 0, canvas.width - len(f"{top:,}") - 1, canvas.height)
    canvas.put(0, 0, f"{top:,}", "muted")
    canvas.right(len(f"{top:,}"), canvas.height - 1, ("0", "muted"))
    for x in range(chart.width):
        value = values[x * len(values) // chart.width]
        draw_bar(chart, x, value / top, "good" if value >= level else "bad")


def draw_gauge(canvas: Canvas, y: int, total: int, ink: str) -> None:
    """Where a total lies between -23 and +23."""
    half = (canvas.width - 9) // 2
    canvas.write(0, y, ("-23 ", "muted"), ("─" * half, "line"), ("0", "muted"), ("─" * half, "line"), (" +23", "muted"))
    reach = max(round(min(abs(total), SABACC) / SABACC * half), total != 0)
    middle = 4 + half
    canvas.put(middle + 1 if total > 0 else middle - reach, y, "━" * reach, ink)
    marker = "●" if abs(total) <= SABACC else "▸" if total > 0 else "◂"
    canvas.put(middle + (reach if total > 0 else -reach), y, marker, f"{ink} bold")
