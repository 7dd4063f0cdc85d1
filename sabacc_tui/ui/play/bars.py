"""The top line, and the prompt and buttons at the bottom of the table screen."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Canvas, Span, fit, wrap
from sabacc_tui.ui.play.board import Board
from sabacc_tui.ui.widgets.help import draw_tabs
from sabacc_tui.ui.widgets.keys import Key, draw_buttons, draw_thumb_buttons
from sabacc_tui.ui.widgets.painted import Painted

NARROW_SPEECH_ROWS = 4
THUMB_ROWS = 4
_SPEECH_MARGINS = 3


def is_brief(speech: tuple[str, str] | None, width: int) -> bool:
    """Whether a narrow table can show it in two rows fewer, and so keep its rivals' cards in sight."""
    title, words = (len(wrap(part, width - _SPEECH_MARGINS)) for part in speech or ("", ""))
    return title <= 1 and words < NARROW_SPEECH_ROWS


class BarSource(Protocol):
    """What the bars ask of the table screen."""

    UNTABBED: ClassVar[str]
    board: Board[Any]
    warning: str
    speech: tuple[str, str] | None

    @property
    def is_active(self) -> bool: ...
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
    Aside { display: none; }
    ActionBar { height: 2; }
    .-aside Aside { display: block; }
    .-speaking ActionBar { height: 4; }
    .-narrow ActionBar { height: 6; }
    .-narrow.-speaking ActionBar { height: 10; }
    .-narrow.-speaking.-brief ActionBar { height: 8; }
    .-wide.-tall { Aside { display: none; } ActionBar { height: 4; } }
    """

    def __init__(self, table: BarSource) -> None:
        super().__init__()
        self.table = table


class TopBar(Bar):
    PAPER = "panel"

    def paint(self, canvas: Canvas) -> None:
        table = self.table
        end, narrow = canvas.width - 1, app_of(self).narrow
        if narrow:
            end = canvas.put(canvas.width - 3, 0, " ≡ ", "accent bold") - 3
            canvas.on_click(self._open_menu, end, 0, 3)
        if tabs := {tab if narrow else f"{number} {tab}": tab for number, tab in enumerate(table.tabs(), 1)}:
            current = next(title for title, tab in tabs.items() if tab == table.board.tab)
            x = draw_tabs(canvas, list(tabs), current, lambda title: table.show_tab(tabs[title]))
        else:
            x = canvas.write(1, 0, ("◆ ", "accent"), (table.UNTABBED, "text bold"))
        if table.board.model.source.save_error:
            x = canvas.put(x + 1, 0, " NOT SAVED ", "background bold", "bad")
        if table.large:
            x = canvas.write(x + 2, 0, *table.badges())
        if not table.gathering:
            parts, night = table.board.status().split(" · "), table.board.night
            if night.length and not (night.ended or narrow):
                parts.insert(0, night.progress)
            while len(parts) > 1 and len(" · ".join(parts)) > end - x - 1:
                parts.pop()
            canvas.right(end, 0, (fit(" · ".join(parts), end - x - 1), "text"))

    def _open_menu(self) -> None:
        for key in self.table.offered():
            if key.key == "escape":
                self.table.press(key)


class Aside(Bar):
    """In a small window, the latest talk and what a large one has in its top line."""

    PAPER = "panel"

    def paint(self, canvas: Canvas) -> None:
        x, end = 1, canvas.right(canvas.width - 1, 0, *self.table.badges())
        for words, ink in self.table.aside():
            x = canvas.put(x, 0, fit(words, end - x - 1), ink)


class ActionBar(Bar):
    def paint(self, canvas: Canvas) -> None:
        table, narrow = self.table, app_of(self).narrow
        if narrow:
            rows = THUMB_ROWS
        else:
            rows = 1 if table.speech else canvas.height - 1
        self.paint_words(canvas.window(0, 0, canvas.width, canvas.height - rows))
        row = canvas.window(0, canvas.height - rows, canvas.width, rows)
        buttons = [key for key in table.offered() if key.button]
        if narrow:
            # A dialog's own buttons go here.
            if table.is_active:
                draw_thumb_buttons(row, buttons, table.press)
            return
        x = draw_buttons(row, buttons, table.press)
        if not table.gathering:
            table.board.paint_beside_buttons(row.window(x, rows // 2, row.width - x, 1))

    def paint_words(self, canvas: Canvas) -> None:
        table = self.table
        words = canvas.window(1, 0, canvas.width - 2, canvas.height)
        if table.speech:
            title, speech = table.speech
            canvas.fill("panel")
            for y in range(canvas.height):
                canvas.put(0, y, "▌", "shift")
            words = canvas.window(2, 0, canvas.width - _SPEECH_MARGINS, canvas.height)
            below = words.window(0, 0, words.width, canvas.height // 3).flow(0, (title, "shift bold"))
            self.paint_speech(words.window(0, below, words.width, words.height - below), speech)
        else:
            words.flow(0, *([(f"! {table.warning}", "bad bold")] if table.warning else table.prompt()))

    def paint_speech(self, canvas: Canvas, speech: str) -> None:
        canvas.flow(0, (f"! {self.table.warning}", "bad bold") if self.table.warning else (speech, "text"))
