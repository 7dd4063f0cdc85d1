"""The story so far."""

from typing import Any

from textual import events

from sabacc_tui.ui.paint.canvas import Canvas, wrap
from sabacc_tui.ui.paint.palette import mix
from sabacc_tui.ui.play.board import Board, Pane


def draw_log(canvas: Canvas, board: Board[Any], back: int = 0) -> None:
    """The newest lines at the bottom, or those from `back` lines ago. Older ones fade."""
    y = canvas.height
    for age, (text, event) in enumerate(list(reversed(board.model.lines))[back:]):
        ink = board.ink(event) if event else "muted"
        lines = wrap(text, canvas.width)
        y -= len(lines)
        if y < 0 and age:
            return
        for row, line in enumerate(lines, max(y, 0)):
            canvas.put(0, row, line, mix(ink, "background", 0.28) if age else ink)


class RecentLog(Pane[Board[Any]]):
    def paint(self, canvas: Canvas) -> None:
        draw_log(canvas.window(1, 0, canvas.width - 2, canvas.height), self.board)


class FullLog(Pane[Board[Any]]):
    back = 0

    def paint(self, canvas: Canvas) -> None:
        draw_log(canvas.frame("Earlier" if self.back else "Log"), self.board, self.back)

    def move_by(self, lines: int) -> None:
        self.back = max(min(self.back + lines, len(self.board.model.lines) - 3), 0)
        self.repaint()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move_by(2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move_by(-2)
