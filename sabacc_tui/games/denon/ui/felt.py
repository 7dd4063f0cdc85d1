"""Denon's felt, which on a phone also has the player's credits."""

from collections.abc import Sequence

from textual.geometry import Region

from sabacc_tui.description.table import Piece
from sabacc_tui.ui.cardkit.felt import Felt
from sabacc_tui.ui.cardkit.seats import my_credits
from sabacc_tui.ui.paint.canvas import Canvas


class DenonFelt(Felt):
    def draw_middle(self, canvas: Canvas, pieces: Sequence[Piece]) -> dict[str, Region]:
        if self.board.narrow:
            end = canvas.right(canvas.width - 1, canvas.height - 1, *my_credits(self.board.my_seat))
            room = (end, 1) if canvas.height == 1 else (canvas.width, canvas.height - 1)
            canvas = canvas.window(0, 0, *room)
        return super().draw_middle(canvas, pieces)
