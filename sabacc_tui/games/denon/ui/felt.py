"""The table top in Denon Rules: who is done, and the pot."""

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.denon.rules.view import DenonView
from sabacc_tui.games.denon.ui.board import DenonBoard
from sabacc_tui.games.denon.ui.fields import face
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.felt import ROOMY_FELT, draw_chips, draw_felt
from sabacc_tui.ui.play.board import Pane


def fate(view: DenonView, seat: int) -> Span:
    status = view.statuses[seat]
    if seat not in view.shown:
        if status is Status.BROKE:
            return "broke", "muted"
        return ("done", "text") if seat in view.done else ("rolling" if view.stake else "", "muted")
    net = signed(view.shown[seat].holding.net)
    if status in (Status.BOMBED, Status.CAUGHT):
        return f"{net} {status}", "bad bold"
    return (f"★ {net}", "accent bold") if status is Status.WON else (net, "text bold")


class Felt(Pane[DenonBoard]):
    def paint(self, canvas: Canvas) -> None:
        view, frame = self.board.view, self.board.frame
        draw_felt(canvas)
        places = seats.seat_places(canvas, view)
        for seat, region in places.items():
            spot = canvas.window(*region)
            seats.draw_name_plate(spot, frame, seat, out=seat not in view.order)
            hand = spot.window(0, 1, spot.width, spot.height - 2)
            if seat not in view.shown:
                hand = seats.beside_portrait(hand, frame, seat, out=seat not in view.order)
            if spot.height > 2 and view.stake and seat in view.order:
                held = view.shown[seat].holding if seat in view.shown else None
                seats.draw_fan(hand, [face(held.core), *map(face, held.specials)] if held else [None] * 3)
            spot.centre(spot.height - 1, fate(view, seat))
        if view.seat:
            seats.draw_my_plate(canvas, frame, fate(view, view.seat) if view.seat in view.shown else ("", ""))
        top = max(region.bottom for region in places.values()) if canvas.height < ROOMY_FELT else 8
        if canvas.height >= ROOMY_FELT:
            self._draw_middle(canvas.window(24, top, canvas.width - 48, canvas.height - top - 2))
        elif view.pot and top < canvas.height - 1:
            y = (top + canvas.height - 2) // 2
            left = canvas.centre(y, (" " * 9 + "POT ", "muted"), (f"{view.pot:,}", "accent bold"))
            draw_chips(canvas, left, y, view.pot / view.stake * 3, 1, "accent")

    def _draw_middle(self, canvas: Canvas) -> None:
        view = self.board.view
        if seats.awards_in(view):
            seats.draw_verdict(canvas.window(0, 2, canvas.width, 5), view)
        elif view.pot:
            draw_chips(canvas, canvas.width // 2 - 4, 3, view.pot / view.stake * 3, 3, "accent")
            canvas.centre(4, ("POT ", "muted"), (f"{view.pot:,}", "accent bold"))
            canvas.centre(6, ("Finish nearest to 23 or -23.", "muted"))
