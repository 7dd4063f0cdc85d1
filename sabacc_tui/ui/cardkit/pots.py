"""Pots on the felt, and chips on their way to and from them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Offset

from sabacc_tui.ui.paint.canvas import Canvas, Span, wrap
from sabacc_tui.ui.paint.felt import RAILED_WIDTH, between, draw_chips
from sabacc_tui.ui.paint.lettering import draw_lettering


class Pot(NamedTuple):
    label: str
    amount: int
    ink: str

    def spans(self, lead: str = " ") -> list[Span]:
        return [(f"{lead}{self.label.capitalize()} ", "muted"), (f"{self.amount:,} ", f"{self.ink} bold")]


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


def draw_pot_boxes(canvas: Canvas, pots: Mapping[Pot, Sequence[str]], ante: int) -> None:
    """For the Pots tab: each pot as large as its words leave room for. A crowded phone has only a list."""
    narrow = canvas.width < RAILED_WIDTH
    if narrow and canvas.height < 9:
        y, canvas = 0, canvas.window(1, 0, canvas.width - 2, canvas.height)
        for later, (pot, lines) in zip(reversed(range(len(pots))), pots.items(), strict=True):
            part = canvas.window(0, 0, canvas.width, canvas.height - 2 * later)
            y = part.flow(y, *pot.spans(lead=""), (" ".join(lines), "muted")) + (canvas.height > 6)
        return
    for place, (pot, lines) in enumerate(pots.items()):
        start, end = ((canvas.height if narrow else canvas.width) * edge // len(pots) for edge in (place, place + 1))
        spot = (0, start, canvas.width, end - start) if narrow else (start, 0, end - start, canvas.height)
        title = f"{pot.label.capitalize()} {pot.amount:,}"
        box = canvas.window(*spot).frame(title, title_ink=f"{pot.ink} bold")
        words = wrap("\n".join(lines), box.width)
        tall = box.height - len(words) if box.height - len(words) >= 3 else 0
        if tall:
            draw_chips(box, 2, tall - 1 - (tall > 4), pot.amount / ante, tall - (tall > 4), pot.ink)
            margin = 11 if pot.amount else 0
            draw_lettering(box.window(margin, 0, box.width - margin, min(tall, 7)), f"{pot.amount:,}", pot.ink)
        for y, line in enumerate(words, tall):
            box.put(0, y, line)


def fly_chips(canvas: Canvas, start: Offset, end: Offset, amount: int, progress: float) -> None:
    """A stream that is longer for a larger sum, with the sum at its head."""
    for behind in range(min(amount.bit_length(), 9), 0, -1):
        if (way := progress * 1.3 - behind * 0.045) > 0:
            x, y = between(start, end, min(way, 1))
            canvas.put(x + behind % 3 - 1, y, "●", "accent")
    x, y = between(start, end, min(progress * 1.3, 1))
    canvas.put(x - 1, y, f"●{amount:,}", "accent bold")
