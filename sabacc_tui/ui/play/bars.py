"""The top line, and the prompt and buttons at the bottom of the table screen."""

from collections.abc import Sequence
from typing import Any, Protocol

from sabacc_tui.ui.paint.canvas import Canvas, Span, fit
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.widgets.help import draw_tabs
from sabacc_tui.ui.widgets.keys import Key, draw_buttons
from sabacc_tui.ui.widgets.painted import Painted

SPEECH_ROWS = 2


class BarSource(Protocol):
    """What the bars ask of the table screen."""

    board: Board[Any]
    warning: str
    speech: tuple[str, str] | None

    @property
    def gathering(self) -> bool: ...
    @property
    def large(self) -> bool: ...
    def tabs(self) -> Sequence[str]: ...
    def show_tab(self, tab: str) -> None: ...
    def badges(self) -> list[Span]: ...
    def aside(self) -> list[Span]: ...
    def prompt(self) -> Sequence[Span]: ...
    def offered(self) -> list[Key]: ...
    def press(self, key: Key) -> None: ...


class Bar(Painted):
    SCOPED_CSS = False
    DEFAULT_CSS = """
    Bar { height: 1; }
    Aside { max-width: 170; display: none; }
    ActionBar { max-width: 170; height: 2; }
    .-aside Aside { display: block; }
    .-speaking ActionBar { height: 4; }
    .-wide.-tall { Aside { display: none; } ActionBar { height: 4; } }
    """

    def __init__(self, table: BarSource) -> None:
        super().__init__()
        self.table = table


class TopBar(Bar):
    PAPER = "panel"

    def paint(self, canvas: Canvas) -> None:
        table = self.table
        if tabs := {f"{number} {tab}": tab for number, tab in enumerate(table.tabs(), 1)}:
            current = next(title for title, tab in tabs.items() if tab == table.board.tab)
            x = draw_tabs(canvas, list(tabs), current, lambda title: table.show_tab(tabs[title]))
        else:
            x = canvas.write(1, 0, ("◆ ", "accent"), ("Taking seats", "text bold"))
        if table.board.model.source.save_error:
            x = canvas.put(x + 1, 0, " NOT SAVED ", "background bold", "bad")
        if table.large:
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
