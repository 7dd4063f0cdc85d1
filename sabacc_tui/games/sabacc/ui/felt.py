"""The table top in the card game: rivals, pots, the shift die, and who won."""

from collections.abc import Sequence

from textual.geometry import Offset, Region

from sabacc_tui.cardkit.stakes import Anted, Awarded
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import describe, rank
from sabacc_tui.games.sabacc.rules.steps import Bet, Call, Check, Draw, Raise, See, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.faces import face, short_name
from sabacc_tui.table.frames import Frame
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.cardkit.pots import Pot, draw_pot, fly_chips
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, span_width
from sabacc_tui.ui.paint.cards import draw_back, draw_small, scramble
from sabacc_tui.ui.paint.felt import ROOMY_FELT, between, draw_die, draw_felt
from sabacc_tui.ui.play.board import Pane

_PAST: dict[type, Span] = {Call: ("CALLED", "accent bold"), Check: ("checked", "muted")}
_PAST |= {Switch: ("switched", "text"), Draw: ("drew", "text")}


class Felt(Pane[CardBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        view, frame = self.board.view, self.board.frame
        draw_felt(canvas)
        if self.board.narrow:
            self._paint_narrow(canvas)
            return
        places = seats.seat_places(canvas, view)
        for seat, region in places.items():
            cards = seats.draw_seat(canvas.window(*region), frame, seat, seat_cards(view, seat))
            self._scramble(cards)
        if canvas.height >= ROOMY_FELT:
            top = max(canvas.height // 2 - 3, 8)
            middle = Region(24, top, canvas.width - 48, canvas.height - top - 2)
            self._draw_middle(canvas.window(*middle))
        else:
            top = max(region.bottom for region in places.values())
            top += (canvas.height - top - 3) // 2
            middle = Region(3, top, canvas.width - 6, canvas.height - top - 1)
            self._draw_strip(canvas.window(*middle))
        if view.seat:
            seats.draw_my_plate(canvas, frame, caption(view, view.seat))
        self._draw_flights(canvas, places, middle)

    def _paint_narrow(self, canvas: Canvas) -> None:
        view, frame = self.board.view, self.board.frame
        hands = {seat: seat_cards(view, seat) for seat in seats.rivals(view)}
        places = seats.draw_rows(canvas.window(0, 0, canvas.width, canvas.height - 1), frame, hands)
        self._scramble([canvas.window(*places[seat]) for seat, cards in hands.items() if not cards.out])
        middle = Region(0, canvas.height - 1, canvas.width, 1)
        if awards := seats.awards_in(view):
            canvas.centre(middle.y, (awards[0].headline(view.voice), "accent bold"))
        else:
            (hand_pot, sabacc_pot), (face_up, words, ink) = pots(frame, view), self._die()
            die = [(f" {face_up} ", f"{ink} bold reverse"), (f" {words}", ink)] if face_up else []
            x = canvas.write(0, middle.y, *hand_pot.spans())
            end = canvas.right(canvas.width, middle.y, *sabacc_pot.spans())
            canvas.window(x, middle.y, end - x, 1).centre(0, *die)
        if canvas.height > max(place.bottom for place in places.values()) + 1:
            self._draw_discards(canvas, middle.y - 1)
        self._draw_flights(canvas, places, middle.translate((0, -1)))

    def _scramble(self, cards: Sequence[Canvas]) -> None:
        if isinstance(self.board.moving, events.Shifted):
            progress = self.board.model.progress
            for number, card in enumerate(cards):
                scramble(card, 1 - abs(2 * progress - 1), int(progress * 20) + 4 * number)

    def _draw_strip(self, canvas: Canvas) -> None:
        """The middle of a small table."""
        view, wide = self.board.view, 16
        verdict = seats.awards_in(view)
        inset = 0 if verdict else (canvas.width - 66) // 2
        for x, pot in zip((inset, canvas.width - wide - inset), pots(self.board.frame, view), strict=True):
            if pot.amount or not verdict:
                draw_pot(canvas.window(x, 0, wide, 2), pot, view.ante)
        if verdict:
            seats.draw_verdict(canvas.window(wide - 2, 0, canvas.width - 2 * wide + 2, canvas.height), view)
            return
        face_up, words, ink = self._die()
        canvas.centre(0, ("SHIFT DIE", "muted"))
        canvas.centre(1, (f" {face_up} " if face_up else "", f"{ink} bold reverse"), (f" {words}", ink))
        self._draw_discards(canvas, canvas.height - 1)

    def _draw_middle(self, canvas: Canvas) -> None:
        """The middle of a large table."""
        view, wide = self.board.view, 12
        for x, pot in zip((0, canvas.width - wide), pots(self.board.frame, view), strict=True):
            draw_pot(canvas.window(x, 0, wide, 5), pot, view.ante)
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
            fresh = isinstance(self.board.frame.event, events.Rolled | events.Shifted)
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

    def _draw_flights(self, canvas: Canvas, places: dict[int, Region], middle: Region) -> None:
        """Cards and chips on their way across the table."""

        def spot(seat: int) -> Offset:
            region = places.get(seat)
            return Offset(*map(int, region.center)) if region else Offset(canvas.width // 2, canvas.height - 1)

        deck, pot = Offset(canvas.width // 2, middle.y + 1), Offset(middle.x + 8, middle.y + 1)
        progress = self.board.model.progress
        match self.board.moving:
            case events.Dealt(seat):
                x, y = between(deck, spot(seat), progress)
                draw_back(canvas.window(x - 1, y - 1, 3, 2))
            case Anted(amount=amount):
                for seat in self.board.view.order:
                    fly_chips(canvas, spot(seat), pot, amount, progress)
            case events.Moved(seat, paid=paid) if paid:
                fly_chips(canvas, spot(seat), pot, paid, progress)
            case events.Refunded(seat, amount):
                fly_chips(canvas, pot, spot(seat), amount, progress)
            case Awarded(shares=shares):
                for seat, share in shares.items():
                    fly_chips(canvas, pot, spot(seat), share, progress)
            case events.Shifted(passes):
                for giver, taker in passes.items():
                    x, y = between(spot(giver), spot(taker), progress)
                    canvas.put(x - 1, y, "▓▓▓", "shift")


def pots(frame: Frame, view: HandView) -> tuple[Pot, Pot]:
    # The last seat with credits takes the Sabacc pot after the hand, so only the night knows of that.
    sabacc_pot = frame.night.sabacc_pot if frame.night.ended else view.sabacc_pot
    return Pot("HAND POT", view.hand_pot, "accent"), Pot("SABACC POT", sabacc_pot, "shift")


def seat_cards(view: HandView, seat: int) -> seats.SeatCards:
    place = view.places[seat]
    if place.status in (Status.FOLDED, Status.BROKE):
        return seats.SeatCards([], caption(view, seat), out=True)
    return seats.SeatCards([face(card) for card in place.shown] or [None] * place.holds, caption(view, seat))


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
    if place.status is not Status.IN:
        return (f"★ won {place.won:,}", "accent bold") if place.won else (place.status.value, "muted")
    words, ink = _last_move(view, seat)
    return (fit(f"all in · {words}", 18) if words else "all in", "bad") if place.all_in else (words, ink)


def _last_move(view: HandView, seat: int) -> Span:
    moves = (event for event in reversed(view.log) if isinstance(event, events.Moved) and event.seat == seat)
    last, asked_afresh = next(moves, None), view.phase is Phase.BETTING and seat in view.waiting_for and not view.to_see
    if not last or asked_afresh:
        return "", "muted"
    match last.move:
        case Bet(amount):
            return f"bet {amount:,}", "accent bold"
        case Raise(amount):
            return f"raised {amount:,}", "accent bold"
        case See():
            return f"saw {last.paid:,}", "text"
    return _PAST.get(type(last.move), ("stood", "text"))
