"""How to play: a few pages to turn and scroll."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult

from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

# A paragraph, a "# heading", a term with its meaning, or a picture that draws itself and returns its height.
Block = str | tuple[str, str] | Callable[[Canvas], int]
Pages = Mapping[str, Sequence[Block]]

TERM_WIDTH = 19


class Help(Page[None]):
    def __init__(self, pages: Pages, first: str = "") -> None:
        super().__init__()
        self.pages = pages
        self.open = first or next(iter(pages))
        self.top = 0
        self.hidden_below = 0

    def body(self) -> ComposeResult:
        yield PageTabs(self)
        yield Reader(self)

    def offered(self) -> list[Key]:
        screenful = self.size.height - 5
        return [
            Key("left", "turn the page", partial(self._turn, -1)),
            Key("right", "turn the page", partial(self._turn, 1)),
            Key("tab", "", partial(self._turn, 1)),
            Key("up", "scroll", partial(self.move_by, -1)),
            Key("down", "scroll", partial(self.move_by, 1)),
            Key("pageup", "", partial(self.move_by, -screenful)),
            Key("pagedown", "", partial(self.move_by, screenful)),
            Key("space", "", partial(self.move_by, screenful)),
            Key("question_mark", "", self.close),
            *super().offered(),
        ]

    def show(self, title: str) -> None:
        self.open, self.top = title, 0
        self.repaint()

    def _turn(self, by: int) -> None:
        titles = list(self.pages)
        self.show(titles[(titles.index(self.open) + by) % len(titles)])

    def move_by(self, rows: int) -> None:
        rows = max(min(rows, self.hidden_below), -self.top)
        self.top, self.hidden_below = self.top + rows, self.hidden_below - rows
        self.repaint()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move_by(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move_by(-2)


def draw_tabs(canvas: Canvas, titles: Sequence[str], current: str, show: Callable[[str], object]) -> int:
    x = 0
    for title in titles:
        ink, paper = ("background bold", "accent") if title == current else ("muted", None)
        start, x = x, canvas.put(x, 0, f" {title} ", ink, paper)
        canvas.on_click(partial(show, title), start, 0, x - start)
    return x


class PageTabs(Painted):
    PAPER = "panel"

    def __init__(self, page: Help) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        draw_tabs(canvas, list(self.page.pages), self.page.open, self.page.show)


class Reader(Painted):
    def __init__(self, page: Help) -> None:
        super().__init__()
        self.page = page

    def paint(self, canvas: Canvas) -> None:
        page, width = self.page, min(canvas.width - 4, 88)
        visible = canvas.window((canvas.width - width) // 2, 1, width, canvas.height - 2)
        sheet, y = visible.window(0, -page.top, width, 1000), 0
        blocks = page.pages[page.open]
        for block, following in zip(blocks, [*blocks[1:], ()], strict=True):
            if isinstance(block, tuple):
                sheet.put(0, y, block[0], "accent bold")
                y = sheet.window(TERM_WIDTH, 0, width - TERM_WIDTH, 1000).paragraph(y, block[1])
                y += not isinstance(following, tuple)
            elif not isinstance(block, str):
                y += block(sheet.window(0, y, width, 100)) + 1
            elif block.startswith("# "):
                end = sheet.put(0, y, block[2:], "text bold")
                sheet.put(end + 1, y, "─" * width, "line")
                y += 1
            else:
                y = sheet.paragraph(y, block) + bool(following)
        page.hidden_below = max(y - page.top - visible.height, 0)
        if page.hidden_below:
            canvas.centre(canvas.height - 1, ("▼ more", "accent"))
            canvas.on_click(partial(page.move_by, visible.height - 1), y=canvas.height - 1)
