"""The Pots tab of a game with betting: what is in the pots, and who can win it."""

from collections.abc import Sequence

from sabacc_tui.description.table import PotDescription
from sabacc_tui.text import counted
from sabacc_tui.ui.cardkit.board import CardPane
from sabacc_tui.ui.cardkit.inks import INKS
from sabacc_tui.ui.cardkit.pots import pot_spans
from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.paint.charts import sparkline
from sabacc_tui.ui.paint.felt import draw_chips
from sabacc_tui.ui.paint.lettering import draw_lettering


class PotsPane(CardPane):
    def paint(self, canvas: Canvas) -> None:
        night, pots, narrow = self.board.night, self.board.table.pots, self.board.narrow
        if narrow and canvas.height < 9:
            _draw_list(canvas.window(1, 0, canvas.width - 2, canvas.height), pots)
            return
        if night.unclaimed and self.board.game.plays_for_sabacc_pot and pots[-1].amount and not narrow:
            trend = sparkline((*night.pot_trend, pots[-1].amount)[-12:], 12)
            unclaimed = f"{trend} {counted(night.unclaimed, 'hand')} unclaimed"
            pots[-1] = pots[-1]._replace(about=[*pots[-1].about, unclaimed])
        for place, pot in enumerate(pots):
            start, end = (
                (canvas.height if narrow else canvas.width) * edge // len(pots) for edge in (place, place + 1)
            )
            spot = (0, start, canvas.width, end - start) if narrow else (start, 0, end - start, canvas.height)
            _draw_box(canvas.window(*spot), pot)


def _draw_list(canvas: Canvas, pots: Sequence[PotDescription]) -> None:
    y = 0
    for later, pot in zip(reversed(range(len(pots))), pots, strict=True):
        part = canvas.window(0, 0, canvas.width, canvas.height - 2 * later)
        y = part.flow(y, *pot_spans(pot), (" ", "muted"), (" ".join(pot.about), "muted")) + (canvas.height > 6)


def _draw_box(canvas: Canvas, pot: PotDescription) -> None:
    """The pot is as large as its words leave room for."""
    ink = INKS[pot.tone]
    box = canvas.frame(f"{pot.name} {pot.amount:,}", title_ink=f"{ink} bold")
    words = wrap("\n".join(pot.about), box.width)
    tall = box.height - len(words) if box.height - len(words) >= 3 else 0
    if tall:
        draw_chips(box, 2, tall - 1 - (tall > 4), pot.amount / pot.ante, tall - (tall > 4), ink)
        margin = 11 if pot.amount else 0
        draw_lettering(box.window(margin, 0, box.width - margin, min(tall, 7)), f"{pot.amount:,}", ink)
    for y, line in enumerate(words, tall):
        box.put(0, y, line)
