"""Coruscant Shift's tabs, and its hand: five cards to pick from, and what those that are picked come to."""

from sabacc_tui.description.table import HandDescription
from sabacc_tui.games.coruscant.rules.view import DEALT
from sabacc_tui.games.coruscant.ui.board import CoruscantBoard
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit.hand import MyHand
from sabacc_tui.ui.cardkit.inks import INKS, span
from sabacc_tui.ui.cardkit.layout import BettingLayout
from sabacc_tui.ui.cardkit.odds import OddsStrip
from sabacc_tui.ui.cardkit.seats import my_credits
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.cards import SMALL, card_size

_READOUT_WIDTH = 18


class PickingHand(MyHand):
    board: CoruscantBoard

    def paint(self, canvas: Canvas) -> None:
        board, hand = self.board, self.board.table.hand
        if not board.coming_table.hand.cards and not hand.cards:
            canvas.centre(canvas.height // 2, (hand.note.text, "muted"))
        if board.narrow:
            end = canvas.right(canvas.width - 1, 0, *my_credits(board.my_seat))
            if x := self._draw_sum(canvas.window(1, 0, end - 2, 1), hand):
                canvas.write(x + 2, 0, span(hand.standing, end - x - 3))
            self.draw_cards(canvas.window(1, 1, canvas.width - 2, canvas.height - 1))
            return
        room = min(canvas.width - _READOUT_WIDTH - 3, DEALT * (card_size(canvas.height)[0] + 1) - 1)
        self.draw_cards(canvas.window(1, 0, room, canvas.height))
        top = max((canvas.height - SMALL[1]) // 2, 0)
        readout = canvas.window(room + 3, top, min(canvas.width - room - 3, 24), canvas.height)
        if self._draw_sum(readout, hand) and not hand.folded:
            self._draw_readout(readout, hand)

    def _draw_sum(self, canvas: Canvas, hand: HandDescription) -> int:
        """Returns the column after the total, or 0 if there is none."""
        if self.board.motion.swept and not hand.folded:
            canvas.put(0, 0, "▒▒ THE SHIFT ▒▒", "shift bold")
        elif hand.total is not None:
            ink = f"{INKS[hand.standing.tone]} bold reverse"
            return canvas.write(0, 0, ("TOTAL ", "muted"), (f" {signed(hand.total)} ", ink))
        elif hand.picking:
            canvas.put(0, 0, "Tap cards to keep" if self.board.narrow else "Nothing picked", "muted")
        return 0

    def _draw_readout(self, canvas: Canvas, hand: HandDescription) -> None:
        odds = self.board.table.odds
        canvas.write(0, 1, span(hand.standing, canvas.width))
        if odds and odds.rows and odds.columns:
            canvas.put(0, 2, "After the shift", "muted")
            for y, (title, figure) in enumerate(zip(odds.columns, odds.rows[0].figures, strict=True)):
                canvas.put(0, 3 + y, f" with {title}" if y else "On target")
                canvas.right(_READOUT_WIDTH - 2, 3 + y, (figure.text, INKS[figure.tone]))


class CoruscantLayout(BettingLayout):
    HAND = PickingHand
    TABS = {
        tab: [PickingHand if pane is MyHand else pane for pane in panes if pane is not OddsStrip]
        for tab, panes in BettingLayout.TABS.items()
    }
