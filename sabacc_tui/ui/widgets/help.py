"""How to play: a few pages to turn and scroll."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.app import ComposeResult

from sabacc_tui.ui.paint.canvas import Canvas, cell_len
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet
from sabacc_tui.ui.widgets.scrolling import Scroller, paging_buttons

# A paragraph, a "# heading", a term with its meaning, or a picture that draws itself and returns its height.
Block = str | tuple[str, str] | Callable[[Canvas], int]
Pages = Mapping[str, Sequence[Block]]

TERM_WIDTH = 19
# A picture can count on this many columns, even while it is measured for too small a window.
PICTURE_WIDTH = 40


class TabbedPage(Page[None]):
    """A page of tabs, which Left and Right go through. What is under them scrolls."""

    THUMBS = True
    TURN = "turn the page"

    def __init__(self, titles: Sequence[str], first: str = "") -> None:
        super().__init__()
        self.titles, self.open = titles, first or titles[0]
        self.tabs, self.scroller = Sheet(self._draw_tabs), Scroller()
        self.tabs.PAPER = "panel"

    def offered(self) -> list[Key]:
        turns = [
            Key("left", self.TURN, partial(self._turn, -1)),
            Key("right", self.TURN, partial(self._turn, 1)),
            Key("tab", "", partial(self._turn, 1)),
        ]
        return [*(turns if len(self.titles) > 1 else []), *self.scroller.scroll_keys(), *super().offered()]

    def thumb_keys(self) -> list[Key]:
        keys = [*super().thumb_keys(), *paging_buttons(self.scroller)]
        if len(self.titles) > 1:
            keys.append(Key("right", "Next tab", partial(self._turn, 1), button=True))
        return keys

    def show(self, title: str) -> None:
        self.open = title
        self.scroller.scroll_home(animate=False, immediate=True)
        self.repaint()

    def _turn(self, by: int) -> None:
        self.show(self.titles[(self.titles.index(self.open) + by) % len(self.titles)])

    def _draw_tabs(self, canvas: Canvas) -> int:
        x, y = 0, 0
        for title in self.titles:
            if x and x + cell_len(title) + 2 > canvas.width:
                x, y = 0, y + 1
            x += draw_tabs(canvas.window(x, y, canvas.width, 1), [title], self.open, self.show)
        return y + 1


class Help(TabbedPage):
    DEFAULT_CSS = """
    Help Scroller { padding: 1 0 0 2; align-horizontal: center; scrollbar-gutter: stable; }
    Help Scroller Sheet { max-width: 88; margin: 0 1 1 0; }
    Help.-narrow Scroller { padding: 1 0 0 1; }
    Help.-wide.-tall Scroller Sheet { max-width: 150; }
    """

    def __init__(self, pages: Pages, first: str = "") -> None:
        super().__init__(list(pages), first)
        self.pages = pages

    def body(self) -> ComposeResult:
        yield self.tabs
        with self.scroller:
            yield Sheet(self._draw_pages)

    def _draw_pages(self, canvas: Canvas) -> int:
        """Draws the open page, and in a large window the next one on its right. Returns the height."""
        if not self.has_class("-wide", "-tall") or len(self.titles) == 1:
            return _draw_blocks(canvas, self.pages[self.open])
        width, first = canvas.width // 2, self.titles.index(self.open)
        heights = [self.app.size.height - 4]
        for place, title in enumerate([*self.titles, *self.titles][first : first + 2]):
            leaf = canvas.window(place * width, 0, width, canvas.height)
            inside = leaf.frame(title, title_ink="muted bold" if place else "accent bold")
            heights.append(_draw_blocks(inside.window(0, 1, inside.width, inside.height), self.pages[title]) + 3)
        return max(heights)

    def offered(self) -> list[Key]:
        return [*super().offered(), Key("question_mark", "", self.close)]


def draw_tabs(canvas: Canvas, titles: Sequence[str], current: str, show: Callable[[str], object]) -> int:
    x = 0
    for title in titles:
        ink, paper = ("background bold", "accent") if title == current else ("muted", None)
        start, x = x, canvas.put(x, 0, f" {title} ", ink, paper)
        canvas.on_click(partial(show, title), start, 0, x - start)
    return x


def _draw_blocks(canvas: Canvas, blocks: Sequence[Block]) -> int:
    y, indent = 0, TERM_WIDTH
    if canvas.width < 3 * TERM_WIDTH:
        # Short terms still have a column. Long ones go above their meanings.
        longest = max((cell_len(block[0]) for block in blocks if isinstance(block, tuple)), default=0)
        indent = longest + 2 if longest <= canvas.width // 5 else 2
    for block, following in zip(blocks, [*blocks[1:], ()], strict=True):
        if isinstance(block, tuple):
            if canvas.put(0, y, block[0], "accent bold") >= indent or indent == 2:
                y += 1
            y = canvas.window(indent, 0, canvas.width - indent, canvas.height).paragraph(y, block[1])
            if not isinstance(following, tuple):
                y += 1
        elif not isinstance(block, str):
            y += block(canvas.window(0, y, max(canvas.width, PICTURE_WIDTH), 100)) + 1
        elif block.startswith("# "):
            canvas.write(0, y, (f"{block[2:]} ", "text bold"), ("─" * canvas.width, "line"))
            y += 1
        else:
            y = canvas.paragraph(y, block) + (1 if following else 0)
    return y
