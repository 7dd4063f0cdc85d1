"""The table top in Denon Rules while the dice are out: who is still rolling, and the pot."""

from textual.geometry import Region

from sabacc_tui.games.denon.rules import events
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.words import fate
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.cardkit.pots import Pot, draw_pot
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.felt import ROOMY_FELT, draw_chips, draw_felt, seat_row
from sabacc_tui.ui.play.board import Pane

MOST_IN_A_ROW = 5


def seat_cards(view: DenonView, seat: int) -> seats.SeatCards:
    if seat in view.shown:
        # The outcome has room for these cards, and a seat hasn't.
        return seats.SeatCards([], fate(view, seat))
    playing = seat in view.order
    return seats.SeatCards([None] * 3 if playing and view.stake else [], fate(view, seat), out=not playing)


def seat_rows(area: Region, count: int, tallest: int) -> list[Region]:
    """Places in one row or two, across a felt as wide as the area and its margins."""
    counts = [count] if count <= MOST_IN_A_ROW else [(count + 1) // 2, count // 2]
    tall, width = min(area.height // len(counts), tallest), area.width + 2 * area.x
    rows = (seat_row(width, some, area.y + row * tall, tall, area.x) for row, some in enumerate(counts))
    return [place for row in rows for place in row]


class Felt(Pane[DenonBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        view = self.board.view
        draw_felt(canvas)
        if self.board.narrow:
            self._draw_rows(canvas)
            return
        rivals, roomy = seats.rivals(view), canvas.height >= ROOMY_FELT
        low = seat_rows(Region(2, 1, canvas.width - 4, canvas.height - 2), len(rivals), 4)
        places = seats.seat_places(canvas, view) if roomy else dict(zip(rivals, low, strict=True))
        for seat, place in places.items():
            self._draw_seat(canvas.window(*place), seat)
        seats.draw_my_plate(canvas, self.board.frame, ("", ""))
        top = max(place.bottom for place in places.values())
        if roomy and view.pot:
            middle = canvas.window(24, canvas.height // 2 - 1, canvas.width - 48, 7)
            draw_pot(middle.window(0, 0, middle.width, 5), Pot("POT", view.pot, "accent"), view.stake)
            middle.centre(6, ("Finish nearest to 23 or -23.", "muted"))
        elif view.pot and top < canvas.height - 1:
            y = (top + canvas.height - 2) // 2
            left = canvas.centre(y, (" " * 9 + "POT ", "muted"), (f"{view.pot:,}", "accent bold"))
            draw_chips(canvas, left, y, view.pot / view.stake * 3, 1, "accent")

    def _draw_seat(self, canvas: Canvas, seat: int) -> None:
        board, cards = self.board, seat_cards(self.board.view, seat)
        if canvas.height == 1:
            seats.draw_name_plate(canvas, board.frame, seat, cards.out)
            return
        backs = seats.draw_seat(canvas, board.frame, seat, cards)
        if board.moving == events.Done(seat):
            # The rattle of dice that nobody else may see yet.
            for place, back in enumerate(backs):
                back.fill("card")
                noise = hash((place, int(board.model.progress * 8))) % 97
                back.put(noise % back.width, noise // 3 % max(back.height, 1), "●", "faces")

    def _draw_rows(self, canvas: Canvas) -> None:
        view, frame = self.board.view, self.board.frame
        cards, foot = {seat: seat_cards(view, seat) for seat in seats.rivals(view)}, canvas.height - 1
        mine = seats.my_credits(frame)
        if len(cards) <= 2 * foot:
            seats.draw_rows(canvas.window(0, 0, canvas.width, foot), frame, cards)
        else:
            others = set(view.order) - {view.seat}
            mine = [(f"{len(others & view.done)} of {len(others)} rivals ready   ", "muted"), *mine]
        canvas.write(0, foot, *Pot("pot", view.pot, "accent").spans())
        canvas.right(canvas.width - 1, foot, *mine)
