"""The table top in the card game: rivals, pots, the shift die, and who won."""

from textual.geometry import Offset, Region

from sabacc_tui.cardkit.stakes import Awarded
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.sabacc.rules import events
from sabacc_tui.games.sabacc.rules.cards import describe, rank
from sabacc_tui.games.sabacc.rules.steps import Bet, Call, Check, Draw, Raise, See, Switch
from sabacc_tui.games.sabacc.rules.view import HandView, Phase
from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.faces import face, short_name
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, span_width
from sabacc_tui.ui.paint.cards import draw_back, draw_small, scramble
from sabacc_tui.ui.paint.felt import ROOMY_FELT, between, draw_chips, draw_die, draw_felt
from sabacc_tui.ui.play.board import Pane

_PAST: dict[type, Span] = {Call: ("CALLED", "accent bold"), Check: ("checked", "muted")}
_PAST |= {Switch: ("switched", "text"), Draw: ("drew", "text")}


class Felt(Pane[CardBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        view = self.board.view
        draw_felt(canvas)
        places = seats.seat_places(canvas, view)
        for seat, region in places.items():
            self._draw_seat(canvas.window(*region), seat)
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
            seats.draw_my_plate(canvas, self.board.frame, caption(view, view.seat))
        self._draw_flights(canvas, places, middle)

    def _draw_seat(self, canvas: Canvas, seat: int) -> None:
        view, moving, progress = self.board.view, self.board.moving, self.board.model.progress
        place = view.places[seat]
        out = place.status in (Status.FOLDED, Status.BROKE)
        seats.draw_name_plate(canvas, self.board.frame, seat, out)
        hand = canvas.window(0, 1, canvas.width, canvas.height - 2)
        # Cards that are face up need the room more.
        if 3 * len(place.shown) <= canvas.width // 2:
            hand = seats.beside_portrait(hand, self.board.frame, seat, out)
        count = 0 if place.status is Status.FOLDED else place.holds
        if isinstance(moving, events.Dealt) and moving.seat == seat:
            count -= 1
        turned = count * progress if isinstance(moving, events.Shown) and moving.seat == seat else count
        faces = [face(place.shown[number]) if place.shown and number < turned else None for number in range(count)]
        for number, card in enumerate(seats.draw_fan(hand, faces)):
            if isinstance(moving, events.Shifted):
                scramble(card, 1 - abs(2 * progress - 1), int(progress * 20) + 4 * number)
        if turned == count:
            canvas.centre(canvas.height - 1, caption(view, seat))

    def _pots(self) -> tuple[tuple[str, int, str], ...]:
        view = self.board.view
        return ("HAND POT", view.hand_pot, "accent"), ("SABACC POT", view.sabacc_pot, "shift")

    def _draw_strip(self, canvas: Canvas) -> None:
        """The middle of a small table."""
        view, wide = self.board.view, 16
        verdict = seats.awards_in(view)
        inset = 0 if verdict else (canvas.width - 66) // 2
        for x, (label, amount, ink) in zip((inset, canvas.width - wide - inset), self._pots(), strict=True):
            if amount or not verdict:
                pot = canvas.window(x, 0, wide, 2)
                pot.centre(0, (label, "muted"))
                left = pot.centre(1, (f"{' ' * 9}{amount:,}" if amount else "0", f"{ink} bold"))
                draw_chips(pot, left, 1, amount / view.ante, 1, ink)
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
        for x, (label, amount, ink) in zip((0, canvas.width - wide), self._pots(), strict=True):
            pot = canvas.window(x, 0, wide, 5)
            draw_chips(pot, 2, 2, amount / view.ante, 3, ink)
            pot.centre(3, (label, "muted"))
            pot.centre(4, (f"{amount:,}", f"{ink} bold"))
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

        def fly(start: Offset, end: Offset, glyphs: str, ink: str) -> None:
            x, y = between(start, end, self.board.model.progress)
            canvas.put(x - 1, y, glyphs, ink)

        deck, pot = Offset(canvas.width // 2, middle.y + 1), Offset(middle.x + 8, middle.y + 1)
        match self.board.moving:
            case events.Dealt(seat):
                x, y = between(deck, spot(seat), self.board.model.progress)
                draw_back(canvas.window(x - 1, y - 1, 3, 2))
            case events.Moved(seat, paid=paid) if paid:
                fly(spot(seat), pot, f"●{paid}", "accent bold")
            case Awarded(shares=shares):
                for seat, share in shares.items():
                    fly(pot, spot(seat), f"●●● {share}", "accent bold")
            case events.Shifted(passes):
                for giver, taker in passes.items():
                    fly(spot(giver), spot(taker), "▓▓▓", "shift")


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
