"""A widget that draws on a canvas, and the easel that sends the terminal only the cells that changed."""

from collections.abc import Callable

from rich.console import Console
from rich.segment import Segment
from textual import events
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.color import BLACK
from textual.errors import NoWidget
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from sabacc_tui.ui.base import SMALLEST, cantina
from sabacc_tui.ui.paint.canvas import Canvas
from sabacc_tui.ui.paint.codes import encode


class Cells(CompositorUpdate):
    def __init__(self, codes: str) -> None:
        self.codes = codes

    def render_segments(self, console: Console) -> str:
        return self.codes

    def __rich__(self) -> str:
        return self.codes


class Easel:
    """Textual would send each changed line from the widget's left edge, which is many times the bytes and the work."""

    def __init__(self, app: App[None], ask: Callable[[Callable[[], None]], object]) -> None:
        """`ask` arranges for a painting to happen soon."""
        self._app, self._ask = app, ask
        self._due: dict[Painted, None] = {}

    def add(self, widget: "Painted") -> None:
        if not self._due:
            self._ask(self._paint)
        self._due[widget] = None

    def _paint(self) -> None:
        due, self._due = self._due, {}
        if codes := encode(run for widget in due if widget.is_attached for run in widget.paint_changes()):
            self._app._display(self._app.screen, Cells(codes))


class Painted(Widget):
    ALLOW_SELECT = False
    PAPER = "background"
    # Whether it can be painted in a window under the smallest size. The rest are hidden then, and may assume room.
    FITS_ANYWHERE = False

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._canvas: Canvas | None = None

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        """Paint again once the current burst of changes is over."""
        if self.display:
            cantina(self).easel.add(self)
        else:
            self._canvas = None

    def paint_changes(self) -> list[tuple[int, int, list[Segment]]]:
        """The runs of cells that bring the terminal up to date, unless it is left to Textual to do that."""
        before, self._canvas = self._canvas, None
        if not before or not self._fits(before) or not (region := self._in_plain_sight()):
            self.refresh()
            return []
        changes = self._painted().changes(before)
        return [(region.x + start, region.y + y, self._segments(y, start, end)) for y, start, end in changes]

    def _in_plain_sight(self) -> Region | None:
        app, screen = cantina(self), self.screen
        if not screen.is_active or screen._layout_required or app._batch_count or app.cramped:
            return None
        try:
            place = screen.find_widget(self)
        except NoWidget:
            return None
        return place.region if place.clip.contains_region(place.region) else None

    def _fits(self, canvas: Canvas) -> bool:
        return (canvas.width, canvas.height) == self.size and canvas.palette is cantina(self).palette

    def _has_room(self) -> bool:
        # The size that the screen was laid out for, which lags behind the window's.
        if not self.is_attached:
            # A click can land on a board that has just been taken away.
            return False
        return self.FITS_ANYWHERE or self.screen._compositor.size.region.contains_region(Region(0, 0, *SMALLEST))

    def _paint_afresh(self) -> Canvas:
        canvas = Canvas(*self.size, cantina(self).palette, self.PAPER)
        self.paint(canvas)
        return canvas

    def _painted(self) -> Canvas:
        self._canvas = self._canvas or self._paint_afresh()
        return self._canvas

    def _segments(self, y: int, start: int, end: int) -> list[Segment]:
        segments = self._painted().segments(y, start, end)
        for fit in self.app.get_line_filters():
            segments = fit.apply(segments, BLACK)
        return segments

    def render_lines(self, crop: Region) -> list[Strip]:
        if not self._has_room():
            self._canvas = None
            return [Strip.blank(crop.width)] * crop.height
        if self._canvas and not self._fits(self._canvas):
            self._canvas = None
        width, height = self._painted().width, self._painted().height
        lines = (
            Strip(self._segments(y, 0, width), width) if y < height else Strip.blank(width) for y in crop.line_range
        )
        return [line.crop(crop.x, crop.right) for line in lines]

    def on_click(self, event: events.Click) -> None:
        if not (self.display and self.size and self._has_room()):
            return
        # What was last painted may offer something that no longer applies.
        spots = reversed(self._paint_afresh().hot_spots)
        if action := next((action for spot, action in spots if spot.contains_point(event.offset)), None):
            event.stop()
            action()
