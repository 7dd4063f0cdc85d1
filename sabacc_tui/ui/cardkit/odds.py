"""The exact odds of every move, the totals that a draw can make, and the cards that could still come."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import ceil

from sabacc_tui.description.table import OddsDescription, OddsRow
from sabacc_tui.text import counted, signed
from sabacc_tui.ui.cardkit.board import CardPane
from sabacc_tui.ui.cardkit.inks import INKS
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.charts import draw_bar

_SIDE_WIDTH = 36
# The fewest rows for a chart.
_CHART_HEIGHT = 5


def _column_ends(canvas: Canvas, odds: OddsDescription) -> list[int]:
    """From the right."""
    ends = [canvas.width]
    for title in reversed(odds.columns[1:]):
        ends.append(ends[-1] - len(title) - 2)
    return ends


def draw_heading(canvas: Canvas, odds: OddsDescription) -> None:
    canvas.right(canvas.width, 0, ("  ".join(odds.columns), "muted"))


def draw_odds_row(canvas: Canvas, y: int, odds: OddsDescription, row: OddsRow, ink: str = "text") -> None:
    canvas.put(0, y, row.label, ink)
    for end, figure in zip(_column_ends(canvas, odds), reversed(row.figures), strict=False):
        canvas.right(end, y, (figure.text, INKS[figure.tone]))


class OddsPane(CardPane):
    def paint(self, canvas: Canvas) -> None:
        board, (width, height) = self.board, (canvas.width, canvas.height)
        if not (odds := board.table.odds):
            words = "The odds show while you hold a hand." if board.shows_odds else "The odds are off in Settings."
            canvas.frame("Every move").centre((height - 3) // 2, (words, "muted"))
            return
        charted = [row for row in board.odds_in_hand if row.totals]
        side = width if board.narrow else max(_SIDE_WIDTH, width * 2 // 5)
        unseen = _unseen_rows(odds, side) + 2
        if board.narrow:
            # A short list of moves may scroll to make room for the chart.
            rows_needed = len(odds.rows) + 3 if len(odds.rows) > 5 else 4
            chart = _CHART_HEIGHT if charted and height - _CHART_HEIGHT >= rows_needed else 0
            unseen = unseen if height - chart - unseen >= len(odds.rows) + 3 else 0
            self._draw_moves(canvas.window(0, 0, width, height - chart - unseen), odds)
            if chart:
                _draw_totals(canvas.window(0, height - chart - unseen, width, chart), odds, charted[-1])
            if unseen:
                _draw_unseen(canvas.window(0, height - unseen, width, unseen), odds)
        elif height >= unseen:
            top = max(unseen, len(odds.rows) + 3)
            top = top if charted and height - top >= _CHART_HEIGHT else height
            self._draw_moves(canvas.window(0, 0, width - side, top), odds)
            _draw_unseen(canvas.window(width - side, 0, side, top), odds)
            if top < height:
                _draw_charts(canvas.window(0, top, width, height - top), odds, charted)
        else:
            charted = charted if height >= 2 * _CHART_HEIGHT else charted[-1:]
            self._draw_moves(canvas.window(width - side, 0, side, height), odds)
            for place, row in enumerate(charted):
                top, bottom = (height * edge // len(charted) for edge in (place, place + 1))
                _draw_totals(canvas.window(0, top, width - side, bottom - top), odds, row)

    def _draw_moves(self, canvas: Canvas, odds: OddsDescription) -> None:
        board, room = self.board, canvas.height - 3
        inside = canvas.frame("Every move" if len(odds.rows) <= room else f"{room} of {len(odds.rows)} moves")
        if not odds.rows:
            inside.centre(room // 2, ("You have no card move to come.", "muted"))
            return
        draw_heading(inside, odds)
        active = [at for at, row in enumerate(odds.rows) if row.card and row.card == board.active_card]
        first = max(max(active, default=0) + 1 - room, 0)
        for at, row in list(enumerate(odds.rows))[first:][:room]:
            draw_odds_row(inside, at - first + 1, odds, row, "accent bold" if at in active else "text")
            if row.card:
                inside.on_click(partial(board.pick_card, row.card), y=at - first + 1)
        if len(odds.rows) + 1 < room:
            inside.put(0, room, f"{counted(sum(odds.unseen.values()), 'card')} unseen", "muted")


class OddsStrip(OddsPane):
    """The charts, under the hand on the Table tab. The hand has their figures beside it."""

    def paint(self, canvas: Canvas) -> None:
        if odds := self.board.table.odds:
            _draw_charts(canvas, odds, [row for row in self.board.odds_in_hand if row.totals])


def _draw_charts(canvas: Canvas, odds: OddsDescription, rows: Sequence[OddsRow]) -> None:
    for place, row in enumerate(rows):
        left, right = (canvas.width * edge // len(rows) for edge in (place, place + 1))
        _draw_totals(canvas.window(left, 0, right - left, canvas.height), odds, row)


def _unseen_pitch(odds: OddsDescription) -> int:
    return 5 + 2 * max(odds.deck.values())


def _unseen_rows(odds: OddsDescription, width: int) -> int:
    return ceil(len(odds.deck) / ((width - 2) // _unseen_pitch(odds)))


def _draw_unseen(canvas: Canvas, odds: OddsDescription) -> None:
    """A dot for each card that could still come."""
    inside, rows = canvas.frame("Unseen, by value"), _unseen_rows(odds, canvas.width)
    for place, (value, copies) in enumerate(sorted(odds.deck.items())):
        x, y = divmod(place, rows)
        left = odds.unseen.get(value, 0)
        marks = odds.marks[value] if odds.marks else "●" * left
        dots = ("".join(f"{mark} " for mark in marks), "text"), ("· " * (copies - left), "muted")
        inside.write(_unseen_pitch(odds) * x, y, (f"{signed(value):>3} ", "muted"), *dots)


def _draw_totals(canvas: Canvas, odds: OddsDescription, row: OddsRow) -> None:
    """A bar for each total. All that lie beyond an end of the scale share a single bar there."""
    canvas.frame(f"{row.label}: {row.summary}")
    edge = max(odds.tones)
    thick = max((canvas.width - 2) // (2 * edge + 1), 1)
    columns = min(2 * edge + 1, canvas.width - 2)
    left = (canvas.width - columns * thick) // 2
    chart = canvas.window(left, 1, columns * thick, canvas.height - 2)

    def column(total: int) -> int:
        # A narrow chart squeezes the middle, and keeps a column for each total near the ends.
        if abs(total) >= edge - 4:
            return columns - 1 - edge + total if total > 0 else edge + total
        return round(columns // 2 + total * (columns // 2 - 4) / (edge - 4))

    ways = Counter[int]()
    for total, count in (row.totals or {}).items():
        ways[min(max(total, -edge), edge)] += count
    tallest = max((count for total, count in ways.items() if abs(total) < edge), default=1)
    for total, count in sorted(ways.items(), key=lambda bar: bar[1]):
        for x in range(thick):
            draw_bar(chart, column(total) * thick + x, min(count / tallest * 0.8, 1), INKS[odds.tones[total]])
    for total in (1 - edge, 0, edge - 1):
        canvas.put(left + column(total) * thick - bool(total), canvas.height - 1, signed(total), "text")
