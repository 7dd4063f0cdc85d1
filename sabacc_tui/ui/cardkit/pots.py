"""Pots on the felt, and chips on their way to and from them."""

from typing import NamedTuple

from textual.geometry import Offset

from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.felt import between, draw_chips


class Pot(NamedTuple):
    label: str
    amount: int
    ink: str

    def spans(self) -> list[Span]:
        return [(f" {self.label.capitalize()} ", "muted"), (f"{self.amount:,} ", f"{self.ink} bold")]


def draw_pot(canvas: Canvas, pot: Pot, ante: int) -> None:
    """In two rows the chips lie beside the number, and in more they stand over the label."""
    if canvas.height < 3:
        canvas.centre(0, (pot.label, "muted"))
        left = canvas.centre(1, (f"{' ' * 9}{pot.amount:,}" if pot.amount else "0", f"{pot.ink} bold"))
        draw_chips(canvas, left, 1, pot.amount / ante, 1, pot.ink)
        return
    tall = canvas.height - 2
    draw_chips(canvas, canvas.width // 2 - 4, tall - 1, pot.amount / ante, tall, pot.ink)
    canvas.centre(tall, (pot.label, "muted"))
    canvas.centre(tall + 1, (f"{pot.amount:,}", f"{pot.ink} bold"))


def fly_chips(canvas: Canvas, start: Offset, end: Offset, amount: int, progress: float) -> None:
    """A stream that is longer for a larger sum, with the sum at its head."""
    for behind in range(min(amount.bit_length(), 9), 0, -1):
        if (way := progress * 1.3 - behind * 0.045) > 0:
            x, y = between(start, end, min(way, 1))
            canvas.put(x + behind % 3 - 1, y, "●", "accent")
    x, y = between(start, end, min(progress * 1.3, 1))
    canvas.put(x - 1, y, f"●{amount:,}", "accent bold")
