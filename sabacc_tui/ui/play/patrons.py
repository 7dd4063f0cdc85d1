"""Who's who in the cantina."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.engine.bots import Style
from sabacc_tui.model.patrons import HABITS, PATRONS
from sabacc_tui.table.frames import NightView
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint import portraits
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.play.rival_file import RivalFile, present
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet
from sabacc_tui.ui.widgets.scrolling import Columns, Scroller, paging_buttons


class WhosWho(Page[None]):
    DEFAULT_CSS = "WhosWho Scroller { max-width: 120; } WhosWho Columns { grid-size-columns: 3; }"
    THUMBS = True
    heading = "Who's who"

    def __init__(self, night: NightView) -> None:
        super().__init__()
        self.night, self.present, self.scroller = night, present(night), Scroller()

    def body(self) -> ComposeResult:
        with self.scroller:
            yield Columns(*(Sheet(partial(self._draw, style), style.title()) for style in HABITS))

    def offered(self) -> list[Key]:
        return [Key("enter", "their files", self._show_file), *self.scroller.scroll_keys(), *super().offered()]

    def thumb_keys(self) -> list[Key]:
        return [*super().thumb_keys(), *paging_buttons(self.scroller), Key("enter", "Files", self._show_file)]

    def _show_file(self, name: str = "") -> None:
        if self.is_active:
            self.app.push_screen(RivalFile(app_of(self), self.night, name))

    def _draw(self, style: Style, canvas: Canvas) -> int:
        y = canvas.paragraph(0, HABITS[style], "muted")
        scale = 2 if self.has_class("-wide", "-tall") else 1
        width, height = portraits.WIDTH * scale, portraits.HEIGHT * scale
        words = canvas.window(width + scale, 0, canvas.width - width - scale, canvas.height)
        for name in (name for name, patron in PATRONS.items() if patron.style is style):
            here, y = name in self.present, y + scale
            canvas.on_click(partial(self._show_file, name), y=y, height=height)
            if scale == 1:
                portraits.draw_portrait(canvas.window(0, y, width, height), name)
            else:
                portraits.draw_reaction(canvas.window(0, y, width, height), name, portraits.Mood.CALM, 0)
            top = y + 2 * (scale - 1)
            words.write(0, top, (name, "accent bold" if here else "text bold"), (" is here" if here else "", "good"))
            y = max(words.paragraph(top + 1, PATRONS[name].about, "text" if here else "muted"), y + height)
        return y
