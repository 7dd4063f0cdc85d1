"""The table top in the card game: rivals, pots, the shift die, and who won."""

from sabacc_tui.engine.bout import Status
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import describe, rank
from sabacc_tui.games.sabacc.rules.view import HandView
from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.faces import face, short_name
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.cardkit.captions import unshown_caption
from sabacc_tui.ui.cardkit.felt import BettingFelt, Spots
from sabacc_tui.ui.paint.canvas import Canvas, Span, span_width
from sabacc_tui.ui.paint.cards import draw_back, draw_small
from sabacc_tui.ui.paint.felt import between, draw_die


class Felt(BettingFelt[CardBoard]):
    def seat_cards(self, seat: int) -> seats.SeatCards:
        return seat_cards(self.board.view, seat)

    @property
    def shifting(self) -> bool:
        return isinstance(self.board.moving, events.Shifted | events.Redealt)

    def draw_narrow(self, canvas: Canvas) -> None:
        if canvas.height > 1:
            self._draw_discards(canvas, canvas.height - 2)
        face_up, words, ink = self._die()
        self.draw_pot_line(canvas, [(f" {face_up} ", f"{ink} bold reverse"), (f" {words}", ink)] if face_up else [])

    def draw_strip(self, canvas: Canvas) -> None:
        face_up, words, ink = self._die()
        canvas.centre(0, ("SHIFT DIE", "muted"))
        canvas.centre(1, (f" {face_up} " if face_up else "", f"{ink} bold reverse"), (f" {words}", ink))
        self._draw_discards(canvas, canvas.height - 1)

    def draw_middle(self, canvas: Canvas) -> None:
        view = self.board.view
        face_up, words, ink = self._die()
        draw_die(canvas.window((canvas.width - 7) // 2, 0, 7, 3), face_up, self._sides(), ink)
        canvas.centre(3, ("SHIFT DIE", "muted"))
        canvas.centre(4, (words, ink))
        below = canvas.window(0, 6, canvas.width, canvas.height - 6)
        if seats.awards_in(view):
            seats.draw_verdict(below, view)
        elif below.height < 4:
            self._draw_discards(below, 0)
        else:
            self._draw_piles(below.window(0, 1 if below.height > 5 else 0, below.width, 4))

    def _draw_piles(self, canvas: Canvas) -> None:
        view = self.board.view
        discards = view.discards[-((canvas.width - 9) // 4) :]
        left = (canvas.width - 7 - (max(4 * len(discards), 8) + 2 if discards else 0)) // 2
        draw_back(canvas.window(left + 1, 0, 5, 3))
        canvas.put(left, 3, f"Deck {view.deck_size}", "muted")
        for place, card in enumerate(discards):
            draw_small(canvas.window(left + 10 + 4 * place, 0, 3, 3), face(card))
        if discards:
            canvas.put(left + 10, 3, "Discards", "muted")

    def _sides(self) -> int:
        rules = self.board.view.rules
        return rules.shift_die * (2 * len(self.board.view.seats_in) if rules.shifts_any_time else 1)

    def _die(self) -> tuple[int | None, str, str]:
        """Its face, what that means, and its colour."""
        view = self.board.view
        if isinstance(self.board.moving, events.Rolled):
            return hash((int(self.board.model.progress * 8), view.turn)) % self._sides() + 1, "rolling", "text"
        roll = next((event for event in reversed(view.log) if isinstance(event, events.Rolled)), None)
        if not roll:
            return None, view.rules.shift_odds, "muted"
        if roll.shift:
            fresh = isinstance(self.board.frame.event, events.Rolled | events.Shifted) or self.board.redealing
            return roll.face, "SHIFT!" if fresh else "shifted", "shift"
        return roll.face, "calm", "text"

    def _draw_discards(self, canvas: Canvas, y: int) -> None:
        spans: list[Span] = []
        for card in reversed(self.board.view.discards):
            name = short_name(card) + (" · " if spans else "")
            if span_width(spans) + len(name) > canvas.width - 12:
                spans.insert(0, ("… ", "muted"))
                break
            spans.insert(0, (name, "text"))
        if spans:
            canvas.centre(y, ("Discards  ", "muted"), *spans)

    def draw_flights(self, canvas: Canvas, spots: Spots) -> None:
        super().draw_flights(canvas, spots)
        if isinstance(moving := self.board.moving, events.Shifted):
            for giver, taker in moving.passes.items():
                x, y = between(spots.seats[giver], spots.seats[taker], self.board.model.progress)
                canvas.put(x - 1, y, "▓▓▓", "shift")


def seat_cards(view: HandView, seat: int) -> seats.SeatCards:
    place = view.places[seat]
    if place.status in (Status.FOLDED, Status.BROKE):
        return seats.SeatCards([], caption(view, seat), out=True)
    if place.shown:
        return seats.SeatCards([face(card) for card in place.shown], caption(view, seat))
    field = [face(card)._replace(locked=True) for card in view.fields[seat]]
    return seats.SeatCards([*field, *[None] * (place.holds - len(field))], caption(view, seat))


def caption(view: HandView, seat: int) -> Span:
    """A seat's last word, or how the hand ended for it."""
    place = view.places[seat]
    if place.shown:
        held = describe(place.shown).removeprefix("an ").removeprefix("a ")
        if place.status is Status.BOMBED:
            return f"{held} bombed", "bad bold"
        if place.won:
            return f"★ {held}", "accent bold"
        return held, "shift bold" if rank(place.shown).sabacc else "text"
    return unshown_caption(view, seat)
