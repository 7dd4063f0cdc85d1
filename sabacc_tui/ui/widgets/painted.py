"""A widget that draws on a canvas."""

from collections.abc import Callable

from textual import events
from textual.color import BLACK
from textual.geometry import Region, Size
from textual.strip import Strip

from sabacc_tui.ui.base import SMALLEST, app_of
from sabacc_tui.ui.compat import CompatScreen, laid_out_size
from sabacc_tui.ui.compositor import Encoding
from sabacc_tui.ui.paint.canvas import Action, Canvas, wrap
from sabacc_tui.ui.paint.codes import Run, encode_line


class Painted(Encoding):
    ALLOW_SELECT = False
    PAPER = "background"
    # Whether it can be painted in a window under the smallest size. The rest are hidden then, and may assume room.
    FITS_ANYWHERE = False

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._canvas: Canvas | None = None
        self.disable_messages(events.Show, events.Hide)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def repaint(self) -> None:
        """Paint again once the current burst of changes is over."""
        if self.display:
            app_of(self).painter.add(self)
        else:
            self._canvas = None

    def paint_changes(self) -> list[Run]:
        """The runs of cells that bring the terminal up to date, unless the whole widget is to be sent again."""
        before, self._canvas = self._canvas, None
        app, screen = app_of(self), self.screen
        if not isinstance(screen, CompatScreen) or not screen.is_active or app.holding_updates or app.cramped:
            self.refresh()
        elif before and (region := screen.settled_region(self)) and self._fits(before):
            canvas = self._painted()
            changes = canvas.changes(before)
            return [(region.x + start, region.y + y, canvas.cells(y, start, end)) for y, start, end in changes]
        else:
            screen.send_again(self)
        return []

    def _fits(self, canvas: Canvas) -> bool:
        return (canvas.width, canvas.height) == self.size and canvas.palette is app_of(self).palette

    def _has_room(self) -> bool:
        if not self.is_attached:
            # A click can land on a board that has just been taken away.
            return False
        return self.FITS_ANYWHERE or laid_out_size(self.screen).region.contains_region(Region(0, 0, *SMALLEST))

    def _paint_afresh(self) -> Canvas:
        canvas = Canvas(*self.size, app_of(self).palette, self.PAPER)
        self.paint(canvas)
        return canvas

    def _painted(self) -> Canvas:
        self._canvas = self._canvas or self._paint_afresh()
        return self._canvas

    def _to_show(self) -> Canvas | None:
        has_room = self._has_room()
        if self._canvas and not (has_room and self._fits(self._canvas)):
            self._canvas = None
        return self._painted() if has_room else None

    def _strip(self, canvas: Canvas | None, y: int, start: int, end: int) -> Strip:
        if not canvas or y >= canvas.height:
            return Strip.blank(end - start)
        segments = canvas.segments(y, 0, canvas.width)
        for fit in self.app.get_line_filters():
            segments = fit.apply(segments, BLACK)
        return Strip(segments, canvas.width).crop(start, end)

    def render_lines(self, crop: Region) -> list[Strip]:
        canvas = self._to_show()
        return [self._strip(canvas, y, crop.x, crop.right) for y in crop.line_range]

    def render_codes(self, crop: Region) -> list[str]:
        canvas = self._to_show()
        if canvas and crop.x == 0 and crop.right >= canvas.width > 0 and crop.bottom <= canvas.height:
            return [encode_line(canvas.rows[y], canvas.palette) for y in crop.line_range]
        return super().render_codes(crop)

    def hot_spots(self, canvas: Canvas) -> list[tuple[Region, Action]]:
        """The regions that can be clicked, and their actions. The later ones lie on top."""
        return canvas.hot_spots

    def on_click(self, event: events.Click) -> None:
        if not (self.display and self.size and self._has_room()):
            return
        # What was last painted may offer something that no longer applies.
        spots = reversed(self.hot_spots(self._paint_afresh()))
        if action := next((action for spot, action in spots if spot.contains_point(event.offset)), None):
            event.stop()
            action()


class Drawing(Painted):
    """A widget that takes the rows that others leave, and is painted by a function."""

    DEFAULT_CSS = "Drawing { height: 1fr; }"

    def __init__(self, draw: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._drawing = draw

    def paint(self, canvas: Canvas) -> None:
        self._drawing(canvas)


class Sheet(Painted):
    """A widget as tall as its drawing, framed if it has a title. `draw` returns the row after its last."""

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
        self._height = self._draw(Canvas(max(width, 8), 0, app_of(self).palette))
        return self._height


def draw_centred(canvas: Canvas, y: int, text: str, ink: str) -> int:
    """Draws text wrapped and centred, and returns the row after it."""
    lines = wrap(text, canvas.width - 2)
    for row, line in enumerate(lines, y):
        canvas.centre(row, (line, ink))
    return y + len(lines)
