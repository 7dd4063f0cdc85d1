"""Who's who in the cantina."""

from collections.abc import Collection

from textual.app import ComposeResult

from sabacc_tui.model.patrons import HABITS, PATRONS
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted


class WhosWho(Page[None]):
    heading = "Who's who"

    def __init__(self, present: Collection[str]) -> None:
        super().__init__()
        self.present = present

    def body(self) -> ComposeResult:
        yield Gallery(self.present)


class Gallery(Painted):
    def __init__(self, present: Collection[str]) -> None:
        super().__init__()
        self.present = present

    def paint(self, canvas: Canvas) -> None:
        wide = canvas.width // len(HABITS)
        for column, (style, habit) in enumerate(HABITS.items()):
            inside = canvas.window(column * wide, 0, wide, canvas.height).frame(style.title())
            inside.paragraph(0, habit, "muted")
            pitch = min((inside.height - 3) // 4, 6)
            for place, name in enumerate(name for name, patron in PATRONS.items() if patron.style is style):
                y = 4 + place * pitch
                portraits.draw_portrait(inside.window(0, y, portraits.WIDTH, portraits.HEIGHT), name)
                words = inside.window(portraits.WIDTH + 1, y, inside.width - portraits.WIDTH - 1, pitch)
                here = name in self.present
                words.write(0, 0, (name, "accent bold" if here else "text bold"), (" is here" * here, "good"))
                words.paragraph(1, PATRONS[name].about, "text" if here else "muted")
