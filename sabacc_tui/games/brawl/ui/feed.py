"""What has just happened, with one short line an attack."""

from sabacc_tui.games.brawl.rules.events import Ended
from sabacc_tui.games.brawl.ui.board import BrawlBoard
from sabacc_tui.games.brawl.ui.commentary import Strike
from sabacc_tui.games.brawl.ui.tags import Named
from sabacc_tui.games.brawl.ui.tiles import draw_tag
from sabacc_tui.ui.paint.canvas import Canvas, cell_len, wrap
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.play.board import Pane


def _draw_strike(canvas: Canvas, y: int, strike: Strike, mine: int) -> None:
    """Draws an attack on one row: always its outcome, then the sum, the names and the bonuses as there is room."""
    sides = strike.attacker, strike.target
    room = canvas.width - cell_len(f"Aa → Bb  {strike.outcome}")
    sums = f"{strike.sums:<10} " if room >= 11 else ""
    names = [f" {who.piece.figure.name}" for who in sides]
    if cell_len("".join(names) + sums) > room:
        names = ["", ""]
    x = 0
    for who, name, after in zip(sides, names, (" → ", "  "), strict=True):
        x = draw_tag(canvas, x, y, Named(who.piece._replace(acted=False), who.tag), mine)
        x = canvas.write(x, y, (name, "text"), (after, "muted"))
    x = canvas.write(x, y, (sums, "muted"), (strike.outcome, strike.ink))
    if x + 2 + len(strike.notes) <= canvas.width:
        canvas.put(x + 2, y, strike.notes, "muted")


def draw_feed(canvas: Canvas, board: BrawlBoard) -> None:
    """Draws the latest events, the newest at the bottom. Nothing is shown in part: the Log tab has it all."""
    y, strikes = canvas.height, board.commentary.strikes
    for text, event, ink, *_ in reversed(board.model.lines):
        if y <= 0:
            return
        if isinstance(event, Ended):
            # The aftermath tells it.
            continue
        if id(event) in strikes:
            if strike := strikes[id(event)]:
                y -= 1
                _draw_strike(canvas, y, strike, board.mine)
            continue
        text = (event and board.in_brief(event)) or text
        lines, newest = wrap(text, canvas.width), y == canvas.height
        if (y := y - len(lines)) < 0:
            return
        ink = ink or (board.ink(event) if event else "muted")
        for row, line in enumerate(lines, y):
            canvas.put(0, row, line, ink if newest else mix(ink, "background", 0.28))


class Feed(Pane[BrawlBoard]):
    def paint(self, canvas: Canvas) -> None:
        draw_feed(canvas.window(1, 0, canvas.width - 2, canvas.height), self.board)
