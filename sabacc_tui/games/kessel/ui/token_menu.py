"""All the tokens with what they do, for a player who is choosing theirs."""

from functools import partial
from math import ceil

from sabacc_tui.games.kessel.ui.board import KesselBoard
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.play.board import Pane

# The columns for a token's tick and name, and for those with its meaning beside them.
NAME_WIDTH, LINE_WIDTH = 26, 72


class TokenMenu(Pane[KesselBoard]):
    def paint(self, canvas: Canvas) -> None:
        if not (choosing := self.board.choosing):
            return
        offered, cursor, beside = choosing.offered, self.board.cursor, canvas.width >= LINE_WIDTH
        tall = 1 if beside and canvas.height <= 2 * len(offered) else 2
        pages = ceil(len(offered) / max((canvas.height - 1) // tall, 1))
        size = ceil(len(offered) / pages)
        first = cursor - cursor % size
        if pages > 1:
            canvas.centre(canvas.height - 1, (f"Page {first // size + 1} of {pages}: tap for more ▼", "accent bold"))
            following = first + size if first + size < len(offered) else 0
            self.clickable(canvas, partial(self.board.point_at, following), y=canvas.height - 1)
        x, top = max((canvas.width - LINE_WIDTH) // 2, 0), (canvas.height - size * tall) // 2
        for place, (token, meaning) in enumerate(offered[first : first + size], first):
            y, ticked = top + (place - first) * tall, token in choosing.ticked
            name = f"{'▸' if place == cursor else ' '}[{'x' if ticked else ' '}] {token.label} "
            if place == cursor:
                canvas.put(x, y, name, "background bold", "shift")
            else:
                canvas.put(x, y, name, "shift bold" if ticked else "text bold")
            canvas.put(x + (NAME_WIDTH if beside else 1), y + (not beside), meaning, "text" if ticked else "muted")
            self.clickable(canvas, partial(self.board.tick, place), y=y, height=tall)
