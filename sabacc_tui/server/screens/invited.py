"""The page that an invitation leads to."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.server.invitation import Invitation
from sabacc_tui.server.joining import Joining
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.keys import Key, draw_button_rows
from sabacc_tui.ui.widgets.page import Page
from sabacc_tui.ui.widgets.painted import Sheet
from sabacc_tui.ui.widgets.title import Title


class Invited(Page[None]):
    THUMBS = True
    heading = "An invitation"

    def __init__(self, joining: Joining) -> None:
        super().__init__()
        self.joining, self.invitation = joining, Invitation(joining, self.repaint)

    def body(self) -> ComposeResult:
        yield Title()
        yield Sheet(self._draw)

    def offered(self) -> list[Key]:
        own = self.joining.registry.table_of(self.joining.person)
        home = ("My table", partial(self.joining.join, own)) if own else ("The lobby", app_of(self).go_home)
        return [*self.invitation.choices, Key("escape", *home, button=True)]

    def thumb_keys(self) -> list[Key]:
        return self.offered()

    def _draw(self, canvas: Canvas) -> int:
        y = canvas.window(1, 0, canvas.width - 2, canvas.height).paragraph(1, self.invitation.words, "accent bold") + 1
        if app_of(self).narrow:
            return y
        return y + draw_button_rows(canvas.window(0, y, canvas.width, canvas.height), self.offered(), self.press)
