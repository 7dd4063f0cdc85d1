"""The career's home: the route."""

from functools import partial

from textual.app import ComposeResult

from sabacc_tui.career import progress, route
from sabacc_tui.ui.base import app_of
from sabacc_tui.ui.career.page import CareerPage
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.widgets.keys import Key
from sabacc_tui.ui.widgets.painted import Drawing


class CareerMap(CareerPage):
    def body(self) -> ComposeResult:
        yield Drawing(self._draw)

    def offered(self) -> list[Key]:
        keys = [
            Key(key, f"Sit down at {cantina.place}", partial(self.ways.sit_down, cantina), answers=True)
            for key, cantina in zip(("enter", "2"), route.offers(self.run, self.content), strict=False)
        ]
        borrow = Key("b", "borrow", partial(self.ways.change, progress.borrow))
        return [*keys, borrow, Key("escape", "menu", app_of(self).go_home)]

    def _draw(self, canvas: Canvas) -> None:
        canvas.put(1, 0, f"{self.run.bankroll:,} credits   Markers {self.run.leg}")
