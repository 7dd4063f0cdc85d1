"""The exact odds of every move, and the cards that could still come."""

from collections import Counter
from functools import partial

from sabacc_tui.engine.steps import Move
from sabacc_tui.games.spike.bots.odds import NEAR, Odds
from sabacc_tui.games.spike.rules.cards import DECK, LARGEST
from sabacc_tui.games.spike.rules.ranking import kind_of_zero
from sabacc_tui.games.spike.rules.steps import Discarding, Gain, Replace
from sabacc_tui.games.spike.ui.board import SpikeBoard
from sabacc_tui.text import percent, signed
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.charts import draw_bar
from sabacc_tui.ui.play.board import Pane

UNSEEN_WIDTH = 36
# With a row for every move of a hand of four cards.
TABLE_HEIGHT = 13
_COPIES = Counter(card.value for card in DECK)


def _name(move: Move) -> str:
    return f"{type(move).__name__} {move.card.label}" if isinstance(move, Discarding) else type(move).__name__


def _draw_totals(canvas: Canvas, odds: Odds) -> None:
    """A bar for each total that a draw can make, with 0 in the middle. Those beyond the edge are left out."""
    inside, kept = canvas.frame(f"{_name(odds.move)}: the new total"), sum(odds.kept)
    middle = inside.width // 2
    for value, ways in odds.draws.items():
        points = kept + value
        ink = "muted" if abs(points) > NEAR else "good" if points else "shift"
        draw_bar(inside, middle + points, 0.9 * ways / max(_COPIES.values()), ink)
    for points in (-LARGEST, 0, LARGEST):
        canvas.put(middle + points + (1 if points else 2), canvas.height - 1, signed(points))


def draw_heading(canvas: Canvas, y: int) -> None:
    canvas.right(canvas.width, y, (f"Zero  Within {NEAR}", "muted"))


def draw_odds(canvas: Canvas, y: int, odds: Odds, ink: str = "text") -> None:
    """Chances for a move that draws, and the result of one that doesn't."""
    canvas.put(0, y, _name(odds.move), ink)
    if odds.draws:
        near = odds.within(NEAR)
        canvas.right(canvas.width - 10, y, (percent(odds.zero), "shift" if odds.zero else "muted"))
        canvas.right(canvas.width, y, (percent(near), "good" if near else "muted"))
    elif points := sum(odds.kept):
        canvas.right(canvas.width, y, (f"makes {signed(points)}", "good" if abs(points) <= NEAR else "muted"))
    else:
        canvas.right(canvas.width, y, (f"{kind_of_zero(odds.kept)[0].title}!", "shift bold"))


class OddsPane(Pane[SpikeBoard]):
    def paint(self, canvas: Canvas) -> None:
        board = self.board
        if not board.shows_odds:
            canvas.frame("Every move").centre((canvas.height - 3) // 2, ("The odds are off in Settings.", "muted"))
            return
        if board.odds and (card := board.active_card) and not board.narrow and canvas.height >= TABLE_HEIGHT + 5:
            half, tall = canvas.width // 2, canvas.height - TABLE_HEIGHT
            _draw_totals(canvas.window(0, TABLE_HEIGHT, half, tall), board.odds[Gain()])
            _draw_totals(canvas.window(half, TABLE_HEIGHT, canvas.width - half, tall), board.odds[Replace(card)])
            canvas = canvas.window(0, 0, canvas.width, TABLE_HEIGHT)
        left = canvas.width if board.narrow else canvas.width - UNSEEN_WIDTH
        self._draw_moves(canvas.window(0, 0, left, canvas.height).frame("Every move"))
        if not board.narrow:
            self._draw_unseen(canvas.window(left, 0, UNSEEN_WIDTH, canvas.height))

    def _draw_moves(self, canvas: Canvas) -> None:
        board, room = self.board, canvas.height - 1
        if not board.odds:
            canvas.centre(room // 2, ("You have no card move to come.", "muted"))
            return
        draw_heading(canvas, 0)
        moves = list(board.odds)
        active = [move for move in moves if isinstance(move, Discarding) and move.card == board.active_card]
        first = max(moves.index(active[-1]) + 1 - room, 0)
        for y, move in enumerate(moves[first:][:room], 1):
            draw_odds(canvas, y, board.odds[move], "accent bold" if move in active else "text")
            if isinstance(move, Discarding):
                self.clickable(canvas, partial(board.pick, board.view.cards.index(move.card)), y=y)

    def _draw_unseen(self, canvas: Canvas) -> None:
        """A dot for each card that could be in the deck."""
        unseen = self.board.count.unseen
        inside = canvas.frame(f"{unseen.total()} cards unseen")
        spots = {sign * size: (x, size - 1) for x, sign in enumerate((1, -1)) for size in range(1, LARGEST + 1)}
        for value, (x, y) in (spots | {0: (2, 0)}).items():
            dots = ("● " * unseen[value], "text"), ("· " * (_COPIES[value] - unseen[value]), "muted")
            inside.write(12 * x, y, (f"{signed(value):>3} ", "muted"), *dots)
