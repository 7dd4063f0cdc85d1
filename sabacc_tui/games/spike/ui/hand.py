"""The player's own cards, their total, and the odds of the moves in hand."""

from functools import partial

from sabacc_tui.cardkit.dealing import Dealt
from sabacc_tui.engine.bout import Status
from sabacc_tui.games.spike.bots.odds import NEAR
from sabacc_tui.games.spike.rules import events
from sabacc_tui.games.spike.rules.cards import LARGEST, Card, total
from sabacc_tui.games.spike.rules.ranking import rank
from sabacc_tui.games.spike.rules.steps import Gain, Replace, Swap
from sabacc_tui.games.spike.rules.view import ROUNDS, Phase, SpikeView
from sabacc_tui.games.spike.ui.board import SpikeBoard
from sabacc_tui.games.spike.ui.faces import draw_discard, face
from sabacc_tui.games.spike.ui.odds import draw_heading, draw_odds
from sabacc_tui.text import signed
from sabacc_tui.ui.cardkit import seats
from sabacc_tui.ui.paint.canvas import Canvas, Span
from sabacc_tui.ui.paint.cards import COMPACT, LARGE, SMALL, draw_back, draw_card, fan, scramble
from sabacc_tui.ui.play.board import Pane

READOUT = 29
PILE = 7


def _newest(view: SpikeView) -> Card | None:
    """The card that the player's last move brought."""
    dealt = None
    for event in reversed(view.log):
        if isinstance(event, events.Shifted):
            break
        if isinstance(event, Dealt) and event.card:
            dealt = event.card
        elif isinstance(event, events.Played) and event.seat == view.seat:
            return event.taken or dealt
    return None


def _verdict(view: SpikeView) -> Span:
    held, off = rank(view.cards), abs(total(view.cards))
    if view.places[view.seat or 0].status is Status.FOLDED:
        return "folded", "muted"
    if held.zero:
        return f"{held.kind.title}!", "shift"
    return f"{off} from zero", "good" if off <= NEAR else "accent"


def _draw_gauge(canvas: Canvas, y: int, points: int, ink: str) -> None:
    """A cell for each total from -10 to +10."""
    track = "─" * LARGEST
    canvas.write(0, y, ("-10 ", "muted"), (track, "line"), ("0", "shift bold"), (track, "line"), (" +10", "muted"))
    middle, reach = 4 + LARGEST, min(abs(points), LARGEST)
    canvas.put(middle + 1 if points > 0 else middle - reach, y, "━" * reach, ink)
    marker = "●" if abs(points) <= LARGEST else "▸" if points > 0 else "◂"
    canvas.put(middle + (reach if points > 0 else -reach), y, marker, f"{ink} bold")


class MyHand(Pane[SpikeBoard]):
    MOVES = True

    def paint(self, canvas: Canvas) -> None:
        view = self.board.view
        if self.board.narrow:
            self._paint_narrow(canvas)
        elif view.seat in view.order:
            self._draw_cards(canvas.window(1, 0, canvas.width - READOUT - 3, canvas.height))
            top = 2 if canvas.height > LARGE[1] else 0
            self._draw_readout(canvas.window(canvas.width - READOUT - 1, top, READOUT, canvas.height - top))
        elif view.round:
            canvas.centre(canvas.height // 2, ("Only cards that are face up are shown.", "muted"))

    def _paint_narrow(self, canvas: Canvas) -> None:
        view = self.board.view
        end = canvas.right(canvas.width - 1, 0, *seats.my_credits(self.board.frame))
        self._draw_total(canvas.window(1, 0, end - 2, 1))
        self._draw_cards(canvas.window(1, 1, canvas.width - PILE - 3, canvas.height - 1))
        if view.discards:
            x, y = canvas.width - PILE - 1, max((canvas.height - 3) // 2, 1)
            draw_discard(canvas.window(x, y, PILE, 3), view.discards[-1])
            canvas.put(x, y + 3, "Discard", "muted")

    def _draw_cards(self, canvas: Canvas) -> None:
        board, moving, progress = self.board, self.board.moving, self.board.model.progress
        # A card that is being dealt lies face down until it lands.
        dealing = isinstance(moving, Dealt) and moving.seat == board.view.seat
        view = board.coming if dealing else board.view
        size = LARGE if canvas.height > LARGE[1] else SMALL if canvas.height >= SMALL[1] else COMPACT
        starts, newest = fan(len(view.cards), canvas.width, size[0]), _newest(view)
        for place, (x, card) in enumerate(zip(starts, view.cards, strict=True)):
            active = bool(board.active_card) and place == board.active and view.phase is not Phase.SHOWDOWN
            window = canvas.window(x, canvas.height - size[1] - (1 if active and size == LARGE else 0), *size)
            covered = place + 1 < len(starts) and starts[1] < size[0] - 1
            if dealing and place == len(starts) - 1:
                draw_back(window)
            else:
                tag = "Active" if active else "new" if card is newest and view.playing else ""
                draw_card(window, face(card), active=active, covered=covered, tag=tag)
            if view.places[view.seat or 0].status is Status.FOLDED:
                window.veil(0.6)
            elif isinstance(moving, events.Shifted):
                scramble(window, 1.2 * progress, int(progress * 20) + 4 * place)
            elif active and covered:
                window.put(1, size[1] - 1, "▲", f"{face(card).ink} bold")
            window.on_click(partial(board.pick, place), height=size[1])

    def _draw_total(self, canvas: Canvas) -> str:
        """Returns its colour, or nothing if there is no total to give."""
        view = self.board.view
        if isinstance(self.board.moving, events.Shifted) and view.playing:
            canvas.put(0, 0, "▒▒ THE CARDS SHIFT ▒▒", "shift bold")
            return ""
        # One card is only part of a hand.
        if len(view.cards) < 2:
            return ""
        words, ink = _verdict(view)
        end = canvas.write(0, 0, ("TOTAL ", "muted"), (f" {signed(total(view.cards))} ", f"{ink} bold reverse"))
        canvas.put(end + 1, 0, words, f"{ink} bold")
        return ink

    def _draw_readout(self, canvas: Canvas) -> None:
        board, view = self.board, self.board.view
        if not (ink := self._draw_total(canvas)):
            return
        _draw_gauge(canvas, 1, total(view.cards), ink)
        top = 3 if canvas.height > SMALL[1] else 2
        if board.odds and (card := board.active_card):
            draw_heading(canvas, top)
            for y, move in enumerate((Gain(), Replace(card), Swap(card)), top + 1):
                draw_odds(canvas, y, board.odds[move])
        elif view.playing and view.round == ROUNDS and view.betting:
            last = (
                "This is the hand that you show."
                if view.rules.dice_first
                else "One last roll: 1 in 6 that a double deals you a new hand."
            )
            canvas.paragraph(top + 1, last, "muted")
