"""The champion comes in for the duel."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.ui.career.page import CareerPage, Ways
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Sheet, draw_centred


class Entrance(CareerPage):
    def __init__(self, ways: Ways) -> None:
        super().__init__(ways)
        assert self.career.visit
        self.terms = ways.keeper.terms_of(self.career.visit)

    def body(self) -> ComposeResult:
        yield Sheet(self._draw)

    def offered(self) -> list[Key]:
        return [Key("enter", "Duel", partial(self.ways.sit_down, None), answers=True)]

    def thumb_keys(self) -> list[Key]:
        return self.offered()

    def _draw(self, canvas: Canvas) -> int:
        return draw_centred(canvas, 1, self.terms.greeting(False), "shift")
