"""The top line, and the prompt and buttons at the bottom of the table screen."""

from typing import TYPE_CHECKING

from sabacc_tui.ui.paint.canvas import Canvas, fit
from sabacc_tui.ui.widgets.help import draw_tabs
from sabacc_tui.ui.widgets.keys import draw_buttons
from sabacc_tui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from sabacc_tui.ui.play.screen import TableScreen


SPEECH_ROWS = 2


class Bar(Painted):
    def __init__(self, table: "TableScreen") -> None:
        super().__init__()
        self.table = table


class TopBar(Bar):
    PAPER = "panel"

    def paint(self, canvas: Canvas) -> None:
        table = self.table
        if tabs := {f"{number} {tab}": tab for number, tab in enumerate(table.tabs, 1)}:
            current = next(title for title, tab in tabs.items() if tab == table.tab)
            x = draw_tabs(canvas, list(tabs), current, lambda title: table.show_tab(tabs[title]))
        else:
            x = canvas.write(1, 0, ("◆ ", "accent"), ("Taking seats", "text bold"))
        if table.model.source.save_error:
            x = canvas.put(x + 1, 0, " NOT SAVED ", "background bold", "bad")
        if table.board.roomy:
            x = canvas.write(x + 2, 0, *table.badges())
        if not table.gathering:
            canvas.right(canvas.width - 1, 0, (fit(table.board.status(), canvas.width - x - 2), "text"))


class Aside(Bar):
    """In a small window, the latest talk and what a large one has in its top line."""

    PAPER = "panel"

    def paint(self, canvas: Canvas) -> None:
        x, end = 1, canvas.right(canvas.width - 1, 0, *self.table.badges())
        for words, ink in self.table.aside():
            x = canvas.put(x, 0, fit(words, end - x - 1), ink)


def draw_speech(canvas: Canvas, title: str, words: str) -> None:
    canvas.fill("panel")
    for y in range(canvas.height):
        canvas.put(0, y, "▌", "shift")
    canvas.put(2, 0, fit(title, canvas.width - 3), "shift bold")
    canvas.window(2, 0, canvas.width - 3, canvas.height).paragraph(1, words)


class ActionBar(Bar):
    def paint(self, canvas: Canvas) -> None:
        table = self.table
        if table.speech:
            draw_speech(canvas.window(0, 0, canvas.width, SPEECH_ROWS + 1), *table.speech)
            canvas = canvas.window(0, SPEECH_ROWS, canvas.width, canvas.height - SPEECH_ROWS)
        if table.warning:
            canvas.put(1, 0, fit(f"! {table.warning}", canvas.width - 2), "bad bold")
        elif not table.speech:
            canvas.write(1, 0, *table.prompt())
        row = canvas.window(0, 1, canvas.width, canvas.height - 1)
        x = draw_buttons(row, [key for key in table.offered() if key.button], table.press)
        if not table.gathering:
            table.board.paint_beside_buttons(row.window(x, row.height // 2, row.width - x, 1))
