"""The table top of a game with betting: rivals round it, the two pots, and whatever flies between them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Offset, Region

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.cardkit.moves import CardMove, Moved, Refunded
from sabacc_tui.cardkit.stakes import Anted, Awarded
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.cardkit.board import B
from sabacc_tui.ui.cardkit.pots import draw_pot, fly_chips
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.cards import draw_back, scramble
from sabacc_tui.ui.paint.felt import ROOMY_FELT, between, draw_felt
from sabacc_tui.ui.play.board import Pane

# A pot's width on a small table, and on a large one.
STRIP_POT, MIDDLE_POT = 16, 12


class Spots(NamedTuple):
    """Where flights start and end."""

    seats: Mapping[int, Offset]
    deck: Offset
    hand_pot: Offset
    sabacc_pot: Offset


class BettingFelt(Pane[B]):
    """A game says what lies before each seat, and draws what lies between the pots."""

    MOVES = True
    # The least that `draw_narrow` gets.
    NARROW_ROWS = 1

    def seat_cards(self, seat: int) -> seats.SeatCards:
        raise NotImplementedError

    @property
    def shifting(self) -> bool:
        """Whether rivals' cards are drowned in static."""
        raise NotImplementedError

    def draw_narrow(self, canvas: Canvas) -> None:
        """The rows under a phone's seats, of which there is at least one. The last is for `draw_pot_line`."""
        raise NotImplementedError

    def draw_strip(self, canvas: Canvas) -> None:
        """The middle of a small table, with a pot at each end. A verdict takes its place."""
        raise NotImplementedError

    def draw_middle(self, canvas: Canvas) -> None:
        """The middle of a large table, with a pot at each end of its first five rows. It includes any verdict."""
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        draw_felt(canvas)
        places, middle = self._paint_narrow(canvas) if self.board.narrow else self._paint_railed(canvas)
        spots = dict.fromkeys(self.board.view.places, Offset(canvas.width // 2, canvas.height - 1))
        spots |= {seat: Offset(*map(int, region.center)) for seat, region in places.items()}
        deck, *pots = (Offset(x, middle.y + 1) for x in (canvas.width // 2, middle.x + 8, middle.right - 8))
        self.draw_flights(canvas, Spots(spots, deck, *pots))

    def _paint_railed(self, canvas: Canvas) -> tuple[dict[int, Region], Region]:
        view, frame = self.board.view, self.board.frame
        places = seats.seat_places(canvas, view)
        for seat, region in places.items():
            held = self.seat_cards(seat)
            cards = seats.draw_seat(canvas.window(*region), frame, seat, held)
            self._scramble([card for card, face in zip(cards, held.faces, strict=False) if not face])
        if canvas.height >= ROOMY_FELT:
            top = max(canvas.height // 2 - 3, 8)
            middle = Region(24, top, canvas.width - 48, canvas.height - top - 2)
            for x, pot in zip((0, middle.width - MIDDLE_POT), self.board.pots, strict=True):
                draw_pot(canvas.window(*middle).window(x, 0, MIDDLE_POT, 5), pot, view.ante)
            self.draw_middle(canvas.window(*middle))
        else:
            top = max(region.bottom for region in places.values())
            top += (canvas.height - top - 3) // 2
            middle = Region(3, top, canvas.width - 6, canvas.height - top - 1)
            self._paint_strip(canvas.window(*middle))
        if view.seat:
            seats.draw_my_plate(canvas, frame, self.seat_cards(view.seat).caption)
        return places, middle

    def _paint_strip(self, canvas: Canvas) -> None:
        view = self.board.view
        verdict = seats.awards_in(view)
        inset = 0 if verdict else (canvas.width - 66) // 2
        for x, pot in zip((inset, canvas.width - STRIP_POT - inset), self.board.pots, strict=True):
            if pot.amount or not verdict:
                draw_pot(canvas.window(x, 0, STRIP_POT, 2), pot, view.ante)
        if verdict:
            seats.draw_verdict(canvas.window(STRIP_POT - 2, 0, canvas.width - 2 * STRIP_POT + 2, canvas.height), view)
        else:
            self.draw_strip(canvas)

    def _paint_narrow(self, canvas: Canvas) -> tuple[dict[int, Region], Region]:
        hands = {seat: self.seat_cards(seat) for seat in seats.rivals(self.board.view)}
        rows = canvas.window(0, 0, canvas.width, canvas.height - self.NARROW_ROWS)
        places = seats.draw_rows(rows, self.board.frame, hands)
        self._scramble([canvas.window(*places[seat]) for seat, cards in hands.items() if None in cards.faces])
        bottom = max(place.y for place in places.values()) + seats.row_height(len(hands), rows.height)
        top = min(bottom, canvas.height - self.NARROW_ROWS)
        self.draw_narrow(canvas.window(0, top, canvas.width, canvas.height - top))
        return places, Region(0, canvas.height - 2, canvas.width, 1)

    def draw_pot_line(self, canvas: Canvas, middle: Sequence[Span]) -> None:
        """A phone's last row: the pots with something between them, or who won."""
        view, y = self.board.view, canvas.height - 1
        if awards := seats.awards_in(view):
            canvas.centre(y, (awards[0].headline(view.voice), "accent bold"))
            return
        hand_pot, sabacc_pot = self.board.pots
        x = canvas.write(0, y, *hand_pot.spans())
        end = canvas.right(canvas.width, y, *sabacc_pot.spans())
        canvas.window(x, y, end - x, 1).centre(0, *middle)

    def _scramble(self, cards: Sequence[Canvas]) -> None:
        if self.shifting:
            progress = self.board.model.progress
            for number, card in enumerate(cards):
                scramble(card, 1 - abs(2 * progress - 1), int(progress * 20) + 4 * number)

    def draw_flights(self, canvas: Canvas, spots: Spots) -> None:
        """Cards and chips on their way across the table."""
        progress = self.board.model.progress
        match self.board.moving:
            case Dealt(seat):
                x, y = between(spots.deck, spots.seats[seat], progress)
                draw_back(canvas.window(x - 1, y - 1, 3, 2))
            case Anted(amount=amount, sabacc_ante=extra):
                for seat in self.board.view.order:
                    fly_chips(canvas, spots.seats[seat], spots.hand_pot, amount, progress)
                    if extra:
                        fly_chips(canvas, spots.seats[seat], spots.sabacc_pot, extra, progress)
            case Moved(seat, move, paid) if paid:
                pot = spots.sabacc_pot if isinstance(move, CardMove) else spots.hand_pot
                fly_chips(canvas, spots.seats[seat], pot, paid, progress)
            case Refunded(seat, amount):
                fly_chips(canvas, spots.hand_pot, spots.seats[seat], amount, progress)
            case Awarded(shares=shares):
                for seat, share in shares.items():
                    fly_chips(canvas, spots.hand_pot, spots.seats[seat], share, progress)
