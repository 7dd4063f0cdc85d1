"""The table top in Spike: rivals, the deck and the discard pile, and the two dice."""

from typing import NamedTuple

from sabacc_tui.cardkit.moves import Moved
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.spike.rules import events
from sabacc_tui.games.spike.rules.ranking import name, rank
from sabacc_tui.games.spike.rules.steps import Discarding
from sabacc_tui.games.spike.rules.view import DIE, SpikeView
from sabacc_tui.games.spike.ui.board import SpikeBoard
from sabacc_tui.games.spike.ui.faces import draw_discard, face
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.cardkit.captions import unshown_caption
from sabacc_tui.ui.cardkit.felt import BettingFelt, Spots
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.cards import SMALL, draw_back, draw_card, draw_small
from sabacc_tui.ui.paint.felt import between, draw_die


class Dice(NamedTuple):
    faces: tuple[int | None, int | None]
    words: str
    ink: str

    def spans(self) -> list[Span]:
        first, second = ((f" {shows or '·'} ", f"{self.ink} bold reverse") for shows in self.faces)
        return [first, (" ", self.ink), second]


class Felt(BettingFelt[SpikeBoard]):
    def seat_cards(self, seat: int) -> seats.SeatCards:
        return seat_cards(self.board, seat)

    @property
    def shifting(self) -> bool:
        return isinstance(self.board.moving, events.Shifted)

    def draw_narrow(self, canvas: Canvas) -> None:
        """The discard pile lies beside the player's hand, where a phone always has room for it."""
        dice = self._dice()
        if canvas.height > 3:
            self._draw_dice(canvas.window(0, max(canvas.height // 2 - 2, 0), canvas.width, 3), dice)
        self.draw_pot_line(canvas, dice.spans() if canvas.height <= 3 and dice.faces[0] else [])

    def draw_strip(self, canvas: Canvas) -> None:
        view, dice = self.board.view, self._dice()
        if canvas.height < 3:
            top = f" {view.discards[-1].label} " if view.discards else ""
            canvas.centre(0, ("Discard ", "muted"), (top, "text bold reverse"), ("  ", "text"), *dice.spans())
            return
        left = (canvas.width - 32) // 2
        draw_back(canvas.window(left, 0, 5, 3))
        if view.discards:
            draw_discard(canvas.window(left + 7, 0, 7, 3), view.discards[-1])
        canvas.write(left, 3, ("Deck   Discard", "muted"))
        self._draw_dice(canvas.window(left + 16, 0, 17, 4), dice)

    def draw_middle(self, canvas: Canvas) -> None:
        view = self.board.view
        self._draw_dice(canvas.window((canvas.width - 15) // 2, 0, 15, 5), self._dice())
        below = canvas.window(0, 5, canvas.width, canvas.height - 5)
        if seats.awards_in(view):
            seats.draw_verdict(below.window(0, 1, below.width, below.height - 1), view)
        else:
            self._draw_piles(below.window(0, 1 if below.height > SMALL[1] + 1 else 0, below.width, below.height))

    def _draw_piles(self, canvas: Canvas) -> None:
        view = self.board.view
        wide, tall = SMALL if canvas.height > SMALL[1] else (7, 3)
        left = canvas.width // 2 - wide - 1
        draw_back(canvas.window(left, 0, wide, tall))
        canvas.window(left, tall, wide, 1).centre(0, (f"Deck {view.deck_size}", "muted"))
        pile = canvas.window(left + wide + 3, 0, wide, tall)
        canvas.window(left + wide + 3, tall, wide, 1).centre(0, ("Discard", "muted"))
        if not view.discards:
            pile.frame(ink="muted")
        elif tall == SMALL[1]:
            draw_card(pile, face(view.discards[-1]))
        else:
            draw_discard(pile, view.discards[-1])

    def _draw_dice(self, canvas: Canvas, dice: Dice) -> None:
        left = (canvas.width - 15) // 2
        for x, shows in zip((left, left + 8), dice.faces, strict=True):
            draw_die(canvas.window(x, 0, 7, 3), shows, DIE, dice.ink)
        canvas.centre(3, (dice.words, "muted" if dice.ink == "text" else f"{dice.ink} bold"))

    def _dice(self) -> Dice:
        view = self.board.view
        if isinstance(self.board.moving, events.Rolled):
            tick = int(self.board.model.progress * 9)
            first, second = (hash((tick, view.round, die)) % DIE + 1 for die in (0, 1))
            return Dice((first, second), "rolling", "text")
        roll = next((event for event in reversed(view.log) if isinstance(event, events.Rolled)), None)
        if not roll:
            return Dice((None, None), "Spike dice", "muted")
        if next(event for event in reversed(view.log) if isinstance(event, events.Rolled | Moved)) is not roll:
            return Dice(roll.dice, "Last roll", "text")
        return Dice(roll.dice, "Double: SHIFT!", "shift") if roll.double else Dice(roll.dice, "Cards hold", "text")

    def draw_flights(self, canvas: Canvas, spots: Spots) -> None:
        super().draw_flights(canvas, spots)
        moving, progress = self.board.moving, self.board.model.progress
        if isinstance(moving, events.Played) and isinstance(moving.move, Discarding):
            seat, pile = spots.seats[moving.seat], spots.deck
            for card, start, end in ((moving.move.card, seat, pile), (moving.taken, pile, seat)):
                if card:
                    x, y = between(start, end, progress)
                    draw_small(canvas.window(x - 1, y - 1, 3, 2), face(card))


def seat_cards(board: SpikeBoard, seat: int) -> seats.SeatCards:
    """With the odds on, a card that a rival took from the discard pile stays face up, as a reminder."""
    view = board.view
    place = view.places[seat]
    if place.status in (Status.FOLDED, Status.BROKE):
        return seats.SeatCards([], _caption(view, seat), out=True)
    known = board.count.known.get(seat, []) if board.shows_odds and seat != view.seat else []
    faces = [face(card) for card in place.shown or known]
    return seats.SeatCards([*faces, *[None] * (place.holds - len(faces))], _caption(view, seat))


def _caption(view: SpikeView, seat: int) -> Span:
    place = view.places[seat]
    if not place.shown:
        return unshown_caption(view, seat)
    held = name(place.shown)
    blind = [event.card for event in view.log if isinstance(event, events.DrewBlind) and event.seat == seat]
    if blind and not view.result:
        held = f"drew {blind[-1].label}"
    if place.won:
        return f"★ {held}", "accent bold"
    return held, "shift bold" if rank(place.shown).zero else "text"
