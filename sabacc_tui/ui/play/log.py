"""The story so far."""

from functools import partial
from itertools import islice
from typing import Any

from textual import events

from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.play.board import Board, Pane


def draw_log(canvas: Canvas, board: Board[Any], back: int = 0, asides: bool = True) -> int:
    """The newest lines at the bottom, or those from `back` lines ago. Older ones fade. Returns the rows left over."""
    y = canvas.height
    shown = (line for line in reversed(board.model.lines) if asides or not line.aside)
    for age, (text, event, ink, _) in enumerate(islice(shown, back, None)):
        ink = ink or (board.ink(event) if event else "muted")
        lines = wrap(text, canvas.width)
        y -= len(lines)
        if y < 0 and age:
            return 0
        for row, line in enumerate(lines, max(y, 0)):
            canvas.put(0, row, line, mix(ink, "background", 0.28) if age else ink)
    return y


class RecentLog(Pane[Board[Any]]):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    RecentLog { dock: bottom; width: 100%; height: 2; }
    .-wide.-tall RecentLog { display: none; }
    """

    def paint(self, canvas: Canvas) -> None:
        draw_log(canvas.window(1, 0, canvas.width - 2, canvas.height), self.board, asides=False)


class FullLog(Pane[Board[Any]]):
    back = 0

    def paint(self, canvas: Canvas) -> None:
        inside, game = canvas.frame("Earlier" if self.back else "Log"), self.board.game
        night = self.board.night
        summary = night.summary(game, night.rules, self.board.view.setup.venue)
        rules = wrap("\n".join([game.pitch, "", *summary]), inside.width)
        # Until the story fills it, the pane says what is being played.
        if draw_log(inside, self.board, self.back) > len(rules) + 1:
            inside.put(0, 0, game.title, "accent bold")
            inside.paragraph(1, "\n".join(rules), "muted")
        half = canvas.height // 2
        canvas.on_click(partial(self.move_by, half), height=half)
        canvas.on_click(partial(self.move_by, -half), y=half, height=canvas.height - half)

    def move_by(self, lines: int) -> None:
        self.back = max(min(self.back + lines, len(self.board.model.lines) - 3), 0)
        self.repaint()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move_by(2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move_by(-2)
