"""A widget that draws on a canvas, and sends the terminal only the cells that changed."""

from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from sabacc_tui.ui.base import cantina
from sabacc_tui.ui.paint.canvas import Canvas


class Painted(Widget):
    ALLOW_SELECT = False
    PAPER = "background"

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._canvas: Canvas | None = None
        self._repaint_due = False

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        """Paint again once the current burst of changes is over."""
        if not self.display:
            self._canvas = None
        elif not self._repaint_due:
            self._repaint_due = True
            self.call_next(self._paint_changes)

    def _paint_changes(self) -> None:
        self._repaint_due = False
        before, self._canvas = self._canvas, None
        if not before or not self._fits(before):
            self.refresh()
        elif changes := self._painted().changes(before):
            self.refresh(*changes)

    def _fits(self, canvas: Canvas) -> bool:
        return (canvas.width, canvas.height) == self.size and canvas.palette is cantina(self).palette

    def _painted(self) -> Canvas:
        if not self._canvas:
            self._canvas = Canvas(*self.size, cantina(self).palette, self.PAPER)
            self.paint(self._canvas)
        return self._canvas

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._canvas and not self._fits(self._canvas):
            self._canvas = None
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        canvas = self._painted()
        return canvas.strip(y) if y < canvas.height else Strip.blank(canvas.width)

    def on_click(self, event: events.Click) -> None:
        spots = reversed(self._painted().hot_spots)
        if action := next((action for spot, action in spots if spot.contains_point(event.offset)), None):
            event.stop()
            action()
