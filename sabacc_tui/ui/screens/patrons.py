"""Who's who in the cantina."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult

from sabacc_tui.bots.patrons import PATRONS
from sabacc_tui.bots.styles import HABITS
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Painted

if TYPE_CHECKING:
    from sabacc_tui.ui.app import Cantina


class WhosWho(Page[None]):
    heading = "Who's who"

    def body(self) -> ComposeResult:
        yield Gallery()


class Gallery(Painted):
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
                words.paragraph(words.paragraph(0, name, "accent bold"), PATRONS[name].about)


def page(app: "Cantina") -> WhosWho:
    return WhosWho()
