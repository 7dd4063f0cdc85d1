"""The exact odds of every move."""

from collections import Counter
from functools import partial

from sabacc_tui.cardkit.stakes import SABACC
from sabacc_tui.games.sabacc.bots.odds import Odds, unseen
from sabacc_tui.games.sabacc.rules.cards import DECK, rank_of_total
from sabacc_tui.games.sabacc.rules.steps import Switch
from sabacc_tui.games.sabacc.rules.view import HandView
from sabacc_tui.games.sabacc.ui.board import CardBoard
from sabacc_tui.games.sabacc.ui.faces import short_name
from sabacc_tui.text import counted, percent, signed
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.charts import draw_bar
from sabacc_tui.ui.play.board import Pane

TABLE_WIDTH = 35
CHART_WIDTH = 2 * SABACC + 3
CLOSE = 18
UNSEEN_HEIGHT = 14


def _name(odds: Odds) -> str:
    return f"Switch {short_name(odds.move.card)}" if isinstance(odds.move, Switch) else str(odds.move).title()


def draw_odds(canvas: Canvas, y: int, odds: Odds, ink: str = "text") -> None:
    canvas.put(0, y, _name(odds), ink)
    canvas.right(canvas.width - 7, y, (percent(odds.bomb), "bad" if odds.bomb else "muted"))
    canvas.right(canvas.width, y, (percent(odds.sabacc), "shift" if odds.sabacc else "muted"))


class OddsPane(Pane[CardBoard]):
    def paint(self, canvas: Canvas) -> None:
        board = self.board
        if not board.odds:
            words = "The odds show while you hold a hand." if board.shows_odds else "The odds are off in Settings."
            canvas.frame("Every move").centre((canvas.height - 3) // 2, (words, "muted"))
            return
        if board.narrow:
            below = 5 if canvas.height > 8 else 0
            self._draw_table(canvas.window(0, 0, canvas.width, canvas.height - below).frame("Every move"))
            for odds in board.odds_in_hand[-1:] if below else ():
                _draw_totals(canvas.window(0, canvas.height - below, canvas.width, below), odds)
            return
        left = canvas.width - TABLE_WIDTH
        charted = board.odds_in_hand if canvas.height >= 10 else board.odds_in_hand[-1:]
        for place, odds in enumerate(charted):
            top, bottom = (canvas.height * edge // len(charted) for edge in (place, place + 1))
            _draw_totals(canvas.window(0, top, left, bottom - top), odds)
        tall = canvas.height
        if tall - UNSEEN_HEIGHT >= len(board.odds) + 3:
            tall -= UNSEEN_HEIGHT
            _draw_unseen(canvas.window(left, tall, TABLE_WIDTH, UNSEEN_HEIGHT), board.view)
        self._draw_table(canvas.window(left, 0, TABLE_WIDTH, tall).frame("Every move"))

    def _draw_table(self, canvas: Canvas) -> None:
        board = self.board
        canvas.put(0, 0, "Move", "muted")
        canvas.right(canvas.width, 0, ("Bomb Sabacc", "muted"))
        card, room = board.active_card, canvas.height - 1
        chosen = next((n for n, odds in enumerate(board.odds) if card and odds.move == Switch(card)), 0)
        for y, odds in enumerate(board.odds[max(chosen + 1 - room, 0) :][:room], 1):
            draw_odds(canvas, y, odds, "accent bold" if odds is board.odds[chosen] else "text")
            if isinstance(odds.move, Switch):
                canvas.on_click(partial(board.take_advice, odds.move), y=y)
        if len(board.odds) + 1 < room:
            canvas.put(0, room, f"{counted(unseen(board.view).total(), 'card')} unseen", "muted")


def _draw_unseen(canvas: Canvas, view: HandView) -> None:
    """How many cards of each value could still come."""
    inside, left = canvas.frame("Unseen, by value"), Counter(card.value for card in unseen(view).elements())
    for place, (value, copies) in enumerate(sorted(Counter(card.value for card in DECK).items())):
        x, y = divmod(place, inside.height)
        dots = ("● " * left[value], "text"), ("· " * (copies - left[value]), "muted")
        inside.write(16 * x, y, (f"{signed(value):>3}  ", "muted"), *dots)


def _draw_totals(canvas: Canvas, odds: Odds) -> None:
    """A bar for each total, with all the bomb-outs on one side in a single bar at that end."""
    close = odds.mean(lambda hand: CLOSE <= abs(sum(hand)) <= SABACC)
    canvas.frame(f"{_name(odds)}: {CLOSE} to {SABACC} in {percent(close)}")
    width = min(CHART_WIDTH, canvas.width - 2)
    chart = canvas.window((canvas.width - width) // 2, 1, width, canvas.height - 2)

    def column(total: int) -> int:
        if abs(total) >= SABACC - 3:
            edge = SABACC + 1 - min(abs(total), SABACC + 1)
            return width - 1 - edge if total > 0 else edge
        return round(width // 2 + total * (width // 2 - 4) / (SABACC - 3))

    bars: dict[int, tuple[int, int]] = {}
    for total, ways in odds.totals.items():
        before, other = bars.get(column(total), (0, total))
        # Where a narrow chart has two totals in one column, only the bomb-outs at its ends add up.
        bars[column(total)] = (before + ways if abs(total) > SABACC else max(before, ways)), min(total, other, key=abs)
    tallest = max((ways for ways, total in bars.values() if abs(total) <= SABACC), default=1)
    for x, (ways, total) in bars.items():
        held = rank_of_total(total)
        ink = "bad" if held.bombed else "shift" if held.sabacc else "good" if held.distance >= CLOSE else "muted"
        draw_bar(chart, x, min(ways / tallest * 0.8, 1), ink)
    for total in (-SABACC, 0, SABACC):
        x = (canvas.width - width) // 2 + column(total)
        canvas.put(x - 1 if total else x, canvas.height - 1, signed(total), "text")
