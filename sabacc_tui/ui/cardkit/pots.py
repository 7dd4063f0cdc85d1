"""Pots on the felt, who has won them, and chips on their way to and from them."""

from collections.abc import Sequence

from textual.geometry import Offset, Region

from sabacc_tui.description.table import PotDescription, VerdictLine
from sabacc_tui.ui.cardkit.inks import INKS, ink_of
from sabacc_tui.ui.paint.canvas import Canvas, Span, wrap
from sabacc_tui.ui.paint.felt import between, draw_chips

POT_WIDTH = 10
# The least room for a verdict with a pot on each side of it.
_VERDICT_BETWEEN_POTS = 70


def pot_spans(pot: PotDescription) -> list[Span]:
    return [(f"{pot.name} ", "muted"), (f"{pot.amount:,}", f"{INKS[pot.tone]} bold")]


def draw_pot(canvas: Canvas, pot: PotDescription) -> None:
    """Draw a pot as a line, or as its name over its sum, with chips on top if there are rows for them."""
    if canvas.height == 1:
        canvas.centre(0, *pot_spans(pot))
        return
    tall, ink = canvas.height - 2, INKS[pot.tone]
    draw_chips(canvas, canvas.width // 2 - 4, tall - 1, pot.amount / pot.ante, tall, ink)
    canvas.centre(tall, (pot.name.upper(), "muted"))
    canvas.centre(tall + 1, (f"{pot.amount:,}", f"{ink} bold"))


def draw_settlement(
    canvas: Canvas, pots: Sequence[PotDescription], verdict: Sequence[VerdictLine]
) -> dict[str, Region]:
    """Draw the pots that hold anything, with who won what between them. Returns where each pot lies, by name."""
    lefts, roomy = (1, canvas.width - POT_WIDTH - 1), canvas.width >= _VERDICT_BETWEEN_POTS
    spots = {pot.name: Region(x, 0, POT_WIDTH, canvas.height) for x, pot in zip(lefts, pots, strict=False)}
    shown = [pot for pot in pots if pot.amount and (roomy or not verdict)]
    for pot in shown:
        draw_pot(canvas.window(*spots[pot.name]), pot)
    edge = POT_WIDTH + 2 if shown else 1
    _draw_verdict(canvas.window(edge, 0, canvas.width - 2 * edge, canvas.height), verdict)
    return spots


def _draw_verdict(canvas: Canvas, verdict: Sequence[VerdictLine]) -> None:
    """Each headline has its reason under it, as far as there is room."""
    headlines = [wrap(line.headline.text, canvas.width) for line in verdict]
    spare, rows = canvas.height - sum(map(len, headlines)), []
    for line, headline in zip(verdict, headlines, strict=True):
        rows += [(words, ink_of(line.headline)) for words in headline]
        if line.why and len(why := wrap(line.why, canvas.width)) <= spare:
            spare -= len(why)
            rows += [(words, "text") for words in why]
    for y, row in enumerate(rows, max((spare + 1) // 2, 0)):
        canvas.centre(y, row)


def fly_chips(canvas: Canvas, start: Offset, end: Offset, amount: int, progress: float) -> None:
    """A stream that is longer for a larger sum, with the sum at its head."""
    for behind in range(min(amount.bit_length(), 9), 0, -1):
        if (way := progress * 1.3 - behind * 0.045) > 0:
            x, y = between(start, end, min(way, 1))
            canvas.put(x + behind % 3 - 1, y, "●", "accent")
    x, y = between(start, end, min(progress * 1.3, 1))
    canvas.put(x - 1, y, f"●{amount:,}", "accent bold")
