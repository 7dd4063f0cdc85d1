"""The Pots tab of a game with betting: what is in the pots, and who can win it."""

from sabacc_tui.cardkit.betting import BettingView
from sabacc_tui.cardkit.pots import side_pots
from sabacc_tui.text import counted
from sabacc_tui.ui.cardkit.board import B
from sabacc_tui.ui.cardkit.pots import draw_pot_boxes
from sabacc_tui.ui.cardkit.seats import awards_in
from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.paint.charts import sparkline
from sabacc_tui.ui.play.board import Pane


class PotsPane(Pane[B]):
    def about_the_sabacc_pot(self) -> list[str]:
        """What wins it, and what feeds it."""
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        view, night = self.board.view, self.board.night
        (hand_pot, sabacc_pot), words = self.board.pots, self.about_the_sabacc_pot()
        if night.unclaimed and sabacc_pot.amount and not self.board.narrow:
            trend = sparkline((*night.pot_trend, sabacc_pot.amount)[-12:], 12)
            words.append(f"{trend} {counted(night.unclaimed, 'hand')} unclaimed")
        draw_pot_boxes(canvas, {hand_pot: _about_the_hand_pot(view), sabacc_pot: words}, view.ante)


def _about_the_hand_pot(view: BettingView) -> list[str]:
    def name(seat: int) -> str:
        return fit(view.voice.who(seat), 10)

    if awards := awards_in(view):
        return [f"{award.headline(view.voice)}." for award in awards]
    if not view.hand_pot:
        return []
    # In the middle of the betting, only an all-in seat caps a pot: the others can still match the most.
    paid, lines = {seat: place.paid for seat, place in view.places.items()}, []
    capping = [seat for seat in view.seats_in if view.places[seat].all_in or paid[seat] == max(paid.values())]
    if len(split := side_pots(paid, capping)) > 1:
        for number, pot in enumerate(split):
            seats = [seat for seat in view.seats_in if seat in pot.seats or not view.places[seat].all_in]
            lines.append(f"{'Side' if number else 'Main'} pot {pot.amount:,}: {', '.join(map(name, seats))}.")
    paid_in = [f"{name(seat)}\xa0{paid[seat]:,}" for seat in view.order if paid[seat]]
    return [*lines, f"Paid in: {', '.join(paid_in)}."]
