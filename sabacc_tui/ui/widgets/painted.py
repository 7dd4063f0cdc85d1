"""A widget that draws on a canvas."""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.color import BLACK
from textual.errors import NoWidget
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from sabacc_tui.ui.base import SMALLEST, cantina
from sabacc_tui.ui.compat import awaits_layout, laid_out_size
from sabacc_tui.ui.paint.canvas import Canvas, wrap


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
            cantina(self).painter.add(self)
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
        if not screen.is_active or awaits_layout(screen) or app.holding_updates or app.cramped:
            return None
        try:
            place = screen.find_widget(self)
        except NoWidget:
            return None
        return place.region if place.clip.contains_region(place.region) else None

    def _fits(self, canvas: Canvas) -> bool:
        return (canvas.width, canvas.height) == self.size and canvas.palette is cantina(self).palette

    def _has_room(self) -> bool:
        if not self.is_attached:
            # A click can land on a board that has just been taken away.
            return False
        return self.FITS_ANYWHERE or laid_out_size(self.screen).region.contains_region(Region(0, 0, *SMALLEST))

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


class Sheet(Painted):
    """As tall as what is drawn on it. `draw` returns the row after its last. With a title it has a frame."""

    DEFAULT_CSS = "Sheet { height: auto; }"

    def __init__(self, draw: Callable[[Canvas], int], title: str = "", id: str | None = None) -> None:
        super().__init__()
        if id:
            self.id = id
        self._drawing, self.title = draw, title
        self._height = 0

    def _draw(self, canvas: Canvas) -> int:
        return self._drawing(canvas.frame(self.title)) + 2 if self.title else self._drawing(canvas)

    def paint(self, canvas: Canvas) -> None:
        drawn, self._height = self._height, self._draw(canvas)
        if drawn != self._height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._height = self._draw(Canvas(max(width, 8), 0, cantina(self).palette))
        return self._height


def draw_centred(canvas: Canvas, y: int, text: str, ink: str) -> int:
    """Returns the row after the text."""
    lines = wrap(text, canvas.width - 2)
    for row, line in enumerate(lines, y):
        canvas.centre(row, (line, ink))
    return y + len(lines)
