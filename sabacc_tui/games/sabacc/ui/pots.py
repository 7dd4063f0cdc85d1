"""What is in the pots, and who can win it."""

from sabacc_tui.games.sabacc.rules.pots import side_pots
from sabacc_tui.games.sabacc.rules.view import HandView
from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.text import counted
from sabacc_tui.ui.cardkit.seats import awards_in
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import sparkline
from sabacc_tui.ui.play.board import Pane

SABACC_WIDTH = 33


class PotsPane(Pane[CardBoard]):
    def paint(self, canvas: Canvas) -> None:
        view, night, left = self.board.view, self.board.night, canvas.width - SABACC_WIDTH
        _draw_hand_pot(canvas.window(0, 0, left, canvas.height).frame(f"Hand pot {view.hand_pot:,}"), view)
        pot = canvas.window(left, 0, SABACC_WIDTH, canvas.height).frame(f"Sabacc pot {view.sabacc_pot:,}")
        pot.put(0, 0, sparkline((*night.pot_trend, view.sabacc_pot), pot.width), "shift")
        pot.put(0, 1, f"{counted(night.unclaimed, 'hand')} unclaimed" if night.unclaimed else "", "muted")
        penalty = f"the {view.rules.bomb_out_penalty.replace('-', ' ')}, {view.penalty:,}"
        pot.paragraph(3, f"Won by an Array, +23 or -23.\nA bomb-out adds {penalty}.")


def _draw_hand_pot(canvas: Canvas, view: HandView) -> None:
    def names(seat: int) -> str:
        return fit(view.voice.who(seat), 10)

    y = 0
    for award in awards_in(view):
        y = canvas.paragraph(y, award.tell(view.voice) if canvas.height > 6 else f"{award.headline(view.voice)}.")
    if not y and view.hand_pot:
        # In the middle of the betting, only an all-in seat caps a pot: the others can still match the most.
        paid = {seat: place.paid for seat, place in view.places.items()}
        capping = [seat for seat in view.seats_in if view.places[seat].all_in or paid[seat] == max(paid.values())]
        for number, pot in enumerate(side_pots(paid, capping)):
            seats = [seat for seat in view.seats_in if seat in pot.seats or not view.places[seat].all_in]
            title = "Side pot " if number else "Main pot "
            x = canvas.write(0, y, (title, "text"), (f"{pot.amount:<5,}", "accent bold"))
            y = canvas.window(x, 0, canvas.width - x, canvas.height).paragraph(y, ", ".join(map(names, seats)), "muted")
    if paid_in := [f"{names(seat)}\xa0{view.places[seat].paid:,}" for seat in view.order if view.places[seat].paid]:
        if y < canvas.height - 3:
            y += 1
        canvas.put(0, y, "Paid in")
        canvas.window(9, 0, canvas.width - 9, canvas.height).paragraph(y, ", ".join(paid_in), "muted")
